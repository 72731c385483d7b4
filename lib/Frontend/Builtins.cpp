//===- Builtins.cpp - Finds the names that need no header -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "asc/Basic/Language.h"
#include "clang/AST/DeclContextInternals.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"

using namespace asc;
using namespace clang;

/// Whether the name of \p Result is called, and so may be meant for a function
/// that only its arguments lead to.
static bool isCalled(const LookupResult &Result) {
  const Sema &S = Result.getSema();
  std::optional<Token> Next = Lexer::findNextToken(
      S.SourceMgr.getSpellingLoc(Result.getNameLoc()), S.SourceMgr, S.LangOpts);
  return Next && Next->is(tok::l_paren);
}

namespace {
class BuiltinLookup : public ExternalSemaSource {
public:
  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    if (Result.isForRedeclaration() ||
        (Result.getLookupKind() != Sema::LookupOrdinaryName &&
         Result.getLookupKind() != Sema::LookupNestedNameSpecifierName))
      return false;
    for (StringRef Name : {BuiltinNamespace, BuiltinTypeNamespace})
      if (const NamespaceDecl *Within =
              findLibraryNamespace(Result.getSema().Context, Name))
        for (NamedDecl *D : Within->lookup(Result.getLookupName()))
          if (!isa<NamespaceDecl>(D) && Result.getAcceptableDecl(D) &&
              !(isa<EnumConstantDecl>(D) && isCalled(Result)))
            Result.addDecl(D);
    Result.resolveKind();
    return !Result.empty();
  }
};
} // namespace

void asc::addBuiltinLookup(Sema &S) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<BuiltinLookup>());
}

static UsingDirectiveDecl *findDirective(const ASTContext &Ctx) {
  for (UsingDirectiveDecl *Directive :
       Ctx.getTranslationUnitDecl()->using_directives())
    if (Directive->isImplicit() &&
        Directive->getNominatedNamespace()->getName() == BuiltinNamespace)
      return Directive;
  return nullptr;
}

void asc::showBuiltins(Sema &S) {
  // Lowered source names each builtin in full.
  if (!S.LangOpts.CUDA)
    return;
  ASTContext &Ctx = S.Context;
  NamespaceDecl *Builtins = findLibraryNamespace(Ctx, BuiltinNamespace);
  if (!Builtins || findDirective(Ctx))
    return;
  TranslationUnitDecl *Unit = Ctx.getTranslationUnitDecl();
  auto *Directive =
      UsingDirectiveDecl::Create(Ctx, Unit, {}, {}, {}, {}, Builtins, Unit);
  Directive->setImplicit();
  // Only lookups see it. To take it off the list of the file's declarations
  // again would mean a walk along all of them.
  Unit->makeDeclVisibleInContext(Directive);
}

/// Hides the builtins whose names \p D takes for anything but a function.
static void yieldNames(const Decl &D, const NamespaceDecl &Builtins) {
  if (const auto *Named = dyn_cast<NamedDecl>(&D);
      Named && Named->getIdentifier() && !D.getAsFunction() &&
      !isa<UsingDecl>(D))
    for (NamedDecl *Builtin : Builtins.lookup(Named->getDeclName()))
      Builtin->clearIdentifierNamespace();

  const auto *Members = dyn_cast<DeclContext>(&D);
  const auto *Namespace = dyn_cast<NamespaceDecl>(&D);
  if ((Members && Members->isTransparentContext()) ||
      (Namespace && Namespace->isAnonymousNamespace()))
    for (const Decl *Member : Members->decls())
      yieldNames(*Member, Builtins);
}

void asc::hideBuiltins(Sema &S, const Decl &D) {
  // Instantiations are handed to a consumer too, amid other declarations.
  if (!S.CurContext->isTranslationUnit() || S.inTemplateInstantiation())
    return;
  ASTContext &Ctx = S.Context;
  if (UsingDirectiveDecl *Directive = findDirective(Ctx))
    Ctx.getTranslationUnitDecl()
        ->getPrimaryContext()
        ->getLookupPtr()
        ->find(Directive->getDeclName())
        ->second.remove(Directive);
  const NamespaceDecl *Builtins = findLibraryNamespace(Ctx, BuiltinNamespace);
  if (Builtins && D.getDeclContext()->isTranslationUnit())
    yieldNames(D, *Builtins);
}
