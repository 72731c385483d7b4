//===- platform_infos_def.h - A product, by its sections --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_PLATFORM_PLATFORM_INFOS_DEF_H
#define ASC_HEADERS_PLATFORM_PLATFORM_INFOS_DEF_H

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

// NOLINTNEXTLINE(google-global-names-in-headers): hosts rely on this.
using std::map, std::string, std::vector;

namespace asc {
struct Product;
} // namespace asc

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
public:
  /// A null \p described stands for the product that is emulated.
  explicit PlatFormInfos(const asc::Product *described = nullptr)
      : Described(described) {}

  uint32_t GetCoreNum() const { return GetCoreNumByType("AiCore"); }
  /// \p type is "AiCore" or "VectorCore".
  uint32_t GetCoreNumByType(const std::string &type) const;
  void GetLocalMemSize(const LocalMemType &memory, uint64_t &size) const;

  /// Reads the product's platform file. Of that, there are only the names, the
  /// numbers of cores and the sizes of the memories.
  bool GetPlatformRes(const std::string &section, const std::string &key,
                      std::string &value) const;
  bool GetPlatformResWithLock(const std::string &section,
                              const std::string &key,
                              std::string &value) const {
    return GetPlatformRes(section, key, value);
  }

  const asc::Product *Described;
};

struct PlatformInfo {
  struct {
    std::string short_soc_version;
  } str_info;
  struct {
    uint32_t ai_core_cnt, vector_core_cnt;
  } soc_info{};
  struct {
    uint64_t ub_size, l1_size;
  } ai_core_spec{};
};

struct OptionalInfo {
  std::string soc_version;
};

class PlatformInfoManager {
public:
  static PlatformInfoManager &Instance();

  /// Describes the product that is emulated, and returns 0.
  uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo &platform,
                                            OptionalInfo &optional);
};

} // namespace fe

#endif // ASC_HEADERS_PLATFORM_PLATFORM_INFOS_DEF_H
