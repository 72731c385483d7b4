//===- Calls.h - The calls of softmax ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_SOFTMAX_CALLS_H
#define ASC_EMU_LIBRARY_SOFTMAX_CALLS_H

#include "asc/emu/library/common/Scratch.h"
#include "asc/emu/library/softmax/Sizes.h"
#include "asc/emu/library/softmax/Softmax.h"
#include "asc/emu/ops/sync/Sync.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// What all forms are told, beside their operands.
struct SoftmaxCall {
  template <typename T, typename Tiling>
  SoftmaxCall(
      Scratch Memory, const AscendC::LocalTensor<T> *Src, const Tiling &Planned,
      const AscendC::SoftMaxShapeInfo &Given, bool IsNZ = false,
      const AscendC::SoftmaxConfig &Config = AscendC::SOFTMAX_DEFAULT_CFG,
      bool IsBasicBlock = false)
      : Memory(Memory), Shape(shapeOf(Given, Src->GetShapeInfo(), IsNZ)),
        Bytes(sizeof(T)), IsBasicBlock(IsBasicBlock) {
    Shape.HasBareFigures =
        Config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
    // The chip makes a new tiling if this one is for another shape.
    if (Planned.srcM == Shape.Padded.Rows &&
        Planned.srcK == Shape.Padded.Columns)
      Step = Planned.splitM;
    if (Shape.Padded.Columns == 0)
      Shape = {{Planned.srcM, Planned.srcK},
               Planned.srcK,
               IsNZ,
               Shape.HasBareFigures};
  }

  static SoftmaxShape shapeOf(const AscendC::SoftMaxShapeInfo &Given,
                              const AscendC::ShapeInfo &Own, bool IsNZ) {
    if (Given.srcM != 0 && Given.srcK != 0)
      return {{Given.srcM, Given.srcK}, Given.oriSrcK, IsNZ};
    uint32_t Columns = Own.shapeDim == 0 ? 0 : Own.shape[Own.shapeDim - 1];
    return {{Columns == 0 ? 0 : uint32_t(GetShapeSize(Own) / Columns), Columns},
            Own.originalShapeDim == 0
                ? Columns
                : Own.originalShape[Own.originalShapeDim - 1],
            IsNZ};
  }

  void takeScratch(SoftmaxForm Form, Format Figures,
                   bool Updates = false) const {
    ScratchNeed Need =
        SoftmaxProblem{Form,        Shape.Padded.Rows,   Shape.Padded.Columns,
                       Bytes,       bitsOf(Figures) / 8, Updates,
                       IsBasicBlock}
            .need(ThisChip.HasRegisters);
    // With registers, the size for an update serves the first call too.
    if (ThisChip.HasRegisters && Form == SoftmaxForm::FlashV2 &&
        Bytes == sizeof(float))
      Need =
          SoftmaxProblem{
              Form, Shape.Padded.Rows, Shape.Padded.Columns, Bytes, Bytes, true}
              .need(true);
    // The vendor publishes no size for the NZ layout.
    if (Shape.IsNZ)
      Memory.use(Need.least());
    else
      Memory.demand(Need, Step);
  }

  Scratch Memory;
  SoftmaxShape Shape;
  uint32_t Bytes, Step = 0;
  bool IsBasicBlock;
};

template <SoftmaxKind Kind = SoftmaxKind::Plain, typename T,
          typename... Figures>
void plainSoftmax(SoftmaxCall Call, Ref<T> Dst, Ref<T> Src,
                  Ref<Figures>... SumAndMax) {
  Call.Shape.HasBareFigures = false;
  SoftmaxOperands Operands{term(Dst), term(Src), term(SumAndMax)...};
  Call.takeScratch(SoftmaxForm::Plain,
                   Operands.Sum ? Operands.Sum.Type : FormatOf<T>);
  softmax(Kind, Call.Shape, Operands);
}

template <typename T, typename U>
void simpleSoftmax(SoftmaxCall Call, Ref<T> Dst, Ref<T> Src, Ref<U> Sum,
                   Ref<U> Max) {
  Call.Shape.HasBareFigures = false;
  // Floats are computed in place.
  Call.Memory.use(
      sizeof(T) == sizeof(float) ? 0 : floatBytes(Call.Shape.Padded.Columns));
  softmax(SoftmaxKind::Given, Call.Shape,
          {term(Dst), term(Src), {}, {}, term(Sum), term(Max)});
}

template <typename T, typename U>
SoftmaxOperands flashOperands(bool Updates, Ref<T> Dst, Ref<T> Src, Ref<U> Sum,
                              Ref<U> Max,
                              const AscendC::LocalTensor<T> *Correction,
                              const AscendC::LocalTensor<U> *OldSum,
                              const AscendC::LocalTensor<U> *OldMax) {
  auto Optional = [&](auto *Tensor, const char *Name) {
    return Updates ? term(operand(*Tensor, Name)) : Term();
  };
  return {term(Dst),
          term(Src),
          term(Sum),
          term(Max),
          Optional(OldSum, "inExpSumTensor"),
          Optional(OldMax, "inMaxTensor"),
          Optional(Correction, "expMaxTensor")};
}

inline void flashSoftmax(SoftmaxForm Form, const SoftmaxCall &Call,
                         const SoftmaxOperands &Operands) {
  Call.takeScratch(Form, Operands.Sum.Type, bool(Operands.OldSum));
  softmax(Form == SoftmaxForm::Flash ? SoftmaxKind::Plain
                                     : SoftmaxKind::Undivided,
          Call.Shape, Operands);
}

template <typename T>
void flashSoftmaxWithOwnMax(const SoftmaxCall &Call, SoftmaxOperands Operands,
                            const AscendC::LocalTensor<T> *OwnMax) {
  if (!Call.Shape.HasBareFigures)
    fail(Fault::ArgumentRange, "with 'outReduceMax' the chip does nothing, "
                               "unless the mode is SOFTMAX_OUTPUT_WITHOUT_BRC");
  Operands.OwnMax = termIf(bool(Operands.OldMax), OwnMax, "outReduceMax");
  flashSoftmax(SoftmaxForm::FlashV2, Call, Operands);
}

template <typename T, typename U>
void flashSoftmaxV3(Scratch Memory, const AscendC::LocalTensor<T> *Src,
                    const SoftMaxTiling &Tiling,
                    const AscendC::SoftMaxParams &Params,
                    SoftmaxOperands Operands, Ref<U> Mean,
                    const AscendC::LocalTensor<U> *OldMean) {
  SoftmaxCall Call(Memory, Src, Tiling,
                   {Params.srcM, Params.srcK, Params.oriSrcM, Params.oriSrcK});
  // Its formula overstates what several rows take together.
  Call.Step = 1;
  Operands.Mean = term(Mean);
  Operands.OldMean = termIf(bool(Operands.OldMax), OldMean, "inMeanTensor");
  Call.takeScratch(SoftmaxForm::FlashV3, FormatOf<U>, bool(Operands.OldMax));
  shiftedSoftmax(Call.Shape, Operands, Params.loopCnt, Params.alpha);
}

template <typename T>
void gradientOfSoftmax(const SoftmaxCall &Call, bool OnlySums, Ref<T> Dst,
                       Ref<T> Gradient, Ref<T> Src) {
  Call.takeScratch(OnlySums ? SoftmaxForm::GradientSums : SoftmaxForm::Gradient,
                   FormatOf<T>);
  softmaxGradient(Call.Shape, term(Dst), term(Gradient), term(Src), OnlySums);
}

/// Scalar code learns the answer, so it waits for the vector pipe.
template <typename T, typename U>
bool adjustSoftmax(const AscendC::LocalTensor<T> *Own, Ref<T> Rows, Ref<U> Max,
                   uint32_t Sought, T Value,
                   const AscendC::SoftMaxShapeInfo &Given, bool IsNZ,
                   bool HasBareFigures) {
  SoftmaxShape Shape = SoftmaxCall::shapeOf(Given, Own->GetShapeInfo(), IsNZ);
  Shape.HasBareFigures = HasBareFigures;
  leaveDefaultMask();
  bool HasFound =
      replaceRows(Shape, term(Rows), term(Max), Sought, term(Value));
  awaitPipe(Pipe::Vector);
  return HasFound;
}

} // namespace asc::emu::library

namespace AscendC {

/// The kernel's own way to a tiling. \p localWorkSpaceSize is in bytes.
constexpr SoftMaxTiling
SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo &shapeInfo,
                         uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                         uint32_t localWorkSpaceSize, bool isUpdate = false,
                         bool isBasicBlock = false, bool isDataFormatNZ = false,
                         bool isFlashOutputBrc = false) {
  using namespace ::asc::emu::library;
  return SoftmaxProblem{SoftmaxForm::FlashV2, shapeInfo.srcM, shapeInfo.srcK,
                        dataTypeSize1,        dataTypeSize2,  isUpdate,
                        isBasicBlock}
      .tiling(localWorkSpaceSize);
}

// In the next three, `workLocalSize` counts floats.

inline bool SoftMaxTilingFunc(uint32_t workLocalSize,
                              const SoftMaxShapeInfo &ndinfo,
                              SoftMaxTiling &softmaxTiling,
                              uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              bool isBasicBlock = false,
                              bool isDataFormatNZ = false) {
  using namespace ::asc::emu::library;
  softmaxTiling = SoftmaxProblem{SoftmaxForm::Plain, ndinfo.srcM, ndinfo.srcK,
                                 dataTypeSize1, dataTypeSize2}
                      .tiling(workLocalSize * sizeof(float));
  return true;
}

inline bool
SoftMaxFlashTilingFunc(uint32_t workLocalSize, const LastAxisShapeND &ndinfo,
                       SoftMaxTiling &softmaxTiling, uint32_t elementNumPerBlk,
                       bool isUpdate = false, bool isBasicBlock = false) {
  using namespace ::asc::emu::library;
  uint32_t Bytes = elementNumPerBlk == 16 ? 2 : 4;
  softmaxTiling =
      SoftmaxProblem{
          SoftmaxForm::Flash, ndinfo.m, ndinfo.k, Bytes, Bytes, isUpdate}
          .tiling(workLocalSize * sizeof(float));
  return true;
}

inline bool
SoftMaxGradTilingFunc(uint32_t workLocalSize, const LastAxisShapeND &ndinfo,
                      SoftMaxTiling &softmaxTiling, uint32_t elementNumPerBlk,
                      bool isFront = false, bool isBasicBlock = false,
                      bool isDataFormatNZ = false) {
  using namespace ::asc::emu::library;
  uint32_t Bytes = elementNumPerBlk == 16 ? 2 : 4;
  softmaxTiling = SoftmaxProblem{isFront ? SoftmaxForm::GradientSums
                                         : SoftmaxForm::Gradient,
                                 ndinfo.m, ndinfo.k, Bytes, Bytes}
                      .tiling(workLocalSize * sizeof(float));
  return true;
}

} // namespace AscendC

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_SOFTMAX_CALLS_H
