//===- UserCodeVisitor.cpp - Walks what the user wrote --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace asc;
using namespace clang;

UserCodeVisitor::UserCodeVisitor(const ASTContext &Ctx)
    : SM(Ctx.getSourceManager()) {
  ShouldVisitTemplateInstantiations = true;
}

bool UserCodeVisitor::TraverseDecl(Decl *D) {
  if (D && !isa<TranslationUnitDecl>(D) &&
      SM.isInSystemHeader(D->getLocation()))
    return true;
  const auto *FD = dyn_cast_or_null<FunctionDecl>(D);
  llvm::SaveAndRestore Scope(Enclosing, FD ? kindOf(*FD) : Enclosing);
  return DynamicRecursiveASTVisitor::TraverseDecl(D);
}

bool UserCodeVisitor::TraverseLambdaExpr(LambdaExpr *Lambda) {
  if (FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
    for (FunctionDecl *Instance : Generic->specializations())
      TraverseDecl(Instance);
  return DynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
}
