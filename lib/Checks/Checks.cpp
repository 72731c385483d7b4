//===- Checks.cpp - Runs the static checks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Checks/Checks.h"
#include "Check.h"
#include "clang/AST/ASTContext.h"

using namespace asc;
using namespace clang;

void asc::runChecks(ASTContext &Ctx, const Options &Opts, Reporter &Diags,
                    HeldErrors &Held) {
  Program P(Ctx, Opts);
  // The file that follows an editor's preamble checks the preamble's code too.
  if (Ctx.TUKind == TU_Prefix)
    return explainFailedCalls(P, Diags, Held);

  checkCallContext(P, Diags);
  explainFailedCalls(P, Diags, Held);
  checkTarget(P, Diags);
  checkAddressSpace(P, Diags);
  checkLaunch(P, Diags);
  checkCapacity(P, Diags);
  forEachIntrinsicUse(P, [&](const IntrinsicUse &Use) {
    checkAlignment(Use, Diags);
    checkArgumentRange(Use, Diags);
  });
  checkStackBuffer(P, Diags);
}

void asc::noteCallChain(const IntrinsicUse &Use, Reporter &Diags) {
  for (const CallStep &Step : llvm::reverse(Use.Chain))
    Diags.note(Step.Made->location(), Diag::note_called_from, Step.Made->Callee,
               Step.Caller);
}

SourceLocation asc::locationOf(const IntrinsicUse &Use, StringRef Subject) {
  const Expr *Argument = Use.Made.argument(Subject);
  return Argument && Argument->getBeginLoc().isValid() ? Argument->getBeginLoc()
                                                       : Use.Made.location();
}
