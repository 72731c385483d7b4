//===- HostSymbols.cpp - Symbols that plain C++ can link to ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostSymbols.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"

using namespace asc;
using namespace clang;

static void assignSymbol(FunctionDecl &FD) {
  // A constructor has several symbols, so one label cannot name it.
  if (isa<CXXConstructorDecl>(FD) || FD.isTemplated() || FD.isExternC() ||
      FD.isFunctionTemplateSpecialization() || FD.hasAttr<AsmLabelAttr>() ||
      kindOf(FD) != FunctionKind::Host)
    return;

  ASTContext &Ctx = FD.getASTContext();
  QualType Written = FD.getType();
  const auto *Prototype = Written->castAs<FunctionProtoType>();
  SmallVector<QualType> Plain;
  for (QualType Parameter : Prototype->param_types())
    Plain.push_back(withoutSpaces(Ctx, Parameter));
  if (ArrayRef(Plain) == Prototype->getParamTypes())
    return;

  std::string Symbol;
  llvm::raw_string_ostream OS(Symbol);
  FD.setType(Ctx.getFunctionType(Prototype->getReturnType(), Plain,
                                 Prototype->getExtProtoInfo()));
  std::unique_ptr<MangleContext>(Ctx.createMangleContext())
      ->mangleName(&FD, OS);
  FD.setType(Written);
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
