//===- ThreadMath.h - Float maths of SIMT threads ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What costs a few host instructions is inline, so that it becomes part of the
// loop over a block's threads. SIMTMath.td states each function's special
// values.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_THREADMATH_H
#define ASC_EMU_THREADMATH_H

#include "asc/emu/Conversion.h"

// The user's -ffast-math must not change what the chip computes.
#pragma float_control(precise, on, push)
#pragma clang fp contract(off)

__ASC_BEGIN_EMULATION

namespace asc::emu::math {

/// The two parts of a float that a C function returns.
struct Split {
  float Value;
  int Whole;
};

// The runtime has these. They touch no memory, so a call disturbs nothing.
// clang-format off
[[gnu::const]] float
    sin(float X), cos(float X), tan(float X),
    sinpi(float X), cospi(float X), tanpi(float X),
    asin(float X), acos(float X), atan(float X), atan2(float Y, float X),
    sinh(float X), cosh(float X), tanh(float X),
    asinh(float X), acosh(float X), atanh(float X),
    exp(float X), exp2(float X), exp10(float X), expm1(float X),
    log(float X), log2(float X), log10(float X), log1p(float X),
    pow(float X, float Y), cbrt(float X), rcbrt(float X),
    erf(float X), erfc(float X), erfcx(float X), normcdf(float X),
    erfinv(float X), erfcinv(float X), normcdfinv(float X),
    tgamma(float X), lgamma(float X),
    j0(float X), j1(float X), jn(int Order, float X),
    y0(float X), y1(float X), yn(int Order, float X),
    besselI0(float X), besselI1(float X),
    fmod(float X, float Y), remainder(float X, float Y),
    logb(float X), scalbn(float X, int64_t Exponent),
    nextafter(float X, float Y);
// clang-format on
[[gnu::const]] int ilogb(float X);
[[gnu::const]] Split splitExponent(float X), splitQuotient(float X, float Y);

/// The most negative integer stays as it is.
template <typename T> T magnitude(T X) {
  if constexpr (std::is_integral_v<T>)
    return X < 0 ? T(-std::make_unsigned_t<T>(X)) : X;
  else
    return __builtin_elementwise_abs(X);
}

/// A number wins over a NaN, and +0 is greater than -0.
template <typename T> T greater(T X, T Y) {
  if constexpr (std::is_integral_v<T>)
    return X > Y ? X : Y;
  else
    return __builtin_elementwise_maximumnum(X, Y);
}

template <typename T> T lesser(T X, T Y) {
  if constexpr (std::is_integral_v<T>)
    return X < Y ? X : Y;
  else
    return __builtin_elementwise_minimumnum(X, Y);
}

inline bool isNaN(float X) { return X != X; }
inline bool isInfinite(float X) { return magnitude(X) == __builtin_inff(); }
inline bool isFinite(float X) { return magnitude(X) < __builtin_inff(); }
inline bool isSubnormal(float X) { return X != 0 && magnitude(X) < 0x1p-126F; }
inline int signBit(float X) { return __builtin_bit_cast(int32_t, X) < 0; }

/// \p X, or if that is subnormal a zero of its sign.
inline float flushed(float X) {
  return magnitude(X) < 0x1p-126F ? __builtin_copysignf(0, X) : X;
}

inline float divide(float X, float Y) {
  return flushed(flushed(X) / flushed(Y));
}

inline float sqrt(float X) { return __builtin_elementwise_sqrt(flushed(X)); }

inline float rsqrt(float X) {
  return float(1 / __builtin_elementwise_sqrt(double(isSubnormal(X) ? 0 : X)));
}

inline float fma(float X, float Y, float Z) {
  return __builtin_elementwise_fma(X, Y, Z);
}

inline float fdim(float X, float Y) { return X <= Y ? 0 : X - Y; }

inline float copysign(float X, float Y) {
  return Y >= 0 ? magnitude(X) : -magnitude(X);
}

inline float clampToUnit(float X) { return X > 0 ? X < 1 ? X : 1 : 0; }

/// The Euclidean length of \p Count floats, of which there is at least one.
template <typename Pointer> double lengthOf(int Count, Pointer Values) {
  if (Count < 1)
    return magnitude<float>(*Values);
  double Sum = 0;
  float Largest = 0;
  for (int Index = 0; Index != Count; ++Index) {
    float Value = Values[Index];
    Sum += double(Value) * Value;
    Largest = greater(Largest, magnitude(Value));
  }
  if (isInfinite(Largest))
    return Largest;
  return isSubnormal(Largest) ? __builtin_nan("")
                              : __builtin_elementwise_sqrt(Sum);
}

template <typename Pointer> float norm(int Count, Pointer Values) {
  return float(lengthOf(Count, Values));
}

template <typename Pointer> float rnorm(int Count, Pointer Values) {
  double Length = lengthOf(Count, Values);
  return isInfinite(float(Length)) ? 0 : float(1 / Length);
}

template <typename... Floats> float hypot(Floats... Sides) {
  const float Values[] = {Sides...};
  return norm(sizeof...(Sides), Values);
}

template <typename... Floats> float rhypot(Floats... Sides) {
  const float Values[] = {Sides...};
  return rnorm(sizeof...(Sides), Values);
}

template <typename P, typename Q> void sincos(float X, P Sine, Q Cosine) {
  *Sine = sin(X);
  *Cosine = cos(X);
}

template <typename P, typename Q> void sincospi(float X, P Sine, Q Cosine) {
  *Sine = sinpi(X);
  *Cosine = cospi(X);
}

template <typename Pointer> float modf(float X, Pointer Whole) {
  float Truncated = __builtin_elementwise_trunc(X);
  *Whole = Truncated;
  return __builtin_copysignf(isInfinite(X) ? 0 : X - Truncated, X);
}

template <typename Pointer> float frexp(float X, Pointer Exponent) {
  Split Parts = splitExponent(X);
  *Exponent = Parts.Whole;
  return Parts.Value;
}

template <typename Pointer> float remquo(float X, float Y, Pointer Quotient) {
  Split Parts = splitQuotient(X, Y);
  *Quotient = Parts.Whole;
  return Parts.Value;
}

} // namespace asc::emu::math

__ASC_END_EMULATION

#pragma float_control(pop)

#endif // ASC_EMU_THREADMATH_H
