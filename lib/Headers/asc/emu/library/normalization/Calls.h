//===- Calls.h - The calls of the norms -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_NORMALIZATION_CALLS_H
#define ASC_EMU_LIBRARY_NORMALIZATION_CALLS_H

#include "adv_api/normalization_types.h"
#include "asc/emu/library/common/Scratch.h"
#include "asc/emu/library/normalization/Normalization.h"
#include "asc/emu/library/normalization/Sizes.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// A norm of the shape [B, S, H] that \p Shape has.
template <typename Tiling, typename T>
RowNorm rowsOf(const Tiling &Shape, T Epsilon, Ref<T> Dst, Ref<T> Src,
               Ref<T> Gamma) {
  return {{Shape.bLength * Shape.sLength, Shape.hLength},
          Shape.originalHLength,
          convert<float>(Epsilon),
          term(Dst, Shape.hLength),
          term(Src, Shape.hLength),
          term(Gamma)};
}

template <typename T>
void rmsNorm(Scratch Memory, const RmsNormTiling &Shape, T Epsilon, Ref<T> Dst,
             Ref<T> Src, Ref<T> Gamma) {
  RowNorm Norm = rowsOf(Shape, Epsilon, Dst, Src, Gamma);
  Norm.IsUncentred = true;
  Memory.demand(rmsNormNeed(Norm.Size.Rows, Shape.hLength, sizeof(T)),
                Shape.mainBsLength);
  normalizeRows(Norm);
}

/// DeepNorm has a \p Residual too.
template <typename Tiling, typename T>
void layerNorm(Scratch Memory, bool ReusesSource, const Tiling &Shape,
               T Epsilon, Ref<T> Dst, Ref<T> Mean, Ref<T> Variance, Ref<T> Src,
               Ref<T> Gamma, Ref<T> Beta, Ref<T> Residual = {}, T Alpha = {}) {
  RowNorm Norm = rowsOf(Shape, Epsilon, Dst, Src, Gamma);
  Norm.Beta = term(Beta);
  Norm.Mean = term(Mean);
  Norm.Variance = term(Variance);
  if (Residual.Name) {
    Norm.Residual = term(Residual, Shape.hLength);
    Norm.Alpha = convert<float>(Alpha);
  }
  Memory.demand(
      layerNormNeed(Norm.Size.Rows, Shape.hLength, sizeof(T), ReusesSource),
      Shape.bsCurLength);
  normalizeRows(Norm);
}

/// A norm of the shape [A, R] that \p Shape has.
template <typename Config, typename Para, typename T, typename U>
RowNorm rowsOf(const Config &Uses, const Para &Shape, float Epsilon, Ref<T> Dst,
               Ref<T> Src, const AscendC::LocalTensor<U> *Gamma,
               const AscendC::LocalTensor<U> *Beta) {
  return {{Shape.aLength, Shape.rLength},
          Shape.rLength,
          Epsilon,
          term(Dst, Shape.rLengthWithPadding),
          term(Src, Shape.rLengthWithPadding),
          termIf(!Uses.isNoGamma, Gamma, "gamma"),
          termIf(!Uses.isNoBeta, Beta, "beta")};
}

template <typename T, typename U>
void separateLayerNorm(Scratch Memory, const AscendC::LayerNormConfig &Config,
                       const AscendC::LayerNormPara &Shape, float Epsilon,
                       Ref<T> Dst, Ref<float> Mean, Ref<float> Spread,
                       Ref<T> Src, const AscendC::LocalTensor<U> *Gamma,
                       const AscendC::LocalTensor<U> *Beta) {
  RowNorm Norm = rowsOf(Config, Shape, Epsilon, Dst, Src, Gamma, Beta);
  Norm.Mean = term(Mean);
  (Config.isOutputRstd ? Norm.Rstd : Norm.Variance) = term(Spread);
  Memory.demand(separateNormNeed(Shape.aLength, Shape.rLengthWithPadding,
                                 sizeof(U), Config.isOutputRstd,
                                 ThisChip.HasRegisters));
  normalizeRows(Norm);
}

template <typename T, typename U>
void normalize(Scratch Memory, const AscendC::NormalizeConfig &Config,
               const AscendC::NormalizePara &Shape, float Epsilon, Ref<T> Dst,
               Ref<float> Rstd, Ref<float> Mean, Ref<float> Variance,
               Ref<T> Src, const AscendC::LocalTensor<U> *Gamma,
               const AscendC::LocalTensor<U> *Beta) {
  if (Config.aLength != 1)
    for (const Operand &Each : {Rstd, Mean, Variance})
      requireAlignedTo<DataBlockBytes>(Each);
  RowNorm Norm = rowsOf(Config, Shape, Epsilon, Dst, Src, Gamma, Beta);
  Norm.Mean = term(Mean);
  Norm.Variance = term(Variance);
  Norm.Rstd = term(Rstd);
  Norm.HasFigures = true;
  Memory.demand(normalizeNeed(Shape.aLength, Shape.rLengthWithPadding,
                              sizeof(U), ThisChip.HasRegisters));
  normalizeRows(Norm);
}

template <typename T>
void groupNorm(Scratch Memory, bool ReusesSource, const GroupNormTiling &Shape,
               T Epsilon, Ref<T> Dst, Ref<T> Mean, Ref<T> Variance, Ref<T> Src,
               Ref<T> Gamma, Ref<T> Beta) {
  Memory.demand(layerNormNeed(Shape.meanVarSize, Shape.dhwAlignSize, sizeof(T),
                              ReusesSource),
                Shape.bsCurLength);
  normalizeGroups({{Shape.n * Shape.c, Shape.hwAlignSize},
                   Shape.hw,
                   convert<float>(Epsilon),
                   term(Dst, Shape.hwAlignSize),
                   term(Src, Shape.hwAlignSize),
                   term(Gamma),
                   term(Beta),
                   term(Mean),
                   term(Variance)},
                  Shape.d, Shape.c);
}

template <typename T>
void batchNorm(Scratch Memory, const BatchNormTiling &Shape, T Epsilon,
               Ref<T> Dst, Ref<T> Mean, Ref<T> Variance, Ref<T> Src,
               Ref<T> Gamma, Ref<T> Beta) {
  uint32_t Columns = Shape.meanVarSize;
  Memory.demand(batchNormNeed(Shape.originalBLength, Columns, sizeof(T)),
                Shape.shCurLength * sizeof(T) / DataBlockBytes);
  normalizeColumns({{Shape.originalBLength, Columns},
                    Columns,
                    convert<float>(Epsilon),
                    term(Dst, Columns),
                    term(Src, Columns),
                    term(Gamma),
                    term(Beta),
                    term(Mean),
                    term(Variance)});
}

template <typename T>
void layerNormGradient(Scratch Memory, bool ReusesSource,
                       const LayerNormGradTiling &Shape, T Epsilon, Ref<T> Dst,
                       Ref<T> Normed, Ref<T> Slopes, Ref<T> Src,
                       Ref<T> Variance, Ref<T> Mean, Ref<T> Gamma) {
  RowNorm Norm = rowsOf(Shape, Epsilon, Dst, Src, Gamma);
  Norm.Mean = term(Mean);
  Norm.Variance = term(Variance);
  Norm.HasFigures = true;
  Memory.demand(normGradientNeed(Norm.Size.Rows, Shape.hLength, sizeof(T),
                                 ReusesSource, ThisChip.HasRegisters));
  gradientOfRows(Norm, term(Slopes, Shape.hLength),
                 term(Normed, Shape.hLength));
}

template <typename T>
void layerNormWeights(Scratch Memory, const LayerNormGradBetaTiling &Shape,
                      Ref<T> OfGamma, Ref<T> OfBeta, Ref<T> Normed,
                      Ref<T> Slopes) {
  Grid Size{Shape.bLength * Shape.sLength, Shape.hLength};
  Memory.demand(weightGradientNeed(Size.Rows, Size.Columns, sizeof(T)));
  gradientOfWeights(Size, term(OfGamma), term(OfBeta),
                    term(Normed, Size.Columns), term(Slopes, Size.Columns));
}

template <typename T>
void welfordUpdate(Scratch Memory, bool ReusesSource, bool KeepsRest,
                   const AscendC::WelfordUpdateParam &Shape, Ref<float> Mean,
                   Ref<float> Squares, Ref<float> OldMean,
                   Ref<float> OldSquares, Ref<T> Samples) {
  require(Shape.abComputeLength != 0 && Shape.abComputeLength <= Shape.abLength,
          Shape.abComputeLength, "para.abComputeLength",
          "from 1 to para.abLength");
  Memory.demand(momentsNeed(Shape.abComputeLength, sizeof(T), ReusesSource,
                            ThisChip.HasRegisters));
  updateMoments({term(Mean), term(Squares)}, {term(OldMean), term(OldSquares)},
                term(Samples), Shape.abComputeLength,
                KeepsRest ? Shape.abLength : 0, Shape.nRec);
}

inline void welfordFinalize(Scratch Memory, bool Corrects,
                            const AscendC::WelfordFinalizePara &Shape,
                            Ref<float> Mean, Ref<float> Variance,
                            Ref<float> Means, Ref<float> Squares,
                            Ref<int32_t> Samples = {}) {
  MomentsToJoin Given{{term(Means), term(Squares)},
                      Samples.Name ? term(Samples) : Term(),
                      Shape.abLength,
                      Shape.headCountLength,
                      Shape.headCount,
                      Shape.tailCount,
                      Shape.rRec,
                      Shape.rRec};
  if (!Given.Samples && Shape.tailCountLength == 0) {
    Given.HeadColumns = Shape.abLength;
    Given.HeadSamples = Shape.rnLength;
    Given.MeanFactor = Shape.abRec / static_cast<float>(Shape.rnLength);
  }
#if __ASC_CHIP(HasRegisters)
  if (Corrects)
    Given.VarianceFactor = Shape.rRecWithCorrection;
#endif
  Memory.demand(joinedMomentsNeed(Shape.abLength, ThisChip.HasRegisters));
  joinMoments(term(Mean), term(Variance), Given);
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_NORMALIZATION_CALLS_H
