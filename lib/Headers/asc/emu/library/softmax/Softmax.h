//===- Softmax.h - The forms of softmax -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_SOFTMAX_SOFTMAX_H
#define ASC_EMU_LIBRARY_SOFTMAX_SOFTMAX_H

#include "asc/emu/library/common/Terms.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

enum class SoftmaxKind : uint8_t {
  Plain,
  /// The greatest elements and the sums are given.
  Given,
  /// The logarithm of the result, to the base 10.
  Logarithmic,
  /// The powers are not divided by their sum.
  Undivided,
};

/// \p Padded rows and columns, of which the first \p Valid columns count.
struct SoftmaxShape {
  Grid Padded;
  uint32_t Valid;
  /// Each 16 columns lie apart from the others, row by row.
  bool IsNZ = false;
  /// A figure for a row is one element, and not repeated to fill a block.
  bool HasBareFigures = false;
};

/// All but Dst and Src have one figure for each row, and may be absent.
struct SoftmaxOperands {
  Term Dst, Src, Sum = {}, Max = {};
  /// What earlier columns have left, and the factor that corrects their
  /// results.
  Term OldSum = {}, OldMax = {}, Correction = {};
  /// The greatest element of these columns alone.
  Term OwnMax = {};
  Term Mean = {}, OldMean = {};
};

void softmax(SoftmaxKind Kind, const SoftmaxShape &Shape,
             const SoftmaxOperands &Operands);

/// The form that shifts each eighth of a row by its mean. \p Round counts the
/// calls from 1.
void shiftedSoftmax(const SoftmaxShape &Shape, const SoftmaxOperands &Operands,
                    uint32_t Round, float Alpha);

/// If \p OnlySums, \p Dst gets the sum of each row's products.
void softmaxGradient(const SoftmaxShape &Shape, const Term &Dst,
                     const Term &Gradient, const Term &Src, bool OnlySums);

/// Fills each row whose \p Max has the bits \p Sought. Returns whether any has.
bool replaceRows(const SoftmaxShape &Shape, const Term &Rows, const Term &Max,
                 uint32_t Sought, const Term &Value);

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_SOFTMAX_SOFTMAX_H
