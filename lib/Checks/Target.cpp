//===- Target.cpp - What the chosen chip lacks ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace asc;
using namespace clang;

bool asc::namesType(StringRef Name, QualType T, ASTContext &Ctx) {
  // On a chip that lacks the type, the user may have given its name to another.
  if (Name == "bfloat16_t")
    return T->isBFloat16Type();
  for (const NamedDecl *D :
       Ctx.getTranslationUnitDecl()->lookup(&Ctx.Idents.get(Name)))
    if (const auto *Named = dyn_cast<TypeDecl>(D))
      return Ctx.hasSameUnqualifiedType(Ctx.getTypeDeclType(Named), T);
  PrintingPolicy Unqualified = Ctx.getPrintingPolicy();
  Unqualified.SuppressScope = true;
  return T.getCanonicalType().getUnqualifiedType().getAsString(Unqualified) ==
         Name;
}

std::string asc::describeElement(QualType T, ASTContext &Ctx) {
  static constexpr StringRef Names[] = {
      "int8_t",   "uint8_t", "int16_t",  "uint16_t", "int32_t",
      "uint32_t", "int64_t", "uint64_t", "half",     "bfloat16_t"};
  for (StringRef Name : Names)
    if (namesType(Name, T, Ctx))
      return ("'" + Name + "'").str();
  return "'" + T.getAsString(Ctx.getPrintingPolicy()) + "'";
}

/// Whether some function of the same name as \p FD is on \p Target, and does
/// without the reserved UB.
static bool hasFormWithoutReservedUB(const FunctionDecl &FD,
                                     const Chip &Target) {
  return llvm::any_of(FD.getDeclContext()->lookup(FD.getDeclName()),
                      [&](const NamedDecl *D) {
                        const FunctionDecl *Other = D->getAsFunction();
                        const Intrinsic *Record =
                            Other ? findIntrinsic(*Other, Target) : nullptr;
                        return Record && Record->isOn(Target) &&
                               !Record->usesReservedUB(Target);
                      });
}

SmallVector<QualType, 2> asc::elementTypesOf(const FunctionDecl &FD) {
  SmallVector<QualType, 2> Types;
  for (const ParmVarDecl *Parameter : FD.parameters())
    if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
            Parameter->getType().getNonReferenceType()->getAsCXXRecordDecl());
        Class && Class->getName() == "RegTensor")
      Types.push_back(Class->getTemplateArgs()[0].getAsType());
  if (!Types.empty())
    return {Types.front(), Types.back()};

  const FunctionTemplateDecl *Template = FD.getPrimaryTemplate();
  if (!Template)
    return Types;
  SmallVector<QualType, 2> Others;
  for (auto [Parameter, Argument] :
       llvm::zip(*Template->getTemplateParameters(),
                 FD.getTemplateSpecializationArgs()->asArray())) {
    if (Argument.getKind() != TemplateArgument::Type)
      continue;
    if (Parameter->getName() == "T")
      Types.insert(Types.begin(), Argument.getAsType());
    else
      (Parameter->getName() == "U" ? Types : Others)
          .push_back(Argument.getAsType());
  }
  Types.append(Others);
  return Types;
}

/// Whether some kernel makes the call \p Wanted on every path.
static bool alwaysRuns(const Call &Wanted, Program &P) {
  llvm::SetVector<const FunctionDecl *> Reached;
  for (const FunctionDecl *FD : P.functions())
    if (kindOf(*FD) == FunctionKind::Kernel)
      Reached.insert(FD);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Reached.
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (const Call *C : P.inevitableCalls(*Reached[Next])) {
      if (C == &Wanted)
        return true;
      if (const FunctionDecl *Callee = P.definitionOf(*C->Callee))
        Reached.insert(Callee);
    }
  return false;
}

/// The message for a wrong element type in \p C, and that for a wrong pair.
static std::pair<Diag, Diag> messagesFor(const Call &C, const Intrinsic &Record,
                                         Program &P) {
  if (!Record.checksTypesWhenRun(*P.Opts.Target))
    return {Diag::err_element_type, Diag::err_element_pair};
  if (alwaysRuns(C, P))
    return {Diag::err_element_type_runs, Diag::err_element_pair_runs};
  return {Diag::warn_element_type, Diag::warn_element_pair};
}

static void checkElementTypes(const Call &C, const Intrinsic &Record,
                              Program &P, Reporter &Diags) {
  SmallVector<QualType, 2> Elements = elementTypesOf(*C.Callee);
  // An entry such as `float/half` constrains as many arguments as it names.
  SmallVector<StringRef> Entries(Record.typesOn(*P.Opts.Target));
  if (Elements.empty() || Entries.empty())
    return;
  for (unsigned Index = 0; !Entries.front().empty(); ++Index) {
    QualType Element = Elements[Index];
    llvm::SmallSetVector<StringRef, 16> Accepted;
    SmallVector<StringRef> Rests;
    for (StringRef Entry : Entries) {
      auto [Name, Rest] = Entry.split('/');
      Accepted.insert(Name);
      if (namesType(Name, Element, P.Ctx))
        Rests.push_back(Rest);
    }
    Entries = std::move(Rests);
    if (!Entries.empty())
      continue;
    auto [WrongType, WrongPair] = messagesFor(C, Record, P);
    if (Index == 0)
      Diags.report(C.location(), WrongType, C.Callee->getDeclName(),
                   describeElement(Element, P.Ctx), P.Opts.Target->Name,
                   llvm::join(Accepted, ", "));
    else
      Diags.report(C.location(), WrongPair, C.Callee->getDeclName(),
                   describeElement(Elements[Index - 1], P.Ctx),
                   describeElement(Element, P.Ctx), P.Opts.Target->Name,
                   llvm::join(Accepted, ", "));
    return;
  }
}

/// Whether \p C passes `PIPE_V` to the barrier instruction. `PipeBarrier` takes
/// its pipe as a template argument, and omits the instruction where it must.
static bool isVectorBarrier(const Call &C, const Intrinsic &Record,
                            const ASTContext &Ctx) {
  const Expr *Which =
      Record.Does == Intrinsic::Drains ? C.argument("pipe") : nullptr;
  Expr::EvalResult Result;
  return Which && !Which->isValueDependent() &&
         Which->EvaluateAsInt(Result, Ctx) &&
         Result.Val.getInt() == static_cast<int64_t>(Pipe::Vector);
}

/// A vector function cannot reach GM, so what it prints waits in UB.
static bool printsThroughReservedUB(const FunctionDecl &Caller, const Call &C) {
  return isDevicePrintf(*C.Callee) &&
         llvm::is_contained({FunctionKind::SIMDVF, FunctionKind::SIMDCallee},
                            kindOf(Caller));
}

bool asc::reportAbsence(SourceLocation Loc, const FunctionDecl &Callee,
                        const Intrinsic &Record, const Chip &Target,
                        Reporter &Diags) {
  bool HasOtherForm = Record.hasNamesakeOn(Target);
  StringRef Advice = Record.rulingOn(Target).Advice;
  unsigned Owners = HasOtherForm ? Record.FormMask : Record.NameMask;
  return Diags.report(Loc, Diag::err_not_on_chip, HasOtherForm,
                      Callee.getDeclName(), Target.Name,
                      chipNames(Owners & ~(1U << (&Target - Chips))),
                      !Advice.empty(), Advice);
}

static void checkIntrinsic(const Call &C, const Intrinsic &Record, Program &P,
                           Reporter &Diags) {
  const Chip &Target = *P.Opts.Target;
  if (!Record.isOn(Target)) {
    reportAbsence(C.location(), *C.Callee, Record, Target, Diags);
    return;
  }
  checkElementTypes(C, Record, P, Diags);
  if (P.Opts.FreeAPIScratch && Record.usesReservedUB(Target))
    Diags.report(C.location(), Diag::err_reserved_ub,
                 hasFormWithoutReservedUB(*C.Callee, Target),
                 C.Callee->getDeclName(), Target.Name);
  if (Target.OrdersVectorPipe && isVectorBarrier(C, Record, P.Ctx))
    Diags.report(C.location(), Diag::err_vector_barrier, C.Callee, Target.Name);
}

namespace {
/// Reports the first place at which device code names our `bfloat16_t`.
class BFloat16Finder : public UserCodeVisitor {
public:
  BFloat16Finder(Program &P, Reporter &Diags)
      : UserCodeVisitor(P.Ctx), Target(*P.Opts.Target), Diags(Diags) {}

  bool VisitTypedefTypeLoc(TypedefTypeLoc Written) override {
    const TypedefNameDecl *Name = Written.getDecl();
    if (enclosingKind() == FunctionKind::Host ||
        Name->getName() != "bfloat16_t" ||
        !Name->getUnderlyingType()->isBFloat16Type())
      return true;
    unsigned Owners = 0;
    for (auto [Index, Each] : llvm::enumerate(Chips))
      Owners |= unsigned{Each.HasBFloat16} << Index;
    return !Diags.report(Written.getNameLoc(), Diag::err_no_such_type,
                         Name->getDeclName(), Target.Name, chipNames(Owners));
  }

private:
  const Chip &Target;
  Reporter &Diags;
};
} // namespace

void asc::checkTarget(Program &P, Reporter &Diags) {
  const Chip &Target = *P.Opts.Target;
  if (!Target.HasBFloat16)
    BFloat16Finder(P, Diags).TraverseAST(P.Ctx);
  for (const FunctionDecl *FD : P.functions())
    for (const Call &C : P.calls(*FD)) {
      FunctionKind Kind = kindOf(*C.Callee);
      if (const Intrinsic *Record = P.intrinsic(C))
        checkIntrinsic(C, *Record, P, Diags);
      else if (!Target.HasSIMT &&
               (Kind == FunctionKind::SIMDVF || Kind == FunctionKind::SIMTVF))
        Diags.report(C.location(), Diag::err_needs_simt, Target.Name,
                     keywordOf(Kind));
      else if (P.Opts.FreeAPIScratch && printsThroughReservedUB(*FD, C))
        Diags.report(C.location(), Diag::err_reserved_ub, /*OtherForm=*/false,
                     C.Callee->getDeclName(), Target.Name);
    }

  for (const VarDecl *VD : P.variables())
    if (Space Memory = spaceOf(VD->getType());
        isOnChip(Memory) && Target.size(Memory) == 0)
      Diags.report(VD->getLocation(), Diag::err_no_such_memory, Target.Name,
                   describeSpace(Memory));
}
