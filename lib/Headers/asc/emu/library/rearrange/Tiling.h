//===- Tiling.h - The tiling of TopK and transposes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_REARRANGE_TILING_H
#define ASC_EMU_LIBRARY_REARRANGE_TILING_H

#include "asc/emu/library/common/Tiling.h"
#include "asc/emu/library/rearrange/Sizes.h"

namespace AscendC {

inline bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC &,
                                 int32_t inner, int32_t outter,
                                 bool /*isReuseSource*/, bool isInitIndex,
                                 TopKMode mode, bool isLargest,
                                 uint32_t /*dataTypeSize*/, uint32_t &maxValue,
                                 uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(::asc::emu::library::topKNeed(outter, inner, isInitIndex, mode,
                                             isLargest, hasRegisters()),
               maxValue, minValue);
  return true;
}

/// For RADIX_SELECT: room for two copies of a row, its indices, and a sort of
/// the result.
inline bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k,
                                 bool isReuseSource, bool isInitIndex,
                                 TopKMode mode, bool /*isLargest*/,
                                 TensorDataType dataType,
                                 const TopKConfig &config, uint32_t &maxValue,
                                 uint32_t &minValue) {
  uint32_t Bytes = ge::GetSizeByDataType(dataType);
  uint32_t Indices =
      isInitIndex ? 0
                  : 4 * inner * (mode == TopKMode::TOPK_NSMALL ? outter : 1);
  uint32_t Sort = config.sorted ? ::asc::emu::library::sortScratch(
                                      {SortType::RADIX_SORT, true, true, true},
                                      false, k, Bytes, 4)
                                : 0;
  maxValue = minValue = (isReuseSource ? 1 : 2) * Bytes * inner +
                        std::max(4 * inner, 512) + Indices + Sort;
  return true;
}

template <typename Tiling>
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC &, int32_t inner,
                    int32_t outter, int32_t k, uint32_t dataTypeSize,
                    bool isInitIndex, TopKMode mode, bool isLargest,
                    Tiling &topKTiling) {
  using namespace ::asc::tiling;
  using namespace ::asc::emu::library;
  if (dataTypeSize == 0)
    return false;
  tiling::TopkTiling Plain;
  Plain.tmpLocalSize = int32_t(
      topKNeed(outter, inner, isInitIndex, mode, isLargest, hasRegisters())
          .least() /
      dataTypeSize);
  Plain.allDataSize = inner * outter;
  Plain.kAlignFourBytes = int32_t(roundUpTo(k, 8));
  Plain.kAlignTwoBytes = int32_t(roundUpTo(k, 16));
  assign(topKTiling, Plain);
  return true;
}

inline void GetPadMaxMinTmpSize(const TensorShape &srcShape,
                                uint32_t /*typeSize*/, uint32_t &maxValue,
                                uint32_t &minValue) {
  ::asc::tiling::scratchRange(
      ::asc::emu::library::padNeed(srcShape.GetShapeSize()), maxValue,
      minValue);
}

template <typename Tiling>
void PadTilingFunc(const TensorShape &srcShape, const TensorShape &oriSrcShape,
                   uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/,
                   Tiling &tiling) {
  using namespace ::asc::tiling;
  assign(tiling, tiling::PadTiling{axis(srcShape, 0), axis(srcShape, 1),
                                   axis(oriSrcShape, 1)});
}

inline void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC &,
                                  const TensorShape &, uint32_t /*typeSize*/,
                                  uint32_t &maxValue, uint32_t &minValue) {
  maxValue = minValue = 0;
}

template <typename Tiling>
void UnPadTilingFunc(const TensorShape &srcShape, uint32_t /*stackBufferSize*/,
                     uint32_t /*typeSize*/, Tiling &tiling) {
  using namespace ::asc::tiling;
  assign(tiling, tiling::UnPadTiling{axis(srcShape, 0), axis(srcShape, 1)});
}

inline void GetTransposeMaxMinTmpSize(const TensorShape &srcShape,
                                      uint32_t typeSize,
                                      uint32_t transposeTypeIn,
                                      uint32_t &maxValue, uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(::asc::emu::library::transposeNeed(transposeTypeIn,
                                                  axis(srcShape, 2), typeSize),
               maxValue, minValue);
}

/// The shape goes where the vendor has it, since kernels fill some in
/// themselves.
template <typename Tiling>
void GetTransposeTilingInfo(const TensorShape &srcShape,
                            uint32_t /*stackBufferSize*/, uint32_t typeSize,
                            uint32_t transposeTypeIn, Tiling &tiling) {
  using namespace ::asc::tiling;
  using ::asc::emu::library::roundUpTo;
  tiling::ConfusionTransposeTiling Plain{typeSize == 2 ? 16U : 8U,
                                         axis(srcShape, 0), axis(srcShape, 1),
                                         axis(srcShape, 3)};
  uint32_t Rows = roundUpTo(axis(srcShape, 2), 16);
  if (transposeTypeIn <= 2) {
    Plain.param3 = roundUpTo(Plain.param3, 16);
    Plain.param4 = Rows;
  } else if (transposeTypeIn == 3) {
    Plain.param9 = Rows;
  } else if (transposeTypeIn <= 6) {
    Plain.param6 = Rows / 16;
  } else if (transposeTypeIn != 7) {
    Plain = {std::max(axis(srcShape, -3), 1U), axis(srcShape, -2),
             axis(srcShape, -1)};
  }
  assign(tiling, Plain);
}

// The vendor's older names.
template <typename... Arguments>
void GetConfusionTransposeMaxMinTmpSize(Arguments &&...arguments) {
  GetTransposeMaxMinTmpSize(arguments...);
}
template <typename... Arguments>
void GetConfusionTransposeTilingInfo(Arguments &&...arguments) {
  GetTransposeTilingInfo(arguments...);
}
template <typename Tiling>
void GetConfusionTransposeOnlyTilingInfo(const TensorShape &srcShape,
                                         uint32_t stackBufferSize,
                                         uint32_t typeSize, Tiling &tiling) {
  GetTransposeTilingInfo(srcShape, stackBufferSize, typeSize, 7, tiling);
}

inline bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC &,
                                      const TensorShape &srcShape,
                                      const TensorShape &dstShape,
                                      TensorDataType,
                                      const TransDataConfig &config,
                                      uint32_t &maxValue, uint32_t &minValue) {
  using namespace ::asc::tiling;
  const TensorShape &Plain =
      config.srcFormat == DataFormat::NCDHW ? srcShape : dstShape;
  ::asc::emu::library::Volume Size{axis(Plain, 0), axis(Plain, 1),
                                   axis(Plain, 2), axis(Plain, 3),
                                   axis(Plain, 4)};
  scratchRange(Size.need(config), maxValue, minValue);
  return Plain.GetDimNum() == 5;
}

} // namespace AscendC

#endif // ASC_EMU_LIBRARY_REARRANGE_TILING_H
