//===- DeviceOverloads.cpp - Device twins of host functions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Our headers keep their twins of libc's functions in `asc::device`, so naming
// that namespace is enough; likewise for builtins. The user's overloads are
// the Renamer's.
//
//===----------------------------------------------------------------------===//

#include "Renamer.h"
#include "Rewrites.h"
#include "TokenEditor.h"
#include "asc/Basic/Language.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "asc/Frontend/Plugin.h"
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
  OverloadRewriter(ASTContext &Ctx, const Preprocessor &PP, TokenEditor &Editor)
      : UserCodeVisitor(Ctx), Editor(Editor), SM(Ctx.getSourceManager()),
        OurHeaders(libraryDirectory(PP)),
        Library(findLibraryNamespace(Ctx, "device")) {}

  std::string run(ASTContext &Ctx) {
    TraverseAST(Ctx);
    Users.apply(Editor);
    std::set<StringRef> Headers;
    for (const LibraryUse &Use : LibraryUses) {
      const auto &FD = *cast<FunctionDecl>(Use.Name->getDecl());
      spell(Use, isBuiltin(FD) ? "::asc::builtins" : "::asc::device");
      if (isBuiltin(FD))
        Headers.insert(
            llvm::sys::path::filename(SM.getFilename(FD.getLocation())));
    }
    std::string Directives;
    for (StringRef Header : Headers)
      Directives += ("#include <asc/builtins/" + Header + ">\n").str();
    return Directives;
  }

  /// Another library's device code is lowered even if `-isystem` leads to it.
  bool TraverseDecl(Decl *D) override {
    const auto *FD = dyn_cast_or_null<FunctionDecl>(D);
    if (D && SM.isInSystemHeader(D->getLocation()) &&
        ((FD && !isDeviceOnly(kindOf(*FD))) || D->isInStdNamespace() ||
         SM.getFilename(SM.getExpansionLoc(D->getLocation()))
             .starts_with(OurHeaders)))
      return true;
    llvm::SaveAndRestore Scope(Function, FD ? FD : Function);
    // NOLINTNEXTLINE(bugprone-parent-virtual-call)
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitFunctionDecl(FunctionDecl *FD) override {
    Users.addDeclaration(*FD);
    return true;
  }

  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *Directive) override {
    if (!SM.isInSystemHeader(Directive->getLocation()))
      Users.addDirective(*Directive->getNominatedNamespace());
    return true;
  }

  bool VisitUsingDecl(UsingDecl *Using) override {
    Users.addUsing(*Using);
    return true;
  }

  bool VisitOverloadExpr(OverloadExpr *E) override {
    if (Function)
      Users.addOpenUse(*E, *Function);
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) override {
    if (const auto *FD = dyn_cast<FunctionDecl>(E->getMemberDecl()))
      Users.addUse(*FD, E->getMemberLoc(), Function, /*IsPlain=*/false);
    return true;
  }

  /// A function for both sides is checked with the host's twin.
  bool VisitCallExpr(CallExpr *E) override {
    const auto *Name = dyn_cast<DeclRefExpr>(E->getCallee()->IgnoreImpCasts());
    const FunctionDecl *FD = E->getDirectCallee();
    if (Name && FD && callerKind() == FunctionKind::Anywhere &&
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
      LibraryUses.push_back(
          {E, Function ? dyn_cast_or_null<CompoundStmt>(Function->getBody())
                       : nullptr});
    } else {
      OtherUses.insert(E->getLocation());
    }
    Users.addUse(*FD, E->getLocation(), Function, !E->hasQualifier());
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
           (isDeviceOnly(kindOf(FD)) || isDeviceOnly(callerKind()));
  }

  FunctionKind callerKind() const {
    return Function ? kindOf(*Function) : FunctionKind::Host;
  }

  TokenEditor &Editor;
  const SourceManager &SM;
  StringRef OurHeaders;
  const DeclContext *Library;
  /// The one that is being visited.
  const FunctionDecl *Function = nullptr;
  Renamer Users;
  std::vector<LibraryUse> LibraryUses;
  llvm::DenseSet<SourceLocation> OtherUses;
};
} // namespace

std::string asc::rewriteDeviceOverloads(ASTContext &Ctx, const Preprocessor &PP,
                                        TokenEditor &Editor) {
  return OverloadRewriter(Ctx, PP, Editor).run(Ctx);
}
