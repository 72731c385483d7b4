//===- kernel_struct_data_copy.h - The shape of a copy ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_DATA_COPY_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_DATA_COPY_H

#include "basic_api/kernel_shape_info.h"

#include <stdint.h>

namespace AscendC {

/// Bursts with gaps between them. Lengths and gaps count 32-byte blocks.
struct DataCopyParams {
  constexpr DataCopyParams() {}
  constexpr DataCopyParams(uint16_t count, uint16_t len, uint16_t srcStrideIn,
                           uint16_t dstStrideIn)
      : blockCount(count), blockLen(len), srcGap(srcStrideIn),
        dstGap(dstStrideIn) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  // Each gap also goes by an older name.
  union {
    uint16_t srcGap = 0;
    uint16_t srcStride;
  };
  union {
    uint16_t dstGap = 0;
    uint16_t dstStride;
  };
};

/// Bursts of any number of bytes. A "stride" is the gap after a burst, in bytes
/// in GM and in 32-byte blocks on the chip.
struct DataCopyExtParams {
#if __ASC_CHIP(HasWideCopyFields)
  using Gap = int64_t;
#else
  using Gap = uint32_t;
#endif

  constexpr DataCopyExtParams() {}
  constexpr DataCopyExtParams(uint16_t count, uint32_t len, Gap srcStrideIn,
                              Gap dstStrideIn, uint32_t rsvIn)
      : blockCount(count), blockLen(len), srcStride(srcStrideIn),
        dstStride(dstStrideIn), rsv(rsvIn) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

/// The elements to put before and after each burst, and their value.
template <typename T> struct DataCopyPadExtParams {
  /// A format of one byte has no conversions, so its value is given as bits.
  using TYPE = std::conditional_t<std::is_class_v<T> && sizeof(T) == 1 &&
                                      !std::is_same_v<T, int4b_t>,
                                  uint8_t, T>;

  constexpr DataCopyPadExtParams() {}
  constexpr DataCopyPadExtParams(bool isPadValue, uint8_t leftPadValue,
                                 uint8_t rightPadValue, TYPE padValue)
      : isPad(isPadValue), leftPadding(leftPadValue),
        rightPadding(rightPadValue), paddingValue(padValue) {}

  /// Whether `paddingValue` replaces the value of SetPadValue.
  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  TYPE paddingValue = TYPE();
};

template <typename T>
DataCopyPadExtParams(bool, uint8_t, uint8_t, T) -> DataCopyPadExtParams<T>;

/// The same, with the value given as bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

/// Whether each burst starts on a block, or all of them are packed.
enum class PaddingMode : uint8_t { Normal, Compact };

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

/// Two loops around a copy, the inner one first. Strides count bytes.
struct LoopModeParams {
  constexpr LoopModeParams() {}
  constexpr LoopModeParams(uint32_t loop1SizeIn, uint32_t loop2SizeIn,
                           uint64_t loop1SrcStrideIn, uint64_t loop1DstStrideIn,
                           uint64_t loop2SrcStrideIn, uint64_t loop2DstStrideIn)
      : loop1Size(loop1SizeIn), loop2Size(loop2SizeIn),
        loop1SrcStride(loop1SrcStrideIn), loop1DstStride(loop1DstStrideIn),
        loop2SrcStride(loop2SrcStrideIn), loop2DstStride(loop2DstStrideIn) {}

  uint32_t loop1Size = 0;
  uint32_t loop2Size = 0;
  uint64_t loop1SrcStride = 0;
  uint64_t loop1DstStride = 0;
  uint64_t loop2SrcStride = 0;
  uint64_t loop2DstStride = 0;
};

/// Selects runs from `startIndex` to `endIndex` inclusive, `stride` elements
/// apart, in a dimension of `shapeValue` elements. In the first dimension a run
/// is `burstLen` 32-byte blocks, and in any other one element.
struct SliceInfo {
  constexpr SliceInfo() {}
  constexpr SliceInfo(uint32_t startIndexIn, uint32_t endIndexIn,
                      uint32_t strideIn, uint32_t burstLenIn,
                      uint32_t shapeValueIn = 0)
      : startIndex(startIndexIn), endIndex(endIndexIn), stride(strideIn),
        burstLen(burstLenIn), shapeValue(shapeValueIn) {}

  uint32_t startIndex = 0;
  uint32_t endIndex = 31;
  uint32_t stride = 0;
  uint32_t burstLen = 32;
  uint32_t shapeValue = 0;
};

struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xffff;

  /// Pads with the nearest element, and not with a constant.
  bool isNearestValueMode = false;
  /// Unless unset, these replace the padding of every dimension.
  uint16_t loopLpSize = unsetPad;
  uint16_t loopRpSize = unsetPad;
  bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig;

/// The dimensions of a copy, innermost first. Everything counts elements.
template <uint8_t dim> struct NdDmaLoopInfo {
  uint64_t loopSrcStride[dim] = {};
  uint32_t loopDstStride[dim] = {};
  uint32_t loopSize[dim] = {};
  uint8_t loopLpSize[dim] = {};
  uint8_t loopRpSize[dim] = {};
};

template <typename T, uint8_t dim> struct NdDmaParams {
  NdDmaLoopInfo<dim> loopInfo;
  T constantValue;
};

// Their older names.
using MultiCopyConfig = NdDmaConfig;
inline constexpr MultiCopyConfig kDefaultMultiCopyConfig;
template <uint8_t dim> using MultiCopyLoopInfo = NdDmaLoopInfo<dim>;
template <typename T, uint8_t dim> using MultiCopyParams = NdDmaParams<T, dim>;

/// The 32-byte blocks from one block of an operand of Copy to the next, and
/// from one repeat to the next.
struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep,
                             uint16_t srcRep)
      : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep),
        srcRepeatSize(srcRep) {}

  uint16_t dstStride = 0, srcStride = 0;
  uint16_t dstRepeatSize = 8, srcRepeatSize = 8;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_DATA_COPY_H
