//===- ScalarType.cpp - Arithmetic that the device lacks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor's front end refuses `double`, `half` and unsigned conversions in
// any function that it instantiates, even in a branch that is never taken.
// Only its back end stops at `bfloat16_t`, so that passes in dead code.
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace asc;
using namespace clang;

static bool isDouble(QualType T) {
  return T->isSpecificBuiltinType(BuiltinType::Double) ||
         T->isSpecificBuiltinType(BuiltinType::LongDouble);
}

/// Whether \p Op computes with its operands, or compares them.
static bool isArithmetic(const BinaryOperator &Op) {
  return Op.isAdditiveOp() || Op.isMultiplicativeOp() || Op.isComparisonOp() ||
         Op.isCompoundAssignmentOp();
}

namespace {
class FunctionChecker {
public:
  FunctionChecker(const DeviceFunction &F, Program &P, Reporter &Diags)
      : F(F), P(P), Diags(Diags) {}

  /// Must be given parents before their children.
  void check(const Stmt &S);

private:
  void checkOperation(const Expr &Op, StringRef Spelling, QualType ComputedIn,
                      ArrayRef<const Expr *> Operands);
  void checkConversion(const Expr &Site, const Expr &Operand, QualType To);
  void checkSetValue(const CXXMemberCallExpr &Call);
  bool isConstant(const Expr &E) const;
  bool isOnlyRead(const VarDecl &Variable) const;
  bool usesOnlyConstants(const Stmt &S, unsigned Depth = 0) const;
  bool isGenerated(const Stmt &S);
  bool mayEdit(SourceRange Range) const;
  FixItHint addFloatSuffix(const Expr &E) const;
  std::pair<FixItHint, FixItHint> goThroughSigned(const Expr &Operand,
                                                  QualType To) const;

  template <typename... Ts>
  void report(const Expr &Site, Diag Kind, const Ts &...Args) {
    if (Diags.report(Site.getExprLoc(), Kind, Args..., Site.getSourceRange()))
      noteCaller(F, Diags);
  }

  const DeviceFunction &F;
  Program &P;
  Reporter &Diags;
  /// The operands whose implicit conversion belongs to their operation.
  llvm::DenseSet<const Expr *> Settled;
  std::optional<llvm::DenseSet<const Stmt *>> Reachable;
};
} // namespace

/// Whether \p E is a constant, or a choice among constants.
bool FunctionChecker::isConstant(const Expr &E) const {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E.IgnoreParens());
      Choice && isConstant(*Choice->getTrueExpr()) &&
      isConstant(*Choice->getFalseExpr()))
    return true;
  if (const auto *Sign = dyn_cast<UnaryOperator>(E.IgnoreParens());
      Sign && Sign->isArithmeticOp())
    return isConstant(*Sign->getSubExpr());
  return isFolded(E, P.Ctx);
}

/// Whether the function does nothing with its local \p Variable but read it.
bool FunctionChecker::isOnlyRead(const VarDecl &Variable) const {
  auto Names = [&](const Stmt *S) {
    const auto *Use = dyn_cast<DeclRefExpr>(S);
    return Use && Use->getDecl() == &Variable;
  };
  auto Reads = [&](const Stmt *S) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
    return Cast && Names(Cast->getSubExpr()->IgnoreParens()) &&
           (Cast->getCastKind() == CK_LValueToRValue ||
            Cast->getType().isConstQualified());
  };
  const auto &Statements = P.statements(*F.Decl);
  return Variable.isLocalVarDecl() && Variable.getType()->isRealType() &&
         llvm::count_if(Statements, Names) == llvm::count_if(Statements, Reads);
}

/// Whether an optimiser can compute \p S, although C++ may not call it
/// constant: the bits of a constant that are read as another type, say, or a
/// local that keeps its first value. \p Depth counts the variables on the way.
bool FunctionChecker::usesOnlyConstants(const Stmt &S, unsigned Depth) const {
  // A variable may be initialised with itself.
  constexpr unsigned MaxDepth = 4;
  auto StartsConstant = [&](const Expr *Initial) {
    return Initial && Depth != MaxDepth &&
           (isConstant(*Initial) || usesOnlyConstants(*Initial, Depth + 1));
  };
  if (const auto *Use = dyn_cast<DeclRefExpr>(&S)) {
    const auto *Variable = dyn_cast<VarDecl>(Use->getDecl());
    return Variable && !Variable->getType()->isPointerType() &&
           (Variable->isUsableInConstantExpressions(P.Ctx) ||
            (Variable->getType().isConstQualified() &&
             Variable->hasConstantInitialization()) ||
            (isOnlyRead(*Variable) && StartsConstant(Variable->getInit())));
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Field && Field->getType().isConstQualified() &&
           StartsConstant(Field->getInClassInitializer());
  }
  return isa<FloatingLiteral, IntegerLiteral>(S) ||
         (isa<CastExpr, ParenExpr, UnaryOperator, BinaryOperator>(S) &&
          all_of(S.children(), [&](const Stmt *Part) {
            return usesOnlyConstants(*Part, Depth);
          }));
}

/// Whether the vendor's compiler generates code for \p S.
bool FunctionChecker::isGenerated(const Stmt &S) {
  if (!F.IsReached)
    return false;
  if (!Reachable)
    Reachable.emplace(llvm::from_range, P.reachableStatements(*F.Decl));
  return Reachable->contains(&S);
}

/// An edit of a macro or a template would change its other uses too.
bool FunctionChecker::mayEdit(SourceRange Range) const {
  return Range.getBegin().isFileID() && Range.getEnd().isFileID() &&
         !F.Decl->isTemplateInstantiation();
}

/// The edit that makes \p E a `float`, if it is a literal `double`.
FixItHint FunctionChecker::addFloatSuffix(const Expr &E) const {
  const Expr *Magnitude = E.IgnoreParenImpCasts();
  if (const auto *Sign = dyn_cast<UnaryOperator>(Magnitude))
    Magnitude = Sign->getSubExpr();
  const auto *Literal = dyn_cast<FloatingLiteral>(Magnitude);
  if (!Literal || !Literal->getLocation().isFileID() ||
      Literal->getType() != P.Ctx.DoubleTy)
    return {};
  llvm::APFloat Narrowed = Literal->getValue();
  bool IsInexact = false;
  if (Narrowed.convert(llvm::APFloat::IEEEsingle(),
                       llvm::RoundingMode::NearestTiesToEven, &IsInexact) &
      (llvm::APFloat::opOverflow | llvm::APFloat::opUnderflow))
    return {};
  return FixItHint::CreateInsertion(
      Lexer::getLocForEndOfToken(Literal->getLocation(), 0,
                                 P.Ctx.getSourceManager(), P.Ctx.getLangOpts()),
      "f");
}

/// The edits that take \p Operand to \p To through `int64_t`, if that keeps
/// every value.
std::pair<FixItHint, FixItHint>
FunctionChecker::goThroughSigned(const Expr &Operand, QualType To) const {
  QualType From = Operand.getType();
  auto [Integer, Real] =
      From->isRealFloatingType() ? std::pair(To, From) : std::pair(From, To);
  if (!mayEdit(Operand.getSourceRange()) || P.Ctx.getTypeSize(Integer) >= 64 ||
      !Real->isSpecificBuiltinType(BuiltinType::Float))
    return {};
  SourceLocation End = Lexer::getLocForEndOfToken(
      Operand.getEndLoc(), 0, P.Ctx.getSourceManager(), P.Ctx.getLangOpts());
  return {FixItHint::CreateInsertion(Operand.getBeginLoc(),
                                     "static_cast<int64_t>("),
          FixItHint::CreateInsertion(End, ")")};
}

void FunctionChecker::checkOperation(const Expr &Op, StringRef Spelling,
                                     QualType ComputedIn,
                                     ArrayRef<const Expr *> Operands) {
  auto HasVariable = [&](bool (Type::*IsOfType)() const) {
    return llvm::any_of(Operands, [&](const Expr *Operand) {
      return (*Operand->IgnoreParenImpCasts()->getType().*IsOfType)() &&
             !isConstant(*Operand);
    });
  };
  const Chip &Target = *P.Opts.Target;
  bool IsScalar = F.RunsOn == Unit::Scalar;

  if (isDouble(ComputedIn) && !isConstant(Op)) {
    auto Doubles = llvm::filter_to_vector(Operands, [](const Expr *Operand) {
      return isDouble(Operand->IgnoreParenImpCasts()->getType());
    });
    bool IsPromoted = Doubles.size() == 1 && isConstant(*Doubles.front());
    report(Op, Diag::err_double_operation, IsPromoted,
           IsPromoted ? addFloatSuffix(*Doubles.front()) : FixItHint());
  } else if (IsScalar && !Target.HasScalarHalfArithmetic &&
             HasVariable(&Type::isFloat16Type) && !isConstant(Op)) {
    report(Op, Diag::err_half_operation, Target.Name, Spelling);
  } else if (IsScalar && HasVariable(&Type::isBFloat16Type) &&
             !isConstant(Op) && isGenerated(Op)) {
    report(Op, Diag::err_bfloat16_operation, Spelling);
  }
  // The vendor's compiler does not look at the conversions that bring operands
  // to one type, so `1.0f / count` passes where `float(count)` does not.
  Settled.insert_range(Operands);
}

void FunctionChecker::checkConversion(const Expr &Site, const Expr &Operand,
                                      QualType To) {
  QualType From = Operand.getType();
  if (isConstant(Operand))
    return;

  if (isDouble(From) || isDouble(To)) {
    // An operation in `double` has its own report.
    const auto *Inner = dyn_cast<BinaryOperator>(Operand.IgnoreParens());
    if (!isDouble(From) || !Inner || !isArithmetic(*Inner))
      report(Site, Diag::err_double_conversion, From, To);
    return;
  }
  if (F.RunsOn != Unit::Scalar)
    return;

  const Chip &Target = *P.Opts.Target;
  if (From->isBFloat16Type() || To->isBFloat16Type()) {
    if (isGenerated(Site) && !usesOnlyConstants(Operand))
      report(Site, Diag::err_bfloat16_conversion, From, To,
             To->isBFloat16Type());
  } else if (!Target.HasScalarUnsignedConversions &&
             (From->isUnsignedIntegerType() || To->isUnsignedIntegerType())) {
    auto [Open, Close] = goThroughSigned(Operand, To);
    report(Site, Diag::err_unsigned_conversion, Target.Name, From, To,
           From->isRealFloatingType(), Open, Close);
  }
}

/// `LocalTensor::SetValue` takes a value of any type, and casts it to that of
/// the elements.
void FunctionChecker::checkSetValue(const CXXMemberCallExpr &Call) {
  const CXXMethodDecl *Method = Call.getMethodDecl();
  if (!Method || !Method->getIdentifier() || Method->getName() != "SetValue" ||
      apiClassOf(Call.getObjectType()) != "LocalTensor")
    return;
  const Expr &Value = *Call.getArg(1);
  QualType From = Value.getType();
  QualType To = cast<ClassTemplateSpecializationDecl>(Method->getParent())
                    ->getTemplateArgs()[0]
                    .getAsType();
  if (From->isRealType() && To->isRealType() && !To->isBooleanType() &&
      (From->isRealFloatingType() || To->isRealFloatingType()) &&
      !P.Ctx.hasSameUnqualifiedType(From, To))
    checkConversion(Value, Value, To);
}

void FunctionChecker::check(const Stmt &S) {
  if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    if (llvm::is_contained(
            {CK_FloatingCast, CK_FloatingToIntegral, CK_IntegralToFloating},
            Cast->getCastKind()) &&
        !(isa<ImplicitCastExpr>(Cast) && Settled.contains(Cast)))
      checkConversion(*Cast, *Cast->getSubExpr(), Cast->getType());
  } else if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&S)) {
    checkSetValue(*Call);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S)) {
    // These too are only brought to one type.
    Settled.insert(Choice->getTrueExpr());
    Settled.insert(Choice->getFalseExpr());
  } else if (const auto *Op = dyn_cast<BinaryOperator>(&S)) {
    const auto *Compound = dyn_cast<CompoundAssignOperator>(Op);
    QualType ComputedIn = Compound ? Compound->getComputationResultType()
                                   : Op->getLHS()->getType();
    if (isArithmetic(*Op) && ComputedIn->isRealFloatingType())
      checkOperation(*Op, Op->getOpcodeStr(), ComputedIn,
                     {Op->getLHS(), Op->getRHS()});
  } else if (const auto *Step = dyn_cast<UnaryOperator>(&S)) {
    if (Step->isIncrementDecrementOp() && Step->getType()->isRealFloatingType())
      checkOperation(*Step, UnaryOperator::getOpcodeStr(Step->getOpcode()),
                     Step->getType(), Step->getSubExpr());
  }
}

void asc::checkScalarType(ArrayRef<DeviceFunction> Functions, Program &P,
                          Reporter &Diags) {
  for (const DeviceFunction &F : Functions) {
    FunctionChecker Checker(F, P, Diags);
    for (const Stmt *S : statementsWithDefaults(*F.Decl, P))
      Checker.check(*S);
  }
}
