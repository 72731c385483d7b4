//===- Specializations.cpp - Orders partial specialisations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When Clang 22 asks which of two partial specialisations is the more special,
// it also compares the parameter lists of templates that are passed as
// arguments, and the types of values. Clang 15, on which the vendor's compiler
// is built, does not. So it prefers `Is<Store<T>>` to `Is<Any<T>>`, even if
// `Any` is a `template <class, int...> class`, where Clang 22 prefers neither.
//
//===----------------------------------------------------------------------===//

#include "Leniency/Specializations.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;
using Partial = ClassTemplatePartialSpecializationDecl;

namespace {
/// Says whether one partial specialisation's arguments are an instance of
/// another's, by their form alone.
class Matcher {
public:
  explicit Matcher(const Partial &General)
      : Ctx(General.getASTContext()),
        Depth(General.getTemplateParameters()->getDepth()) {}

  bool match(ArrayRef<TemplateArgument> Patterns,
             ArrayRef<TemplateArgument> Arguments);

private:
  bool match(const TemplateArgument &Pattern, const TemplateArgument &Argument);
  bool match(QualType Pattern, QualType Argument);
  std::optional<unsigned> parameterOf(const TemplateArgument &Pattern) const;
  bool bind(unsigned Parameter, ArrayRef<TemplateArgument> Arguments);

  const ASTContext &Ctx;
  unsigned Depth;
  llvm::DenseMap<unsigned, SmallVector<TemplateArgument, 1>> Bound;
};

struct Match {
  Partial *Specialization;
  TemplateArgumentList *Deduced;
};

class Chooser : public TemplateInstantiationCallback {
public:
  explicit Chooser(Sema &S) : S(S) {}

private:
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &Step) override;
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}
  void choose(ClassTemplateSpecializationDecl &Class,
              ArrayRef<Partial *> Candidates, SourceLocation Loc);

  Sema &S;
  llvm::DenseSet<const Decl *> Seen;
};
} // namespace

static SmallVector<TemplateArgument>
flattened(ArrayRef<TemplateArgument> Arguments) {
  SmallVector<TemplateArgument> Flat;
  for (const TemplateArgument &Next : Arguments)
    if (Next.getKind() == TemplateArgument::Pack)
      llvm::append_range(Flat, Next.pack_elements());
    else
      Flat.push_back(Next);
  return Flat;
}

/// The index of the parameter that \p Pattern consists of, if it does.
std::optional<unsigned>
Matcher::parameterOf(const TemplateArgument &Pattern) const {
  auto IndexOf = [&](const auto *Parameter) -> std::optional<unsigned> {
    if (!Parameter || Parameter->getDepth() != Depth)
      return std::nullopt;
    return Parameter->getIndex();
  };
  switch (Pattern.getKind()) {
  case TemplateArgument::Type:
    if (Pattern.getAsType().hasQualifiers())
      return std::nullopt;
    return IndexOf(Pattern.getAsType()->getAs<TemplateTypeParmType>());
  case TemplateArgument::Template:
    return IndexOf(dyn_cast_or_null<TemplateTemplateParmDecl>(
        Pattern.getAsTemplate().getAsTemplateDecl()));
  case TemplateArgument::Expression:
    return IndexOf(dyn_cast_or_null<NonTypeTemplateParmDecl>(
        Pattern.getAsExpr()->IgnoreImplicit()->getReferencedDeclOfCallee()));
  default:
    return std::nullopt;
  }
}

bool Matcher::bind(unsigned Parameter, ArrayRef<TemplateArgument> Arguments) {
  return llvm::equal(Bound.try_emplace(Parameter, Arguments).first->second,
                     Arguments,
                     [&](const TemplateArgument &A, const TemplateArgument &B) {
                       return Ctx.isSameTemplateArgument(A, B);
                     });
}

bool Matcher::match(QualType Pattern, QualType Argument) {
  Pattern = Pattern.getCanonicalType();
  Argument = Argument.getCanonicalType();
  if (Pattern.getQualifiers() != Argument.getQualifiers())
    return false;
  if (Pattern.hasQualifiers())
    return match(TemplateArgument(Pattern.getUnqualifiedType()),
                 TemplateArgument(Argument.getUnqualifiedType()));
  if (Pattern->isPointerOrReferenceType())
    return Pattern->getTypeClass() == Argument->getTypeClass() &&
           match(TemplateArgument(Pattern->getPointeeType()),
                 TemplateArgument(Argument->getPointeeType()));

  const auto *General = dyn_cast<TemplateSpecializationType>(Pattern);
  if (!General)
    return Pattern == Argument;
  TemplateArgument Name(General->getTemplateName());
  if (const auto *Open = dyn_cast<TemplateSpecializationType>(Argument))
    return match(Name, TemplateArgument(Open->getTemplateName())) &&
           match(General->template_arguments(), Open->template_arguments());
  const auto *Closed = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Argument->getAsCXXRecordDecl());
  return Closed &&
         match(Name, TemplateArgument(
                         TemplateName(Closed->getSpecializedTemplate()))) &&
         match(General->template_arguments(),
               Closed->getTemplateArgs().asArray());
}

bool Matcher::match(const TemplateArgument &Pattern,
                    const TemplateArgument &Argument) {
  if (std::optional<unsigned> Parameter = parameterOf(Pattern))
    return bind(*Parameter, Argument);
  if (Pattern.getKind() == TemplateArgument::Type &&
      Argument.getKind() == TemplateArgument::Type)
    return match(Pattern.getAsType(), Argument.getAsType());
  return Ctx.isSameTemplateArgument(Pattern, Argument);
}

bool Matcher::match(ArrayRef<TemplateArgument> Patterns,
                    ArrayRef<TemplateArgument> Arguments) {
  SmallVector<TemplateArgument> Given = flattened(Arguments);
  ArrayRef<TemplateArgument> Rest = Given;
  for (const TemplateArgument &Pattern : flattened(Patterns)) {
    if (Pattern.isPackExpansion()) {
      std::optional<unsigned> Pack =
          parameterOf(Pattern.getPackExpansionPattern());
      return Pack && bind(*Pack, Rest);
    }
    if (Rest.empty() || Rest.front().isPackExpansion() ||
        !match(Pattern, Rest.consume_front()))
      return false;
  }
  return Rest.empty();
}

static bool isInstanceOf(const Partial &Special, const Partial &General) {
  return Matcher(General).match(General.getTemplateArgs().asArray(),
                                Special.getTemplateArgs().asArray());
}

/// Whether the two compilers can differ on \p Specialization. They do on a
/// parameter that is a template, and on a pack of values.
static bool isInDoubt(const Partial *Specialization) {
  return llvm::any_of(
      *Specialization->getTemplateParameters(), [](const NamedDecl *D) {
        return isa<TemplateTemplateParmDecl>(D) ||
               (isa<NonTypeTemplateParmDecl>(D) && D->isParameterPack());
      });
}

void Chooser::choose(ClassTemplateSpecializationDecl &Class,
                     ArrayRef<Partial *> Candidates, SourceLocation Loc) {
  SmallVector<Match> Matches;
  for (Partial *Candidate : Candidates)
    if (sema::TemplateDeductionInfo Deduction(Loc);
        S.DeduceTemplateArguments(Candidate, Class.getTemplateArgs().asArray(),
                                  Deduction) ==
        TemplateDeductionResult::Success)
      Matches.push_back({Candidate, Deduction.takeCanonical()});

  auto Beats = [&](Partial *A, Partial *B) {
    if (Partial *Winner = S.getMoreSpecializedPartialSpecialization(A, B, Loc))
      return Winner == A;
    return isInstanceOf(*A, *B) && !isInstanceOf(*B, *A);
  };
  for (const Match &Best : Matches)
    if (llvm::all_of(Matches, [&](const Match &Other) {
          return &Other == &Best ||
                 Beats(Best.Specialization, Other.Specialization);
        }))
      return Class.setInstantiationOf(Best.Specialization, Best.Deduced);
}

// Clang is about to look for the class's pattern, unless it has one by then.
void Chooser::atTemplateBegin(const Sema &,
                              const Sema::CodeSynthesisContext &Step) {
  auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Step.Entity);
  if (Step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation ||
      !Class || Class->hasDefinition() ||
      isa<Partial *>(Class->getSpecializedTemplateOrPartial()) ||
      Class->getSpecializedTemplate()->isInStdNamespace())
    return;
  SmallVector<Partial *> Candidates;
  Class->getSpecializedTemplate()->getPartialSpecializations(Candidates);
  if (Candidates.size() > 1 && llvm::any_of(Candidates, isInDoubt) &&
      Seen.insert(Class).second)
    choose(*Class, Candidates, Step.PointOfInstantiation);
}

void asc::orderSpecializationsAsClang15(Sema &S) {
  S.TemplateInstCallbacks.push_back(std::make_unique<Chooser>(S));
}
