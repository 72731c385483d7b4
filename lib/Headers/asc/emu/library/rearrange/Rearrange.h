//===- Rearrange.h - TopK, padding and transposes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_REARRANGE_REARRANGE_H
#define ASC_EMU_LIBRARY_REARRANGE_REARRANGE_H

#include "asc/emu/library/common/Terms.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// The first \p Count elements of each row of \p Src, in sorted order. Equal
/// ones keep theirs, and a NaN comes first.
struct Ranking {
  Term Values, Indices, Src;
  /// The indices of Src, if they are not its columns. A pitch of 0 repeats one
  /// row.
  Term SrcIndices;
  /// If a row's flag is set, all its indices are \p NoIndex.
  Term Finished;
  Grid Size;
  uint32_t Count, NoIndex;
  bool Descends;
};
void takeFirst(const Ranking &How);

/// Copies \p Size elements, with \p Left copies of \p Value before each row and
/// \p Right after it.
void padRows(const Term &Dst, const Term &Src, Grid Size, uint32_t Left,
             uint32_t Right, const Term &Value);

/// An index whose place in a tensor is `Index / 16 * Outer + Index % 16 *
/// Inner`.
struct AxisStep {
  constexpr AxisStep(uint64_t Step = 0) : Inner(Step), Outer(16 * Step) {}
  constexpr AxisStep(uint64_t Inner, uint64_t Outer)
      : Inner(Inner), Outer(Outer) {}

  uint64_t Inner, Outer;
};

/// Where each element of up to four axes is in a tensor of \p Elements.
struct Arrangement {
  uint64_t Elements;
  AxisStep Steps[4];
  /// The last two axes are one index, which has the last step.
  bool JoinsLastAxes = false;
};

struct Permutation {
  uint32_t Sizes[4];
  Arrangement From, To;
};

/// The elements of \p Dst that come from nowhere are 0.
void permute(const Term &Dst, const Term &Src, const Permutation &How);

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_REARRANGE_REARRANGE_H
