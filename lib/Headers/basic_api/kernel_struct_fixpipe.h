//===- kernel_struct_fixpipe.h - Copies out of L0C --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_FIXPIPE_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_FIXPIPE_H

#include "asc/emu/ops/cube/Fixpipe.h"

__ASC_BEGIN_EMULATION

namespace AscendC {

/// The layout of the result.
enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  constexpr FixpipeConfig(CO2Layout format, bool isToUB = false)
      : format(format), isToUB(isToUB) {}

  CO2Layout format;
  /// It must be set for a result in UB.
  bool isToUB;
};

inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR{CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
  constexpr FixpipeParamsV220() {}
  constexpr FixpipeParamsV220(uint16_t nSize, uint16_t mSize,
                              uint16_t srcStride, uint32_t dstStride,
                              bool reluEn)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride),
        reluEn(reluEn) {}
  constexpr FixpipeParamsV220(uint16_t nSize, uint16_t mSize,
                              uint16_t srcStride, uint32_t dstStride,
                              bool reluEn, QuantMode_t quantPre,
                              int64_t deqScalar, uint16_t ndNum,
                              uint16_t srcNdStride, uint16_t dstNdStride,
                              uint8_t unitFlag, bool isChannelSplit = false)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride),
        quantPre(quantPre), deqScalar(deqScalar), ndNum(ndNum),
        srcNdStride(srcNdStride), dstNdStride(dstNdStride), reluEn(reluEn),
        unitFlag(unitFlag), isChannelSplit(isChannelSplit) {}

  /// The columns and the rows.
  uint16_t nSize = 0, mSize = 0;
  /// The rows from one strip of 16 columns in L0C to the next.
  uint16_t srcStride = 0;
  /// The elements from one row to the next. In the NZ layout, the 32-byte
  /// blocks from one strip to the next; on dav-3510, the elements.
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  /// The parameter of a scaling mode that has only one.
  uint64_t deqScalar = 0;
  /// The matrices that are written row by row. Their stride in L0C counts 1024
  /// bytes, or 64 on dav-3510; that in the result counts elements.
  uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
  bool reluEn = false;
  /// 2 or 3 orders multiplies and copies out of L0C without events.
  uint8_t unitFlag = 0;
  /// Makes the strips of floats 8 columns wide.
  bool isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

/// The matrices that are written row by row. Their stride in L0C counts rows of
/// 64 bytes, and that in the result elements.
struct Nz2NdParams {
  constexpr Nz2NdParams(uint16_t ndNum = 1, uint16_t srcNdStride = 0,
                        uint32_t dstNdStride = 0)
      : ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride) {}
  constexpr Nz2NdParams(bool nz2ndEn, uint16_t ndNum, uint16_t srcNdStride,
                        uint16_t dstNdStride, uint16_t originalNSize)
      : ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride),
        nz2ndEn(nz2ndEn), originalNSize(originalNSize) {}

  uint16_t ndNum, srcNdStride;
  uint32_t dstNdStride;
  /// Only in FixpipeParams: whether to write rows at all, and their length.
  bool nz2ndEn = false;
  uint16_t originalNSize = 0;
};

/// The same for those that are written column by column.
struct Nz2DnParams {
  uint16_t dnNum = 1, srcNzMatrixStride = 0;
  uint32_t dstDnMatrixStride = 0;
  /// The step from one row of L0C to the next that is read.
  uint16_t srcNzC0Stride = 0;
};

template <CO2Layout format> struct TransformParams {
  using PARAMS =
      std::conditional_t<format == CO2Layout::NZ, uint8_t,
                         std::conditional_t<format == CO2Layout::ROW_MAJOR,
                                            Nz2NdParams, Nz2DnParams>>;
};

/// Like FixpipeParamsV220. `dstStride` always counts elements.
template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  constexpr FixpipeParamsArch3510() {}
  constexpr FixpipeParamsArch3510(uint16_t nSize, uint16_t mSize,
                                  uint16_t srcStride, uint32_t dstStride)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride) {
  }

  uint16_t nSize = 0, mSize = 0, srcStride = 0;
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  /// For UB: 0 for one vector core; 1 gives each half the rows, 2 half the
  /// columns.
  uint8_t dualDstCtl = 0;
  /// The one vector core.
  bool subBlockId = false;
  typename TransformParams<format>::PARAMS params{};
  bool isChannelSplit = false;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
  using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

/// Like FixpipeParamsV220, for a DataCopy whose registers the kernel sets.
struct DataCopyCO12DstParams {
  constexpr DataCopyCO12DstParams() {}
  constexpr DataCopyCO12DstParams(uint16_t nSize, uint16_t mSize,
                                  uint32_t dstStride, uint16_t srcStride,
                                  QuantMode_t quantPre, uint8_t reluPre,
                                  bool channelSplit, bool nz2ndEn)
      : nSize(nSize), mSize(mSize), dstStride(dstStride), srcStride(srcStride),
        quantPre(quantPre), reluPre(reluPre), channelSplit(channelSplit),
        nz2ndEn(nz2ndEn) {}

  uint8_t sid = 0;
  uint16_t nSize = 0, mSize = 0;
  /// In the NZ layout, it counts 32-byte blocks on both chips.
  uint32_t dstStride = 0;
  uint16_t srcStride = 0;
  uint8_t unitFlag = 0;
  /// These two have no effect on either chip.
  uint8_t clipReluPre = 0, eltWiseOp = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0;
  bool channelSplit = false, nz2ndEn = false;
};

struct QuantParams {
  constexpr QuantParams(QuantMode_t quantPre = NoQuant, uint64_t deqScalar = 0)
      : quantPre(quantPre), deqScalar(deqScalar) {}

  QuantMode_t quantPre;
  uint64_t deqScalar;
};

/// The older form of FixpipeParamsV220, in bursts and gaps.
template <typename T = int32_t> struct FixpipeParams {
  /// The strips of 16 columns, the 32-byte blocks of each in L0C, and the
  /// fractals between two of them.
  uint16_t cburstNum = 1, burstLen = 1, srcStride = 0;
  /// The blocks between two strips of the result, or with `nz2ndEn` the
  /// elements from one row to the next.
  uint32_t dstStride = 0;
  QuantParams quantParams;
  bool reluEn = false;
  Nz2NdParams nz2ndParams;
  uint8_t unitFlag = 0;

  FixpipeParams() = default;
  FixpipeParams(uint16_t count, uint16_t len, uint16_t srcStrideIn,
                uint32_t dstStrideIn)
      : cburstNum(count), burstLen(len), srcStride(srcStrideIn),
        dstStride(dstStrideIn) {}
};

} // namespace AscendC

__ASC_END_EMULATION

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_FIXPIPE_H
