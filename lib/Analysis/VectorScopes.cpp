//===- VectorScopes.cpp - Code under __VEC_SCOPE__ ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/VectorScopes.h"
#include "asc/Basic/Language.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

using namespace asc;
using namespace clang;

/// The block that \p S guards, if \p S is what `__VEC_SCOPE__` expands to.
static const Stmt *scopedBlock(const Stmt &S) {
  const auto *If = dyn_cast<IfStmt>(&S);
  const auto *Not =
      If ? dyn_cast_or_null<UnaryOperator>(If->getCond()) : nullptr;
  const auto *Entry = Not ? dyn_cast<CallExpr>(Not->getSubExpr()) : nullptr;
  const FunctionDecl *Callee = Entry ? Entry->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() &&
                 Callee->getName() == "enterVectorScope"
             ? If->getElse()
             : nullptr;
}

static bool isRegister(const ParmVarDecl *Parameter) {
  const CXXRecordDecl *Class =
      Parameter->getType().getNonReferenceType()->getAsCXXRecordDecl();
  return Class &&
         Class->getQualifiedNameAsString() == "AscendC::Reg::RegTensor";
}

VectorScopes::VectorScopes(const Program &P) : P(P) {
  for (const FunctionDecl *FD : P.functions()) {
    FunctionKind Kind = kindOf(*FD);
    if (Kind != FunctionKind::AICore && Kind != FunctionKind::Kernel)
      continue;
    if (llvm::any_of(FD->parameters(), isRegister))
      addStatement(*FD, FD->getBody());
    for (const Stmt *S : P.statements(*FD))
      addStatement(*FD, scopedBlock(*S));
  }
}

void VectorScopes::addStatement(const FunctionDecl &FD, const Stmt *S) {
  if (!S)
    return;
  if (const Call *C = P.asCall(FD, *S))
    addCall(*C);
  for (const Stmt *Child : S->children())
    addStatement(FD, Child);
}

void VectorScopes::addCall(const Call &C) {
  const FunctionDecl *Callee = P.definitionOf(*C.Callee);
  if (Calls.insert(&C).second && Callee)
    for (const Call &Inner : P.calls(*Callee))
      addCall(Inner);
}
