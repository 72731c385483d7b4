//===- Sides.cpp - Calls that lowering has misdirected --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sides.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

static bool hasDeviceOverload(const FunctionDecl &FD) {
  return llvm::any_of(
      FD.getDeclContext()->getRedeclContext()->lookup(FD.getDeclName()),
      [](const NamedDecl *D) {
        const FunctionDecl *Other = D->getUnderlyingDecl()->getAsFunction();
        return Other && isDeviceOnly(kindOf(*Other));
      });
}

namespace {
class SideChecker : public UserCodeVisitor {
public:
  SideChecker(ASTContext &Ctx, bool InHarness)
      : UserCodeVisitor(Ctx), Ctx(Ctx), InHarness(InHarness) {}

  bool VisitCallExpr(CallExpr *Call) override {
    const Expr *Name = Call->getCallee()->IgnoreParenImpCasts();
    const auto *Plain = dyn_cast<DeclRefExpr>(Name);
    const auto *Member = dyn_cast<MemberExpr>(Name);
    if ((Plain && Plain->hadMultipleCandidates() && !Plain->isNonOdrUse()) ||
        (Member && Member->hadMultipleCandidates() && !Member->isNonOdrUse()))
      check(Call->getDirectCallee(), Call->getExprLoc());
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr *Call) override {
    if (Call->hadMultipleCandidates())
      check(Call->getConstructor(), Call->getExprLoc());
    return true;
  }

private:
  void check(const FunctionDecl *Callee, SourceLocation Loc) {
    if (!Callee ||
        Ctx.getSourceManager().isInSystemHeader(Callee->getLocation()))
      return;
    FunctionKind Kind = kindOf(*Callee);
    bool IsForDevice = isDeviceOnly(Kind) && Kind != FunctionKind::Kernel;
    if (Kind == FunctionKind::Anywhere ||
        enclosingKind() == FunctionKind::Anywhere ||
        IsForDevice == isDeviceOnly(enclosingKind()))
      return;
    // A CPU test's kernels may call its plain helpers.
    if (InHarness && Kind == FunctionKind::Host && !hasDeviceOverload(*Callee))
      return;
    DiagnosticsEngine &Diags = Ctx.getDiagnostics();
    Diags.Report(Loc, Diags.getCustomDiagID(
                          DiagnosticsEngine::Error,
                          "emulation cannot keep this call from the "
                          "%select{host|device}1's overload of %0; give the "
                          "arguments the exact types of the one that is meant"))
        << Callee << IsForDevice;
  }

  ASTContext &Ctx;
  bool InHarness;
};
} // namespace

// Code outside a function, such as a member's initialiser, has no side.
void asc::checkSidesOfCalls(Decl &D, bool InHarness) {
  if (const auto *Scope = dyn_cast<DeclContext>(&D);
      Scope && isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    if (!D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation()))
      for (Decl *Member : Scope->decls())
        checkSidesOfCalls(*Member, InHarness);
  } else if (isa<FunctionDecl>(D)) {
    SideChecker(D.getASTContext(), InHarness).TraverseDecl(&D);
  }
}
