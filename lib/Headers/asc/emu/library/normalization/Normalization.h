//===- Normalization.h - The norms ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_NORMALIZATION_NORMALIZATION_H
#define ASC_EMU_LIBRARY_NORMALIZATION_NORMALIZATION_H

#include "asc/emu/library/common/Terms.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// A norm of each row. What is absent is left out.
struct RowNorm {
  /// The first Valid columns count. Each operand has the pitch of its term.
  Grid Size;
  uint32_t Valid;
  float Epsilon;
  Term Dst, Src, Gamma, Beta = {};
  /// These have one element for each row.
  Term Mean = {}, Variance = {}, Rstd = {};
  /// Mean and Variance are read, and not written.
  bool HasFigures = false;
  /// The mean is taken to be 0.
  bool IsUncentred = false;
  /// The rows are Alpha * Src + Residual.
  Term Residual = {};
  float Alpha = 1;
};
void normalizeRows(const RowNorm &Norm);

/// Each \p Group rows share their figures. Gamma and Beta have an element for
/// each of \p Channels rows, and then repeat.
void normalizeGroups(const RowNorm &Norm, uint32_t Group, uint32_t Channels);

/// The figures are those of each column. Gamma and Beta have an element for
/// each row.
void normalizeColumns(const RowNorm &Norm);

/// The gradient \p Slopes through \p Norm, whose figures are given. \p Normed
/// gets the rows as they are before Gamma.
void gradientOfRows(const RowNorm &Norm, const Term &Slopes,
                    const Term &Normed);

/// The gradients of gamma and of beta: sums down each column.
void gradientOfWeights(Grid Size, const Term &OfGamma, const Term &OfBeta,
                       const Term &Normed, const Term &Slopes);

/// Running means, and sums of squared distances from them.
struct Moments {
  Term Mean, Squares;
};

/// Takes in one more sample for each of the first \p Count columns, and copies
/// the rest up to \p Kept. \p Share is 1 over the number of samples.
void updateMoments(const Moments &New, const Moments &Old, const Term &Samples,
                   uint32_t Count, uint32_t Kept, float Share);

/// Joins the moments of \p Count columns into one mean and one variance. Each
/// has the samples that \p Samples says; without that, the first \p HeadColumns
/// have
/// \p HeadSamples, and the rest \p TailSamples.
struct MomentsToJoin {
  Moments Columns;
  Term Samples;
  uint32_t Count, HeadColumns, HeadSamples, TailSamples;
  /// What the weighted sums are multiplied by.
  float MeanFactor, VarianceFactor;
};
void joinMoments(const Term &Mean, const Term &Variance,
                 const MomentsToJoin &Given);

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_NORMALIZATION_NORMALIZATION_H
