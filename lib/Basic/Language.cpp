//===- Language.cpp - Ascend C's concepts on Clang's AST ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/Language.h"
#include "asc/Basic/Annotations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace asc;
using namespace clang;

namespace {
struct KindInfo {
  FunctionKind Kind;
  StringRef Annotation;
  StringRef Keyword;
};
} // namespace

/// The first match decides, since `__aicore__` may accompany another keyword.
static constexpr KindInfo DeviceKinds[] = {
    {FunctionKind::Kernel, annotation::Kernel, "__global__"},
    {FunctionKind::SIMDVF, annotation::SIMDVF, "__simd_vf__"},
    {FunctionKind::SIMDCallee, annotation::SIMDCallee, "__simd_callee__"},
    {FunctionKind::SIMTVF, annotation::SIMTVF, "__simt_vf__"},
    {FunctionKind::SIMTCallee, annotation::SIMTCallee, "__simt_callee__"},
    {FunctionKind::Callee, annotation::Callee, "__callee__"},
    {FunctionKind::AICore, annotation::AICore, "__aicore__"},
};

const AnnotateAttr *asc::findAnnotation(const Decl &D, StringRef Name) {
  for (const auto *A : D.specific_attrs<AnnotateAttr>())
    if (A->getAnnotation() == Name)
      return A;
  return nullptr;
}

/// The kind of the helpers that a function of \p Kind can have.
static FunctionKind helperKindOf(FunctionKind Kind) {
  switch (Kind) {
  case FunctionKind::Kernel:
    return FunctionKind::AICore;
  case FunctionKind::SIMDVF:
    return FunctionKind::SIMDCallee;
  case FunctionKind::SIMTVF:
    return FunctionKind::SIMTCallee;
  default:
    return Kind;
  }
}

FunctionKind asc::kindOf(const FunctionDecl &FD) {
  if (isLambdaCallOperator(&FD)) {
    const DeclContext *Outer = FD.getParent()->getParent();
    const auto *Enclosing = dyn_cast<FunctionDecl>(Outer);
    return Enclosing ? helperKindOf(kindOf(*Enclosing))
                     : FunctionKind::Anywhere;
  }
  if (FD.isConstexpr() || FD.isImplicit() || FD.isDefaulted())
    return FunctionKind::Anywhere;

  const KindInfo *First = std::end(DeviceKinds);
  bool OnHost = false;
  for (const auto *A : FD.specific_attrs<AnnotateAttr>()) {
    StringRef Name = A->getAnnotation();
    OnHost |= Name == annotation::Host;
    First = std::find_if(DeviceKinds, First, [&](const KindInfo &Info) {
      return Info.Annotation == Name;
    });
  }
  if (First == std::end(DeviceKinds))
    return FunctionKind::Host;
  return OnHost ? FunctionKind::Anywhere : First->Kind;
}

StringRef asc::keywordOf(FunctionKind Kind) {
  for (const KindInfo &Info : DeviceKinds)
    if (Info.Kind == Kind)
      return Info.Keyword;
  return Kind == FunctionKind::Host ? "host" : "__host__ __aicore__";
}

bool asc::isHostCode(const DeclContext &DC) {
  if (const auto *FD = dyn_cast<FunctionDecl>(&DC))
    return kindOf(*FD) == FunctionKind::Host;
  return DC.getRedeclContext()->isFileContext();
}

Space asc::spaceOf(QualType T) {
  LangAS AS = T.getAddressSpace();
  if (!isTargetAddressSpace(AS) || toTargetAddressSpace(AS) >= NumSpaces)
    return Space::Generic;
  return static_cast<Space>(toTargetAddressSpace(AS));
}

Space asc::memoryOf(const VarDecl &VD) {
  const auto *Section = VD.getAttr<SectionAttr>();
  return Section && Section->getName() == annotation::UnifiedSection
             ? Space::Unified
             : spaceOf(VD.getType());
}

QualType asc::pointeeOf(const ASTContext &Ctx, QualType T) {
  if (const ArrayType *Array = Ctx.getAsArrayType(T))
    return Array->getElementType();
  return T->isPointerType() ? T->getPointeeType() : QualType();
}

QualType asc::withoutSpaces(const ASTContext &Ctx, QualType T) {
  T = Ctx.removeAddrSpaceQualType(T);
  QualType Pointee = T->getPointeeType();
  if (Pointee.isNull())
    return T;
  QualType Plain = withoutSpaces(Ctx, Pointee);
  if (Plain == Pointee)
    return T;
  if (T->isLValueReferenceType())
    return Ctx.getLValueReferenceType(Plain);
  if (T->isRValueReferenceType())
    return Ctx.getRValueReferenceType(Plain);
  if (T->isPointerType())
    return Ctx.getQualifiedType(Ctx.getPointerType(Plain), T.getQualifiers());
  return T;
}

bool asc::hasUserTwins(const FunctionDecl &FD) {
  const FunctionDecl *Pattern = FD.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : FD;
  const ASTContext &Ctx = FD.getASTContext();
  auto SameType = [&](const ParmVarDecl *A, const ParmVarDecl *B) {
    return Ctx.hasSameUnqualifiedType(A->getType(), B->getType());
  };

  bool OnHost = false, OnDevice = false;
  for (const NamedDecl *D :
       Written.getDeclContext()->getRedeclContext()->lookup(
           Written.getDeclName())) {
    const FunctionDecl *Other = D->getAsFunction();
    if (!Other ||
        !llvm::equal(Other->parameters(), Written.parameters(), SameType))
      continue;
    OnHost |= kindOf(*Other) == FunctionKind::Host;
    OnDevice |= isDeviceOnly(kindOf(*Other)) &&
                !Ctx.getSourceManager().isInSystemHeader(Other->getLocation());
  }
  return OnHost && OnDevice;
}

NamespaceDecl *asc::findLibraryNamespace(const ASTContext &Ctx,
                                         StringRef Name) {
  auto Find = [&](const DeclContext &Within, StringRef Member) {
    return Within.lookup(&Ctx.Idents.get(Member)).find_first<NamespaceDecl>();
  };
  const NamespaceDecl *Library = Find(*Ctx.getTranslationUnitDecl(), "asc");
  return Library ? Find(*Library, Name) : nullptr;
}

bool asc::isBuiltin(const FunctionDecl &FD) {
  const NamespaceDecl *Builtins =
      findLibraryNamespace(FD.getASTContext(), BuiltinNamespace);
  return Builtins && Builtins->Equals(FD.getDeclContext());
}
