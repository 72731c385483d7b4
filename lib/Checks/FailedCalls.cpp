//===- FailedCalls.cpp - Why Clang found no function to call --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang keeps a failed call in the AST as a RecoveryExpr. If one candidate
// would fit but for an address space, the caller's kind or the element type,
// we say that in one error, in place of Clang's list of all candidates.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Basic/UntypedLaunch.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace asc;
using namespace clang;

namespace {
/// How a candidate differs from a call that it almost fits.
struct Mismatch {
  const FunctionDecl *Candidate;
  bool WrongSide = false;
  /// The indices of the arguments that are in the wrong memory, and of those
  /// that point to the wrong type.
  SmallVector<unsigned, 2> Spaces, Elements;

  auto rank() const {
    return std::tuple(Elements.size(), Spaces.size(), WrongSide);
  }
};

class Explainer : public UserCodeVisitor {
public:
  Explainer(Program &P, Reporter &Diags, HeldErrors &Held)
      : UserCodeVisitor(P.Ctx), P(P), Diags(Diags), Held(Held) {}

  bool VisitRecoveryExpr(RecoveryExpr *E) override;

private:
  std::optional<Mismatch> compare(const FunctionDecl &Candidate,
                                  ArrayRef<Expr *> Arguments) const;
  bool explain(const OverloadExpr &Callee, ArrayRef<Expr *> Arguments);
  bool explainAbsence(const OverloadExpr &Callee);
  bool explainElementType(const OverloadExpr &Callee, ArrayRef<Mismatch> Near,
                          ArrayRef<Expr *> Arguments);
  bool explainMixedElements(const OverloadExpr &Callee,
                            ArrayRef<Expr *> Arguments);

  Program &P;
  Reporter &Diags;
  HeldErrors &Held;
};
} // namespace

std::optional<Mismatch> Explainer::compare(const FunctionDecl &Candidate,
                                           ArrayRef<Expr *> Arguments) const {
  if (Arguments.size() < Candidate.getMinRequiredArguments() ||
      (Arguments.size() > Candidate.getNumParams() && !Candidate.isVariadic()))
    return std::nullopt;

  Mismatch M{&Candidate, false, {}, {}};
  FunctionKind Caller = enclosingKind(), Kind = kindOf(Candidate);
  M.WrongSide =
      Caller != FunctionKind::Anywhere && Kind != FunctionKind::Anywhere &&
      (Caller == FunctionKind::Host) != (Kind == FunctionKind::Host) &&
      !(Caller == FunctionKind::Host && Kind == FunctionKind::Kernel);
  for (unsigned Index = 0;
       Index != std::min<size_t>(Arguments.size(), Candidate.getNumParams());
       ++Index) {
    QualType Given = Arguments[Index]->getType();
    QualType Wanted =
        Candidate.getParamDecl(Index)->getType().getNonReferenceType();
    QualType From = pointeeOf(P.Ctx, Given), To = pointeeOf(P.Ctx, Wanted);
    if (From.isNull() || To.isNull()) {
      if (!Wanted->isDependentType() && From.isNull() != To.isNull() &&
          !Given->isNullPtrType())
        return std::nullopt;
      continue;
    }
    bool IsDeduced = To->isDependentType();
    if (!IsDeduced && !To->isVoidType() &&
        !P.Ctx.hasSameUnqualifiedType(From, To))
      M.Elements.push_back(Index);
    if (Caller != FunctionKind::Host && spaceOf(To) != Space::Generic &&
        spaceOf(From) != spaceOf(To))
      M.Spaces.push_back(Index);
  }
  return M;
}

/// If the chip has no form of the function, no argument is to blame.
bool Explainer::explainAbsence(const OverloadExpr &Callee) {
  const Chip &Target = *P.Opts.Target;
  const FunctionDecl *Candidate = nullptr;
  const Intrinsic *Record = nullptr;
  for (const NamedDecl *D : Callee.decls()) {
    Candidate = D->getUnderlyingDecl()->getAsFunction();
    Record = Candidate ? findIntrinsic(*Candidate, Target) : nullptr;
    if (!Record || Record->hasNamesakeOn(Target))
      return false;
  }
  return Record &&
         reportAbsence(Callee.getNameLoc(), *Candidate, *Record, Target, Diags);
}

bool Explainer::explainElementType(const OverloadExpr &Callee,
                                   ArrayRef<Mismatch> Near,
                                   ArrayRef<Expr *> Arguments) {
  // Only an operand whose type no form accepts is surely the cause.
  const Chip &Target = *P.Opts.Target;
  unsigned Index = Near.front().Elements.front();
  llvm::SetVector<StringRef> Accepted;
  for (const Mismatch &M : Near) {
    const Intrinsic *Record = findIntrinsic(*M.Candidate, Target);
    if (!Record || !llvm::is_contained(M.Elements, Index))
      return false;
    if (Record->isOn(Target))
      Accepted.insert_range(Record->typesOn(Target));
  }
  return !Accepted.empty() &&
         Diags.report(Arguments[Index]->getBeginLoc(), Diag::err_element_type,
                      Callee.getName(),
                      withoutSpaces(
                          P.Ctx, pointeeOf(P.Ctx, Arguments[Index]->getType())),
                      Target.Name, llvm::join(Accepted, ", "));
}

/// The elements of two tensors among \p Arguments that \p Candidate needs to be
/// alike but are not, or null types. Nothing if the call is of another form.
static std::optional<std::pair<QualType, QualType>>
findMixedElements(const FunctionDecl &Candidate, ArrayRef<Expr *> Arguments) {
  if (Arguments.size() < Candidate.getMinRequiredArguments() ||
      Arguments.size() > Candidate.getNumParams())
    return std::nullopt;
  llvm::SmallDenseMap<unsigned, QualType> Deduced;
  std::pair<QualType, QualType> Mixed;
  for (auto [Parameter, Argument] :
       llvm::zip(Candidate.parameters(), Arguments)) {
    QualType Wanted = Parameter->getType().getNonReferenceType();
    const CXXRecordDecl *Given = Argument->getType()->getAsCXXRecordDecl();
    if (!Wanted->isDependentType()) {
      if (!isa<InitListExpr>(Argument) &&
          !declaresSameEntity(Wanted->getAsCXXRecordDecl(), Given) &&
          (Given || Wanted->isRecordType()))
        return std::nullopt;
      continue;
    }
    const auto *Pattern = Wanted->getAs<TemplateSpecializationType>();
    if (!Pattern || Pattern->isTypeAlias())
      continue;
    const auto *Tensor =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(Given);
    if (!Tensor ||
        !declaresSameEntity(Tensor->getSpecializedTemplate(),
                            Pattern->getTemplateName().getAsTemplateDecl()))
      return std::nullopt;
    if (!Tensor->getName().ends_with("Tensor") ||
        Tensor->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
      continue;
    QualType Element = Tensor->getTemplateArgs()[0].getAsType();
    if (const auto *Name = Pattern->template_arguments()[0]
                               .getAsType()
                               ->getAs<TemplateTypeParmType>())
      if (QualType First =
              Deduced.try_emplace(Name->getIndex(), Element).first->second;
          First != Element)
        Mixed = {First, Element};
  }
  return Mixed;
}

bool Explainer::explainMixedElements(const OverloadExpr &Callee,
                                     ArrayRef<Expr *> Arguments) {
  // It is surely the cause only if each form that could be meant objects.
  const Chip &Target = *P.Opts.Target;
  std::pair<QualType, QualType> Mixed;
  for (const NamedDecl *D : Callee.decls()) {
    const FunctionDecl *Candidate = D->getUnderlyingDecl()->getAsFunction();
    auto Found =
        Candidate ? findMixedElements(*Candidate, Arguments) : std::nullopt;
    if (!Found)
      continue;
    const Intrinsic *Record = findIntrinsic(*Candidate, Target);
    if (Record && !Record->isOn(Target))
      continue;
    if (!Record || Found->first.isNull())
      return false;
    Mixed = *Found;
  }
  return !Mixed.first.isNull() &&
         Diags.report(Callee.getNameLoc(), Diag::err_element_pair,
                      Callee.getName(), describeElement(Mixed.first, P.Ctx),
                      describeElement(Mixed.second, P.Ctx), Target.Name,
                      "the same type only");
}

bool Explainer::explain(const OverloadExpr &Callee,
                        ArrayRef<Expr *> Arguments) {
  if (explainAbsence(Callee) || explainMixedElements(Callee, Arguments))
    return true;

  SmallVector<Mismatch> Near;
  for (const NamedDecl *D : Callee.decls())
    if (const FunctionDecl *Candidate = D->getUnderlyingDecl()->getAsFunction())
      if (std::optional<Mismatch> M = compare(*Candidate, Arguments))
        Near.push_back(std::move(*M));
  if (Near.empty())
    return false;

  std::iter_swap(Near.begin(), llvm::min_element(Near, [](const Mismatch &A,
                                                          const Mismatch &B) {
                   return A.rank() < B.rank();
                 }));
  const Mismatch &Best = Near.front();
  if (!Best.Elements.empty())
    return explainElementType(Callee, Near, Arguments);
  if (Best.WrongSide)
    return reportCallContext(Callee.getNameLoc(), *Best.Candidate,
                             enclosingKind(), Diags);
  bool Reported = false;
  for (unsigned Index : Best.Spaces)
    Reported |=
        reportArgumentSpace(*Best.Candidate, Index, *Arguments[Index], Diags);
  return Reported;
}

bool Explainer::VisitRecoveryExpr(RecoveryExpr *E) {
  for (const UntypedArgument &Argument : untypedArgumentsOf(*E))
    for (HeldErrors::Error &Error : Held.errors())
      if (Error.TheKind == HeldErrors::Error::Conversion &&
          !Error.Messages.empty() && Error.Loc == Argument.Value->getExprLoc())
        Held.withdraw(Error);

  ArrayRef<Expr *> Parts = E->subExpressions();
  // A plain pointer of the host's converts to GM, so its type must be at fault.
  for (HeldErrors::Error &Error : Held.errors())
    for (const Expr *Argument : Parts)
      if (Error.Loc == Argument->getExprLoc() &&
          enclosingKind() == FunctionKind::Host &&
          Argument->getType()->isPointerType() &&
          spaceOf(Argument->getType()->getPointeeType()) == Space::Generic)
        Error.From = {};

  const auto *Callee =
      Parts.empty() ? nullptr
                    : dyn_cast<OverloadExpr>(Parts.front()->IgnoreParens());
  if (!Callee || llvm::any_of(Parts.drop_front(), [](const Expr *Argument) {
        return Argument->isTypeDependent();
      }))
    return true;

  // Each instantiation of a template has its own error at the same place.
  bool Explained = false;
  for (HeldErrors::Error &Error : Held.errors()) {
    bool IsHere =
        Error.Loc == Callee->getBeginLoc() || Error.Loc == Callee->getNameLoc();
    if (!IsHere || Error.Messages.empty() ||
        Error.TheKind == HeldErrors::Error::Conversion)
      continue;
    if (std::exchange(Explained, true))
      Error.Messages.clear();
    else if (explain(*Callee, Parts.drop_front()))
      Held.supersede(Error);
    else
      break;
  }
  return true;
}

void asc::explainFailedCalls(Program &P, Reporter &Diags, HeldErrors &Held) {
  if (Held.errors().empty())
    return;
  Explainer(P, Diags, Held).TraverseAST(P.Ctx);

  for (HeldErrors::Error &Error : Held.errors()) {
    if (Error.Messages.empty())
      continue;
    bool Explained = false;
    if (Diags.wasReported(Error.Loc, Diag::err_call_context)) {
      Error.Messages.clear();
    } else if (Error.TheKind == HeldErrors::Error::Conversion &&
               !Error.From.isNull() && !Error.To.isNull()) {
      QualType From = pointeeOf(P.Ctx, Error.From),
               To = pointeeOf(P.Ctx, Error.To);
      Explained = !From.isNull() && !To.isNull() &&
                  spaceOf(From) != spaceOf(To) &&
                  Diags.report(Error.Loc, Diag::err_convert_space,
                               describeSpace(spaceOf(From)),
                               describeSpace(spaceOf(To)));
    } else if (const auto *Callee =
                   dyn_cast_or_null<FunctionDecl>(Error.Named)) {
      Explained =
          kindOf(*Callee) == FunctionKind::Host
              ? reportCallContext(Error.Loc, *Callee, FunctionKind::AICore,
                                  Diags)
              : Diags.report(Error.Loc, Diag::err_device_in_host, Callee);
    }
    if (Explained)
      Held.supersede(Error);
  }
}
