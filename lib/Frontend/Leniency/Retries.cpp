//===- Retries.cpp - Instantiates a function once more --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Leniency/Retries.h"
#include "asc/Basic/Language.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace asc;
using namespace clang;

static void *pointerArgument(const Diagnostic &Info, unsigned Index) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): how Clang stores arguments.
  return reinterpret_cast<void *>(Info.getRawArg(Index));
}

static bool isCastBetweenHalves(const Diagnostic &Info) {
  if (Info.getID() != diag::err_bad_cxx_cast_generic)
    return false;
  QualType From = QualType::getFromOpaquePtr(pointerArgument(Info, 1)),
           To = QualType::getFromOpaquePtr(pointerArgument(Info, 2));
  return (From->isFloat16Type() && To->isBFloat16Type()) ||
         (From->isBFloat16Type() && To->isFloat16Type());
}

/// The function whose body is being instantiated, or null.
FunctionDecl *Retries::currentInstance() const {
  for (const auto &Step : llvm::reverse(S.CodeSynthesisContexts))
    if (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
      return dyn_cast_or_null<FunctionDecl>(Step.Entity);
  return nullptr;
}

bool Retries::excusesCall(FunctionDecl &Kernel) {
  const FunctionDecl *Caller = S.getCurFunctionDecl(/*AllowLambda=*/true);
  bool IsLegal = Caller && isDeviceOnly(kindOf(*Caller))
                     ? Kernel.isTemplateInstantiation()
                     : S.getPreprocessor().isMacroDefined("ICPU_RUN_KF");
  // Outside a template Clang keeps the function, and the call as it was
  // written.
  if (FunctionDecl *Instance = currentInstance(); IsLegal && Instance)
    Failed[Instance].Kernels.push_back(&Kernel);
  return IsLegal;
}

bool Retries::excuses(const Diagnostic &Info) {
  FunctionDecl *Instance = currentInstance();
  // A cast that fails twice is one that retry() cannot reach.
  if (isCastBetweenHalves(Info) && Instance &&
      !llvm::is_contained(Failed[Instance].Casts, Info.getLocation())) {
    Failed[Instance].Casts.push_back(Info.getLocation());
    return true;
  }
  return Info.getID() == diag::err_global_call_not_config &&
         excusesCall(*cast<FunctionDecl>(
             static_cast<NamedDecl *>(pointerArgument(Info, 0))));
}

// A use of an invalid function would fail too, and without a message.
void Retries::noteFinished(Decl &D) {
  if (auto *FD = dyn_cast<FunctionDecl>(&D); FD && Failed.contains(FD))
    FD->setInvalidDecl(false);
}

/// Where \p Body has the operand of each cast that begins at one of \p Places.
static void findOperands(Stmt *Body, ArrayRef<SourceLocation> Places,
                         SmallVectorImpl<Stmt **> &Operands) {
  if (!Body)
    return;
  if (isa<ExplicitCastExpr, CXXUnresolvedConstructExpr>(Body) &&
      llvm::is_contained(Places, Body->getBeginLoc()))
    Operands.push_back(&*Body->child_begin());
  for (Stmt *Child : Body->children())
    findOperands(Child, Places, Operands);
}

void Retries::retry(FunctionDecl &Instance, const Causes &Found) {
  // Both types convert to `float` exactly. Other instances share the pattern,
  // so it has that step only for the moment.
  ASTContext &Ctx = S.Context;
  SmallVector<Stmt **> Operands;
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  findOperands(Pattern->getBody(), Found.Casts, Operands);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Pattern))
    for (const CXXCtorInitializer *Member : Constructor->inits())
      findOperands(Member->getInit(), Found.Casts, Operands);
  for (Stmt **Operand : Operands) {
    SourceLocation Loc = (*Operand)->getBeginLoc();
    *Operand = CStyleCastExpr::Create(
        Ctx, Ctx.FloatTy, VK_PRValue, CK_Dependent, cast<Expr>(*Operand),
        nullptr, {}, Ctx.getTrivialTypeSourceInfo(Ctx.FloatTy, Loc), Loc, Loc);
  }
  for (FunctionDecl *Kernel : Found.Kernels) {
    Kernel->dropAttr<CUDAGlobalAttr>();
    Kernel->addAttr(CUDAHostAttr::CreateImplicit(Ctx));
    Kernel->addAttr(CUDADeviceAttr::CreateImplicit(Ctx));
  }

  S.InstantiateFunctionDefinition(Instance.getPointOfInstantiation(), &Instance,
                                  /*Recursive=*/false,
                                  /*DefinitionRequired=*/false,
                                  /*AtEndOfTU=*/true);

  for (Stmt **Operand : llvm::reverse(Operands))
    *Operand = cast<CStyleCastExpr>(*Operand)->getSubExpr();
  for (FunctionDecl *Kernel : Found.Kernels) {
    Kernel->dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
    Kernel->addAttr(CUDAGlobalAttr::CreateImplicit(Ctx));
  }
  S.PerformPendingInstantiations();
}

void Retries::run() {
  // Sema has let go of it, but needs it to copy an array with a builtin.
  llvm::SaveAndRestore Outermost(S.TUScope, S.getCurScope());
  // Each attempt may find further causes, in that function or in its callees.
  llvm::DenseMap<const FunctionDecl *, size_t> Tried;
  for (bool IsDone = false; !std::exchange(IsDone, true);)
    for (const auto &[Instance, Found] : llvm::to_vector(Failed)) {
      size_t Count = Found.Casts.size() + Found.Kernels.size();
      if (Instance->hasBody() || std::exchange(Tried[Instance], Count) == Count)
        continue;
      retry(*Instance, Found);
      IsDone = false;
    }
}
