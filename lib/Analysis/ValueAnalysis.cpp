//===- ValueAnalysis.cpp - Follows kernels without running them -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/ValueAnalysis.h"
#include "Frame.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"

using namespace asc;
using namespace clang;

/// The steps that a kernel may take in any case, and that each statement adds.
static constexpr uint64_t StepsPerRoot = 20000, StepsPerStatement = 32;
static constexpr unsigned MaxCallDepth = 64;

PathState::PathState(const PathState &Other)
    : Memory(Other.Memory), Share(Other.Share) {
  for (const std::unique_ptr<PathChecker> &Checker : Other.Checkers)
    Checkers.push_back(Checker->clone());
}

bool PathState::join(const PathState &Other, bool Widen) {
  bool Changed = Memory.join(Other.Memory, Widen);
  for (auto [Ours, Theirs] : llvm::zip_equal(Checkers, Other.Checkers))
    Changed |= Ours->join(*Theirs);
  return Changed;
}

Executor::Executor(Program &P) : P(P) {
  for (const FunctionDecl *FD : P.functions())
    for (const Call &C : P.calls(*FD))
      if (const Intrinsic *Record = P.intrinsic(C))
        MayCountElements |= Record->Does == Intrinsic::SelectsCounterMode;
}

const Object &Executor::objectOf(const VarDecl &Variable) {
  const Object *&Found = ObjectsByNode[Variable.getCanonicalDecl()];
  if (Found)
    return *Found;
  Object New{Variable.hasLocalStorage() ? Object::Local : Object::Buffer};
  New.Name = &Variable;
  New.Origin = Variable.getLocation();
  New.Memory = memoryOf(Variable);
  // In pure SIMT, where the type has no space, alignment is only natural.
  New.Alignment = describe(spaceOf(Variable.getType())).Alignment;
  if (isOnChip(New.Memory) && !Variable.isInvalidDecl() &&
      !Variable.getType()->isIncompleteType())
    New.Size = P.Ctx.getTypeSizeInChars(Variable.getType()).getQuantity();
  return *(Found = &makeObject(New));
}

const Object &Executor::objectOf(const Expr &Temporary) {
  const Object *&Found = ObjectsByNode[&Temporary];
  return *(Found ? Found : Found = &makeObject({Object::Local}));
}

const Object &Executor::wholeOf(Space Memory) {
  const Object *&Found = ObjectsByNode[&describe(Memory)];
  if (!Found)
    Found = &makeObject(
        {Object::WholeMemory, Memory, 1, P.Opts.Target->physicalSize(Memory)});
  return *Found;
}

const std::optional<Value> &Executor::fold(const Expr &E) {
  auto [Entry, IsNew] = Folded.try_emplace(&E);
  if (Expr::EvalResult Result;
      IsNew && E.getType()->isIntegralOrEnumerationType() &&
      !E.isValueDependent() && E.EvaluateAsInt(Result, P.Ctx))
    Entry->second = Value(Result.Val.getInt());
  return Entry->second;
}

bool Executor::isTooDeep() const { return Chain.size() > MaxCallDepth; }

bool Executor::admit(const FunctionDecl &FD) {
  if (isTooDeep() || P.blocks(FD).empty() ||
      llvm::is_contained(
          llvm::map_range(Chain,
                          [](const CallStep &Step) { return Step.Caller; }),
          &FD))
    return false;
  if (Admitted.insert(&FD).second)
    Budget =
        std::max(Budget, Steps) + StepsPerStatement * P.statements(FD).size();
  return Steps <= Budget;
}

void Executor::follow(const FunctionDecl &Root, PathCheckers Checkers) {
  Budget = Steps + StepsPerRoot;
  if (!admit(Root))
    return;

  // Nothing is known of what a parameter points to, but it is no local.
  auto Somewhere = [&](Space Memory, const NamedDecl *Name) {
    return Datum::startOf(
        makeObject({Object::Buffer, Memory, 1, std::nullopt, Name}));
  };
  SmallVector<Datum> Arguments;
  for (const ParmVarDecl *Parameter : Root.parameters()) {
    QualType Pointee = Parameter->getType()->getPointeeType();
    if (Pointee.isNull())
      Arguments.emplace_back();
    else
      Arguments.push_back(Somewhere(spaceOf(Pointee), Parameter));
  }

  PathState State;
  State.Checkers = std::move(Checkers);
  Datum Outside = Somewhere(Space::Generic, nullptr);
  if (Frame(*this, Root, Outside, Outside).run(State, Arguments))
    for (const std::unique_ptr<PathChecker> &Checker : State.Checkers)
      Checker->onEnd();
}

void asc::followDeviceCode(
    Program &P,
    llvm::function_ref<PathCheckers(const FunctionDecl &)> MakeCheckers) {
  Executor Exec(P);
  for (const FunctionDecl *FD : P.functions())
    if (FunctionKind Kind = kindOf(*FD);
        Kind == FunctionKind::Kernel ||
        (isDeviceOnly(Kind) && !P.isCalled(*FD)))
      Exec.follow(*FD, MakeCheckers(*FD));
}
