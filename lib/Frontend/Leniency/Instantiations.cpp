//===- Instantiations.cpp - Explicit instantiations -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Leniency/Instantiations.h"
#include "asc/Basic/Language.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/TemplateDeduction.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace asc;
using namespace clang;

BareInstantiations &BareInstantiations::addTo(Sema &S) {
  return static_cast<BareInstantiations &>(
      *S.TemplateInstCallbacks.emplace_back(
          std::make_unique<BareInstantiations>(S)));
}

/// The function that \p Step has arrived at, if it ends a deduction.
static FunctionDecl *deducedFunction(Sema &S,
                                     const Sema::CodeSynthesisContext &Step) {
  // A deduction that declares a new function becomes that one's instantiation.
  if (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
    return dyn_cast<FunctionDecl>(Step.Entity);
  if (Step.Kind !=
      Sema::CodeSynthesisContext::DeducedTemplateArgumentSubstitution)
    return nullptr;

  auto *Template = dyn_cast<FunctionTemplateDecl>(Step.Entity);
  const Sema::SFINAETrap *Trap = S.getSFINAEContext();
  sema::TemplateDeductionInfo *Info = Trap ? Trap->getDeductionInfo() : nullptr;
  if (!Template || !Info)
    return nullptr;
  // The arguments can only be taken, so they are put back.
  TemplateArgumentList *Arguments = Info->takeCanonical();
  Info->reset(Info->takeSugared(), Arguments);
  void *Position = nullptr;
  return Arguments
             ? Template->findSpecialization(Arguments->asArray(), Position)
             : nullptr;
}

void BareInstantiations::atTemplateEnd(const Sema &,
                                       const Sema::CodeSynthesisContext &Step) {
  if (S.CodeSynthesisContexts.size() != 1)
    return;
  FunctionDecl *Function = deducedFunction(S, Step);
  if (!Function || !Function->getPrimaryTemplate() ||
      !isDeviceOnly(kindOf(*Function)))
    return;
  if (Latest.Loc != Step.PointOfInstantiation)
    Latest = {Step.PointOfInstantiation, {}};
  if (!llvm::is_contained(Latest.Functions, Function))
    Latest.Functions.addDecl(Function);
}

bool BareInstantiations::excuses(const Diagnostic &Info) {
  if (Info.getID() != diag::err_explicit_instantiation_not_known ||
      Info.getLocation() != Latest.Loc)
    return false;
  Excused.push_back(std::exchange(Latest, {}));
  return true;
}

void BareInstantiations::run() {
  // Sema has let go of it, but needs it to copy an array with a builtin.
  llvm::SaveAndRestore Outermost(S.TUScope, S.getCurScope());
  for (auto &[Loc, Functions] : Excused) {
    TemplateSpecCandidateSet Failed(Loc);
    UnresolvedSetIterator Best = S.getMostSpecialized(
        Functions.begin(), Functions.end(), Failed, Loc, S.PDiag(),
        S.PDiag(diag::err_explicit_instantiation_ambiguous)
            << Functions.begin()->getDeclName(),
        S.PDiag(diag::note_explicit_instantiation_candidate));
    if (Best == Functions.end())
      continue;
    S.MarkFunctionReferenced(Loc, cast<FunctionDecl>(*Best));
    S.PerformPendingInstantiations();
  }
}
