//===- ArgumentRange.cpp - Arguments that are never valid -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"

using namespace asc;

/// If no value of \p V meets \p C, what is wrong with it in words.
static std::optional<std::string> violation(const Constraint &C,
                                            const Value &V) {
  switch (C.TheKind) {
  case Constraint::InRange:
    if (V.max() < C.Values[0] || V.min() > C.Values[1])
      return V.str();
    break;
  case Constraint::OneOf:
    if (llvm::none_of(C.Values,
                      [&](int64_t Allowed) { return V.contains(Allowed); }))
      return V.str();
    break;
  case Constraint::MultipleOf:
    if (uint64_t Excess = V.remainder(C.Values[0]).value_or(0))
      return V.constant() ? V.str()
                          : "always " + std::to_string(Excess) +
                                " more than such a multiple";
    break;
  case Constraint::AlignedTo:
  case Constraint::InMemory:
    break;
  }
  return std::nullopt;
}

void asc::checkArgumentRange(const IntrinsicUse &Use, Reporter &Diags) {
  for (const Constraint &C : Use.Record.Constraints) {
    if (C.isOnOperand())
      continue;
    std::optional<Value> V = Use.valueOf(C.Subject);
    std::optional<std::string> Actual = V ? violation(C, *V) : std::nullopt;
    if (Actual &&
        Diags.report(locationOf(Use, C.Subject), Diag::err_out_of_range,
                     C.Subject, Use.Made.Callee, C.Requirement, *Actual))
      noteCallChain(Use.Via.Chain, Diags);
  }
}
