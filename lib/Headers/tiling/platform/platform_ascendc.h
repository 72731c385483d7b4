//===- platform_ascendc.h - Queries of the chip -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Host code only. This is plain C++, which any compiler accepts.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_TILING_PLATFORM_PLATFORM_ASCENDC_H
#define ASC_HEADERS_TILING_PLATFORM_PLATFORM_ASCENDC_H

#include "platform/soc_spec.h"

// Host programs rely on this header for it.
#include <algorithm>

namespace fe {
class PlatFormInfos;
} // namespace fe

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_55,
  ASCEND910_95 = ASCEND950,
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  RESERVED_VERSION = 99999,
};

enum class ReservedSize {
  RESERVED_SIZE_8K,
  RESERVED_SIZE_16K,
  RESERVED_SIZE_32K,
};

/// Describes a product. Its numbers of cores are those that are emulated.
class PlatformAscendC {
public:
  /// A null \p platformInfo stands for the product that is emulated.
  explicit PlatformAscendC(fe::PlatFormInfos *platformInfo)
      : Info(platformInfo) {}

  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumAiv() const;
  uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
  /// The vector cores that stand apart from the AI cores of an Ascend 310P.
  uint32_t GetCoreNumVector() const;

  /// The blocks that give each of \p sliceNum slices a vector core, or 0 if
  /// there are too few cores. Pass 0 for a kind that the kernel does not use.
  uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                             uint32_t aivCoreNum) const;
  uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum,
                            uint32_t aivCoreNum) const {
    return CalcTschNumBlocks(sliceNum, aicCoreNum, aivCoreNum);
  }

  /// Sizes in bytes. The last two are UINT32_MAX on a chip without the feature.
  uint32_t GetLibApiWorkSpaceSize() const;
  uint32_t GetResCubeGroupWorkSpaceSize() const;
  uint32_t GetResGroupBarrierWorkSpaceSize() const {
    return GetResCubeGroupWorkSpaceSize();
  }

  /// The bytes that a kernel may use.
  void GetCoreMemSize(const CoreMemType &memType, uint64_t &size) const;
  /// Bytes per cycle for L2 and HBM, else 0.
  void GetCoreMemBw(const CoreMemType &memType, uint64_t &bwSize) const;

  /// Takes \p size off the UB that GetCoreMemSize() gives, in place of any
  /// earlier reservation.
  void ReserveLocalMemory(ReservedSize size) {
    ReservedBytes = 8192U << static_cast<int>(size);
  }

  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;
  /// The bytes of a vector register, or 0 if the chip has none.
  uint32_t GetVecRegLen() const;

private:
  fe::PlatFormInfos *Info;
  uint32_t ReservedBytes = 0;
};

class PlatformAscendCManager {
public:
  PlatformAscendCManager() = delete;

  /// The description of the product \p customSocVersion, such as "Ascend910B1",
  /// or else of the one that is emulated. The first call that succeeds decides.
  /// If the program was built without `--npu-soc`, it also decides which of its
  /// chip's products is emulated. Returns null if the product is unknown.
  static PlatformAscendC *GetInstance(const char *customSocVersion = nullptr);
};

} // namespace platform_ascendc

#endif // ASC_HEADERS_TILING_PLATFORM_PLATFORM_ASCENDC_H
