//===- RoundMode.cpp - A rounding that a conversion lacks -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Basic/RoundModes.h"

using namespace asc;
using namespace clang;
using emu::Format;

static Format formatOf(QualType T, ASTContext &Ctx) {
#define FORMAT(name, type)                                                     \
  if (namesType(#type, T, Ctx))                                                \
    return Format::name;
  __ASC_NUMBER_FORMATS(FORMAT)
#undef FORMAT
  return namesType("int4b_t", T, Ctx) ? Format::Int4 : Format::None;
}

void asc::checkRoundMode(const IntrinsicUse &Use, const Chip &Target,
                         Reporter &Diags) {
  StringRef Subject = Use.Record.RoundsBy;
  std::optional<int64_t> Mode =
      Subject.empty() ? std::nullopt : Use.constantOf(Subject);
  // Shipped operators instantiate their templates for types that never run, so
  // there the mode is left to the run.
  if (!Mode || Use.Via.Within.isTemplateInstantiation())
    return;

  const FunctionDecl &Callee = *Use.Made.Callee;
  ASTContext &Ctx = Callee.getASTContext();
  SmallVector<QualType, 2> Elements = elementTypesOf(Callee);
  Format To = formatOf(Elements[0], Ctx);
  Format From = formatOf(Elements[1], Ctx);
  // The target check reports a pair of types that has no conversion at all.
  if (To == Format::None || From == Format::None ||
      llvm::any_of(std::array{Diag::err_element_type, Diag::err_element_pair,
                              Diag::err_element_type_runs,
                              Diag::err_element_pair_runs,
                              Diag::warn_element_type, Diag::warn_element_pair},
                   [&](Diag Kind) {
                     return Diags.wasReported(Use.Made.location(), Kind);
                   }))
    return;
  // A conversion of registers ignores a mode that it does not need.
  bool InRegisters = kindOf(Callee) == FunctionKind::SIMDCallee;
  if (InRegisters && needsNoRounding(To, From))
    return;

  // The vendor asserts the mode of those when it compiles, and that of a
  // tensor's only when it runs.
  Diag Kind =
      InRegisters ? Diag::err_register_round_mode : Diag::err_round_mode;
  RoundModes Allowed(Target, To, From);
  if (!Allowed.contains(*Mode) &&
      Diags.report(locationOf(Use, Subject), Kind, Subject,
                   Callee.getDeclName(), RoundModes::nameOf(*Mode),
                   describeElement(Elements[1], Ctx),
                   describeElement(Elements[0], Ctx), Allowed.str()))
    noteCallChain(Use.Via.Chain, Diags);
}
