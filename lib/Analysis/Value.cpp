//===- Value.cpp - What is known about an integer or an address -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/Value.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"

using namespace clang;
using asc::Value;
using llvm::APInt;
using llvm::APSInt;
using llvm::ConstantRange;
using llvm::KnownBits;

Value::Value(unsigned Width, bool IsSigned)
    : Range(ConstantRange::getFull(Width)), Bits(Width), IsSigned(IsSigned) {}

Value::Value(const APSInt &Constant)
    : Range(Constant), Bits(KnownBits::makeConstant(Constant)),
      IsSigned(Constant.isSigned()) {}

Value::Value(const ConstantRange &Numbers, const KnownBits &Known,
             bool IsSigned)
    : Value(Known.getBitWidth(), IsSigned) {
  // They disagree only after undefined behaviour, such as a division by zero.
  KnownBits Both = Known.unionWith(Numbers.toKnownBits());
  if (Numbers.isEmptySet() || Both.hasConflict())
    return;
  ConstantRange Common =
      Numbers.intersectWith(ConstantRange::fromKnownBits(Both, IsSigned));
  if (Common.isEmptySet())
    return;
  Range = Common;
  Bits = Both;
}

Value Value::alignedAddress(uint64_t Alignment) {
  Value Address;
  Address.Bits.Zero.setLowBits(llvm::Log2_64(Alignment));
  return Address;
}

Value Value::alignedAddress(uint64_t Alignment, const Value &Offset) {
  Value Address;
  unsigned Low = llvm::Log2_64(Alignment);
  Address.Bits = Offset.converted(64, false).Bits.trunc(Low).anyext(64);
  return Address;
}

std::optional<APSInt> Value::constant() const {
  if (const APInt *Only = constantBits())
    return APSInt(*Only, !IsSigned);
  return std::nullopt;
}

APSInt Value::min() const {
  return APSInt(IsSigned ? Range.getSignedMin() : Range.getUnsignedMin(),
                !IsSigned);
}

APSInt Value::max() const {
  return APSInt(IsSigned ? Range.getSignedMax() : Range.getUnsignedMax(),
                !IsSigned);
}

bool Value::contains(int64_t Number) const {
  return min() <= Number && max() >= Number;
}

std::optional<uint64_t> Value::remainder(uint64_t Modulus) const {
  if (std::optional<APSInt> Only = constant())
    return (IsSigned ? Only->abs() : *Only).urem(Modulus);
  unsigned KnownLowBits = (Bits.Zero | Bits.One).countr_one();
  if (!llvm::isPowerOf2_64(Modulus) || llvm::Log2_64(Modulus) > KnownLowBits)
    return std::nullopt;
  return Bits.One.urem(Modulus);
}

std::optional<bool> Value::truth() const {
  return compare(BO_NE, Value(APSInt(Bits.getBitWidth(), !IsSigned)));
}

Value Value::converted(unsigned Width, bool Signed) const {
  if (Width == width() && Signed == IsSigned)
    return *this;
  if (std::optional<APSInt> Only = constant())
    return Value(APSInt(Only->extOrTrunc(Width), !Signed));
  if (IsSigned)
    return {Range.sextOrTrunc(Width), Bits.sextOrTrunc(Width), Signed};
  return {Range.zextOrTrunc(Width), Bits.zextOrTrunc(Width), Signed};
}

Value Value::apply(BinaryOperatorKind Op, const Value &Right) const {
  Value R = Right.converted(Bits.getBitWidth(), IsSigned);
  if (isUnknown() && (Op == BO_Add || Op == BO_Sub))
    return *this;
  // Most arithmetic is on constants, and ranges are slow to multiply.
  if (auto A = constant(), B = R.constant();
      A && B && (Op == BO_Mul || Op == BO_Add || Op == BO_Sub))
    return Value(Op == BO_Mul ? *A * *B : Op == BO_Add ? *A + *B : *A - *B);
  auto Make = [&](const ConstantRange &Numbers, const KnownBits &Known) {
    return Value(Numbers, Known, IsSigned);
  };
  switch (Op) {
  case BO_Add:
    return Make(Range.add(R.Range), KnownBits::add(Bits, R.Bits));
  case BO_Sub:
    return Make(Range.sub(R.Range), KnownBits::sub(Bits, R.Bits));
  case BO_Mul:
    return Make(Range.multiply(R.Range), KnownBits::mul(Bits, R.Bits));
  case BO_Div:
    return IsSigned ? Make(Range.sdiv(R.Range), KnownBits::sdiv(Bits, R.Bits))
                    : Make(Range.udiv(R.Range), KnownBits::udiv(Bits, R.Bits));
  case BO_Rem:
    return IsSigned ? Make(Range.srem(R.Range), KnownBits::srem(Bits, R.Bits))
                    : Make(Range.urem(R.Range), KnownBits::urem(Bits, R.Bits));
  case BO_Shl:
    return Make(Range.shl(R.Range), KnownBits::shl(Bits, R.Bits));
  case BO_Shr:
    return IsSigned ? Make(Range.ashr(R.Range), KnownBits::ashr(Bits, R.Bits))
                    : Make(Range.lshr(R.Range), KnownBits::lshr(Bits, R.Bits));
  case BO_And:
    return Make(Range.binaryAnd(R.Range), Bits & R.Bits);
  case BO_Or:
    return Make(Range.binaryOr(R.Range), Bits | R.Bits);
  case BO_Xor:
    return Make(Range.binaryXor(R.Range), Bits ^ R.Bits);
  default:
    return Value(Bits.getBitWidth(), IsSigned);
  }
}

static llvm::CmpInst::Predicate signedPredicate(BinaryOperatorKind Op) {
  switch (Op) {
  case BO_LT:
    return llvm::CmpInst::ICMP_SLT;
  case BO_LE:
    return llvm::CmpInst::ICMP_SLE;
  case BO_GT:
    return llvm::CmpInst::ICMP_SGT;
  case BO_GE:
    return llvm::CmpInst::ICMP_SGE;
  case BO_EQ:
    return llvm::CmpInst::ICMP_EQ;
  default:
    return llvm::CmpInst::ICMP_NE;
  }
}

std::optional<bool> Value::compare(BinaryOperatorKind Op,
                                   const Value &Right) const {
  Value R = Right.converted(Bits.getBitWidth(), IsSigned);
  llvm::CmpInst::Predicate Predicate = signedPredicate(Op);
  if (!IsSigned)
    Predicate = llvm::ICmpInst::getUnsignedPredicate(Predicate);
  if (Range.icmp(Predicate, R.Range))
    return true;
  if (Range.icmp(llvm::CmpInst::getInversePredicate(Predicate), R.Range))
    return false;
  return llvm::ICmpInst::compare(Bits, R.Bits, Predicate);
}

Value Value::join(const Value &Other, bool Widen) const {
  Value R = Other.converted(Bits.getBitWidth(), IsSigned);
  Value Joined = *this;
  Joined.Range = Range.unionWith(R.Range);
  Joined.Bits = Bits.intersectWith(R.Bits);
  if (Widen && Joined != *this) {
    // A counter would otherwise lose its high bits one pass at a time.
    unsigned Low = (Joined.Bits.Zero | Joined.Bits.One).countr_one();
    Joined.Range = ConstantRange::getFull(Bits.getBitWidth());
    Joined.Bits.Zero = Joined.Bits.Zero.getLoBits(Low);
    Joined.Bits.One = Joined.Bits.One.getLoBits(Low);
  }
  return Joined;
}

bool Value::operator==(const Value &Other) const {
  return Bits.getBitWidth() == Other.Bits.getBitWidth() &&
         Range == Other.Range && Bits == Other.Bits;
}

std::string Value::str() const {
  if (std::optional<APSInt> Only = constant())
    return llvm::toString(*Only, 10);
  return "between " + llvm::toString(min(), 10) + " and " +
         llvm::toString(max(), 10);
}
