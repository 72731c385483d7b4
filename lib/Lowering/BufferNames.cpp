//===- BufferNames.cpp - Tells the runtime what buffers are called --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "TokenEditor.h"
#include "asc/Basic/Owner.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

static bool isMemberOfAPI(const FunctionDecl *FD, StringRef Name) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(FD);
  if (!Method || !FD->getASTContext().getSourceManager().isInSystemHeader(
                     FD->getLocation()))
    return false;
  const NamedDecl *Named =
      isa<CXXConstructorDecl>(Method)
          ? static_cast<const NamedDecl *>(Method->getParent())
          : Method;
  return Named->getIdentifier() && Named->getName() == Name;
}

namespace {
class BufferNamer : public UserCodeVisitor {
public:
  BufferNamer(ASTContext &Ctx, TokenEditor &Editor)
      : UserCodeVisitor(Ctx), Editor(Editor) {}

  bool VisitCXXMemberCallExpr(CXXMemberCallExpr *Call) override {
    if (isMemberOfAPI(Call->getDirectCallee(), "InitBuffer") &&
        Call->getNumArgs() != 0)
      name(*Call, ownerOf(Call->getArg(0)));
    return true;
  }

  bool VisitCXXOperatorCallExpr(CXXOperatorCallExpr *Call) override {
    if (Call->getOperator() == OO_Equal)
      nameTensor(*Call->getArg(1), ownerOf(Call->getArg(0)));
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->isLocalVarDecl() && Variable->getInit())
      nameTensor(*Variable->getInit(), Variable);
    return true;
  }

private:
  void nameTensor(const Expr &Value, const NamedDecl *Holder) {
    const Expr *Made = Value.IgnoreImplicit();
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Made);
        Call && isMemberOfAPI(Call->getDirectCallee(), "Alloc"))
      name(*Call, Holder);
    // The position is an enumerator, so a comma leaves it what it is.
    if (const auto *New = dyn_cast<CXXConstructExpr>(Made);
        New && New->getNumArgs() == 3 &&
        isMemberOfAPI(New->getConstructor(), "LocalTensor"))
      name(*New->getArg(0), Holder);
  }

  void name(const Expr &Around, const NamedDecl *Holder) {
    SourceLocation Begin = Around.getBeginLoc(), End = Around.getEndLoc();
    if (!Holder || !Holder->getIdentifier() || !Seen.insert(Begin).second)
      return;
    Editor.replace(Begin, ("(::asc::emu::nameNextBuffer(\"" +
                           Holder->getName() + "\"), " + Editor.text(Begin))
                              .str());
    Editor.replace(End, Editor.text(End) + ")");
  }

  TokenEditor &Editor;
  llvm::DenseSet<SourceLocation> Seen;
};
} // namespace

void asc::nameBuffers(ASTContext &Ctx, TokenEditor &Editor) {
  BufferNamer(Ctx, Editor).TraverseAST(Ctx);
}
