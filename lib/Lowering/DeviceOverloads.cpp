//===- DeviceOverloads.cpp - Device twins of host functions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Our headers keep their twins of libc's functions in `asc::device`, so naming
// that namespace is enough; likewise for builtins. A twin that the user wrote
// is renamed.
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
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

using namespace asc;
using namespace clang;

namespace {
class OverloadRewriter : public UserCodeVisitor {
public:
  OverloadRewriter(ASTContext &Ctx, TokenEditor &Editor)
      : UserCodeVisitor(Ctx), Editor(Editor),
        Library(findLibraryNamespace(Ctx, "device")) {}

  std::string run(ASTContext &Ctx) {
    TraverseAST(Ctx);
    std::set<StringRef> Headers;
    for (const LibraryUse &Use : LibraryUses) {
      const auto &FD = *cast<FunctionDecl>(Use.Name->getDecl());
      spell(Use, isBuiltin(FD) ? "::asc::builtins" : "::asc::device");
      if (isBuiltin(FD))
        Headers.insert(llvm::sys::path::filename(
            Ctx.getSourceManager().getFilename(FD.getLocation())));
    }
    std::string Directives;
    for (StringRef Header : Headers)
      Directives += ("#include <asc/builtins/" + Header + ">\n").str();
    return Directives;
  }

  bool TraverseDecl(Decl *D) override {
    const auto *FD = dyn_cast_or_null<FunctionDecl>(D);
    llvm::SaveAndRestore Scope(
        Body, FD ? dyn_cast_or_null<CompoundStmt>(FD->getBody()) : Body);
    return UserCodeVisitor::TraverseDecl(D);
  }

  bool VisitFunctionDecl(FunctionDecl *FD) override {
    renameIfTwin(*FD, FD->getLocation());
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) override {
    if (const auto *FD = dyn_cast<FunctionDecl>(E->getMemberDecl()))
      renameIfTwin(*FD, E->getMemberLoc());
    return true;
  }

  /// A function for both sides is checked with the host's twin.
  bool VisitCallExpr(CallExpr *E) override {
    const auto *Name = dyn_cast<DeclRefExpr>(E->getCallee()->IgnoreImpCasts());
    const FunctionDecl *FD = E->getDirectCallee();
    if (Name && FD && enclosingKind() == FunctionKind::Anywhere &&
        !Name->isNonOdrUse() && !FD->isVariadic() && hasLibraryTwin(*FD))
      Editor.replace(Name->getSourceRange(),
                     "__ASC_ON_EITHER_SIDE(" + FD->getNameAsString() + ")");
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    const auto *FD = dyn_cast<FunctionDecl>(E->getDecl());
    if (!FD)
      return true;
    if (meansDevice(*FD) && (Library->Equals(FD->getDeclContext()) ||
                             isBuiltin(*FD) || hasLibraryTwin(*FD))) {
      LibraryUses.push_back({E, Body});
    } else {
      OtherUses.insert(E->getLocation());
      renameIfTwin(*FD, E->getLocation());
    }
    return true;
  }

private:
  struct LibraryUse {
    const DeclRefExpr *Name;
    const CompoundStmt *Body;
  };

  void spell(const LibraryUse &Use, const std::string &Namespace) {
    const DeclRefExpr &E = *Use.Name;
    // In a template, the name may mean the user's overload for other types.
    if (OtherUses.contains(E.getLocation()) && Use.Body) {
      SourceLocation Brace = Use.Body->getLBracLoc();
      std::string Text = Editor.text(Brace),
                  Directive = " using namespace " + Namespace + ";";
      if (!StringRef(Text).contains(Directive))
        Editor.replace(Brace, Text + Directive);
    } else {
      Editor.replace({E.getBeginLoc(), E.getLocation()},
                     Namespace + "::" + E.getDecl()->getNameAsString());
    }
  }

  bool hasLibraryTwin(const FunctionDecl &FD) const {
    return FD.isExternC() && kindOf(FD) == FunctionKind::Host &&
           !Library->lookup(FD.getDeclName()).empty();
  }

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
  /// That of the function which is being visited.
  const CompoundStmt *Body = nullptr;
  std::vector<LibraryUse> LibraryUses;
  llvm::DenseSet<SourceLocation> OtherUses;
};
} // namespace

std::string asc::rewriteDeviceOverloads(ASTContext &Ctx, TokenEditor &Editor) {
  return OverloadRewriter(Ctx, Editor).run(Ctx);
}
