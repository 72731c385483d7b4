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

static APInt expand(int64_t Part, unsigned Width) {
  return APInt(Width, Part, /*isSigned=*/true);
}

ConstantRange Value::range() const {
  return {expand(Lower, Width), expand(Upper, Width)};
}

KnownBits Value::bits() const {
  KnownBits Known;
  Known.Zero = expand(Zero, Width);
  Known.One = expand(One, Width);
  return Known;
}

void Value::setRange(const ConstantRange &Numbers) {
  // With a bit to spare, isConstant() cannot wrap where a wide type would not.
  bool Fits = Width <= 64 || (Numbers.getLower().isSignedIntN(63) &&
                              Numbers.getUpper().isSignedIntN(63));
  Lower = Fits ? Numbers.getLower().getSExtValue() : -1;
  Upper = Fits ? Numbers.getUpper().getSExtValue() : -1;
}

void Value::setBits(const KnownBits &Known) {
  auto Pack = [](const APInt &Mask) -> int64_t {
    return Mask.isSignedIntN(64) ? Mask.getSExtValue()
                                 : Mask.extractBitsAsZExtValue(63, 0);
  };
  Zero = Pack(Known.Zero);
  One = Pack(Known.One);
}

Value Value::wrapped(uint64_t Number, unsigned Width, bool IsSigned) {
  Value Only(Width, IsSigned);
  Only.Lower = Only.One = llvm::SignExtend64(Number, Width);
  Only.Upper = llvm::SignExtend64(Number + 1, Width);
  Only.Zero = ~Only.One;
  return Only;
}

Value::Value(const APSInt &Constant)
    : Value(Constant.getBitWidth(), Constant.isSigned()) {
  if (Width <= 64) {
    *this = wrapped(Constant.getZExtValue(), Width, IsSigned);
  } else {
    setRange(Constant);
    setBits(KnownBits::makeConstant(Constant));
  }
}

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
  setRange(Common);
  setBits(Both);
}

Value Value::alignedAddress(uint64_t Alignment) {
  Value Address;
  Address.Zero = llvm::maskTrailingOnes<uint64_t>(llvm::Log2_64(Alignment));
  return Address;
}

Value Value::alignedAddress(uint64_t Alignment, const Value &Offset) {
  Value Address = alignedAddress(Alignment), Past = Offset.converted(64, false);
  Address.One = Address.Zero & Past.One;
  Address.Zero &= Past.Zero;
  return Address;
}

std::optional<APSInt> Value::constant() const {
  if (isConstant())
    return APSInt(expand(Lower, Width), !IsSigned);
  return std::nullopt;
}

APSInt Value::min() const {
  return APSInt(IsSigned ? range().getSignedMin() : range().getUnsignedMin(),
                !IsSigned);
}

APSInt Value::max() const {
  return APSInt(IsSigned ? range().getSignedMax() : range().getUnsignedMax(),
                !IsSigned);
}

bool Value::contains(int64_t Number) const {
  return min() <= Number && max() >= Number;
}

std::optional<uint64_t> Value::remainder(uint64_t Modulus) const {
  if (std::optional<APSInt> Only = constant())
    return (IsSigned ? Only->abs() : *Only).urem(Modulus);
  KnownBits Bits = bits();
  unsigned KnownLowBits = (Bits.Zero | Bits.One).countr_one();
  if (!llvm::isPowerOf2_64(Modulus) || llvm::Log2_64(Modulus) > KnownLowBits)
    return std::nullopt;
  return Bits.One.urem(Modulus);
}

std::optional<bool> Value::truth() const {
  if (isConstant())
    return Lower != 0;
  return compare(BO_NE, Value(APSInt(Width, !IsSigned)));
}

Value Value::converted(unsigned NewWidth, bool Signed) const {
  if (NewWidth == Width && Signed == IsSigned)
    return *this;
  if (std::optional<APSInt> Only = constant())
    return Value(APSInt(Only->extOrTrunc(NewWidth), !Signed));
  if (IsSigned)
    return {range().sextOrTrunc(NewWidth), bits().sextOrTrunc(NewWidth),
            Signed};
  return {range().zextOrTrunc(NewWidth), bits().zextOrTrunc(NewWidth), Signed};
}

Value Value::apply(BinaryOperatorKind Op, const Value &Right) const {
  if (isUnknown() && (Op == BO_Add || Op == BO_Sub))
    return *this;
  Value R = Right.converted(Width, IsSigned);
  // Most arithmetic is on constants, and ranges are slow to multiply.
  if (uint64_t A = Lower, B = R.Lower;
      Width <= 64 && isConstant() && R.isConstant() &&
      (Op == BO_Mul || Op == BO_Add || Op == BO_Sub))
    return wrapped(Op == BO_Mul   ? A * B
                   : Op == BO_Add ? A + B
                                  : A - B,
                   Width, IsSigned);
  ConstantRange Range = range(), RightRange = R.range();
  KnownBits Bits = bits(), RightBits = R.bits();
  auto Make = [&](const ConstantRange &Numbers, const KnownBits &Known) {
    return Value(Numbers, Known, IsSigned);
  };
  switch (Op) {
  case BO_Add:
    return Make(Range.add(RightRange), KnownBits::add(Bits, RightBits));
  case BO_Sub:
    return Make(Range.sub(RightRange), KnownBits::sub(Bits, RightBits));
  case BO_Mul:
    return Make(Range.multiply(RightRange), KnownBits::mul(Bits, RightBits));
  case BO_Div:
    return IsSigned
               ? Make(Range.sdiv(RightRange), KnownBits::sdiv(Bits, RightBits))
               : Make(Range.udiv(RightRange), KnownBits::udiv(Bits, RightBits));
  case BO_Rem:
    return IsSigned
               ? Make(Range.srem(RightRange), KnownBits::srem(Bits, RightBits))
               : Make(Range.urem(RightRange), KnownBits::urem(Bits, RightBits));
  case BO_Shl:
    return Make(Range.shl(RightRange), KnownBits::shl(Bits, RightBits));
  case BO_Shr:
    return IsSigned
               ? Make(Range.ashr(RightRange), KnownBits::ashr(Bits, RightBits))
               : Make(Range.lshr(RightRange), KnownBits::lshr(Bits, RightBits));
  case BO_And:
    return Make(Range.binaryAnd(RightRange), Bits & RightBits);
  case BO_Or:
    return Make(Range.binaryOr(RightRange), Bits | RightBits);
  case BO_Xor:
    return Make(Range.binaryXor(RightRange), Bits ^ RightBits);
  default:
    return Value(Width, IsSigned);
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
  Value R = Right.converted(Width, IsSigned);
  llvm::CmpInst::Predicate Predicate = signedPredicate(Op);
  if (!IsSigned)
    Predicate = llvm::ICmpInst::getUnsignedPredicate(Predicate);
  ConstantRange Range = range(), RightRange = R.range();
  if (Range.icmp(Predicate, RightRange))
    return true;
  if (Range.icmp(llvm::CmpInst::getInversePredicate(Predicate), RightRange))
    return false;
  return llvm::ICmpInst::compare(bits(), R.bits(), Predicate);
}

Value Value::join(const Value &Other, bool Widen) const {
  Value R = Other.converted(Width, IsSigned);
  Value Joined = *this;
  Joined.setRange(range().unionWith(R.range()));
  Joined.Zero &= R.Zero;
  Joined.One &= R.One;
  if (Widen && Joined != *this) {
    // A counter would otherwise lose its high bits one pass at a time.
    auto Low = llvm::maskTrailingOnes<uint64_t>(
        llvm::countr_one<uint64_t>(Joined.Zero | Joined.One));
    Joined.setRange(ConstantRange::getFull(Width));
    Joined.Zero &= Low;
    Joined.One &= Low;
  }
  return Joined;
}

std::string Value::str() const {
  if (std::optional<APSInt> Only = constant())
    return llvm::toString(*Only, 10);
  return "between " + llvm::toString(min(), 10) + " and " +
         llvm::toString(max(), 10);
}
