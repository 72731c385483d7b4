//===- Launches.cpp - Kernel launches -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "TokenEditor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace asc;
using namespace clang;

namespace {
class LaunchRewriter : public DynamicRecursiveASTVisitor {
public:
  explicit LaunchRewriter(TokenEditor &Editor) : Editor(Editor) {}

  bool TraverseDecl(Decl *D) override {
    if (const auto *Namespace = dyn_cast_or_null<NamespaceDecl>(D))
      if (Namespace->isStdNamespace())
        return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *Launch) override {
    // Clang models `<<<…>>>` as a call whose callee is at the opening bracket.
    const CallExpr *Config = Launch->getConfig();
    SourceLocation Open = Config->getBeginLoc();
    if (!Seen.insert(Open).second)
      return true;

    SourceRange Kernel(Launch->getBeginLoc(), Editor.previous(Open));
    std::string Name = Editor.text(Kernel);
    Editor.replace(Kernel, "");
    Editor.replace(Open, "(::asc::emu::configureLaunch(");
    Editor.replace(Config->getRParenLoc(), "), " + Name);
    Editor.replace(Launch->getRParenLoc(), "))");
    return true;
  }

private:
  TokenEditor &Editor;
  llvm::DenseSet<SourceLocation> Seen;
};
} // namespace

void asc::rewriteLaunches(ASTContext &Ctx, TokenEditor &Editor) {
  LaunchRewriter(Editor).TraverseAST(Ctx);
}
