//===- HostVariable.cpp - The host's variables in device code -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

/// Whether only the host has \p VD. The compiler copies a constant to the
/// device.
static bool isHostVariable(const VarDecl &VD) {
  const ASTContext &Ctx = VD.getASTContext();
  if (!VD.hasGlobalStorage() || VD.isStaticLocal() || VD.isInvalidDecl() ||
      VD.isUnavailable() ||
      Ctx.getSourceManager().isInSystemHeader(VD.getLocation()))
    return false;
  if (const auto *Section = VD.getAttr<SectionAttr>();
      Section && Section->getName() == annotation::CoreSection)
    return false;
  QualType Object = VD.getType().getNonReferenceType();
  return !Object.isConstant(Ctx) && spaceOf(Object) == Space::Generic &&
         memoryOf(VD) == Space::Generic &&
         !findAnnotation(VD, annotation::GlobalVariable);
}

/// The variable that the constant pointer or the reference \p VD leads to, or
/// null.
static const VarDecl *targetOf(const VarDecl &VD) {
  const ASTContext &Ctx = VD.getASTContext();
  const VarDecl *Definition = VD.getInitializingDeclaration();
  if (!VD.hasGlobalStorage() || !VD.getType()->isPointerOrReferenceType() ||
      !Definition || !Definition->isUsableInConstantExpressions(Ctx))
    return nullptr;
  const APValue *Address = Definition->evaluateValue();
  if (!Address || !Address->isLValue())
    return nullptr;
  return dyn_cast_or_null<VarDecl>(
      Address->getLValueBase().dyn_cast<const ValueDecl *>());
}

/// The variable that \p S reads, writes or takes the address of, or null.
static const VarDecl *variableUsedBy(const Stmt &S) {
  const VarDecl *Named = nullptr;
  NonOdrUseReason Reason = NOUR_None;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    Named = dyn_cast<VarDecl>(Name->getDecl());
    Reason = Name->isNonOdrUse();
  } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    Named = dyn_cast<VarDecl>(Member->getMemberDecl());
    Reason = Member->isNonOdrUse();
  }
  if (!Named || Reason == NOUR_Unevaluated || Reason == NOUR_Discarded)
    return nullptr;
  if (const VarDecl *Target = targetOf(*Named))
    return Target;
  return Reason == NOUR_None ? Named : nullptr;
}

void asc::checkHostVariable(ArrayRef<DeviceFunction> Functions, Program &P,
                            Reporter &Diags) {
  for (const DeviceFunction &F : Functions)
    for (const Stmt *S : statementsWithDefaults(*F.Decl, P)) {
      const VarDecl *VD = variableUsedBy(*S);
      if (!VD || !isHostVariable(*VD) ||
          !Diags.report(cast<Expr>(S)->getExprLoc(), Diag::err_host_variable,
                        VD))
        continue;
      noteCaller(F, Diags);
      Diags.note(VD->getLocation(), Diag::note_declared_here, VD);
    }
}
