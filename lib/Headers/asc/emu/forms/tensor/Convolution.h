//===- Convolution.h - Gemm, Conv2D and the older 3D load -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_CONVOLUTION_H
#define ASC_EMU_FORMS_TENSOR_CONVOLUTION_H

#include "basic_api/kernel_struct_conv2d.h"
#include "asc/emu/forms/tensor/Matrix.h"
#include "asc/emu/ops/cube/SlicedProduct.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T, typename U>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::LoadData3DParamsV1<U> &Shape,
                const AscendC::IsResetLoad3dConfig &Sets) {
  if (Dst.Memory != Space::Unified)
    requireAlignedTo<FractalBytes>(Dst);
  if (Dst.Memory == Space::Level0B && sizeof(T) == 1)
    fail(Fault::ArgumentRange, "a load of 8-bit elements to L0B is not "
                               "emulated, since it is not documented");
  describeFeatureMap(Shape, Sets);
  unfoldFractals(Dst, Src,
                 {Shape.c1Index, Shape.fetchFilterW, Shape.fetchFilterH,
                  Shape.leftTopW, Shape.leftTopH, Shape.strideW, Shape.strideH,
                  Shape.filterW, Shape.filterH, Shape.dilationFilterW,
                  Shape.dilationFilterH, Shape.jumpStride, Shape.repeatTime,
                  Shape.repeatMode == 1, Shape.cSize == 1});
}

template <typename Sum, typename Factor, typename Tiling>
SlicedProduct slicesOf(const Ref<Sum> &Dst, const Ref<Factor> &,
                       const Tiling &Plan, bool Accumulates) {
  if (Dst.Memory == Space::Level0C)
    requireAlignedTo<FractalRows * FractalRows * sizeof(Sum)>(Dst);
  return {FormatOf<Factor>, FormatOf<Sum>,   Plan.mNum,  Plan.kNum,
          Plan.nNum,        Plan.kTileBlock, Accumulates};
}

template <typename Sum, typename Factor>
void multiplyAsTiled(const Ref<Sum> &Dst, const Ref<Factor> &Left,
                     const Operand &Right, const AscendC::GemmTiling &Plan,
                     int32_t Accumulates) {
  multiplyInSlices(Dst, Left, Right, slicesOf(Dst, Left, Plan, Accumulates));
}

template <typename Sum, typename Factor>
void convolveAsTiled(const Ref<Sum> &Dst, const Ref<Factor> &Pixels,
                     const Operand &Weights, const AscendC::Conv2dParams &Given,
                     const AscendC::Conv2dTilling &Plan) {
  if (Plan.wi == Plan.width && Plan.hi > Plan.height)
    report(Fault::ArgumentRange,
           "the feature map is as wide as the filter, and taller\nthe result "
           "on the chip is undefined");
  require(Given.cin % (DataBlockBytes / sizeof(Factor)) == 0, Given.cin,
          "conv2dParams.cin", "a whole number of 32-byte blocks");
  for (uint32_t Pixels : Given.padList)
    requireInRange<0, UINT8_MAX>(Pixels, "conv2dParams.padList", "at most 255");
  const uint32_t *Pads = Given.padList;
  setFeatureMap(/*IsRight=*/false,
                {uint16_t(Plan.hi), uint16_t(Plan.wi), uint8_t(Pads[0]),
                 uint8_t(Pads[1]), uint8_t(Pads[2]), uint8_t(Pads[3])});
  setFeaturePadding(/*IsRight=*/false, 0);

  Unfolding Filter{};
  Filter.Channels = Given.cin;
  Filter.FilterWidth = Plan.width, Filter.FilterHeight = Plan.height;
  Filter.StrideX = Plan.strideW, Filter.StrideY = Plan.strideH;
  Filter.DilationX = Plan.dilationW, Filter.DilationY = Plan.dilationH;
  SlicedProduct Shape = slicesOf(Dst, Pixels, Plan, Given.initY == 1);
  Shape.StaysInL0C = Given.partialSum;
  convolveInSlices(Dst, Pixels, Weights, Shape, Filter);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_CONVOLUTION_H
