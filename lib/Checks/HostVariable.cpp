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

/// Whether \p VD is a global of the user's that no keyword places on the
/// device.
static bool isUnplacedGlobal(const VarDecl &VD) {
  const ASTContext &Ctx = VD.getASTContext();
  if (!VD.hasGlobalStorage() || VD.isStaticLocal() || VD.isInvalidDecl() ||
      VD.isUnavailable() ||
      Ctx.getSourceManager().isInSystemHeader(VD.getLocation()))
    return false;
  if (const auto *Section = VD.getAttr<SectionAttr>();
      Section && Section->getName() == annotation::CoreSection)
    return false;
  return spaceOf(VD.getType().getNonReferenceType()) == Space::Generic &&
         memoryOf(VD) == Space::Generic &&
         !findAnnotation(VD, annotation::GlobalVariable);
}

/// Whether only the host has \p VD. The compiler copies a constant to the
/// device.
static bool isHostVariable(const VarDecl &VD) {
  return isUnplacedGlobal(VD) &&
         !VD.getType().getNonReferenceType().isConstant(VD.getASTContext());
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

/// The operands of \p S that stay in memory even if they are constants. Other
/// uses of a constant become its value, and shipped kernels are full of those.
static SmallVector<const Expr *> operandsInMemory(const Stmt &S,
                                                  const ASTContext &Ctx) {
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S);
      Element && !isFolded(*Element->getIdx(), Ctx))
    return {Element->getBase()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return {Unary->getSubExpr()};
  // The vendor's printf takes references.
  if (const auto *Print = dyn_cast<CallExpr>(&S);
      Print && Print->getDirectCallee() &&
      isDevicePrintf(*Print->getDirectCallee()))
    return llvm::to_vector_of<const Expr *>(
        llvm::drop_begin(Print->arguments()));
  return {};
}

/// The user's global that \p E names, if it is `const` but not `constexpr`.
static const VarDecl *plainConstantOf(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  const auto *VD = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return VD && isUnplacedGlobal(*VD) && !VD->isConstexpr() &&
                 VD->getType().isConstant(VD->getASTContext())
             ? VD
             : nullptr;
}

static void checkConstants(const DeviceFunction &F, Program &P,
                           Reporter &Diags) {
  for (const Stmt *S : statementsWithDefaults(*F.Decl, P))
    for (const Expr *Operand : operandsInMemory(*S, P.Ctx))
      if (const VarDecl *VD = plainConstantOf(*Operand);
          VD && Diags.report(Operand->getExprLoc(), Diag::err_global_constant,
                             VD, P.Opts.Target->Name)) {
        noteCaller(F, Diags);
        Diags.note(VD->getLocation(), Diag::note_declared_here, VD);
      }
}

void asc::checkHostVariable(ArrayRef<DeviceFunction> Functions, Program &P,
                            Reporter &Diags) {
  for (const DeviceFunction &F : Functions) {
    if (P.Opts.Target->NeedsConstexprGlobals)
      checkConstants(F, P, Diags);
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
}
