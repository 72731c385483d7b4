//===- Alignment.cpp - Operands that are never aligned --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"

using namespace asc;

void asc::checkAlignment(const IntrinsicUse &Use, Reporter &Diags) {
  for (const Constraint &C : Use.Record.Constraints) {
    if (C.TheKind != Constraint::AlignedTo)
      continue;
    std::optional<Value> Address = Use.valueOf(C.Subject);
    if (!Address)
      continue;
    // Failing the whole remainder, a known part of it may already be wrong.
    for (uint64_t Modulus = C.Values.front(); Modulus > 1; Modulus /= 2) {
      uint64_t Excess = Address->remainder(Modulus).value_or(0);
      if (Excess != 0 &&
          Diags.report(locationOf(Use, C.Subject), Diag::err_misaligned,
                       C.Subject, Use.Made.Callee, Excess, Modulus,
                       C.Requirement))
        noteCallChain(Use.Via.Chain, Diags);
    }
  }
}
