//===- platform.h - The product, for an aclnn function ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_OP_API_OPDEV_PLATFORM_H
#define ASC_HEADERS_OP_API_OPDEV_PLATFORM_H

#include "tiling/platform/platform_ascendc.h"

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
namespace op {

using SocVersion = platform_ascendc::SocVersion;

struct PlatformInfo {
  SocVersion GetSocVersion() const { return platform().GetSocVersion(); }
  NpuArch GetCurNpuArch() const { return platform().GetCurNpuArch(); }
  uint32_t GetCubeCoreNum() const { return platform().GetCoreNumAic(); }
  uint32_t GetVectorCoreNum() const { return platform().GetCoreNumAiv(); }

private:
  static const platform_ascendc::PlatformAscendC &platform() {
    return *platform_ascendc::PlatformAscendCManager::GetInstance();
  }
};

inline const PlatformInfo &GetCurrentPlatformInfo() {
  static const PlatformInfo Only;
  return Only;
}

} // namespace op
// NOLINTEND(readability-identifier-naming)

#endif // ASC_HEADERS_OP_API_OPDEV_PLATFORM_H
