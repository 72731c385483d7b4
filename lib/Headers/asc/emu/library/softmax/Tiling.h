//===- Tiling.h - The host's tiling of softmax ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_SOFTMAX_TILING_H
#define ASC_EMU_LIBRARY_SOFTMAX_TILING_H

#include "asc/emu/library/common/Tiling.h"
#include "asc/emu/library/softmax/Sizes.h"

namespace asc::tiling {

using emu::library::SoftmaxForm;

inline emu::library::SoftmaxProblem
softmaxOf(SoftmaxForm Form, const ge::Shape &Shape, uint32_t Bytes,
          uint32_t FigureBytes, bool Updates = false,
          bool IsBasicBlock = false) {
  return {Form,        rowsOf(Shape), axis(Shape, -1), Bytes,
          FigureBytes, Updates,       IsBasicBlock};
}

template <typename... Facts> ScratchNeed softmaxNeed(const Facts &...Given) {
  return softmaxOf(Given...).need(hasRegisters());
}

constexpr SoftmaxForm gradientForm(bool IsFront) {
  return IsFront ? SoftmaxForm::GradientSums : SoftmaxForm::Gradient;
}

} // namespace asc::tiling

namespace AscendC {

// Defines the queries of `name` for each end of the range.
#define __ASC_SOFTMAX_END(name, end, which, parameters, ...)                   \
  inline uint32_t Get##name##end##TmpSize parameters {                         \
    using namespace ::asc::tiling;                                             \
    return softmaxNeed(__VA_ARGS__).which();                                   \
  }
#define __ASC_SOFTMAX_ENDS(name, ...)                                          \
  __ASC_SOFTMAX_END(name, Max, most, __VA_ARGS__)                              \
  __ASC_SOFTMAX_END(name, Min, least, __VA_ARGS__)

__ASC_SOFTMAX_ENDS(SoftMax,
                   (const TensorShape &srcShape, uint32_t dataTypeSize,
                    bool /*isReuseSource*/),
                   SoftmaxForm::Plain, srcShape, dataTypeSize, dataTypeSize)
__ASC_SOFTMAX_ENDS(LogSoftMax,
                   (const TensorShape &srcShape, uint32_t dataTypeSize,
                    bool /*isReuseSource*/),
                   SoftmaxForm::Plain, srcShape, dataTypeSize, dataTypeSize)
__ASC_SOFTMAX_ENDS(SoftMaxFlash,
                   (const TensorShape &srcShape, uint32_t dataTypeSize,
                    bool isUpdate, bool /*isReuseSource*/),
                   SoftmaxForm::Flash, srcShape, dataTypeSize, dataTypeSize,
                   isUpdate)
__ASC_SOFTMAX_ENDS(SoftMaxGrad,
                   (const TensorShape &srcShape, uint32_t dataTypeSize,
                    bool isFront, bool /*isReuseSource*/),
                   gradientForm(isFront), srcShape, dataTypeSize, dataTypeSize)
__ASC_SOFTMAX_ENDS(SoftMaxFlashV2,
                   (const TensorShape &srcShape, uint32_t dataTypeSize1,
                    uint32_t dataTypeSize2, bool isUpdate,
                    bool isBasicBlock = false,
                    bool /*isFlashOutputBrc*/ = false),
                   SoftmaxForm::FlashV2, srcShape, dataTypeSize1, dataTypeSize2,
                   isUpdate, isBasicBlock)
#undef __ASC_SOFTMAX_ENDS
#undef __ASC_SOFTMAX_END

inline void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape &srcShape,
                                           uint32_t dataTypeSize1,
                                           uint32_t dataTypeSize2,
                                           uint32_t &maxValue,
                                           uint32_t &minValue, bool isUpdate,
                                           bool /*isBasicBlock*/ = false) {
  using namespace ::asc::tiling;
  scratchRange(softmaxNeed(SoftmaxForm::FlashV3, srcShape, dataTypeSize1,
                           dataTypeSize2, isUpdate),
               maxValue, minValue);
}

template <typename Tiling>
void SoftMaxTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize,
                       uint32_t localWorkSpaceSize, Tiling &tiling) {
  using namespace ::asc::tiling;
  assign(tiling,
         softmaxOf(SoftmaxForm::Plain, srcShape, dataTypeSize, dataTypeSize)
             .tiling(localWorkSpaceSize));
}

template <typename Tiling>
void LogSoftMaxTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize,
                          uint32_t localWorkSpaceSize, Tiling &tiling) {
  SoftMaxTilingFunc(srcShape, dataTypeSize, localWorkSpaceSize, tiling);
}

template <typename Tiling>
void SoftMaxFlashTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize,
                            uint32_t localWorkSpaceSize, Tiling &tiling,
                            bool isUpdate = false) {
  using namespace ::asc::tiling;
  assign(tiling, softmaxOf(SoftmaxForm::Flash, srcShape, dataTypeSize,
                           dataTypeSize, isUpdate)
                     .tiling(localWorkSpaceSize));
}

template <typename Tiling>
void SoftMaxFlashV2TilingFunc(const TensorShape &srcShape,
                              uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              uint32_t localWorkSpaceSize, Tiling &tiling,
                              bool isUpdate, bool isBasicBlock = false,
                              bool /*isFlashOutputBrc*/ = false) {
  using namespace ::asc::tiling;
  assign(tiling, softmaxOf(SoftmaxForm::FlashV2, srcShape, dataTypeSize1,
                           dataTypeSize2, isUpdate, isBasicBlock)
                     .tiling(localWorkSpaceSize));
}

template <typename Tiling>
void SoftMaxFlashV3TilingFunc(const TensorShape &srcShape,
                              uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              uint32_t localWorkSpaceSize, Tiling &tiling,
                              bool isUpdate, bool /*isBasicBlock*/ = false) {
  using namespace ::asc::tiling;
  assign(tiling, softmaxOf(SoftmaxForm::FlashV3, srcShape, dataTypeSize1,
                           dataTypeSize2, isUpdate)
                     .tiling(localWorkSpaceSize));
}

template <typename Tiling>
void SoftMaxGradTilingFunc(const TensorShape &srcShape, uint32_t dataTypeSize,
                           uint32_t localWorkSpaceSize, Tiling &tiling,
                           bool isFront = false) {
  using namespace ::asc::tiling;
  assign(tiling,
         softmaxOf(gradientForm(isFront), srcShape, dataTypeSize, dataTypeSize)
             .tiling(localWorkSpaceSize));
}

template <typename Tiling>
bool IsBasicBlockInSoftMax(const Tiling &tiling, uint32_t dataTypeSize = 2) {
  tiling::SoftMaxTiling Plain;
  ::asc::tiling::assign(Plain, tiling);
  return Plain.tailM == 0 && Plain.srcK % 64 == 0 && Plain.srcK < 2048 &&
         Plain.srcK * dataTypeSize >= ::asc::VectorBytes;
}

} // namespace AscendC

#endif // ASC_EMU_LIBRARY_SOFTMAX_TILING_H
