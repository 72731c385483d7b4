//===- Expressions.cpp - Evaluates expressions on abstract values ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "Tensors.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/RecordLayout.h"

using namespace asc;
using namespace clang;
using llvm::APSInt;

/// Every branch copies what the locals hold, so a larger array's initial
/// elements stay unknown.
static constexpr uint64_t MaxTableBytes = 1024;

static bool isAggregate(QualType T) {
  return T->isRecordType() || T->isArrayType();
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Datum Frame::unknown(QualType T) const {
  if (!T->isIntegralOrEnumerationType())
    return {};
  return Value(Ctx.getIntWidth(T), T->isSignedIntegerOrEnumerationType());
}

/// \p D as a value of type \p T.
Datum Frame::as(QualType T, const Datum &D) {
  if (T->isIntegralOrEnumerationType()) {
    unsigned Width = Ctx.getIntWidth(T);
    bool IsSigned = T->isSignedIntegerOrEnumerationType();
    if (!D.Base && Width == D.Number.width() && IsSigned == D.Number.isSigned())
      return D;
    if (D.Base && Width == 64)
      return {D.Number.converted(64, IsSigned), D.Base};
    return D.isUnknown() && D.Number.width() == 64
               ? unknown(T)
               : D.absolute().converted(Width, IsSigned);
  }
  if (!T->isPointerType())
    return T->isReferenceType() || isAggregate(T) ? D : Datum();
  Datum Address(D.Number.converted(64, false), D.Base);
  if (Space Memory = spaceOf(T->getPointeeType());
      !D.Base && isOnChip(Memory) && D.Number.constant())
    Address.Base = &Exec.wholeOf(Memory);
  return Address;
}

Datum Frame::boolean(std::optional<bool> Truth) const {
  return Truth ? Value(APSInt(llvm::APInt(1, *Truth))) : Value(1);
}

Datum Frame::valueOf(const Expr *E) {
  E = E->IgnoreParens();
  if (isBroken(*E))
    return {};
  // The graph has blocks for these, but not always an element.
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isLogicalOp() && E->getType()->isBooleanType()) {
    bool Deciding = Binary->getOpcode() == BO_LOr;
    std::optional<bool> Left = truthOf(Binary->getLHS());
    std::optional<bool> Right =
        Left == Deciding ? Left : truthOf(Binary->getRHS());
    return boolean(Left || Right == Deciding ? Right : std::nullopt);
  }
  if (auto Known = Evaluated.find(E); Known != Evaluated.end())
    return Known->second;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return valueOf(Full->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return valueOf(Default->getExpr());
  return VisitExpr(E);
}

std::optional<bool> Frame::truthOf(const Expr *E) {
  return valueOf(E).absolute().truth();
}

Datum Frame::arithmetic(BinaryOperatorKind Op, QualType LeftType,
                        const Datum &Left, const Datum &Right) const {
  Value Amount = Right.absolute();
  if (LeftType->isPointerType()) {
    uint64_t Size = sizeOf(LeftType->getPointeeType());
    Amount = Size ? Value(APSInt::get(Size)).apply(BO_Mul, Amount) : Value();
  }
  if (Left.Base && !Right.Base && (Op == BO_Add || Op == BO_Sub))
    return {Left.Number.apply(Op, Amount), Left.Base};
  return Left.absolute().apply(Op, Amount);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

uint64_t Frame::sizeOf(QualType T) const {
  if (T->isReferenceType())
    return AddressBytes;
  std::optional<CharUnits> Size =
      T->isFunctionType() ? std::nullopt : Ctx.getTypeSizeInCharsIfKnown(T);
  return Size ? Size->getQuantity() : 0;
}

/// The address of an empty object for the result of \p E.
Datum Frame::temporary(const Expr &E) {
  const Object &Place = Exec.objectOf(E);
  if (!Locals.insert(&Place).second)
    Now->Memory.forget(Place);
  return Datum::startOf(Place);
}

Datum Frame::fieldOf(const Datum &Class, const FieldDecl &Field) {
  if (Field.isBitField() || Field.getParent()->isInvalidDecl())
    return Class.advanced(Value());
  return Class.advanced(
      Ctx.toCharUnitsFromBits(Ctx.getFieldOffset(&Field)).getQuantity());
}

static Datum baseAt(const Datum &Address, const CXXRecordDecl &Derived,
                    const CXXRecordDecl &Base, bool IsVirtual) {
  if (IsVirtual || Derived.isInvalidDecl())
    return Address.advanced(Value());
  return Address.advanced(Derived.getASTContext()
                              .getASTRecordLayout(&Derived)
                              .getBaseClassOffset(&Base)
                              .getQuantity());
}

Datum Frame::baseOf(const Datum &Derived, const CastExpr &Cast) const {
  QualType From = Cast.getSubExpr()->getType();
  const CXXRecordDecl *Class = From->isPointerType()
                                   ? From->getPointeeCXXRecordDecl()
                                   : From->getAsCXXRecordDecl();
  Datum Address = Derived;
  for (const CXXBaseSpecifier *Step : Cast.path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Address = baseAt(Address, *Class, *Base, Step->isVirtual());
    Class = Base;
  }
  return Address;
}

Datum Frame::load(const Datum &Address, QualType T) {
  std::optional<Datum> Held = Now->Memory.load(Address, sizeOf(T));
  return Held && !T.isVolatileQualified() ? as(T, *Held) : unknown(T);
}

/// Shows the checkers an access of scalar code to on-chip memory.
void Frame::touch(const Expr &Site, const Datum &Address, uint64_t Bytes,
                  bool Writes, const FunctionDecl *Accessor) {
  std::optional<int64_t> Offset = Address.offset();
  if (!Offset || !isOnChip(Address.Base->Memory) || Bytes == 0)
    return;
  Touch Element{Address.Base, *Offset, static_cast<int64_t>(Bytes)};
  Element.IsExact = true;
  Element.Reads = !Writes;
  Element.Writes = Writes;
  Element.ViaTensor = Accessor != nullptr;
  Element.Loc = Site.getExprLoc();
  FunctionKind Kind = kindOf(FD);
  bool IsScalar = !Exec.P.Opts.PureSIMT && (Kind == FunctionKind::Kernel ||
                                            Kind == FunctionKind::AICore);
  Operation Op{
      &Site, Accessor, nullptr, IsScalar ? Pipe::Scalar : Pipe::All, {Element}};
  for (const std::unique_ptr<PathChecker> &Checker : Now->Checkers)
    Checker->onOperation(Op, route());
}

Datum Frame::read(const Expr &Place) {
  if (const auto *Choice =
          dyn_cast<ConditionalOperator>(Place.IgnoreParens())) {
    auto Held = [&](const Expr *Arm) {
      const std::optional<Value> &Constant = Exec.fold(*Arm);
      return Constant ? *Constant : load(valueOf(Arm), Place.getType());
    };
    if (std::optional<bool> Truth = truthOf(Choice->getCond()))
      return Held(*Truth ? Choice->getTrueExpr() : Choice->getFalseExpr());
    return Held(Choice->getTrueExpr()).join(Held(Choice->getFalseExpr()));
  }
  Datum Address = valueOf(&Place);
  touch(Place, Address, sizeOf(Place.getType()), /*Writes=*/false);
  return load(Address, Place.getType());
}

void Frame::write(const Expr &Place, const Datum &New) {
  Datum Address = valueOf(&Place);
  QualType T = Place.getType();
  touch(Place, Address, sizeOf(T), /*Writes=*/true);
  if (spaceOf(T) == Space::Generic)
    Now->Memory.store(Address, sizeOf(T), as(T, New));
}

void Frame::initialize(const Datum &Address, QualType T, const Datum &With) {
  if (isAggregate(T))
    Now->Memory.relocate(Address, With, sizeOf(T));
  else
    Now->Memory.store(Address, sizeOf(T), as(T, With));
}

void Frame::initialize(const CXXCtorInitializer &Member) {
  Datum Address = This;
  if (const IndirectFieldDecl *Path = Member.getIndirectMember())
    for (const NamedDecl *Step : Path->chain())
      Address = fieldOf(Address, *cast<FieldDecl>(Step));
  else if (Member.isMemberInitializer())
    Address = fieldOf(Address, *Member.getMember());
  else if (Member.isBaseInitializer())
    Address = baseAt(Address, *cast<CXXMethodDecl>(FD).getParent(),
                     *Member.getBaseClass()->getAsCXXRecordDecl(),
                     Member.isBaseVirtual());
  const FieldDecl *Field = Member.getAnyMember();
  initialize(Address, Field ? Field->getType() : Member.getInit()->getType(),
             valueOf(Member.getInit()));
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

Datum Frame::VisitExpr(const Expr *E) {
  if (E->isGLValue())
    return {};
  const std::optional<Value> &Constant = Exec.fold(*E);
  return Constant ? *Constant : unknown(E->getType());
}

Datum Frame::VisitFullExpr(const FullExpr *E) {
  return isa<ConstantExpr>(E) && E->getType()->isIntegralOrEnumerationType()
             ? VisitExpr(E)
             : valueOf(E->getSubExpr());
}

Datum Frame::VisitMaterializeTemporaryExpr(const MaterializeTemporaryExpr *E) {
  if (isAggregate(E->getType()))
    return valueOf(E->getSubExpr());
  Datum Address = temporary(*E);
  initialize(Address, E->getType(), valueOf(E->getSubExpr()));
  return Address;
}

Datum Frame::VisitCXXBindTemporaryExpr(const CXXBindTemporaryExpr *E) {
  destroy(E->getTemporary()->getDestructor());
  return valueOf(E->getSubExpr());
}

Datum Frame::VisitInitListExpr(const InitListExpr *E) {
  QualType T = E->getType();
  if (E->isTransparent() || (E->getNumInits() == 1 && T->isScalarType()))
    return valueOf(E->getInit(0));
  if (!isAggregate(T))
    return VisitExpr(E);

  Datum Address = temporary(*E);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class && sizeOf(T) > MaxTableBytes)
    return Address;
  if (!Class)
    for (auto [Index, Element] : llvm::enumerate(E->inits()))
      initialize(Address.advanced(Index * sizeOf(Element->getType())),
                 Element->getType(), valueOf(Element));
  else if (!Class->isUnion() && Class->getNumBases() == 0 &&
           Class->getNumFields() == E->getNumInits())
    for (auto [Field, Element] : llvm::zip(Class->fields(), E->inits()))
      initialize(fieldOf(Address, *Field), Field->getType(), valueOf(Element));
  return Address;
}

Datum Frame::VisitLambdaExpr(const LambdaExpr *E) {
  Datum Closure = temporary(*E);
  for (auto [Field, Captured] :
       llvm::zip(E->getLambdaClass()->fields(), E->capture_inits()))
    if (Captured)
      initialize(fieldOf(Closure, *Field), Field->getType(), valueOf(Captured));
  return Closure;
}

/// The field in which the lambda \p FD keeps \p Variable, or else `this`.
static const FieldDecl *captureOf(const FunctionDecl &FD,
                                  const ValueDecl *Variable) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Fields;
  FieldDecl *ThisField = nullptr;
  cast<CXXMethodDecl>(FD).getParent()->getCaptureFields(Fields, ThisField);
  return Variable ? Fields.lookup(Variable) : ThisField;
}

Datum Frame::VisitDeclRefExpr(const DeclRefExpr *E) {
  const auto *Variable = dyn_cast<VarDecl>(E->getDecl());
  if (!Variable)
    return VisitExpr(E);
  const FieldDecl *Capture =
      isLambdaCallOperator(&FD) && E->refersToEnclosingVariableOrCapture()
          ? captureOf(FD, Variable)
          : nullptr;
  Datum Address = Capture ? fieldOf(This, *Capture)
                          : Datum::startOf(Exec.objectOf(*Variable));
  QualType Stored = Capture ? Capture->getType() : Variable->getType();
  return Stored->isReferenceType() ? load(Address, Stored) : Address;
}

Datum Frame::VisitCXXThisExpr(const CXXThisExpr *) {
  if (!isLambdaCallOperator(&FD))
    return This;
  const FieldDecl *Capture = captureOf(FD, nullptr);
  if (!Capture)
    return {};
  Datum Address = fieldOf(This, *Capture);
  return Capture->getType()->isPointerType() ? load(Address, Capture->getType())
                                             : Address;
}

Datum Frame::VisitMemberExpr(const MemberExpr *E) {
  const auto *Field = dyn_cast<FieldDecl>(E->getMemberDecl());
  if (!Field)
    return VisitExpr(E);
  Datum Address = fieldOf(valueOf(E->getBase()), *Field);
  return Field->getType()->isReferenceType() ? load(Address, Field->getType())
                                             : Address;
}

Datum Frame::VisitArraySubscriptExpr(const ArraySubscriptExpr *E) {
  const Expr *Base = E->getBase();
  if (!Base->getType()->isPointerType())
    return valueOf(Base).advanced(Value());
  return arithmetic(BO_Add, Base->getType(), valueOf(Base),
                    valueOf(E->getIdx()));
}

Datum Frame::VisitCastExpr(const CastExpr *E) {
  const Expr *Sub = E->getSubExpr();
  switch (E->getCastKind()) {
  case CK_LValueToRValue: {
    Datum Held = read(*Sub);
    return Held.isUnknown() ? VisitExpr(E) : Held;
  }
  case CK_AddressSpaceConversion:
  case CK_ArrayToPointerDecay:
  case CK_BitCast:
  case CK_ConstructorConversion:
  case CK_IntegralCast:
  case CK_IntegralToPointer:
  case CK_LValueBitCast:
  case CK_NoOp:
  case CK_PointerToIntegral:
  case CK_UserDefinedConversion:
    return valueOf(Sub);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return baseOf(valueOf(Sub), *E);
  case CK_BaseToDerived:
    return valueOf(Sub).advanced(Value());
  case CK_NullToPointer:
    return Value(APSInt::get(0));
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return boolean(truthOf(Sub));
  default:
    return VisitExpr(E);
  }
}

Datum Frame::VisitUnaryOperator(const UnaryOperator *E) {
  const Expr *Sub = E->getSubExpr();
  Datum Operand = valueOf(Sub);
  if (E->isIncrementDecrementOp()) {
    Datum Old = read(*Sub);
    write(*Sub, arithmetic(E->isIncrementOp() ? BO_Add : BO_Sub, Sub->getType(),
                           Old, Value(APSInt::get(1))));
    return E->isPrefix() ? Operand : Old;
  }
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
    return Operand;
  case UO_Minus:
    return Operand.absolute().apply(BO_Mul, Value(APSInt::get(-1)));
  case UO_Not:
    return Operand.absolute().apply(BO_Xor, Value(APSInt::get(-1)));
  case UO_LNot:
    return boolean(Operand.absolute().compare(BO_EQ, Value(APSInt::get(0))));
  default:
    return VisitExpr(E);
  }
}

Datum Frame::VisitBinaryOperator(const BinaryOperator *E) {
  if (E->isLogicalOp() || E->isPtrMemOp())
    return VisitExpr(E);
  const Expr *L = E->getLHS(), *R = E->getRHS();
  BinaryOperatorKind Op = E->getOpcode();
  if (Op == BO_Add && R->getType()->isPointerType())
    std::swap(L, R);
  Datum Left = valueOf(L), Right = valueOf(R);

  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
    QualType Computed = Compound->getComputationLHSType();
    Right =
        as(Computed, arithmetic(BinaryOperator::getOpForCompoundAssignment(Op),
                                Computed, as(Computed, read(*L)), Right));
  }
  if (E->isAssignmentOp()) {
    write(*L, Right);
    return Left;
  }
  if (E->isRelationalOp() || E->isEqualityOp())
    return boolean(Left.Base == Right.Base
                       ? Left.Number.compare(Op, Right.Number)
                       : Left.absolute().compare(Op, Right.absolute()));
  if (Op == BO_Comma)
    return Right;
  if (R->getType()->isPointerType())
    return unknown(E->getType());
  return arithmetic(Op, L->getType(), Left, Right);
}

Datum Frame::VisitConditionalOperator(const ConditionalOperator *E) {
  if (std::optional<bool> Truth = truthOf(E->getCond()))
    return valueOf(*Truth ? E->getTrueExpr() : E->getFalseExpr());
  return valueOf(E->getTrueExpr()).join(valueOf(E->getFalseExpr()));
}

/// A call whose callee is not known.
Datum Frame::VisitCallExpr(const CallExpr *E) {
  runUnknownCode();
  return unknown(E->getType());
}

Datum Frame::VisitDeclStmt(const DeclStmt *S) {
  const auto *Variable = dyn_cast<VarDecl>(S->getSingleDecl());
  if (!Variable || !Variable->hasLocalStorage() || Variable->isInvalidDecl())
    return {};
  const Object &Place = Exec.objectOf(*Variable);
  Locals.insert(&Place);
  Now->Memory.forget(Place);
  if (const Expr *Init = Variable->getInit())
    initialize(Datum::startOf(Place), Variable->getType(), valueOf(Init));
  return {};
}

Datum Frame::VisitReturnStmt(const ReturnStmt *S) {
  const Expr *Returned = S->getRetValue();
  if (!Returned)
    return {};
  Datum New = valueOf(Returned);
  if (isAggregate(FD.getReturnType())) {
    initialize(ResultSlot, FD.getReturnType(), New);
    New = ResultSlot;
  }
  Result = Result ? Result->join(New) : New;
  return {};
}
