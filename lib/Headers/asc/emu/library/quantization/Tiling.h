//===- Tiling.h - Scratch sizes of quantisation -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_QUANTIZATION_TILING_H
#define ASC_EMU_LIBRARY_QUANTIZATION_TILING_H

#include "asc/emu/library/common/Tiling.h"
#include "asc/emu/library/quantization/Sizes.h"

namespace AscendC {

#define __ASC_QUANT(name)                                                      \
  inline void Get##name##MaxMinTmpSize(                                        \
      const TensorShape &srcShape, uint32_t /*typeSize*/, uint32_t &maxValue,  \
      uint32_t &minValue) {                                                    \
    ::asc::tiling::scratchRange(                                               \
        ::asc::emu::library::quantNeed(srcShape.GetShapeSize()), maxValue,     \
        minValue);                                                             \
  }                                                                            \
  inline void Get##name##TmpBufferFactorSize(uint32_t &maxLiveNodeCount,       \
                                             uint32_t &extraBuf) {             \
    maxLiveNodeCount = 2;                                                      \
    extraBuf = 0;                                                              \
  }
__ASC_QUANT(AscendQuant)
__ASC_QUANT(Quantize)
#undef __ASC_QUANT

#define __ASC_DEQUANT(name)                                                    \
  inline void Get##name##MaxMinTmpSize(                                        \
      const TensorShape &srcShape, uint32_t /*typeSize*/, uint32_t &maxValue,  \
      uint32_t &minValue) {                                                    \
    using namespace ::asc::tiling;                                             \
    scratchRange(::asc::emu::library::dequantNeed(rowsOf(srcShape),            \
                                                  axis(srcShape, -1)),         \
                 maxValue, minValue);                                          \
  }                                                                            \
  inline void Get##name##TmpBufferFactorSize(const TensorShape &srcShape,      \
                                             uint32_t &maxLiveNodeCount,       \
                                             uint32_t &extraBuf) {             \
    maxLiveNodeCount = srcShape.GetDimNum() == 1 ? 2 : 1;                      \
    extraBuf = 72 + ::asc::tiling::axis(srcShape, 1);                          \
  }
__ASC_DEQUANT(AscendDequant)
__ASC_DEQUANT(Dequantize)
#undef __ASC_DEQUANT

inline void GetAscendAntiQuantMaxMinTmpSize(
    const TensorShape &srcShape, const TensorShape &scaleShape,
    bool isTranspose, TensorDataType /*inputDataType*/,
    TensorDataType outputDataType, uint32_t &maxValue, uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(outputDataType == ge::DT_FLOAT16
                   ? ScratchNeed()
                   : ::asc::emu::library::antiQuantNeed(
                         rowsOf(srcShape), axis(srcShape, -1),
                         scaleShape.GetShapeSize(), isTranspose),
               maxValue, minValue);
}
__ASC_SCRATCH_ENDS(AscendAntiQuant)

inline void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape &srcShape,
                                                  const TensorShape &scaleShape,
                                                  bool isTranspose,
                                                  TensorDataType inputDataType,
                                                  TensorDataType outputDataType,
                                                  uint32_t &maxLiveNodeCount,
                                                  uint32_t &extraBuf) {
  uint32_t Least = GetAscendAntiQuantMinTmpSize(
      srcShape, scaleShape, isTranspose, inputDataType, outputDataType);
  maxLiveNodeCount = Least != 0 && scaleShape.GetShapeSize() == 1;
  extraBuf = maxLiveNodeCount != 0 ? 0 : Least;
}

inline void GetAntiQuantizeMaxMinTmpSize(const TensorShape &,
                                         const TensorShape &,
                                         bool /*isTranspose*/, TensorDataType,
                                         TensorDataType, uint32_t &maxValue,
                                         uint32_t &minValue) {
  maxValue = minValue = 0;
}

inline void GetAntiQuantizeTmpBufferFactorSize(const TensorShape &,
                                               const TensorShape &,
                                               TensorDataType, TensorDataType,
                                               uint32_t &maxLiveNodeCount,
                                               uint32_t &extraBuf) {
  maxLiveNodeCount = extraBuf = 0;
}

} // namespace AscendC

#endif // ASC_EMU_LIBRARY_QUANTIZATION_TILING_H
