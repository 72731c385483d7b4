//===- Launches.cpp - Kernel launches -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "TokenEditor.h"
#include "asc/Basic/UntypedLaunch.h"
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
    rewrite(*Launch, Config->getBeginLoc(), Config->getRParenLoc());
    return true;
  }

  bool VisitRecoveryExpr(RecoveryExpr *Launch) override {
    SmallVector<UntypedArgument> Untyped = untypedArgumentsOf(*Launch);
    if (Untyped.empty())
      return true;
    ArrayRef<Expr *> Parts = Launch->subExpressions();
    // A CPU test may call a kernel with no brackets.
    if (Editor.text(
            Editor.previous(Editor.previous(Parts[1]->getBeginLoc()))) != ">>>")
      return true;
    SourceLocation Close = Editor.previous(
                       Editor.previous(Parts[1]->getBeginLoc())),
                   Open = Close;
    while (Editor.previous(Open) != Parts[0]->getEndLoc())
      Open = Editor.previous(Open);
    if (!rewrite(*Launch, Open, Close))
      return true;
    for (auto [Value, For] : Untyped) {
      std::string Cast = "(" +
                         For->getType().getCanonicalType().getAsString(
                             For->getASTContext().getPrintingPolicy()) +
                         ")(";
      SourceLocation First = Value->getBeginLoc(), Last = Value->getEndLoc();
      Editor.replace(First, Cast + Editor.text(First));
      Editor.replace(Last, Editor.text(Last) + ")");
    }
    return true;
  }

private:
  /// \p Open and \p Close are the brackets. Returns false if it was done
  /// before.
  bool rewrite(const Expr &Launch, SourceLocation Open, SourceLocation Close) {
    if (!Seen.insert(Open).second)
      return false;
    SourceRange Kernel(Launch.getBeginLoc(), Editor.previous(Open));
    std::string Name = Editor.text(Kernel);
    Editor.replace(Kernel, "");
    Editor.replace(Open, "(::asc::emu::configureLaunch(");
    Editor.replace(Close, "), " + Name);
    Editor.replace(Launch.getEndLoc(), "))");
    return true;
  }

  TokenEditor &Editor;
  llvm::DenseSet<SourceLocation> Seen;
};
} // namespace

void asc::rewriteLaunches(ASTContext &Ctx, TokenEditor &Editor) {
  LaunchRewriter(Editor).TraverseAST(Ctx);
}
