//===- Matrix.h - Loads and multiplies of tensors ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_MATRIX_H
#define ASC_EMU_FORMS_TENSOR_MATRIX_H

#include "basic_api/kernel_operator_mm_bitmode_intf.h"
#include "basic_api/kernel_utils.h"
#include "asc/emu/forms/tensor/Places.h"
#include "asc/emu/ops/cube/Multiply.h"
#include "asc/emu/ops/cube/Unfold.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T> using NumberOf = typename AscendC::GetDstType<T>::Type;

//===----------------------------------------------------------------------===//
// 2D loads
//===----------------------------------------------------------------------===//

template <typename T>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::LoadData2DParams &Shape) {
  bool IsGlobal = Src.Memory == Space::Global;
  if (IsGlobal && ThisChip.LoadsLevel0Directly)
    requireIn<Space::Level1, Space::Level0A, Space::Level0B>(Dst);
  else if (IsGlobal)
    requireIn<Space::Level1>(Dst);
  if (Dst.Memory != Space::Level1)
    requireAlignedTo<FractalBytes>(Dst);

  int64_t Stride = Shape.addrMode ? -Shape.srcStride : Shape.srcStride;
  if (IsGlobal || !Shape.ifTranspose)
    return copyFractals(Dst, Src, Shape.startIndex, Shape.repeatTimes,
                        IsGlobal ? Stride : Shape.srcStride, Shape.dstGap);
  if (BitsOf<T> != 16)
    fail(Fault::ArgumentRange,
         "'ifTranspose' needs 16-bit elements; use LoadDataWithTranspose");
  bool HasGaps = ThisChip.TransposesIntoLevel0A || Dst.Memory == Space::Level0B;
  transposeSquares(Dst, Src,
                   {Shape.startIndex, Shape.repeatTimes, Shape.srcStride,
                    HasGaps ? Shape.dstGap : 0});
}

template <typename T>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::LoadData2DParamsV2 &Shape) {
  FractalRectangle Part{Shape.mStartPosition, Shape.kStartPosition,
                        Shape.mStep,          Shape.kStep,
                        Shape.srcStride,      Shape.dstStride};
  if (Src.Memory == Space::Global) {
    requireIn<Space::Level1>(Dst);
    setRectangleStride(Shape.srcStride);
    return loadRectangle(Dst, Src, Part);
  }
  Part.SrcStride = static_cast<int16_t>(Shape.srcStride);
  if (Shape.ifTranspose)
    transposeRectangle(Dst, Src, Part);
  else
    copyRectangle(Dst, Src, Part);
}

template <typename T>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::Load2DBitModeParam &Shape) {
  loadTensor(Dst, Src,
             AscendC::LoadData2DParamsV2(
                 Shape.GetMStartPosition(), Shape.GetKStartPosition(),
                 Shape.GetMStep(), Shape.GetKStep(), Shape.GetSrcStride(),
                 Shape.GetDstStride(), Shape.GetIfTranspose(), 0));
}

template <typename T>
void loadTensor(const Ref<T> &Dst, const Operand &Src, const Operand &Scales,
                const AscendC::LoadData2DParamsV2 &Shape,
                const AscendC::LoadData2DMxParams &Part) {
  loadTensor(Ref<NumberOf<T>>{Dst}, Src, Shape);
  loadScales(Dst.Memory, Dst.Address / 16, Scales,
             {Part.xStartPosition, Part.yStartPosition, Part.xStep, Part.yStep,
              Part.srcStride, Part.dstStride});
}

template <typename T>
void loadTransposed(const Ref<T> &Dst, const Operand &Src,
                    const AscendC::LoadData2dTransposeParams &Shape) {
  if (!ThisChip.TransposesIntoLevel0A || BitsOf<T> == 4)
    requireIn<Space::Level0B>(Dst);
  transposeWholeSquares(Dst, Src,
                        {Shape.startIndex, Shape.repeatTimes, Shape.srcStride,
                         Shape.dstGap, Shape.dstFracGap},
                        Shape.addrMode);
}

template <typename T>
void loadTransposed(const Ref<T> &Dst, const Operand &Src,
                    const AscendC::LoadData2dTransposeParamsV2 &Shape) {
  transposeSquares(Dst, Src,
                   {Shape.startIndex, Shape.repeatTimes,
                    Shape.addrMode ? -Shape.srcStride : Shape.srcStride,
                    Shape.dstGap, Shape.dstFracGap, Shape.srcFracGap});
}

inline void loadSparseTensor(const Operand &Dst, const Operand &Src,
                             const Operand &Places,
                             const AscendC::LoadData2DParams &Shape) {
  loadSparse(Dst, Src, Places, Shape.startIndex, Shape.repeatTimes);
}

template <typename T>
void fillTensor(const Operand &Dst,
                const AscendC::InitConstValueParams<T> &Shape) {
  if (ThisChip.LoadsLevel0Directly)
    requireIn<Space::Level1, Space::Level0A, Space::Level0B>(Dst);
  else
    requireIn<Space::Level1>(Dst);
  if (Dst.Memory != Space::Level1) {
    reissue(Pipe::MTE1);
    requireAlignedTo<FractalBytes>(Dst);
  }
  fillBlocks(Dst, patternOf(Shape.initValue), Shape.repeatTimes, Shape.blockNum,
             Shape.dstGap);
}

//===----------------------------------------------------------------------===//
// 3D loads
//===----------------------------------------------------------------------===//

inline void setFeatureMap(uint16_t Height, uint16_t Width, const uint8_t *Pads,
                          AscendC::FmatrixMode Side = {}) {
  setFeatureMap(Side == AscendC::FmatrixMode::FMATRIX_RIGHT,
                {Height, Width, Pads[0], Pads[1], Pads[2], Pads[3]});
}

inline void setFeatureMap(const AscendC::SetFMatrixBitModeParams &Map,
                          AscendC::FmatrixMode Side) {
  setFeatureMapBits(Side == AscendC::FmatrixMode::FMATRIX_RIGHT,
                    Map.GetConfig0());
}

/// Sets the registers that \p Sets names from the parameters of a 3D load.
template <typename Parameters>
void describeFeatureMap(const Parameters &Shape,
                        const AscendC::IsResetLoad3dConfig &Sets) {
  if (Sets.isSetFMatrix)
    setFeatureMap(Shape.l1H, Shape.l1W, Shape.padList);
  if (Sets.isSetPadding)
    setFeaturePaddingValue(Shape.padValue);
}

template <typename T>
void unfoldTensor(const Ref<T> &Dst, const Operand &Src,
                  const Unfolding &Shape) {
  if (!ThisChip.UnfoldsNarrowElements && BitsOf<T> < 16 &&
      (Shape.Transposes || Dst.Memory == Space::Level0B))
    fail(Fault::ArgumentRange,
         "%s transposes, and loads L0B, only with "
         "16-bit and 32-bit elements",
         ThisChip.Name);
  unfold(Dst, Src, Shape);
}

template <typename T, typename U>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::LoadData3DParamsV2<U> &Shape,
                const AscendC::IsResetLoad3dConfig &Sets, bool IsDense) {
  describeFeatureMap(Shape, Sets);
  unfoldTensor(Dst, Src,
               {Shape.kExtension, Shape.mExtension, Shape.kStartPt,
                Shape.mStartPt, Shape.strideW, Shape.strideH, Shape.filterW,
                Shape.filterH, Shape.dilationFilterW, Shape.dilationFilterH,
                Shape.filterSizeW, Shape.filterSizeH, Shape.enTranspose,
                Shape.fMatrixCtrl, Shape.channelSize, IsDense});
}

template <typename T>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::LoadData3DParamsV2Pro &Shape) {
  auto Part = __builtin_bit_cast(Lanes<uint16_t, 4>, Shape.extConfig);
  auto Filter = __builtin_bit_cast(Lanes<uint8_t, 8>, Shape.filterConfig);
  unfoldTensor(Dst, Src,
               {Part[0], Part[1], Part[2], Part[3], Filter[0], Filter[1],
                Filter[2], Filter[3], Filter[4], Filter[5], Shape.filterSizeW,
                Shape.filterSizeH, Shape.enTranspose, Shape.fMatrixCtrl,
                Shape.channelSize});
}

template <typename T>
void loadTensor(const Ref<T> &Dst, const Operand &Src,
                const AscendC::Load3DBitModeParam &Shape) {
  unfoldTensor(Dst, Src,
               {Shape.GetKExtension(), Shape.GetMExtension(),
                Shape.GetKStartPt(), Shape.GetMStartPt(), Shape.GetStrideW(),
                Shape.GetStrideH(), Shape.GetFilterW(), Shape.GetFilterH(),
                Shape.GetDilationFilterW(), Shape.GetDilationFilterH(),
                Shape.GetFilterSizeW(), Shape.GetFilterSizeH(),
                Shape.GetTranspose(), Shape.GetFMatrixCtrl(),
                Shape.GetChannelSize()});
}

//===----------------------------------------------------------------------===//
// Multiplies
//===----------------------------------------------------------------------===//

inline Product productOf(const AscendC::MmadParams &Given, bool) {
  Product Shape{Given.m,
                Given.k,
                Given.n,
                Given.unitFlag,
                Given.cmatrixSource,
                Given.cmatrixInitVal && !Given.isBias};
#if __ASC_CHIP(CanDisableVectorMode)
  Shape.DisablesVectorMode = Given.disableGemv;
#endif
  Shape.AlignsDepth = Given.kDirectionAlign;
  return Shape;
}

inline Product productOf(const AscendC::MmadBitModeParams &Given,
                         bool HasBias) {
  return {Given.GetM(),
          Given.GetK(),
          Given.GetN(),
          Given.GetUnitFlag(),
          Given.GetCmatrixSource(),
          Given.GetCmatrixInitVal() && !HasBias,
          Given.GetDisableGemv()};
}

/// 4-bit floats and the MX types always have scales.
template <ProductKind Kind, typename Sum, typename Left, typename Right>
void multiplyTensors(const Ref<Sum> &C, const Ref<Left> &A, const Ref<Right> &B,
                     const Operand &Bias, Product Shape) {
  Shape.SumsHalves = std::is_same_v<Sum, half>;
  if (Shape.SumsHalves && ThisChip.HasFixpipe)
    fail(Fault::ArgumentRange,
         "a result of half is not emulated on %s, since it is not documented "
         "how the fixpipe finds it in L0C",
         ThisChip.Name);
  constexpr bool HasScales =
      (BitsOf<NumberOf<Left>> == 4 && !IsInteger<Left>) ||
      !std::is_same_v<NumberOf<Left>, Left>;
  multiply(C, A, B, Bias, Shape, HasScales ? ProductKind::Scaled : Kind,
           FormatOf<NumberOf<Left>>, FormatOf<NumberOf<Right>>);
}

template <ProductKind Kind, typename Sum, typename Left, typename Right,
          typename Params>
void multiplyAsGiven(const Ref<Sum> &C, const Ref<Left> &A, const Ref<Right> &B,
                     const Params &Given) {
  multiplyTensors<Kind>(C, A, B, {0, "bias", Space::Bias},
                        productOf(Given, false));
}

template <ProductKind Kind, typename Sum, typename Left, typename Right,
          typename Params>
void multiplyAsGiven(const Ref<Sum> &C, const Ref<Left> &A, const Ref<Right> &B,
                     const Operand &Bias, const Params &Given) {
  Product Shape = productOf(Given, true);
  Shape.StartsFromBias = Bias.Memory == Space::Bias;
  if (!Shape.StartsFromBias && !Shape.StartsFromZero &&
      Bias.Address != C.Address)
    fail(Fault::ArgumentRange,
         "a bias in L0C other than 'dst' itself is not emulated, since its "
         "effect is not documented");
  multiplyTensors<Kind>(C, A, B, Bias, Shape);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_MATRIX_H
