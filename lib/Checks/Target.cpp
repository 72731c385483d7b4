//===- Target.cpp - What the chosen chip lacks ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace asc;
using namespace clang;

/// Whether \p Name, a keyword or a global name in the table, denotes \p T.
static bool names(StringRef Name, QualType T, ASTContext &Ctx) {
  for (const NamedDecl *D :
       Ctx.getTranslationUnitDecl()->lookup(&Ctx.Idents.get(Name)))
    if (const auto *Named = dyn_cast<TypeDecl>(D))
      return Ctx.hasSameUnqualifiedType(Ctx.getTypeDeclType(Named), T);
  return T.getCanonicalType().getUnqualifiedType().getAsString(
             Ctx.getPrintingPolicy()) == Name;
}

/// Whether some function of the same name as \p FD is on \p Target.
static bool hasOtherForm(const FunctionDecl &FD, const Chip &Target) {
  return llvm::any_of(FD.getDeclContext()->lookup(FD.getDeclName()),
                      [&](const NamedDecl *D) {
                        const FunctionDecl *Other = D->getAsFunction();
                        const Intrinsic *Record =
                            Other ? findIntrinsic(*Other, Target) : nullptr;
                        return Record && Record->isOn(Target);
                      });
}

static void checkElementTypes(const Call &C, const Intrinsic &Record,
                              Program &P, Reporter &Diags) {
  const TemplateArgumentList *Arguments =
      C.Callee->getTemplateSpecializationArgs();
  if (!Arguments || Record.Types.empty() ||
      Arguments->get(0).getKind() != TemplateArgument::Type)
    return;
  StringRef ChipName = P.Opts.Target->Name;
  QualType Element = Arguments->get(0).getAsType();
  llvm::SmallSetVector<StringRef, 16> Firsts, Seconds;
  for (StringRef Entry : Record.Types) {
    auto [First, Second] = Entry.split('/');
    Firsts.insert(First);
    if (!names(First, Element, P.Ctx))
      continue;
    if (Second.empty() || names(Second, Arguments->get(1).getAsType(), P.Ctx))
      return;
    Seconds.insert(Second);
  }
  if (Seconds.empty())
    Diags.report(C.location(), Diag::err_element_type, C.Callee->getDeclName(),
                 Element, ChipName, llvm::join(Firsts, ", "));
  else
    Diags.report(C.location(), Diag::err_element_pair, C.Callee->getDeclName(),
                 Element, Arguments->get(1).getAsType(), ChipName,
                 llvm::join(Seconds, ", "));
}

static void checkIntrinsic(const Call &C, const Intrinsic &Record, Program &P,
                           Reporter &Diags) {
  const Chip &Target = *P.Opts.Target;
  if (!Record.isOn(Target)) {
    Diags.report(C.location(), Diag::err_not_on_chip,
                 hasOtherForm(*C.Callee, Target), C.Callee, Target.Name,
                 chipNames(Record.ChipMask));
    return;
  }
  if (!Record.NotEmulated.empty()) {
    Diags.report(C.location(), Diag::err_not_emulated, C.Callee,
                 Record.NotEmulated);
    return;
  }

  checkElementTypes(C, Record, P, Diags);
}

void asc::checkTarget(Program &P, Reporter &Diags) {
  const Chip &Target = *P.Opts.Target;
  for (const FunctionDecl *FD : P.functions())
    for (const Call &C : P.calls(*FD)) {
      FunctionKind Kind = kindOf(*C.Callee);
      if (const Intrinsic *Record = P.intrinsic(C))
        checkIntrinsic(C, *Record, P, Diags);
      else if (!Target.HasSIMT &&
               (Kind == FunctionKind::SIMDVF || Kind == FunctionKind::SIMTVF))
        Diags.report(C.location(), Diag::err_needs_simt, Target.Name,
                     keywordOf(Kind));
      else if (findAnnotation(*C.Callee, annotation::AICPU))
        Diags.report(C.location(), Diag::err_not_emulated, C.Callee,
                     "it runs on the AI CPU");
      else if (Kind == FunctionKind::Host &&
               kindOf(*FD) == FunctionKind::Anywhere && hasUserTwins(*C.Callee))
        Diags.report(C.location(), Diag::err_not_emulated, C.Callee,
                     "it has a host and a device overload, and its caller is "
                     "compiled once for both sides");
    }

  for (const VarDecl *VD : P.variables())
    if (Space Memory = spaceOf(VD->getType());
        isOnChip(Memory) && Target.size(Memory) == 0)
      Diags.report(VD->getLocation(), Diag::err_no_such_memory, Target.Name,
                   describeSpace(Memory));
}
