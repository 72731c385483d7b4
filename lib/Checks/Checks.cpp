//===- Checks.cpp - Runs the static checks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Checks/Checks.h"
#include "Check.h"
#include "asc/Analysis/MemoryMap.h"
#include "clang/AST/ASTContext.h"

using namespace asc;
using namespace clang;

namespace {
/// The checks that need nothing but the table and the values at hand.
class TableChecks : public PathCheckerOf<TableChecks> {
public:
  TableChecks(const Chip &Target, Reporter &Diags)
      : Target(&Target), Diags(&Diags) {}

  static bool merge(const TableChecks &) { return false; }

  void onIntrinsic(const IntrinsicUse &Use) override {
    if (!Use.Via.IsCertain)
      return;
    checkTensorMemory(Use, *Diags);
    checkAlignment(Use, *Diags);
    checkArgumentRange(Use, *Target, *Diags);
    checkRoundMode(Use, *Target, *Diags);
  }

  void onOperation(const Operation &Op, const Route &Via) override {
    if (!Via.IsCertain)
      return;
    checkBounds(Op, Via, *Diags);
    checkOverlap(Op, Via, *Diags);
  }

  void onLimit(const Call &Skipped, bool IsTooDeep) override {
    Diags->report(Skipped.location(), Diag::remark_analysis_limit, IsTooDeep);
  }

private:
  const Chip *Target;
  Reporter *Diags;
};
} // namespace

void asc::runChecks(ASTContext &Ctx, const Options &Opts, Reporter &Diags,
                    HeldErrors &Held, CheckObserver *Observer) {
  if (Diags.isSilent() && Held.errors().empty() && !Observer)
    return;
  Program P(Ctx, Opts);
  // The file that follows an editor's preamble checks the preamble's code too.
  if (Ctx.TUKind == TU_Prefix)
    return explainFailedCalls(P, Diags, Held);

  checkCallContext(P, Diags);
  explainFailedCalls(P, Diags, Held);
  checkTarget(P, Diags);
  if (Opts.Emulates)
    checkNotEmulated(P, Diags);
  checkAddressSpace(P, Diags);
  checkLaunch(P, Diags);
  checkHostType(P, Diags);

  std::vector<DeviceFunction> Functions = findDeviceFunctions(P);
  checkScalarType(Functions, P, Diags);
  checkHostVariable(Functions, P, Diags);
  checkHostMath(Functions, P, Diags);
  checkStructCopy(Functions, P, Diags);
  checkStackFrame(Functions, P, Diags);
  checkFormat(Functions, P, Diags);

  MemoryMap Usage;
  followDeviceCode(P, [&](const FunctionDecl &Root) {
    PathCheckers All;
    All.push_back(std::make_unique<TableChecks>(*P.Opts.Target, Diags));
    All.push_back(makeCapacityCheck(Root, P, Diags));
    All.push_back(makeEventPairingCheck(Root, *P.Opts.Target, Diags));
    All.push_back(makeMissingSyncCheck(Root, P, Diags));
    All.push_back(makeQueueCheck(Root, *P.Opts.Target, Diags));
    if (Diags.isEnabled(Diag::remark_resource_usage, Root.getLocation()))
      All.push_back(Usage.follow(Root, P));
    if (Observer)
      All.push_back(Observer->follow(Root, P));
    return All;
  });
  remarkResourceUsage(Usage, *Opts.Target, Diags);
  checkStackBuffer(P, Diags);
  if (Observer)
    Observer->finish(P);
}

void asc::noteCallChain(ArrayRef<CallStep> Chain, Reporter &Diags) {
  for (const CallStep &Step : llvm::reverse(Chain))
    Diags.note(Step.Made->location(), Diag::note_called_from, Step.Made->Callee,
               Step.Caller);
}

void asc::noteCaller(const DeviceFunction &F, Reporter &Diags) {
  if (F.From.Made &&
      (F.Decl->isTemplateInstantiation() || !isDeviceOnly(kindOf(*F.Decl))))
    noteCallChain(F.From, Diags);
}

std::string asc::describeAccessor(const Operation &Op) {
  return Op.Callee ? "'" + Op.Callee->getNameAsString() + "'" : "scalar code";
}

std::string asc::describeObject(const Object &Place) {
  if (Place.TheKind == Object::WholeMemory)
    return describe(Place.Memory).Name;
  if (!Place.Name)
    return "the tensor";
  QualType T = cast<ValueDecl>(Place.Name)->getType();
  bool IsOwner =
      T.getNonReferenceType()->getBaseElementTypeUnsafe()->isRecordType() &&
      !isOnChip(spaceOf(T));
  return (IsOwner ? "a buffer of '" : "'") + Place.Name->getNameAsString() +
         "'";
}

SourceLocation asc::locationOf(const IntrinsicUse &Use, StringRef Subject) {
  const Expr *Argument = Use.Made.argument(Subject.split('.').first);
  return Argument && Argument->getBeginLoc().isValid() ? Argument->getBeginLoc()
                                                       : Use.Made.location();
}
