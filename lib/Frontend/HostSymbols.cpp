//===- HostSymbols.cpp - Symbols that plain C++ can link to ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostSymbols.h"
#include "asc/Basic/Language.h"
#include "asc/Frontend/Plugin.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"

using namespace asc;
using namespace clang;

/// The type that other files take \p FD to have.
static QualType outerTypeOf(const FunctionDecl &FD) {
  const ASTContext &Ctx = FD.getASTContext();
  const auto *Prototype = FD.getType()->castAs<FunctionProtoType>();
  SmallVector<QualType> Plain;
  for (QualType Parameter : Prototype->param_types())
    Plain.push_back(withoutSpaces(Ctx, Parameter));
  if (FD.isExternC() || kindOf(FD) != FunctionKind::Host ||
      ArrayRef(Plain) == Prototype->getParamTypes())
    return FD.getType();
  return Ctx.getFunctionType(Prototype->getReturnType(), Plain,
                             Prototype->getExtProtoInfo());
}

static void assignSymbol(FunctionDecl &FD) {
  // A constructor has several symbols, so one label cannot name it.
  if (isa<CXXConstructorDecl>(FD) || FD.isTemplated() ||
      FD.isFunctionTemplateSpecialization() || FD.hasAttr<AsmLabelAttr>())
    return;

  ASTContext &Ctx = FD.getASTContext();
  QualType Type = FD.getType(), OuterType = outerTypeOf(FD);
  DeclarationName Name = FD.getDeclName();
  if (findAnnotation(FD, RenamedMark))
    FD.setDeclName(&Ctx.Idents.get(FD.getName().rsplit("__").first));
  else if (OuterType == Type)
    return;

  FD.setType(OuterType);
  std::string Symbol = ASTNameGenerator(Ctx).getName(&FD);
  FD.setType(Type);
  FD.setDeclName(Name);
  FD.addAttr(AsmLabelAttr::CreateImplicit(Ctx, Symbol));
}

void asc::assignHostSymbols(Decl &D) {
  if (D.isInvalidDecl() || D.isInStdNamespace())
    return;
  if (auto *FD = dyn_cast<FunctionDecl>(&D))
    assignSymbol(*FD);
  else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
    for (Decl *Member : cast<DeclContext>(D).decls())
      assignHostSymbols(*Member);
}
