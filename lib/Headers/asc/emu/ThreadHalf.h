//===- ThreadHalf.h - 16-bit floats of SIMT threads -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A function of half or bfloat16_t is that of float, rounded. A float has more
// than twice their digits, so its own rounding changes no sum, product,
// quotient or root.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_THREADHALF_H
#define ASC_EMU_THREADHALF_H

#include "asc/emu/Arithmetic.h"
#include "asc/emu/ThreadConversion.h"
#include "asc/emu/ThreadMath.h"

// The user's -ffast-math must not change what the chip computes.
#pragma float_control(precise, on, push)
#pragma clang fp contract(off)

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The outcomes of a comparison. A relation is the set for which it holds.
struct FloatOrder {
  enum : unsigned { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
};

namespace math {

/// \p Function of scalars or of each side of pairs. \p Saturates says whether
/// the result obeys the control register.
template <auto Function, bool Saturates, typename T, typename... Rest>
T viaFloat(T First, Rest... Others) {
  Saturation Limit = Saturates ? arithmeticSaturation() : Saturation::Off;
  return eachElement<T>(
      [Limit](auto... Elements) {
        return convert<ElementOf<T>>(Function(convert<float>(Elements)...),
                                     Rounding::NearestEven, Limit);
      },
      First, Others...);
}

inline float sum(float X, float Y) { return X + Y; }
inline float difference(float X, float Y) { return X - Y; }
inline float product(float X, float Y) { return X * Y; }
inline float negation(float X) { return -X; }
inline float reciprocal(float X) { return divide(1, X); }

inline float greaterOrNaN(float X, float Y) {
  return __builtin_elementwise_maximum(X, Y);
}

inline float lesserOrNaN(float X, float Y) {
  return __builtin_elementwise_minimum(X, Y);
}

/// The chip divides by a root of half, which saturation turns from NaN to 0.
inline float rsqrtOfHalf(float X) {
  return rsqrt(arithmeticSaturation() == Saturation::Off || X >= 0 ? X : 0);
}

/// X * Y + Z of three \p T, in a form that may be rounded to a \p T again.
template <typename T> auto fused(float X, float Y, float Z) {
  // A product of two bfloat16_t may leave the range of float.
  using Wide =
      Lanes<std::conditional_t<std::is_same_v<T, half>, float, double>, 1>;
  using Operation = FusedMultiplyAdd<
      std::conditional_t<std::is_same_v<T, half>, half, float>>;
  return Operation()(Wide(X), Wide(Y), Wide(Z))[0];
}

template <typename T> auto fusedRelu(float X, float Y, float Z) {
  auto Result = fused<T>(X, Y, Z);
  return Result <= 0 ? 0 : Result;
}

template <bool Saturates, typename Pair>
Pair complexFma(Pair X, Pair Y, Pair Z) {
  constexpr auto Step =
      viaFloat<fused<ElementOf<Pair>>, Saturates, Pair, Pair, Pair>;
  Pair Imaginary = {viaFloat<negation, false>(X.y), X.y};
  return Step(Imaginary, Y.yx, Step(X.xx, Y, Z));
}

template <bool (&Predicate)(float), typename T> bool is(T X) {
  return Predicate(convert<float>(X));
}

/// Whether scalars, or both sides of pairs, are in \p Relation.
template <unsigned Relation, typename T> bool holds(T Left, T Right) {
  if constexpr (IsPair<T>) {
    return holds<Relation>(Left.x, Right.x) && holds<Relation>(Left.y, Right.y);
  } else {
    float X = convert<float>(Left), Y = convert<float>(Right);
    return (Relation & FloatOrder::Less && X < Y) ||
           (Relation & FloatOrder::Equal && X == Y) ||
           (Relation & FloatOrder::Greater && X > Y) ||
           (Relation & FloatOrder::Unordered && __builtin_isunordered(X, Y));
  }
}

template <unsigned Relation, typename Pair>
uint32_t holdsAsMask(Pair Left, Pair Right) {
  return (holds<Relation>(Left.x, Right.x) ? 0x0000ffff : 0) |
         (holds<Relation>(Left.y, Right.y) ? 0xffff0000 : 0);
}

template <unsigned Relation, typename Pair>
Pair holdsAsNumbers(Pair Left, Pair Right) {
  return reinterpreted<Pair>(holdsAsMask<Relation>(Left, Right) &
                             reinterpreted<uint32_t>(Pair{1, 1}));
}

// For the C++ forms, whose one template serves several kinds of number.

template <typename T> T magnitudeOfAny(T X) {
  if constexpr (IsNarrowFloat<T>)
    return viaFloat<magnitude<float>, false>(X);
  else
    return magnitude(X);
}

template <typename T> T greaterOfAny(T X, T Y) {
  if constexpr (IsNarrowFloat<T>)
    return viaFloat<greater<float>, false>(X, Y);
  else
    return greater(X, Y);
}

template <typename T> T lesserOfAny(T X, T Y) {
  if constexpr (IsNarrowFloat<T>)
    return viaFloat<lesser<float>, false>(X, Y);
  else
    return lesser(X, Y);
}

template <typename T> T fmaOfAny(T X, T Y, T Z) {
  if constexpr (IsNarrowFloat<T>)
    return viaFloat<fused<T>, true>(X, Y, Z);
  else
    return fma(X, Y, Z);
}

} // namespace math
} // namespace asc::emu

__ASC_END_EMULATION

#pragma float_control(pop)

#endif // ASC_EMU_THREADHALF_H
