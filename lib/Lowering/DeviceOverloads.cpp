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
#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

/// The prelude's namespace `asc::device`.
static const DeclContext *libraryTwins(ASTContext &Ctx) {
  const DeclContext *DC = Ctx.getTranslationUnitDecl();
  for (StringRef Name : {"asc", "device"})
    DC = DC->lookup(&Ctx.Idents.get(Name)).find_first<NamespaceDecl>();
  return DC;
}

namespace {
class OverloadRewriter : public UserCodeVisitor {
public:
  OverloadRewriter(ASTContext &Ctx, TokenEditor &Editor)
      : UserCodeVisitor(Ctx), Editor(Editor), Library(libraryTwins(Ctx)) {}

  bool VisitFunctionDecl(FunctionDecl *FD) override {
    renameIfTwin(*FD, FD->getLocation());
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) override {
    if (const auto *FD = dyn_cast<FunctionDecl>(E->getMemberDecl()))
      renameIfTwin(*FD, E->getMemberLoc());
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    const auto *FD = dyn_cast<FunctionDecl>(E->getDecl());
    if (!FD || !meansDevice(*FD))
      return true;
    if (Library->Equals(FD->getDeclContext()) ||
        (FD->isExternC() && !Library->lookup(FD->getDeclName()).empty()))
      Editor.replace({E->getBeginLoc(), E->getLocation()},
                     "::asc::device::" + FD->getNameAsString());
    else
      renameIfTwin(*FD, E->getLocation());
    return true;
  }

private:
  /// Within a lambda Clang prefers the host's twin, even in device code.
  bool meansDevice(const FunctionDecl &FD) const {
    return FD.getIdentifier() &&
           (isDeviceOnly(kindOf(FD)) || isDeviceOnly(enclosingKind()));
  }

  void renameIfTwin(const FunctionDecl &FD, SourceLocation Name) {
    if (meansDevice(FD) && hasUserTwins(FD))
      Editor.replace(Name, FD.getNameAsString() + "__aicore");
  }

  TokenEditor &Editor;
  const DeclContext *Library;
};
} // namespace

void asc::rewriteDeviceOverloads(ASTContext &Ctx, TokenEditor &Editor) {
  OverloadRewriter(Ctx, Editor).TraverseAST(Ctx);
}
