//===- LocalConstants.cpp - Locals as template arguments ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LocalConstants.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

using namespace asc;
using namespace clang;

static bool isConstantOfPattern(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable && Variable->isStaticLocal() &&
         Variable->getDeclContext()->isDependentContext() &&
         Variable->getType().isConstQualified() && Variable->hasInit() &&
         !Variable->getInit()->isValueDependent();
}

static bool namesOne(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::any_of(Argument.pack_elements(), namesOne);
  return Argument.getKind() == TemplateArgument::Declaration &&
         isConstantOfPattern(Argument.getAsDecl());
}

static bool hasOneAsArgument(const DeclContext *Scope) {
  for (; Scope; Scope = Scope->getParent()) {
    const TemplateArgumentList *Arguments = nullptr;
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
      Arguments = Function->getTemplateSpecializationArgs();
    else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      Arguments = &Class->getTemplateArgs();
    if (Arguments && llvm::any_of(Arguments->asArray(), namesOne))
      return true;
  }
  return false;
}

void LocalConstants::redirect(Sema &S, Decl &D) {
  auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function || !Function->hasBody() || !hasOneAsArgument(Function))
    return;
  redirect(S, *Function->getBody());
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (CXXCtorInitializer *Each : Constructor->inits())
      redirect(S, *Each->getInit());
}

void LocalConstants::redirect(Sema &S, Stmt &Code) {
  for (Stmt *Child : Code.children())
    if (Child)
      redirect(S, *Child);
  auto *Use = dyn_cast<DeclRefExpr>(&Code);
  if (!Use || !isConstantOfPattern(Use->getDecl()))
    return;

  auto *Local = cast<VarDecl>(Use->getDecl());
  VarDecl *Copy = Copies.lookup(Local);
  if (!Copy) {
    ASTContext &Ctx = S.Context;
    std::string Name = (Local->getName() + "__" + Twine(Copies.size())).str();
    Copy = Copies[Local] = VarDecl::Create(
        Ctx, Ctx.getTranslationUnitDecl(), Local->getBeginLoc(),
        Local->getLocation(), &Ctx.Idents.get(Name), Local->getType(),
        Local->getTypeSourceInfo(), SC_Static);
    Copy->setConstexpr(true);
    Copy->setInit(Local->getInit());
    S.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(Copy));
  }
  Use->setDecl(Copy);
}
