//===- DeviceFunctions.cpp - What runs on the device, and where -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/DeviceFunctions.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"

using namespace asc;
using namespace clang;

/// The unit that the keywords of \p FD name, if they name one.
static std::optional<Unit> unitOf(const FunctionDecl &FD, const Options &Opts) {
  switch (kindOf(FD)) {
  case FunctionKind::Kernel:
  case FunctionKind::AICore:
    return Opts.PureSIMT ? Unit::Threads : Unit::Scalar;
  case FunctionKind::SIMDVF:
  case FunctionKind::SIMDCallee:
    return Unit::Registers;
  case FunctionKind::SIMTVF:
  case FunctionKind::SIMTCallee:
    return Unit::Threads;
  case FunctionKind::Host:
  case FunctionKind::Callee:
  case FunctionKind::Anywhere:
    break;
  }
  return std::nullopt;
}

static bool isInLibrary(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

/// The user's function that the device enters to make the call \p C, or null.
static const FunctionDecl *enteredBy(const Call &C, Program &P) {
  if (isInLibrary(*C.Callee) || kindOf(*C.Callee) == FunctionKind::Host ||
      (C.Callee->isConstexpr() && isFolded(*C.Site, P.Ctx)))
    return nullptr;
  return P.bodyOf(*C.Callee);
}

std::vector<DeviceFunction> asc::findDeviceFunctions(Program &P) {
  std::vector<DeviceFunction> Found;
  llvm::DenseSet<std::pair<const FunctionDecl *, Unit>> Seen;
  auto Add = [&](const DeviceFunction &F) {
    if (Seen.insert({F.Decl, F.RunsOn}).second)
      Found.push_back(F);
  };
  // Folding a call is slow, and both passes below come to most calls.
  llvm::DenseSet<std::pair<const Call *, Unit>> Followed;
  auto AddCallee = [&](DeviceFunction Caller, const Call &C, bool IsReached) {
    if (C.Callee->isConstexpr() && !Followed.insert({&C, Caller.RunsOn}).second)
      return;
    if (const FunctionDecl *Callee = enteredBy(C, P))
      Add({Callee,
           unitOf(*Callee, P.Opts).value_or(Caller.RunsOn),
           IsReached,
           {Caller.Decl, &C}});
  };

  // What is reached comes first, since only the first finding of each counts.
  for (const FunctionDecl *FD : P.functions())
    if (std::optional<Unit> Own = unitOf(*FD, P.Opts);
        Own && kindOf(*FD) == FunctionKind::Kernel)
      Add({FD, *Own, /*IsReached=*/true, {}});
  // NOLINTBEGIN(modernize-loop-convert): the loops add to Found.
  for (size_t Next = 0; Next != Found.size(); ++Next)
    for (const Call *C : P.reachableCalls(*Found[Next].Decl))
      AddCallee(Found[Next], *C, /*IsReached=*/true);

  for (const FunctionDecl *FD : P.functions())
    if (std::optional<Unit> Own = unitOf(*FD, P.Opts))
      Add({FD, *Own, /*IsReached=*/false, {}});
  for (size_t Next = 0; Next != Found.size(); ++Next)
    for (const Call &C : P.calls(*Found[Next].Decl))
      AddCallee(Found[Next], C, /*IsReached=*/false);
  // NOLINTEND(modernize-loop-convert)
  return Found;
}

std::vector<const Stmt *> asc::statementsWithDefaults(const FunctionDecl &FD,
                                                      const Program &P) {
  std::vector<const Stmt *> Statements = P.statements(FD);
  size_t Own = Statements.size();
  for (size_t Next = 0; Next != Statements.size(); ++Next) {
    const Stmt *S = Statements[Next];
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
      if (!isInLibrary(*Default->getParam()))
        Statements.push_back(Default->getExpr());
    } else if (Next >= Own && !isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(S)) {
      llvm::copy_if(S->children(), std::back_inserter(Statements),
                    [](const Stmt *Child) { return Child != nullptr; });
    }
  }
  return Statements;
}

bool asc::isFolded(const Expr &E, const ASTContext &Ctx) {
  // Nothing is known of an expression with an error, so it draws no second one.
  // To Clang, making a NaN is undefined behaviour.
  if (E.isValueDependent() ||
      E.isEvaluatable(Ctx, Expr::SE_AllowUndefinedBehavior))
    return true;
  // Clang leaves the maths builtins to LLVM, which folds them and what is
  // computed from them.
  if (const auto *Op = dyn_cast<BinaryOperator>(E.IgnoreParenImpCasts());
      Op && Op->getType() == Ctx.DoubleTy && !Op->isAssignmentOp())
    return isFolded(*Op->getRHS(), Ctx) && isFolded(*Op->getLHS(), Ctx);
  const auto *Call = dyn_cast<CallExpr>(E.IgnoreParenImpCasts());
  unsigned Builtin = Call ? Call->getBuiltinCallee() : 0;
  return Builtin != 0 &&
         Ctx.BuiltinInfo.isConstWithoutErrnoAndExceptions(Builtin) &&
         llvm::all_of(Call->arguments(), [&](const Expr *Argument) {
           return isFolded(*Argument, Ctx);
         });
}
