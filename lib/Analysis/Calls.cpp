//===- Calls.cpp - Enters calls, or sums up what they do ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "Tensors.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

static bool isLibrary(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

Route Frame::route() const {
  Route Via{FD, Exec.Chain, false, true};
  for (const Executor::Loop &Around : Exec.Loops) {
    bool IsBehindTest = Now->Share < Around.ShareAtEntry;
    Via.IsGuarded |= IsBehindTest;
    if (!Around.IsSummary)
      Via.IsCertain &=
          !IsBehindTest && !(Around.HasOpenTest && Around.Iteration != 0);
  }
  return Via;
}

void Frame::runUnknownCode() {
  Now->Memory = {};
  for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
    Checker->onUnknownCode();
}

/// What the user meant may change any operand, and may be any synchronisation.
void Frame::skipError(const Expr &E) {
  for (const Stmt *Child : E.children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      if (Datum Address = valueOf(Operand); Address.isLocal())
        Now->Memory.forgetReachable(Address);
  for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
    Checker->onUnknownCode();
}

/// Whether destroying an object of \p Class runs statements of the user's.
static bool runsUserCode(const CXXRecordDecl *Class) {
  if (!Class || Class->hasTrivialDestructor() || isLibrary(*Class))
    return false;
  const CXXDestructorDecl *Own = Class->getDestructor();
  if (Own && Own->isUserProvided() && !Own->hasTrivialBody())
    return true;
  auto OfType = [](QualType T) {
    return runsUserCode(T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
  };
  return llvm::any_of(
             Class->bases(),
             [&](const auto &Base) { return OfType(Base.getType()); }) ||
         llvm::any_of(Class->fields(), [&](const FieldDecl *Field) {
           return OfType(Field->getType());
         });
}

void Frame::destroy(const CXXDestructorDecl *Destructor) {
  if (!Destructor || runsUserCode(Destructor->getParent()))
    return runUnknownCode();
  for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
    Checker->onLibraryCall();
}

/// The API changes only the very objects that it is given to change.
void Frame::forgetArguments(const Call &C, const Datum &Object,
                            ArrayRef<Datum> Arguments, bool IsLibrary) {
  auto Forget = [&](const Datum &Address, QualType T, bool IsWhole) {
    if (spaceOf(T) != Space::Generic || (IsLibrary && T.isConstQualified()) ||
        (IsLibrary && !Address.Base && !IsWhole))
      return;
    if (IsLibrary && IsWhole)
      Now->Memory.forget(Address, sizeOf(T));
    else
      Now->Memory.forgetReachable(Address);
  };
  if (C.Object)
    if (const auto *Method = cast<CXXMethodDecl>(C.Callee);
        Method->isInstance())
      Forget(Object, Method->getFunctionObjectParameterType(), true);
  for (auto [Parameter, Argument] :
       llvm::zip(C.Callee->parameters(), Arguments)) {
    QualType T = Parameter->getType();
    if (T->isPointerOrReferenceType())
      Forget(Argument, T->getPointeeType(), T->isReferenceType());
    else if (T->isRecordType() && Argument.Base)
      Now->Memory.forgetReachable(Argument);
  }
}

void Frame::useIntrinsic(const Call &C, const Intrinsic &Record,
                         const Datum &Object, ArrayRef<Datum> Arguments) {
  SmallVector<Datum, 8> Passed;
  for (auto [Parameter, Address, Written] :
       llvm::zip(C.Callee->parameters(), Arguments, C.Arguments)) {
    QualType T = Parameter->getType(), Held = T.getNonReferenceType();
    if (isTensor(T)) {
      Passed.push_back(
          Now->Memory.load(Address, AddressBytes).value_or(Datum()));
    } else if (!T->isReferenceType() || !Held->isScalarType()) {
      Passed.push_back(Address);
    } else {
      const std::optional<Value> &Constant = Exec.fold(*Written);
      Passed.push_back(Constant ? *Constant : load(Address, Held));
    }
  }

  IntrinsicUse Use{
      C, Record, Object, Passed, Now->Memory, route(), Exec.MayCountElements};
  if (Operation Op = Use.operation(); !Op.Touches.empty())
    for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
      Checker->onOperation(Op, Use.Via);
  for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
    Checker->onIntrinsic(Use);
}

std::optional<Datum> Frame::execute(const FunctionDecl &Callee, const Call &C,
                                    const Datum &Object,
                                    ArrayRef<Datum> Arguments) {
  Exec.Chain.push_back({&FD, &C});
  llvm::scope_exit Leave([&] { Exec.Chain.pop_back(); });
  if (!Exec.admit(Callee)) {
    if (Exec.isTooDeep() || Exec.isExhausted())
      for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
        Checker->onLimit(C, Exec.isTooDeep());
    return std::nullopt;
  }

  // Only a loop or a path that never returns can make a callee fail midway.
  std::optional<PathState> Before;
  if (!Exec.P.graph(Callee).AlwaysReturns)
    Before.emplace(*Now);
  Datum Slot =
      C.Site->getType()->isRecordType() && !isa<CXXConstructExpr>(C.Site)
          ? temporary(*C.Site)
          : Datum();
  std::optional<Datum> Returned =
      Frame(Exec, Callee, Object, Slot).run(*Now, Arguments);
  if (!Returned && Before)
    *Now = std::move(*Before);
  return Returned;
}

Datum Frame::evaluateCall(const Call &C) {
  const FunctionDecl &Callee = *C.Callee;
  if (Callee.isConstexpr() && C.Site->isPRValue())
    if (const std::optional<Value> &Constant = Exec.fold(*C.Site))
      return *Constant;

  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
  Datum Object = Constructor ? temporary(*C.Site)
                 : C.Object  ? valueOf(C.Object)
                             : Datum();
  SmallVector<Datum, 8> Arguments;
  for (auto [Parameter, Argument] : llvm::zip(Callee.parameters(), C.Arguments))
    Arguments.push_back(as(Parameter->getType(), valueOf(Argument)));

  // What is constructed is an array's element, or does nothing but copy.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && Method->isTrivial()) {
    QualType Class = Method->getFunctionObjectParameterType();
    if (!Arguments.empty() &&
        (!C.Object || spaceOf(C.Object->getType()) == Space::Generic))
      Now->Memory.copy(Object, Arguments.front(), sizeOf(Class));
    return Object;
  }

  const Intrinsic *Record = Exec.P.intrinsic(C);
  std::optional<Datum> Modelled = modelTensorCall(C, Object, Arguments);
  if (Record && Record->isOn(*Exec.P.Opts.Target))
    useIntrinsic(C, *Record, Object, Arguments);
  if (Modelled)
    return *Modelled;

  const FunctionDecl *Body = Record ? nullptr : Exec.P.bodyOf(Callee);
  bool RunsOnce = !C.Site->getType()->isArrayType();
  if (Body && RunsOnce)
    if (std::optional<Datum> Returned = execute(*Body, C, Object, Arguments))
      return Constructor ? Object : *Returned;

  bool IsLibrary = Record || isLibrary(Callee) || Callee.getBuiltinID();
  forgetArguments(C, Object, Arguments, IsLibrary);
  if (!Record && !Callee.isConstexpr() && !Callee.getBuiltinID())
    for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
      IsLibrary ? Checker->onLibraryCall() : Checker->onUnknownCode();
  if (Constructor)
    return Object;
  return C.Site->isGLValue() ? Datum() : unknown(C.Site->getType());
}
