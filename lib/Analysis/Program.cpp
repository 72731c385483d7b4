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
#include "clang/Analysis/Analyses/Dominators.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"

using namespace asc;
using namespace clang;

class Program::Collector : public UserCodeVisitor {
public:
  explicit Collector(Program &Out) : UserCodeVisitor(Out.Ctx), Out(Out) {}

  /// Only the instantiations of a template have anything to collect.
  bool TraverseDecl(Decl *D) override {
    const auto *FD = dyn_cast_or_null<FunctionDecl>(D);
    return (FD && FD->isDependentContext()) || UserCodeVisitor::TraverseDecl(D);
  }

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
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S))
    return {Default->getExpr()};
  if (const auto *If = dyn_cast<IfStmt>(&S))
    if (std::optional<const Stmt *> Taken = If->getNondiscardedCase(Ctx))
      return {If->getInit(), *Taken};
  return {S.child_begin(), S.child_end()};
}

void Program::add(const FunctionDecl &FD) {
  if (!FD.doesThisDeclarationHaveABody() || !FD.getBody() ||
      FD.isDependentContext() || FD.isImplicit() || Infos.contains(&FD) ||
      (Opts.CurrentView == View::Host && kindOf(FD) != FunctionKind::Host))
    return;
  Functions.push_back(&FD);
  read(FD).IsUsers = true;
}

Program::FunctionInfo &Program::read(const FunctionDecl &FD) {
  FunctionInfo &Info = *(Infos[&FD] = std::make_unique<FunctionInfo>());
  SmallVector<const Stmt *> Pending{FD.getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&FD))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Pending.push_back(Initializer->getInit());
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    const auto *E = dyn_cast<Expr>(S);
    if (!E || (!E->isTypeDependent() && !E->getType().isNull())) {
      Info.Statements.push_back(S);
      if (std::optional<Call> C = Call::of(*S))
        Info.Calls.try_emplace(S, std::move(*C));
    }
    llvm::append_range(Pending, llvm::reverse(evaluatedChildren(*S, Ctx)));
  }
  return Info;
}

Program::Program(ASTContext &Ctx, const Options &Opts) : Ctx(Ctx), Opts(Opts) {
  Collector(*this).TraverseAST(Ctx);
  for (const FunctionDecl *Caller : functions())
    for (const Call &C : calls(*Caller))
      if (const FunctionDecl *Callee = definitionOf(*C.Callee))
        info(*Callee).IsCalled |= Callee != Caller;
}

const FunctionDecl *Program::definitionOf(const FunctionDecl &FD) const {
  const FunctionDecl *Definition = FD.getDefinition();
  auto Found = Infos.find(Definition);
  return Found != Infos.end() && Found->second->IsUsers ? Definition : nullptr;
}

const FunctionDecl *Program::bodyOf(const FunctionDecl &FD) {
  const FunctionDecl *Definition = FD.getDefinition();
  if (Infos.contains(Definition))
    return Definition;
  if (!Definition || !Definition->getBody() ||
      !(Definition->isImplicit() || Definition->isConstexpr()))
    return nullptr;
  read(*Definition);
  return Definition;
}

const Call *Program::asCall(const FunctionDecl &FD, const Stmt &S) const {
  if (!isa<CallExpr, CXXConstructExpr>(S))
    return nullptr;
  const auto &Calls = info(FD).Calls;
  const auto *Found = Calls.find(&S);
  return Found == Calls.end() ? nullptr : &Found->second;
}

const Program::Graph &Program::graph(const FunctionDecl &FD) {
  Graph &Flow = info(FD).Flow;
  if (Flow.Whole || FD.isInvalidDecl())
    return Flow;

  CFG::BuildOptions Build;
  Build.AddInitializers = Build.AddCXXDefaultInitExprInCtors = true;
  Build.AddImplicitDtors = true;
  Build.setAllAlwaysAdd();
  Flow.Whole = CFG::buildCFG(&FD, FD.getBody(), &Ctx, Build);
  if (!Flow.Whole)
    return Flow;
  llvm::append_range(Flow.Blocks, PostOrderCFGView(Flow.Whole.get()));

  Flow.Indices.resize(Flow.Whole->getNumBlockIDs(), UINT_MAX);
  Flow.LoopEnds.resize(Flow.Blocks.size());
  for (auto [Index, Block] : llvm::enumerate(Flow.Blocks)) {
    Flow.Indices[Block->getBlockID()] = Index;
    Flow.AlwaysReturns &= !Block->hasNoReturnElement();
    for (const CFGBlock *Next : Block->succs())
      if (Next && Flow.Indices[Next->getBlockID()] <= Index) {
        Flow.LoopEnds[Flow.Indices[Next->getBlockID()]] = Index + 1;
        Flow.AlwaysReturns = false;
      }
  }
  return Flow;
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

std::vector<const Call *> Program::inevitableCalls(const FunctionDecl &FD) {
  std::vector<const Call *> Calls;
  CFG *Flow = graph(FD).Whole.get();
  if (!Flow)
    return Calls;
  CFGPostDomTree After(Flow);
  for (const CFGBlock *Block : blocks(FD))
    if (After.dominates(Block, &Flow->getEntry()))
      for (const CFGElement &Element : *Block)
        if (std::optional<CFGStmt> S = Element.getAs<CFGStmt>())
          if (const Call *C = asCall(FD, *S->getStmt()))
            Calls.push_back(C);
  return Calls;
}

const Intrinsic *Program::intrinsic(const Call &C) const {
  auto [Entry, IsNew] = Records.try_emplace(C.Callee);
  if (IsNew)
    Entry->second = findIntrinsic(*C.Callee, *Opts.Target);
  return Entry->second;
}
