//===- Call.cpp - One view of every kind of call --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/Call.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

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

const TemplateArgument *asc::templateArgument(const FunctionDecl &FD,
                                              StringRef Name) {
  if (const FunctionTemplateDecl *Template = FD.getPrimaryTemplate())
    for (auto [Parameter, Argument] :
         llvm::zip(*Template->getTemplateParameters(),
                   FD.getTemplateSpecializationArgs()->asArray()))
      if (Parameter->getName() == Name)
        return &Argument;
  return nullptr;
}

StringRef asc::enumeratorOf(const std::optional<llvm::APSInt> &Number,
                            QualType Enum) {
  if (const EnumDecl *Definition = Enum->getAsEnumDecl(); Number && Definition)
    for (const EnumConstantDecl *Candidate : Definition->enumerators())
      if (llvm::APSInt::isSameValue(Candidate->getInitVal(), *Number))
        return Candidate->getName();
  return {};
}

StringRef asc::apiClassOf(QualType T) {
  const CXXRecordDecl *Class = T.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->getIdentifier())
    return {};
  const auto *Namespace = dyn_cast<NamespaceDecl>(Class->getDeclContext());
  return Namespace && Namespace->getName() == "AscendC" ? Class->getName() : "";
}

Space asc::memoryAt(const std::optional<llvm::APSInt> &Position,
                    QualType Enum) {
  return llvm::StringSwitch<Space>(enumeratorOf(Position, Enum))
      .Cases({"UB", "VECIN", "VECOUT", "VECCALC"}, Space::Unified)
      .Cases({"L1", "A1", "B1"}, Space::Level1)
      .Cases({"L0A", "A2"}, Space::Level0A)
      .Cases({"L0B", "B2"}, Space::Level0B)
      .Cases({"L0C", "CO1"}, Space::Level0C)
      .Default(Space::Generic);
}

Space asc::memoryOfBuffers(QualType T) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T->getAsCXXRecordDecl());
  if (!Class || apiClassOf(T).empty())
    return Space::Generic;
  auto MemoryAt = [&](unsigned Index) {
    const TemplateArgument &Position = Class->getTemplateArgs()[Index];
    return Position.getKind() == TemplateArgument::Integral
               ? memoryAt(Position.getAsIntegral(), Position.getIntegralType())
               : Space::Generic;
  };
  if (Class->getName() != "TQueBind")
    return MemoryAt(0);
  // Its buffers are where the data goes, unless that is off the chip.
  const TemplateArgument &To = Class->getTemplateArgs()[1];
  StringRef Name = enumeratorOf(To.getAsIntegral(), To.getIntegralType());
  return MemoryAt(Name == "GM" || Name == "CO2" ? 0 : 1);
}

bool asc::isTensor(QualType T) {
  StringRef Class = apiClassOf(T);
  return Class == "LocalTensor" || Class == "TBuf";
}

QualType asc::elementTypeOf(QualType Tensor) {
  const auto *Class =
      cast<ClassTemplateSpecializationDecl>(Tensor->getAsCXXRecordDecl());
  return Class->getTemplateArgs()[0].getAsType();
}
