//===- Arithmetic.h - What each operation computes --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An operation is a function of Clang vectors of any length, so that UB and
// register instructions share it and both compile to SIMD code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_NUMERIC_ARITHMETIC_H
#define ASC_EMU_NUMERIC_ARITHMETIC_H

#include "asc/emu/core/Modes.h"
#include "asc/emu/core/Values.h"
#include "asc/emu/numeric/Conversion.h"

#include <type_traits>

// The user's -ffast-math must not change what the chip computes.
#pragma float_control(precise, on, push)
#pragma clang fp contract(off)

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <unsigned Bytes>
using UnsignedOfSize =
    std::conditional_t<Bytes <= 2,
                       std::conditional_t<Bytes == 1, uint8_t, uint16_t>,
                       std::conditional_t<Bytes == 4, uint32_t, uint64_t>>;

/// The runtime serves all chips, so it saturates its own floats where it must.
#ifdef __ASC_ARCH__
static constexpr bool FloatsMaySaturate = ThisChip.SaturatesFloats;
#else
static constexpr bool FloatsMaySaturate = false;
#endif

/// Turns an operation's result into elements of \p T. If the core is in that
/// mode, halves saturate, and on some chips floats do too.
template <typename T, typename Wide> auto roundResult(Wide Result) {
  if constexpr (std::is_same_v<T, half> ||
                (std::is_same_v<T, float> && FloatsMaySaturate)) {
    constexpr float Largest = std::is_same_v<T, half> ? 65504 : __FLT_MAX__;
    if (__builtin_expect(Current.SaturatesHalves, false))
      Result = Result > Largest    ? Wide(Largest)
               : Result < -Largest ? Wide(-Largest)
               : Result <= Largest ? Result
                                   : Wide(0); // A NaN.
  }
  return narrow<T>(Result);
}

/// Applies \p Operation to vectors of \p T. A float has more than twice the
/// digits of either 16-bit type, so rounding to it first changes no sum,
/// product, quotient or root.
template <typename T, typename Op, typename... Vectors>
auto compute(const Op &Operation, Vectors... Operands) {
  return roundResult<T>(Operation(widen<T>(Operands)...));
}

/// Whether \p T is an integer that the control register can make saturate. One
/// of 64 bits always wraps, since the vendor's library adds it with carries.
template <typename T>
inline constexpr bool IsSaturableInteger =
    std::is_integral_v<T> && sizeof(T) <= 4;

/// Whether Add, Sub and Mul saturate integers on the running core.
inline bool saturatesIntegers() {
  return __builtin_expect(isSet(ControlBit::SaturatesIntegers), false);
}

/// \p Values in a type whose arithmetic wraps.
template <typename T, unsigned Count> auto wrapping(Lanes<T, Count> Values) {
  if constexpr (std::is_integral_v<T>)
    return __builtin_bit_cast(Lanes<std::make_unsigned_t<T>, Count>, Values);
  else
    return Values;
}

/// Like Add, for the instructions whose integers wrap in every mode.
struct WrappingAdd {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return __builtin_bit_cast(Vector, wrapping(Left) + wrapping(Right));
  }
};

/// Like Mul, for the instructions whose integers wrap in every mode.
struct WrappingMul {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return __builtin_bit_cast(Vector, wrapping(Left) * wrapping(Right));
  }
};

struct Add {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    if constexpr (IsSaturableInteger<T>)
      if (saturatesIntegers())
        return __builtin_elementwise_add_sat(Left, Right);
    return WrappingAdd()(Left, Right);
  }
};

struct Sub {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    if constexpr (IsSaturableInteger<T>)
      if (saturatesIntegers())
        return __builtin_elementwise_sub_sat(Left, Right);
    return __builtin_bit_cast(Lanes<T, Count>,
                              wrapping(Left) - wrapping(Right));
  }
};

struct Mul {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    using namespace conversion;
    using Long = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
    if constexpr (IsSaturableInteger<T>)
      if (saturatesIntegers())
        return integerToInteger<T>(cast<Long>(Left) * cast<Long>(Right),
                                   Saturation::On);
    return WrappingMul()(Left, Right);
  }
};

/// An integer quotient is truncated and wraps; division by zero sets all bits.
struct Div {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    using Vector = Lanes<T, Count>;
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
      // The host traps on the least integer over -1.
      auto Negates = Right == (std::is_signed_v<T> ? T(-1) : T(0));
      Vector Quotient = Left / (Right == 0 || Negates ? Vector(1) : Right);
      return Right == 0 ? ~Vector(0)
             : Negates  ? Sub()(Vector(0), Left)
                        : Quotient;
    } else if constexpr (std::is_integral_v<T>) {
      // The host divides vectors of doubles, and they are precise enough.
      using Doubles = Lanes<double, Count>;
      Doubles Quotient =
          __builtin_convertvector(Left, Doubles) /
          __builtin_convertvector(Right == 0 ? Vector(1) : Right, Doubles);
      using Whole = std::conditional_t<sizeof(T) == 4, int64_t, int32_t>;
      Vector Wrapped = __builtin_convertvector(
          __builtin_convertvector(Quotient, Lanes<Whole, Count>), Vector);
      return Right == 0 ? ~Vector(0) : Wrapped;
    } else {
      return Left / Right;
    }
  }
};

/// A NaN wins, and +0 is greater than -0.
struct Max {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    if constexpr (std::is_integral_v<T>)
      return __builtin_elementwise_max(Left, Right);
    else
      return __builtin_elementwise_maximum(Left, Right);
  }
};

/// A NaN wins, and -0 is less than +0.
struct Min {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    if constexpr (std::is_integral_v<T>)
      return __builtin_elementwise_min(Left, Right);
    else
      return __builtin_elementwise_minimum(Left, Right);
  }
};

/// One level of a reduction's tree. A sum saturates at each level, but Max and
/// Min only at the last, so that a NaN still wins over the other elements.
template <typename Op, typename T, typename Vector>
Vector foldLevel(Vector Left, Vector Right, bool IsLast) {
  constexpr bool Chooses = std::is_same_v<Op, Max> || std::is_same_v<Op, Min>;
  auto Result = Op()(widen<T>(Left), widen<T>(Right));
  return Chooses && !IsLast ? narrow<T>(Result) : roundResult<T>(Result);
}

struct Neg {
  template <typename Vector> Vector operator()(Vector Values) const {
    return __builtin_bit_cast(Vector, -wrapping(Values));
  }
};

/// The most negative integer stays as it is.
struct Abs {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Values) const {
    if constexpr (std::is_integral_v<T>)
      return Values < 0 ? Neg()(Values) : Values;
    else
      return __builtin_elementwise_abs(Values);
  }
};

struct Relu {
  template <typename Vector> Vector operator()(Vector Values) const {
    return Values <= 0 ? Vector(0) : Values;
  }
};

/// The sign bit decides, so +0 is kept whatever the slope is.
struct LeakyRelu {
  template <unsigned Count>
  Lanes<float, Count> operator()(Lanes<float, Count> Values,
                                 Lanes<float, Count> Slope) const {
    auto Bits = __builtin_bit_cast(Lanes<int32_t, Count>, Values);
    return Bits < 0 ? Values * Slope : Values;
  }
};

struct Sqrt {
  template <typename Vector> Vector operator()(Vector Values) const {
    return __builtin_elementwise_sqrt(Values);
  }
};

struct And {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return Left & Right;
  }
};

struct Or {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return Left | Right;
  }
};

struct Xor {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return Left ^ Right;
  }
};

struct Not {
  template <typename Vector> Vector operator()(Vector Values) const {
    return ~Values;
  }
};

/// A distance of the element's width or more shifts every bit out.
struct ShiftLeft {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Values) const {
    if (Distance >= 8 * sizeof(T))
      return 0;
    return __builtin_bit_cast(
        Lanes<T, Count>, wrapping(Values) << std::make_unsigned_t<T>(Distance));
  }

  uint32_t Distance;
};

/// Like ShiftLeft. The sign of a signed element is shifted in.
struct ShiftRight {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Values) const {
    if (Distance >= 8 * sizeof(T))
      return Values >> T(8 * sizeof(T) - 1) >> T(1);
    return Values >> T(Distance);
  }

  uint32_t Distance;
};

/// Like ShiftLeft, with a distance for each element. A negative one is huge.
struct ShiftEachLeft {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Values,
                             Lanes<T, Count> Distances) const {
    constexpr std::make_unsigned_t<T> Last = 8 * sizeof(T) - 1;
    auto Shifted = wrapping(Values) << (wrapping(Distances) & Last);
    return wrapping(Distances) > Last
               ? Lanes<T, Count>(0)
               : __builtin_bit_cast(Lanes<T, Count>, Shifted);
  }
};

struct ShiftEachRight {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Values,
                             Lanes<T, Count> Distances) const {
    constexpr std::make_unsigned_t<T> Last = 8 * sizeof(T) - 1;
    return wrapping(Distances) > Last ? Values >> T(Last) >> T(1)
                                      : Values >> (Distances & T(Last));
  }
};

/// The upper half of the full product of 32-bit integers.
struct MulHigh {
  template <typename T, unsigned Count>
  Lanes<T, Count> operator()(Lanes<T, Count> Left,
                             Lanes<T, Count> Right) const {
    using Long = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
    return conversion::cast<T>(
        conversion::cast<Long>(Left) * conversion::cast<Long>(Right) >> 32);
  }
};

/// All ones in the lanes where the relation \p How, a CMPMODE, holds. Only NE
/// holds for a NaN, and with \p Ordered it does not either.
template <auto How, bool Ordered = false, typename Vector>
auto holds(Vector Left, Vector Right) {
  using Relation = decltype(How);
  if constexpr (How == Relation::LT)
    return Left < Right;
  else if constexpr (How == Relation::GT)
    return Left > Right;
  else if constexpr (How == Relation::EQ)
    return Left == Right;
  else if constexpr (How == Relation::LE)
    return Left <= Right;
  else if constexpr (How == Relation::GE)
    return Left >= Right;
  else if constexpr (Ordered)
    return Left < Right || Left > Right;
  else
    return Left != Right;
}

/// \p Op, with operands and results that are subnormal as a \p T taken as 0.
template <typename Op, typename T> struct FlushingToZero {
  template <typename Vector> static Vector flushed(Vector Values) {
    if constexpr (std::is_integral_v<T>) {
      return Values;
    } else {
      constexpr float LeastNormal =
          std::is_same_v<T, half> ? 0x1p-14F : 0x1p-126F;
      return __builtin_elementwise_abs(Values) < LeastNormal
                 ? __builtin_elementwise_copysign(Vector(0), Values)
                 : Values;
    }
  }

  template <typename... Vectors> auto operator()(Vectors... Operands) const {
    return flushed(Op()(flushed(Operands)...));
  }
};

/// The unary operation that is \p Op with \p Right as its right operand.
template <typename Op, typename T> struct WithScalar {
  explicit WithScalar(T Right) : Right(__builtin_bit_cast(Stored<T>, Right)) {
    showNumbers<T>(ValueRole::Scalar, Right);
  }

  template <typename Wide, unsigned Count, typename... Vectors>
  Lanes<Wide, Count> operator()(Lanes<Wide, Count> Left,
                                Vectors... Rest) const {
    return Op()(Left, widen<T>(Lanes<Stored<T>, Count>(Right)), Rest...);
  }

  Stored<T> Right;
};

/// \p Op with its two operands in each other's place.
template <typename Op> struct Commuted {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return Op()(Right, Left);
  }
};

/// \p Second applied to the result of \p First, which is not narrowed before.
template <typename First, typename Second> struct Chained {
  template <typename... Vectors> auto operator()(Vectors... Operands) const {
    return Second()(First()(Operands...));
  }
};

/// `Left * Right + Addend`, rounded only once on its way to a \p T.
template <typename T> struct FusedMultiplyAdd {
  template <typename Element, unsigned Count>
  Lanes<Element, Count> operator()(Lanes<Element, Count> Left,
                                   Lanes<Element, Count> Right,
                                   Lanes<Element, Count> Addend) const {
    if constexpr (std::is_integral_v<T>) {
      return Add()(Mul()(Left, Right), Addend);
    } else {
      // The product is exact in the wider type. A sum that is not is rounded to
      // odd, which leaves the last rounding correct.
      using namespace conversion;
      using Wide = std::conditional_t<std::is_same_v<T, float>, double, float>;
      auto Product = cast<Wide>(Left) * cast<Wide>(Right);
      auto Sum = Product + cast<Wide>(Addend);
      auto Added = Sum - Product;
      auto Lost = (Product - (Sum - Added)) + (cast<Wide>(Addend) - Added);
      auto Bits = bits<Signed<Wide>>(Sum);
      auto Inward = (Bits ^ bits<Signed<Wide>>(Lost)) < 0;
      Bits = __builtin_elementwise_abs(Lost) > 0 ? (Bits + Inward) | 1 : Bits;
      return cast<Element>(bits<Wide>(Bits));
    }
  }
};

/// `Left * Right + Addend`, where the product is first rounded to a \p T. It
/// may overflow or saturate on the way, just as a Mul does.
template <typename T> struct MultiplyThenAdd {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right, Vector Addend) const {
    return Add()(widen<T>(roundResult<T>(Mul()(Left, Right))), Addend);
  }
};

struct Reciprocal {
  template <typename Vector> Vector operator()(Vector Values) const {
    return Div()(Vector(1), Values);
  }
};

struct ReciprocalSqrt {
  template <unsigned Count>
  Lanes<float, Count> operator()(Lanes<float, Count> Values) const {
    using conversion::cast;
    return cast<float>(1 / Sqrt()(cast<double>(Values)));
  }
};

} // namespace asc::emu

__ASC_END_EMULATION

#pragma float_control(pop)

#endif // ASC_EMU_NUMERIC_ARITHMETIC_H
