//===- Overlap.cpp - Operands that share bytes in a way the chip forbids --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"

using namespace asc;

/// What is wrong if \p Op writes \p Dst and reads \p Src, which meet.
static std::optional<Diag> violation(const Operation &Op, const Touch &Dst,
                                     const Touch &Src) {
  if (Op.Record->Overlap == Intrinsic::Disjoint)
    return Diag::err_overlap_any;
  // With elements of two sizes, the repeats of the two do not line up.
  int64_t Ahead = Dst.Begin - Src.Begin;
  if (Dst.Length != Src.Length || Dst.Count != 1 || Src.Count != 1 ||
      Ahead == 0 || Ahead <= -int64_t{VectorBytes})
    return std::nullopt;
  return Ahead > 0 && Dst.Length > VectorBytes ? Diag::err_overlap_ahead
                                               : Diag::warn_overlap_partial;
}

void asc::checkOverlap(const Operation &Op, const Route &Via, Reporter &Diags) {
  if (!Op.Record || Op.Record->Overlap == Intrinsic::AnyOverlap)
    return;
  for (const Touch &Dst : Op.Touches)
    for (const Touch &Src : Op.Touches) {
      if (&Dst == &Src || !Dst.Writes || Src.Writes || !Dst.IsExact ||
          !Src.IsExact || !Dst.meets(Src))
        continue;
      if (std::optional<Diag> Kind = violation(Op, Dst, Src);
          Kind && Diags.report(Dst.Loc, *Kind, Dst.Operand, Op.Callee,
                               Src.Operand, std::abs(Dst.Begin - Src.Begin)))
        noteCallChain(Via.Chain, Diags);
    }
}
