//===- Call.cpp - One view of every kind of call --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/Call.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace asc;
using namespace clang;

/// The `f` of `asc_vf_call<f>`, if \p FD is such a function.
static const FunctionDecl *vectorFunctionOf(const FunctionDecl &FD) {
  const TemplateArgumentList *Arguments = FD.getTemplateSpecializationArgs();
  if (!Arguments || !FD.getIdentifier() ||
      (FD.getName() != "asc_vf_call" && FD.getName() != "VF_CALL") ||
      Arguments->get(0).getKind() != TemplateArgument::Declaration)
    return nullptr;
  return dyn_cast<FunctionDecl>(Arguments->get(0).getAsDecl());
}

std::optional<Call> Call::of(const Stmt &S) {
  if (const auto *E = dyn_cast<CXXConstructExpr>(&S))
    return Call{E, E->getConstructor(), {E->arg_begin(), E->arg_end()}};
  const auto *E = dyn_cast<CallExpr>(&S);
  if (!E || !E->getDirectCallee())
    return std::nullopt;

  Call Result{E, E->getDirectCallee(), {}};
  ArrayRef<const Expr *> Arguments(E->getArgs(), E->getNumArgs());
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E)) {
    Result.Object = Member->getImplicitObjectArgument();
  } else if (isa<CXXOperatorCallExpr>(E) && isa<CXXMethodDecl>(Result.Callee)) {
    Result.Object = Arguments.front();
    Arguments = Arguments.drop_front();
  } else if (const FunctionDecl *Function = vectorFunctionOf(*Result.Callee)) {
    Result.Callee = Function;
    Result.ThroughVFCall = true;
    Arguments = Arguments.take_back(Function->getNumParams());
  }
  Result.Arguments.assign(Arguments.begin(), Arguments.end());
  return Result;
}

const Expr *Call::argument(StringRef Name) const {
  for (auto [Parameter, Argument] : llvm::zip(Callee->parameters(), Arguments))
    if (Parameter->getName() == Name)
      return Argument;
  return nullptr;
}

bool asc::isTensor(QualType T) {
  const CXXRecordDecl *Class = T.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->getIdentifier())
    return false;
  const auto *Namespace = dyn_cast<NamespaceDecl>(Class->getDeclContext());
  return Namespace && Namespace->getName() == "AscendC" &&
         (Class->getName() == "LocalTensor" || Class->getName() == "TBuf");
}

QualType asc::elementTypeOf(QualType Tensor) {
  const auto *Class =
      cast<ClassTemplateSpecializationDecl>(Tensor->getAsCXXRecordDecl());
  return Class->getTemplateArgs()[0].getAsType();
}
