//===- ForeignNames.cpp - Names that only another chip has ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Leniency/ForeignNames.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

/// Each namespace of the API keeps such names in one that is called so.
static constexpr StringRef Foreign = "__yielding";

static const NamespaceDecl *findNamespace(const DeclContext *Within,
                                          StringRef Name) {
  return Within
             ? Within->lookup(&Within->getParentASTContext().Idents.get(Name))
                   .find_first<NamespaceDecl>()
             : nullptr;
}

void asc::yieldForeignName(const NamedDecl &D) {
  const ASTContext &Ctx = D.getASTContext();
  if (!D.getIdentifier() ||
      !D.getDeclContext()->getRedeclContext()->isFileContext() ||
      isa<BaseUsingDecl, UsingShadowDecl>(D) ||
      Ctx.getSourceManager().isInSystemHeader(D.getLocation()))
    return;
  const DeclContext *Unit = Ctx.getTranslationUnitDecl(),
                    *API = findNamespace(Unit, "AscendC");
  for (const DeclContext *Scope : std::initializer_list<const DeclContext *>{
           Unit, API, findNamespace(API, "Reg"), findNamespace(API, "Simt")})
    if (const NamespaceDecl *Holder = findNamespace(Scope, Foreign))
      for (NamedDecl *Ours : Holder->lookup(D.getDeclName()))
        Ours->clearIdentifierNamespace();
}
