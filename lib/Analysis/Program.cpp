//===- Program.cpp - The user's part of a translation unit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/Program.h"
#include "asc/Basic/Language.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"

using namespace asc;
using namespace clang;

class Program::Collector : public UserCodeVisitor {
public:
  explicit Collector(Program &Out) : UserCodeVisitor(Out.Ctx), Out(Out) {}

  bool VisitFunctionDecl(FunctionDecl *FD) override {
    Out.add(*FD);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    Out.add(*Lambda->getCallOperator());
    return true;
  }

  bool VisitVarDecl(VarDecl *VD) override {
    if (VD->hasGlobalStorage() && !VD->isTemplated() && !VD->isInvalidDecl())
      Out.Variables.push_back(VD);
    return true;
  }

private:
  Program &Out;
};

/// The children of \p S that are evaluated as part of the same function.
static SmallVector<const Stmt *> evaluatedChildren(const Stmt &S,
                                                   const ASTContext &Ctx) {
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
    return {};
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return {Lambda->capture_init_begin(), Lambda->capture_init_end()};
  if (const auto *If = dyn_cast<IfStmt>(&S))
    if (std::optional<const Stmt *> Taken = If->getNondiscardedCase(Ctx))
      return {If->getInit(), *Taken};
  return {S.child_begin(), S.child_end()};
}

void Program::add(const FunctionDecl &FD) {
  if (!FD.doesThisDeclarationHaveABody() || !FD.getBody() ||
      FD.isDependentContext() || FD.isImplicit() || Functions.contains(&FD) ||
      (Opts.CurrentView == View::Host && kindOf(FD) != FunctionKind::Host))
    return;

  FunctionInfo &Info = Functions[&FD];
  Info.HasErrors = FD.isInvalidDecl();
  SmallVector<const Stmt *> Pending{FD.getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&FD))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Pending.push_back(Initializer->getInit());
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    const auto *E = dyn_cast<Expr>(S);
    Info.HasErrors |= E && E->containsErrors();
    if (!E || !E->isTypeDependent()) {
      Info.Statements.push_back(S);
      if (std::optional<Call> C = Call::of(*S))
        Info.Calls.try_emplace(S, std::move(*C));
    }
    llvm::append_range(Pending, llvm::reverse(evaluatedChildren(*S, Ctx)));
  }
}

Program::Program(ASTContext &Ctx, const Options &Opts) : Ctx(Ctx), Opts(Opts) {
  Collector(*this).TraverseAST(Ctx);
  for (const FunctionDecl *Caller : functions())
    for (const Call &C : calls(*Caller))
      if (const FunctionDecl *Callee = definitionOf(*C.Callee))
        Functions.find(Callee)->second.IsCalled |= Callee != Caller;
}

const FunctionDecl *Program::definitionOf(const FunctionDecl &FD) const {
  const FunctionDecl *Definition = FD.getDefinition();
  return Functions.contains(Definition) ? Definition : nullptr;
}

const Call *Program::asCall(const FunctionDecl &FD, const Stmt &S) const {
  const auto &Calls = info(FD).Calls;
  const auto *Found = Calls.find(&S);
  return Found == Calls.end() ? nullptr : &Found->second;
}

ArrayRef<const CFGBlock *> Program::blocks(const FunctionDecl &FD) {
  FunctionInfo &Info = Functions.find(&FD)->second;
  if (Info.Graph || Info.HasErrors)
    return Info.Blocks;

  CFG::BuildOptions Build;
  Build.AddInitializers = true;
  Build.setAllAlwaysAdd();
  Info.Graph = CFG::buildCFG(&FD, FD.getBody(), &Ctx, Build);
  if (Info.Graph)
    llvm::append_range(Info.Blocks, PostOrderCFGView(Info.Graph.get()));
  return Info.Blocks;
}

std::vector<const Stmt *> Program::reachableStatements(const FunctionDecl &FD) {
  std::vector<const Stmt *> Statements;
  for (const CFGBlock *Block : blocks(FD))
    for (const CFGElement &Element : *Block)
      if (std::optional<CFGStmt> S = Element.getAs<CFGStmt>())
        Statements.push_back(S->getStmt());
  return Statements;
}

std::vector<const Call *> Program::reachableCalls(const FunctionDecl &FD) {
  std::vector<const Call *> Calls;
  for (const Stmt *S : reachableStatements(FD))
    if (const Call *C = asCall(FD, *S))
      Calls.push_back(C);
  return Calls;
}

const Intrinsic *Program::intrinsic(const Call &C) const {
  return findIntrinsic(*C.Callee, *Opts.Target);
}
