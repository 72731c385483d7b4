//===- FunctionValues.cpp - The values within one call of one function ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FunctionValues.h"
#include "asc/Basic/Language.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtVisitor.h"

using namespace asc;
using namespace clang;
using llvm::APSInt;

/// A function whose values are still changing after this many passes over its
/// blocks is given up.
static constexpr unsigned MaxPasses = 24;

static const VarDecl *variableOf(const Expr *E) {
  const auto *Reference =
      E ? dyn_cast<DeclRefExpr>(E->IgnoreParens()) : nullptr;
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

static bool isAssignment(const Call &C) {
  return C.Callee->getOverloadedOperator() == OO_Equal;
}

/// The local variables of \p FD that can change in ways that we do not see.
static llvm::DenseSet<const VarDecl *>
escapingVariables(const Program &P, const FunctionDecl &FD) {
  llvm::DenseSet<const Expr *> Plain;
  llvm::DenseSet<const VarDecl *> Escaping;
  auto Allow = [&](const Expr *E) { Plain.insert(E->IgnoreParens()); };
  for (const Stmt *S : P.statements(FD)) {
    if (const auto *Cast = dyn_cast<CastExpr>(S)) {
      if (Cast->isPRValue() || Cast->getType().isConstQualified())
        Allow(Cast->getSubExpr());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(S)) {
      if (Binary->isAssignmentOp())
        Allow(Binary->getLHS());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(S)) {
      if (Unary->isIncrementDecrementOp())
        Allow(Unary->getSubExpr());
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(S)) {
      if (Plain.contains(Choice))
        llvm::for_each(
            std::array{Choice->getTrueExpr(), Choice->getFalseExpr()}, Allow);
    } else if (const Call *C = P.asCall(FD, *S)) {
      // The API keeps no reference to what it is given.
      if (C->ThroughVFCall || P.intrinsic(*C))
        llvm::for_each(C->Arguments, Allow);
      else if (C->Object && isAssignment(*C))
        Allow(C->Object);
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      if (!Plain.contains(Reference) &&
          !Reference->getType().isConstQualified())
        Escaping.insert(variableOf(Reference));
    }
  }
  return Escaping;
}

namespace {
using Environment = llvm::SmallDenseMap<const VarDecl *, Value>;
using MaybeValue = std::optional<Value>;

/// Visiting an expression evaluates it from its operands, which the graph has
/// put before it. An lvalue evaluates to what it holds.
class Interpreter : public ConstStmtVisitor<Interpreter, MaybeValue> {
public:
  Interpreter(Program &P, const FunctionDecl &FD, CallOracle Oracle)
      : P(P), Ctx(P.Ctx), FD(FD), Oracle(Oracle),
        Escaping(escapingVariables(P, FD)) {}

  FunctionValues run(ArrayRef<Value> Arguments);

  MaybeValue VisitExpr(const Expr *E) { return fold(*E); }
  MaybeValue VisitFullExpr(const FullExpr *E) {
    return valueOf(E->getSubExpr());
  }
  MaybeValue VisitMaterializeTemporaryExpr(const MaterializeTemporaryExpr *E) {
    return valueOf(E->getSubExpr());
  }
  MaybeValue VisitCXXBindTemporaryExpr(const CXXBindTemporaryExpr *E) {
    return valueOf(E->getSubExpr());
  }
  MaybeValue VisitInitListExpr(const InitListExpr *E) {
    return E->getNumInits() == 1 && E->getType()->isScalarType()
               ? valueOf(E->getInit(0))
               : fold(*E);
  }
  MaybeValue VisitDeclRefExpr(const DeclRefExpr *E);
  MaybeValue VisitCastExpr(const CastExpr *E);
  MaybeValue VisitUnaryOperator(const UnaryOperator *E);
  MaybeValue VisitBinaryOperator(const BinaryOperator *E);
  MaybeValue VisitConditionalOperator(const ConditionalOperator *E);
  MaybeValue VisitArraySubscriptExpr(const ArraySubscriptExpr *E) {
    return E->getType()->isArrayType() ? addressOf(*E) : std::nullopt;
  }
  MaybeValue VisitDeclStmt(const DeclStmt *S);
  MaybeValue VisitReturnStmt(const ReturnStmt *S);

private:
  MaybeValue evaluateCall(const Call &C);
  MaybeValue addressOf(const Expr &E) const;
  MaybeValue fold(const Expr &E) const;
  Value as(QualType T, const MaybeValue &V) const;
  Value valueOf(const Expr *E) const;
  Value boolean(std::optional<bool> Truth) const;
  Value arithmetic(BinaryOperatorKind Op, QualType LeftType, const Value &Left,
                   const Value &Right) const;
  Value store(const VarDecl *Variable, const Value &V);

  bool canReach(const CFGBlock &From, unsigned Successor) const;
  void forgetTestedVariables(const CFGBlock &Block);
  bool flowInto(const CFGBlock &Block, bool Widen);

  Program &P;
  const ASTContext &Ctx;
  const FunctionDecl &FD;
  CallOracle Oracle;
  llvm::DenseSet<const VarDecl *> Escaping;

  llvm::DenseMap<const CFGBlock *, Environment> AtEntry;
  Environment Variables;
  /// The expressions that this pass has reached.
  llvm::DenseMap<const Expr *, Value> Evaluated;
  FunctionValues Found;
};
} // namespace

/// \p V as a value of type \p T.
Value Interpreter::as(QualType T, const MaybeValue &V) const {
  T = T.getNonReferenceType();
  if (T->isIntegralOrEnumerationType()) {
    bool IsSigned = T->isSignedIntegerOrEnumerationType();
    return V ? V->converted(Ctx.getIntWidth(T), IsSigned)
             : Value(Ctx.getIntWidth(T), IsSigned);
  }
  bool IsAddress = T->isPointerType() || T->isArrayType() || isTensor(T);
  return V && IsAddress ? V->converted(64, false) : Value();
}

Value Interpreter::valueOf(const Expr *E) const {
  E = E->IgnoreParens();
  if (auto Known = Evaluated.find(E); Known != Evaluated.end())
    return Known->second;
  // The graph leaves out some expressions that only wrap another.
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return valueOf(Full->getSubExpr());
  return as(E->getType(), fold(*E));
}

MaybeValue Interpreter::fold(const Expr &E) const {
  Expr::EvalResult Result;
  if (E.getType()->isIntegralOrEnumerationType() &&
      E.EvaluateAsInt(Result, Ctx))
    return Value(Result.Val.getInt());
  return std::nullopt;
}

Value Interpreter::boolean(std::optional<bool> Truth) const {
  return as(Ctx.BoolTy, Truth ? MaybeValue(APSInt::get(*Truth)) : std::nullopt);
}

Value Interpreter::store(const VarDecl *Variable, const Value &V) {
  if (!Variable)
    return V;
  QualType T = Variable->getType();
  bool IsAlias =
      isa<ParmVarDecl>(Variable) ? isMutableReference(T) : T->isReferenceType();
  if (Variable->hasLocalStorage() && Variable->getDeclContext() == &FD &&
      !IsAlias && !T.isVolatileQualified() && !T->isArrayType() &&
      !Escaping.contains(Variable))
    Variables.insert_or_assign(Variable, as(T, V));
  return V;
}

MaybeValue Interpreter::addressOf(const Expr &E) const {
  if (const VarDecl *Variable = variableOf(&E)) {
    Space Memory = spaceOf(Variable->getType());
    if (isOnChip(Memory))
      return Value::alignedAddress(describe(Memory).Alignment);
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E.IgnoreParens()))
    if (const Expr *Base = Element->getBase(); Base->getType()->isPointerType())
      return arithmetic(BO_Add, Base->getType(), valueOf(Base),
                        valueOf(Element->getIdx()));
  return std::nullopt;
}

MaybeValue Interpreter::VisitDeclRefExpr(const DeclRefExpr *E) {
  if (auto Known = Variables.find(variableOf(E)); Known != Variables.end())
    return Known->second;
  return E->getType()->isArrayType() ? addressOf(*E) : fold(*E);
}

MaybeValue Interpreter::VisitCastExpr(const CastExpr *E) {
  Value Operand = valueOf(E->getSubExpr());
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    return Operand.isUnknown() ? fold(*E) : Operand;
  case CK_AddressSpaceConversion:
  case CK_ArrayToPointerDecay:
  case CK_BitCast:
  case CK_ConstructorConversion:
  case CK_IntegralCast:
  case CK_IntegralToPointer:
  case CK_NoOp:
  case CK_PointerToIntegral:
    return Operand;
  case CK_NullToPointer:
    return Value(APSInt::get(0));
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return boolean(Operand.truth());
  default:
    return fold(*E);
  }
}

Value Interpreter::arithmetic(BinaryOperatorKind Op, QualType LeftType,
                              const Value &Left, const Value &Right) const {
  if (!LeftType->isPointerType())
    return Left.apply(Op, Right);
  std::optional<CharUnits> Size =
      Ctx.getTypeSizeInCharsIfKnown(LeftType->getPointeeType());
  if (!Size)
    return Value();
  return Left.apply(
      Op, Value(APSInt::get(Size->getQuantity())).apply(BO_Mul, Right));
}

MaybeValue Interpreter::VisitUnaryOperator(const UnaryOperator *E) {
  const Expr *Sub = E->getSubExpr();
  Value Operand = valueOf(Sub);
  if (E->isIncrementDecrementOp()) {
    Value New = arithmetic(E->isIncrementOp() ? BO_Add : BO_Sub, Sub->getType(),
                           Operand, Value(APSInt::get(1)));
    store(variableOf(Sub), New);
    return E->isPrefix() ? New : Operand;
  }
  switch (E->getOpcode()) {
  case UO_AddrOf:
    return addressOf(*Sub);
  case UO_Plus:
    return Operand;
  case UO_Minus:
    return Operand.apply(BO_Mul, Value(APSInt::get(-1)));
  case UO_Not:
    return Operand.apply(BO_Xor, Value(APSInt::get(-1)));
  case UO_LNot:
    return boolean(Operand.compare(BO_EQ, Value(APSInt::get(0))));
  default:
    return std::nullopt;
  }
}

MaybeValue Interpreter::VisitBinaryOperator(const BinaryOperator *E) {
  const Expr *L = E->getLHS(), *R = E->getRHS();
  BinaryOperatorKind Op = E->getOpcode();
  if (Op == BO_Add && R->getType()->isPointerType())
    std::swap(L, R);
  Value Left = valueOf(L), Right = valueOf(R);

  if (Op == BO_Assign)
    return store(variableOf(L), Right);
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
    QualType Computed = Compound->getComputationLHSType();
    Value New = arithmetic(BinaryOperator::getOpForCompoundAssignment(Op),
                           Computed, as(Computed, Left), Right);
    return store(variableOf(L), as(Computed, New));
  }
  if (E->isLogicalOp()) {
    bool Deciding = Op == BO_LOr;
    if (Left.truth() == Deciding || Right.truth() == Deciding)
      return boolean(Deciding);
    return boolean(Left.truth() ? Right.truth() : std::nullopt);
  }
  if (E->isRelationalOp() || E->isEqualityOp())
    return boolean(Left.compare(Op, Right));
  if (Op == BO_Comma)
    return Right;
  if (R->getType()->isPointerType() || E->isPtrMemOp())
    return std::nullopt;
  return arithmetic(Op, L->getType(), Left, Right);
}

MaybeValue Interpreter::VisitConditionalOperator(const ConditionalOperator *E) {
  if (std::optional<bool> Truth = valueOf(E->getCond()).truth())
    return valueOf(*Truth ? E->getTrueExpr() : E->getFalseExpr());
  return valueOf(E->getTrueExpr()).join(valueOf(E->getFalseExpr()));
}

MaybeValue Interpreter::VisitDeclStmt(const DeclStmt *S) {
  if (const auto *Variable = dyn_cast<VarDecl>(S->getSingleDecl()))
    store(Variable,
          Variable->getInit() ? valueOf(Variable->getInit()) : Value());
  return std::nullopt;
}

MaybeValue Interpreter::VisitReturnStmt(const ReturnStmt *S) {
  if (const Expr *Returned = S->getRetValue())
    Found.Result = Found.Result ? Found.Result->join(valueOf(Returned))
                                : valueOf(Returned);
  return std::nullopt;
}

MaybeValue Interpreter::evaluateCall(const Call &C) {
  Values Arguments;
  for (auto [Parameter, Argument] :
       llvm::zip(C.Callee->parameters(), C.Arguments))
    Arguments.push_back(as(Parameter->getType(), valueOf(Argument)));
  Found.Calls.emplace_back(&C, Arguments);
  for (auto [Parameter, Argument] :
       llvm::zip(C.Callee->parameters(), C.Arguments))
    if (isMutableReference(Parameter->getType()))
      Variables.erase(variableOf(Argument));

  if (!isTensor(C.Site->getType()) || P.definitionOf(*C.Callee)) {
    MaybeValue Result =
        C.Site->getType()->isVoidType() ? std::nullopt : Oracle(C, Arguments);
    return Result && !Result->isUnknown() ? Result : fold(*C.Site);
  }

  const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee);
  if (Constructor && Constructor->isCopyOrMoveConstructor())
    return Arguments.front();
  if (isAssignment(C))
    return store(variableOf(C.Object), Arguments.front());
  const Intrinsic *I = P.intrinsic(C);
  if (I && I->Yields == Intrinsic::BufferStart)
    return Value::alignedAddress(DataBlockBytes);
  if (I && I->Yields == Intrinsic::Subscript)
    return arithmetic(BO_Add,
                      Ctx.getPointerType(elementTypeOf(C.Site->getType())),
                      valueOf(C.Object), Arguments.front());
  return std::nullopt;
}

bool Interpreter::canReach(const CFGBlock &From, unsigned Successor) const {
  const Stmt *Terminator = From.getTerminatorStmt();
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator)) {
    std::optional<APSInt> Chosen = valueOf(Switch->getCond()).constant();
    auto Matches = [&](const CFGBlock *Block) {
      const auto *Case =
          Block ? dyn_cast_or_null<CaseStmt>(Block->getLabel()) : nullptr;
      return Case && (Case->caseStmtIsGNURange() ||
                      APSInt::isSameValue(
                          Case->getLHS()->EvaluateKnownConstInt(Ctx), *Chosen));
    };
    // The last successor is the default.
    return !Chosen ||
           (Successor + 1 == From.succ_size()
                ? llvm::none_of(llvm::drop_end(From.succs()), Matches)
                : Matches(From.succ_begin()[Successor]));
  }
  const Expr *Condition = From.getLastCondition();
  if (!Condition || From.succ_size() != 2 || !From.getTerminatorCondition())
    return true;
  return valueOf(Condition).truth() != (Successor == 1);
}

/// A test that we cannot decide may be just the guard that keeps a variable's
/// bad value away from an intrinsic.
void Interpreter::forgetTestedVariables(const CFGBlock &Block) {
  const Expr *Condition = Block.getLastCondition();
  if (!isa_and_present<IfStmt, ConditionalOperator, BinaryOperator>(
          Block.getTerminatorStmt()) ||
      !Condition || valueOf(Condition).truth())
    return;
  for (SmallVector<const Stmt *> Pending{Condition}; !Pending.empty();)
    if (const Stmt *S = Pending.pop_back_val()) {
      Variables.erase(variableOf(dyn_cast<Expr>(S)));
      llvm::append_range(Pending, S->children());
    }
}

/// Merges the variables into the entry of \p Block, and says if that changed.
bool Interpreter::flowInto(const CFGBlock &Block, bool Widen) {
  auto [Entry, Changed] = AtEntry.try_emplace(&Block, Variables);
  for (auto &[Variable, Old] : Entry->second) {
    auto New = Variables.find(Variable);
    Value Joined =
        Old.join(New == Variables.end() ? as(Variable->getType(), std::nullopt)
                                        : New->second,
                 Widen);
    Changed |= std::exchange(Old, Joined) != Joined;
  }
  return Changed;
}

FunctionValues Interpreter::run(ArrayRef<Value> Arguments) {
  ArrayRef<const CFGBlock *> Blocks = P.blocks(FD);
  if (Blocks.empty())
    return {};
  for (auto [Parameter, Argument] : llvm::zip(FD.parameters(), Arguments))
    store(Parameter, Argument);
  AtEntry[Blocks.front()] = Variables;

  for (unsigned Pass = 0; Pass != MaxPasses; ++Pass) {
    Found = {};
    Evaluated.clear();
    bool LoopChanged = false;
    llvm::DenseSet<const CFGBlock *> Done;
    for (const CFGBlock *Block : Blocks) {
      Done.insert(Block);
      if (!AtEntry.contains(Block))
        continue;
      Variables = AtEntry[Block];
      for (const CFGElement &Element : *Block)
        if (std::optional<CFGStmt> S = Element.getAs<CFGStmt>()) {
          const Call *C = P.asCall(FD, *S->getStmt());
          MaybeValue Result = C ? evaluateCall(*C) : Visit(S->getStmt());
          if (const auto *E = dyn_cast<Expr>(S->getStmt()))
            Evaluated.insert_or_assign(E, as(E->getType(), Result));
        }

      forgetTestedVariables(*Block);
      for (auto [Index, Next] : llvm::enumerate(Block->succs()))
        if (Next && canReach(*Block, Index)) {
          bool IsBackEdge = Done.contains(Next);
          LoopChanged |= flowInto(*Next, IsBackEdge) && IsBackEdge;
        }
    }
    if (!LoopChanged)
      return std::move(Found);
  }
  return {};
}

FunctionValues asc::interpret(Program &P, const FunctionDecl &FD,
                              ArrayRef<Value> Arguments, CallOracle Oracle) {
  return Interpreter(P, FD, Oracle).run(Arguments);
}
