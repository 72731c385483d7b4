//===- Tiling.h - The host's tiling of the norms ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each fills in the shape and the rounds, and leaves the fields for the chip's
// own use of the scratch memory at 0. Where the scratch is too small, the
// tiling stays empty.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_NORMALIZATION_TILING_H
#define ASC_EMU_LIBRARY_NORMALIZATION_TILING_H

#include "asc/emu/library/common/Tiling.h"
#include "asc/emu/library/normalization/Sizes.h"

namespace asc::tiling {

using namespace emu::library;

/// The shape [B, S, H], with H padded, and H without its padding.
struct NormShape {
  explicit NormShape(const ge::Shape &Shape)
      : NormShape(Shape, axis(Shape, 3)) {}
  NormShape(const ge::Shape &Shape, uint32_t Valid)
      : B(axis(Shape, 0)), S(axis(Shape, 1)), H(axis(Shape, 2)), Valid(Valid) {}

  uint64_t rows() const { return uint64_t{B} * S; }
  bool isBasicBlock() const {
    return H % 64 == 0 && H < 2048 && rows() % 8 == 0;
  }
  bool isLegal(uint32_t Bytes) const {
    return Valid != 0 && Valid <= H && H * Bytes % DataBlockBytes == 0;
  }

  template <typename Tiling> Tiling start() const {
    Tiling Plain;
    Plain.bLength = B;
    Plain.sLength = S;
    Plain.hLength = H;
    Plain.originalHLength = Valid;
    return Plain;
  }

  uint32_t B, S, H, Valid;
};

/// Fills in the rounds in which \p Rows of \p Columns are taken, \p Step at a
/// time.
template <typename Tiling>
void planRounds(Tiling &Plain, uint32_t Rows, uint32_t Columns, uint32_t Step) {
  Plain.inputXSize = Rows * Columns;
  Plain.meanVarSize = Rows;
  Plain.bsCurLength = Plain.meanVarRoundSize = Step;
  Plain.bshCurLength = Plain.inputRoundSize = Plain.oneTmpSize = Step * Columns;
  Plain.loopRound = Rows / Step;
  Plain.meanVarTailSize = Rows % Step;
  Plain.meanVarTailPos = Rows - Plain.meanVarTailSize;
  Plain.inputTailSize = Plain.meanVarTailSize * Columns;
  Plain.inputTailPos = Plain.meanVarTailPos * Columns;
}

/// LayerNorm and DeepNorm have the same fields. Returns whether the scratch is
/// enough.
template <typename Tiling>
bool planLayerNorm(Tiling &Result, const NormShape &Shape,
                   uint32_t ScratchBytes, uint32_t Bytes, bool ReusesSource) {
  uint32_t Step = layerNormNeed(Shape.rows(), Shape.H, Bytes, ReusesSource)
                      .rowsWithin(ScratchBytes);
  if (Step == 0 || Shape.Valid == 0)
    return false;
  auto Plain = Shape.start<AscendC::tiling::LayerNormTiling>();
  planRounds(Plain, Shape.rows(), Shape.H, Step);
  Plain.tmpBufSize = ScratchBytes / sizeof(float);
  Plain.lastDimValueBack = 1 / static_cast<float>(Shape.Valid);
  assign(Result, Plain);
  return true;
}

inline uint32_t paddedRow(uint32_t Columns, uint32_t Bytes) {
  return roundUpTo(Columns, Bytes == 2 ? 16 : 8);
}

inline ScratchNeed groupNormNeed(const ge::Shape &Shape, uint32_t Bytes,
                                 bool ReusesSource, uint32_t Groups) {
  uint64_t Row = Groups == 0
                     ? 0
                     : axis(Shape, 1) / Groups *
                           paddedRow(axis(Shape, 2) * axis(Shape, 3), Bytes);
  return layerNormNeed(uint64_t{axis(Shape, 0)} * Groups, Row, Bytes,
                       ReusesSource);
}

} // namespace asc::tiling

namespace AscendC {

inline void GetLayerNormMaxMinTmpSize(const TensorShape &srcShape,
                                      uint32_t typeSize, bool isReuseSource,
                                      uint32_t &maxValue, uint32_t &minValue) {
  using namespace ::asc::tiling;
  NormShape Shape(srcShape);
  scratchRange(layerNormNeed(Shape.rows(), Shape.H, typeSize, isReuseSource),
               maxValue, minValue);
}

template <typename Tiling>
void GetLayerNormNDTilingInfo(const TensorShape &srcShape,
                              uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, Tiling &tiling) {
  using namespace ::asc::tiling;
  planLayerNorm(tiling, NormShape(srcShape), stackBufferSize, typeSize,
                isReuseSource);
}
template <typename... Arguments>
void GetLayerNormNDTillingInfo(Arguments &&...arguments) {
  GetLayerNormNDTilingInfo(arguments...);
}

inline void GetLayerNormMaxMinTmpSize(const TensorShape &srcShape,
                                      uint32_t typeSize, bool /*isReuseSource*/,
                                      bool isComputeRstd, bool /*isOnlyOutput*/,
                                      uint32_t &maxValue, uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(separateNormNeed(axis(srcShape, 0),
                                paddedRow(axis(srcShape, 1), typeSize),
                                typeSize, isComputeRstd, hasRegisters()),
               maxValue, minValue);
}

template <typename Tiling>
void GetLayerNormNDTilingInfo(const TensorShape &srcShape,
                              uint32_t stackBufferSize, uint32_t /*typeSize*/,
                              bool /*isReuseSource*/, bool /*isComputeRstd*/,
                              Tiling &tiling) {
  using namespace ::asc::tiling;
  tiling::LayerNormSeparateTiling Plain;
  Plain.aLength = axis(srcShape, 0);
  Plain.rLength = axis(srcShape, 1);
  Plain.tmpBufSize = stackBufferSize / sizeof(float);
  assign(tiling, Plain);
}

inline bool GetDeepNormMaxMinTmpSize(const TensorShape &srcShape,
                                     uint32_t typeSize, bool isReuseSource,
                                     bool isBasicBlock, uint32_t &maxValue,
                                     uint32_t &minValue) {
  GetLayerNormMaxMinTmpSize(srcShape, typeSize, isReuseSource, maxValue,
                            minValue);
  return !isBasicBlock || ::asc::tiling::NormShape(srcShape).isBasicBlock();
}

template <typename Tiling>
bool GetDeepNormTilingInfo(const TensorShape &srcShape,
                           const TensorShape &originSrcShape,
                           uint32_t stackBufferSize, uint32_t typeSize,
                           bool isReuseSource, bool isBasicBlock,
                           Tiling &tiling) {
  using namespace ::asc::tiling;
  NormShape Shape(srcShape, axis(originSrcShape, 2));
  return Shape.isLegal(typeSize) && Shape.H <= 2040 &&
         (!isBasicBlock || Shape.isBasicBlock()) &&
         planLayerNorm(tiling, Shape, stackBufferSize, typeSize, isReuseSource);
}

inline bool GetRmsNormMaxMinTmpSize(const TensorShape &srcShape,
                                    uint32_t typeSize, uint32_t &maxValue,
                                    uint32_t &minValue,
                                    bool isBasicBlock = false) {
  using namespace ::asc::tiling;
  NormShape Shape(srcShape);
  scratchRange(rmsNormNeed(Shape.rows(), Shape.H, typeSize), maxValue,
               minValue);
  maxValue += floatBytes(Shape.rows()) - ::asc::DataBlockBytes;
  return !isBasicBlock || Shape.isBasicBlock();
}

template <typename Tiling>
bool GetRmsNormTilingInfo(const TensorShape &srcShape,
                          const TensorShape &originSrcShape,
                          uint32_t stackBufferByteSize, uint32_t typeSize,
                          Tiling &tiling, bool isBasicBlock = false) {
  using namespace ::asc::tiling;
  NormShape Shape(srcShape, axis(originSrcShape, 2));
  uint32_t Rows = Shape.rows(), Step = rmsNormNeed(Rows, Shape.H, typeSize)
                                           .rowsWithin(stackBufferByteSize);
  if (Step == 0 || !Shape.isLegal(typeSize) ||
      (isBasicBlock && !Shape.isBasicBlock()))
    return false;
  auto Plain = Shape.start<tiling::RmsNormTiling>();
  Plain.reciprocalOfHLength = 1 / static_cast<float>(Shape.Valid);
  Plain.mainBsLength = Step;
  Plain.mainBsLengthAlign = roundUpTo(Step, 8);
  Plain.mainBshLength = Step * Shape.H;
  Plain.loopRound = Rows / Step;
  Plain.tailBsLength = Rows % Step;
  Plain.tailBshLength = Plain.tailBsLength * Shape.H;
  Plain.inputTailPos = Plain.loopRound * Plain.mainBshLength;
  assign(tiling, Plain);
  return true;
}

inline bool GetBatchNormMaxMinTmpSize(const TensorShape &srcShape,
                                      const TensorShape &originSrcShape,
                                      uint32_t typeSize, bool /*isReuseSource*/,
                                      uint32_t &maxValue, uint32_t &minValue,
                                      bool isBasicBlock = false) {
  using namespace ::asc::tiling;
  uint32_t Rows = axis(originSrcShape, 0),
           Columns = axis(srcShape, 1) * axis(srcShape, 2);
  scratchRange(batchNormNeed(Rows, Columns, typeSize), maxValue, minValue);
  return !isBasicBlock || (Rows % 8 == 0 && Columns % 64 == 0);
}

template <typename Tiling>
bool GetBatchNormNDTilingInfo(const TensorShape &srcShape,
                              const TensorShape &originSrcShape,
                              uint32_t stackBufferByteSize, uint32_t typeSize,
                              bool /*isReuseSource*/, Tiling &tiling,
                              bool isBasicBlock = false) {
  using namespace ::asc::tiling;
  uint32_t Rows = axis(originSrcShape, 0),
           Columns = axis(srcShape, 1) * axis(srcShape, 2);
  uint32_t Blocks =
      batchNormNeed(Rows, Columns, typeSize).rowsWithin(stackBufferByteSize);
  if (Blocks == 0 || Columns * typeSize % ::asc::DataBlockBytes != 0 ||
      (isBasicBlock && (Rows % 8 != 0 || Columns % 64 != 0)))
    return false;
  tiling::BatchNormTiling Plain;
  Plain.originalBLength = Rows;
  Plain.meanVarSize = Columns;
  Plain.tmpBufSize = stackBufferByteSize / sizeof(float);
  Plain.shCurLength = Blocks * paddedRow(1, typeSize);
  Plain.loopRound = Columns / Plain.shCurLength;
  Plain.firstDimValueBack = 1 / static_cast<float>(Rows);
  assign(tiling, Plain);
  return true;
}

inline void GetGroupNormMaxMinTmpSize(const TensorShape &srcShape,
                                      uint32_t typeSize, bool isReuseSource,
                                      uint32_t groupNum, uint32_t &maxValue,
                                      uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(groupNormNeed(srcShape, typeSize, isReuseSource, groupNum),
               maxValue, minValue);
}

template <typename Tiling>
void GetGroupNormNDTilingInfo(const TensorShape &srcShape,
                              uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, uint32_t groupNum,
                              Tiling &tiling) {
  using namespace ::asc::tiling;
  uint32_t Step = groupNormNeed(srcShape, typeSize, isReuseSource, groupNum)
                      .rowsWithin(stackBufferSize);
  if (Step == 0)
    return;
  tiling::GroupNormTiling Plain{axis(srcShape, 0), axis(srcShape, 1),
                                axis(srcShape, 2) * axis(srcShape, 3), groupNum,
                                axis(srcShape, 1) / groupNum};
  Plain.hwAlignSize = paddedRow(Plain.hw, typeSize);
  Plain.dhwAlignSize = Plain.d * Plain.hwAlignSize;
  planRounds(Plain, Plain.n * groupNum, Plain.dhwAlignSize, Step);
  Plain.tmpBufSize = stackBufferSize / sizeof(float);
  Plain.factor = 1 / static_cast<float>(Plain.d * Plain.hw);
  assign(tiling, Plain);
}

inline void GetLayerNormGradMaxMinTmpSize(const TensorShape &srcShape,
                                          uint32_t typeSize, bool isReuseSource,
                                          uint32_t &maxValue,
                                          uint32_t &minValue) {
  using namespace ::asc::tiling;
  NormShape Shape(srcShape);
  scratchRange(normGradientNeed(Shape.rows(), Shape.H, typeSize, isReuseSource,
                                hasRegisters()),
               maxValue, minValue);
}

template <typename Tiling>
void GetLayerNormGradNDTilingInfo(const TensorShape &srcShape,
                                  uint32_t stackBufferSize,
                                  uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                  Tiling &tiling) {
  auto Plain =
      ::asc::tiling::NormShape(srcShape).start<tiling::LayerNormGradTiling>();
  Plain.stackBufferSize = stackBufferSize;
  ::asc::tiling::assign(tiling, Plain);
}

inline void GetLayerNormGradBetaMaxMinTmpSize(const TensorShape &srcShape,
                                              uint32_t typeSize,
                                              bool /*isReuseSource*/,
                                              uint32_t &maxValue,
                                              uint32_t &minValue) {
  using namespace ::asc::tiling;
  NormShape Shape(srcShape);
  scratchRange(weightGradientNeed(Shape.rows(), Shape.H, typeSize), maxValue,
               minValue);
}

template <typename Tiling>
void GetLayerNormGradBetaNDTilingInfo(const TensorShape &srcShape,
                                      uint32_t stackBufferSize,
                                      uint32_t /*typeSize*/,
                                      bool /*isReuseSource*/, Tiling &tiling) {
  auto Plain = ::asc::tiling::NormShape(srcShape)
                   .start<tiling::LayerNormGradBetaTiling>();
  Plain.stackBufferSize = stackBufferSize / sizeof(float);
  Plain.bsLength = Plain.bLength * Plain.sLength;
  Plain.bshLength = Plain.bsLength * Plain.hLength;
  ::asc::tiling::assign(tiling, Plain);
}

inline void GetNormalizeMaxMinTmpSize(const TensorShape &srcShape,
                                      uint32_t typeSizeU, uint32_t typeSizeT,
                                      bool /*isReuseSource*/,
                                      bool /*isComputeRstd*/,
                                      bool /*isOnlyOutput*/, uint32_t &maxValue,
                                      uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(normalizeNeed(axis(srcShape, 0),
                             paddedRow(axis(srcShape, 1), typeSizeT), typeSizeU,
                             hasRegisters()),
               maxValue, minValue);
}

inline void
GetWelfordUpdateMaxMinTmpSize(const TensorShape &srcShape, uint32_t typeSizeT,
                              uint32_t /*typeSizeU*/, bool isReuseSource,
                              bool /*isInplace*/, uint32_t &maxValue,
                              uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(momentsNeed(srcShape.GetShapeSize(), typeSizeT, isReuseSource,
                           hasRegisters()),
               maxValue, minValue);
}

inline void GetWelfordFinalizeMaxMinTmpSize(const TensorShape &srcShape,
                                            uint32_t /*typeSize*/,
                                            bool /*isReuseSource*/,
                                            uint32_t &maxValue,
                                            uint32_t &minValue) {
  using namespace ::asc::tiling;
  scratchRange(joinedMomentsNeed(axis(srcShape, -1), hasRegisters()), maxValue,
               minValue);
}

} // namespace AscendC

#endif // ASC_EMU_LIBRARY_NORMALIZATION_TILING_H
