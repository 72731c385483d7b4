//===- DeviceOverloads.cpp - Device twins of host functions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Our headers keep their twins of libc's functions in `asc::device`, so naming
// that namespace is enough. A twin that the user wrote is renamed.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "TokenEditor.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

static bool isLibraryTwin(const FunctionDecl &FD) {
  auto IsNamed = [](const DeclContext *DC, StringRef Name) {
    const auto *Namespace = dyn_cast<NamespaceDecl>(DC);
    return Namespace && Namespace->getName() == Name;
  };
  const DeclContext *DC = FD.getDeclContext();
  return FD.getIdentifier() && IsNamed(DC, "device") &&
         IsNamed(DC->getParent(), "asc");
}

/// Whether the user wrote \p FD for the device, and a host function of the same
/// name and type beside it.
static bool isUserTwin(const FunctionDecl &FD) {
  const FunctionDecl *Pattern = FD.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : FD;
  const ASTContext &Ctx = FD.getASTContext();
  if (!Written.getIdentifier() || !isDeviceOnly(kindOf(Written)) ||
      Ctx.getSourceManager().isInSystemHeader(Written.getLocation()))
    return false;

  auto Neighbours = Written.getDeclContext()->getRedeclContext()->lookup(
      Written.getDeclName());
  return llvm::any_of(Neighbours, [&](const NamedDecl *D) {
    const FunctionDecl *Other = D->getAsFunction();
    if (!Other || kindOf(*Other) != FunctionKind::Host)
      return false;
    return llvm::equal(Other->parameters(), Written.parameters(),
                       [&](const ParmVarDecl *A, const ParmVarDecl *B) {
                         return Ctx.hasSameUnqualifiedType(A->getType(),
                                                           B->getType());
                       });
  });
}

namespace {
class OverloadRewriter : public DynamicRecursiveASTVisitor {
public:
  OverloadRewriter(const SourceManager &SM, TokenEditor &Editor)
      : SM(SM), Editor(Editor) {
    // In a template, only an instantiation shows which function is meant.
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *D) override {
    if (D && !isa<TranslationUnitDecl>(D) &&
        SM.isInSystemHeader(D->getLocation()))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitFunctionDecl(FunctionDecl *FD) override {
    renameIfUserTwin(*FD, FD->getLocation());
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) override {
    if (const auto *FD = dyn_cast<FunctionDecl>(E->getMemberDecl()))
      renameIfUserTwin(*FD, E->getMemberLoc());
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    const auto *FD = dyn_cast<FunctionDecl>(E->getDecl());
    if (!FD)
      return true;
    if (isLibraryTwin(*FD))
      Editor.replace({E->getBeginLoc(), E->getLocation()},
                     "::asc::device::" + FD->getNameAsString());
    else
      renameIfUserTwin(*FD, E->getLocation());
    return true;
  }

private:
  void renameIfUserTwin(const FunctionDecl &FD, SourceLocation Name) {
    if (isUserTwin(FD))
      Editor.replace(Name, FD.getNameAsString() + "__aicore");
  }

  const SourceManager &SM;
  TokenEditor &Editor;
};
} // namespace

void asc::rewriteDeviceOverloads(ASTContext &Ctx, TokenEditor &Editor) {
  OverloadRewriter(Ctx.getSourceManager(), Editor).TraverseAST(Ctx);
}
