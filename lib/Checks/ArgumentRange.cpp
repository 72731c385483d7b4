//===- ArgumentRange.cpp - Arguments that are never valid -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"

using namespace asc;
using namespace clang;

/// If no value of \p V meets \p C, what is wrong with it in words.
static std::optional<std::string> violation(const Constraint &C,
                                            const Value &V) {
  switch (C.TheKind) {
  case Constraint::InRange:
    if (V.max() < C.Values[0] || V.min() > C.Values[1])
      return V.str();
    break;
  case Constraint::OneOf:
    if (llvm::none_of(C.Values,
                      [&](int64_t Allowed) { return V.contains(Allowed); }))
      return V.str();
    break;
  case Constraint::MultipleOf:
    if (uint64_t Excess = V.remainder(C.Values[0]).value_or(0))
      return V.constant() ? V.str()
                          : "always " + std::to_string(Excess) +
                                " more than such a multiple";
    break;
  case Constraint::AlignedTo:
  case Constraint::InMemory:
    break;
  }
  return std::nullopt;
}

/// The type of a parameter or a template parameter, or null for a field.
static QualType typeOf(const IntrinsicUse &Use, StringRef Subject) {
  for (const ParmVarDecl *Parameter : Use.Made.Callee->parameters())
    if (Parameter->getName() == Subject)
      return Parameter->getType().getNonReferenceType();
  const TemplateArgument *Argument =
      templateArgument(*Use.Made.Callee, Subject);
  return Argument && Argument->getKind() == TemplateArgument::Integral
             ? Argument->getIntegralType()
             : QualType();
}

/// The enumerators of \p Enum for \p Numbers, if each has one.
static std::optional<std::string> namesOf(ArrayRef<int64_t> Numbers,
                                          QualType Enum) {
  if (Enum.isNull())
    return std::nullopt;
  auto Names = llvm::map_to_vector(Numbers, [&](int64_t Number) {
    return enumeratorOf(llvm::APSInt::get(Number), Enum);
  });
  if (llvm::is_contained(Names, ""))
    return std::nullopt;
  return (Names.size() > 1 ? "one of " : "") + llvm::join(Names, ", ");
}

/// Reports a constant count of elements that \p Shape rounds down.
static void checkTail(const IntrinsicUse &Use, const ByteExtent &Shape,
                      Reporter &Diags) {
  if (Shape.Granule == 1 || Shape.LengthUnit != 0)
    return;
  std::optional<int64_t> Count = Use.constantOf(Shape.Length);
  std::optional<CharUnits> Size =
      Use.Made.Callee->getASTContext().getTypeSizeInCharsIfKnown(
          elementTypesOf(*Use.Made.Callee).front());
  if (!Count || !Size || Size->isZero() ||
      Shape.Granule % Size->getQuantity() != 0)
    return;
  int64_t PerGranule = Shape.Granule / Size->getQuantity();
  int64_t Tail = *Count % PerGranule;
  if (Tail != 0 &&
      Diags.report(locationOf(Use, Shape.Length), Diag::warn_tail_dropped,
                   Shape.Length, Use.Made.Callee, *Count, Shape.Granule, Tail,
                   *Count - Tail + PerGranule))
    noteCallChain(Use.Via.Chain, Diags);
}

void asc::checkArgumentRange(const IntrinsicUse &Use, const Chip &Target,
                             Reporter &Diags) {
  for (const ByteExtent &Shape : Use.Record.Extents)
    checkTail(Use, Shape, Diags);
  ChipRuling Ruling = Use.Record.rulingOn(Target);
  for (const Constraint &C : llvm::concat<const Constraint>(
           Ruling.Constraints, Use.Record.Constraints)) {
    if (C.isOnOperand())
      continue;
    std::optional<Value> V = Use.valueOf(C.Subject);
    std::optional<std::string> Actual = V ? violation(C, *V) : std::nullopt;
    if (!Actual)
      continue;
    std::string Requirement = C.Requirement.str();
    if (C.TheKind == Constraint::OneOf) {
      QualType Enum = typeOf(Use, C.Subject);
      Requirement = namesOf(C.Values, Enum).value_or(Requirement);
      if (std::optional<int64_t> Number = Use.constantOf(C.Subject))
        Actual = namesOf(*Number, Enum).value_or(*Actual);
    }
    if (Diags.report(locationOf(Use, C.Subject), Diag::err_out_of_range,
                     C.Subject, Use.Made.Callee, Requirement, *Actual))
      noteCallChain(Use.Via.Chain, Diags);
  }
}
