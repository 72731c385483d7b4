//===- Math.cpp - The costly maths of SIMT threads ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What Transcendental.h lacks is evaluated in double and rounded once. That
// leaves 29 spare bits, so the host's library hardly ever shows in a result.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/simt/Math.h"
#include "asc/emu/numeric/Transcendental.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

using namespace asc::emu;

static float rounded(double Value) { return static_cast<float>(Value); }

float math::sin(float X) { return Sin()(X); }
float math::cos(float X) { return Cos()(X); }
float math::tan(float X) { return Tan()(X); }
float math::asin(float X) { return Asin()(X); }
float math::acos(float X) { return Acos()(X); }
float math::atan(float X) { return Atan()(X); }
float math::sinh(float X) { return Sinh()(X); }
float math::cosh(float X) { return Cosh()(X); }
float math::asinh(float X) { return Asinh()(X); }
float math::acosh(float X) { return Acosh()(X); }
float math::exp(float X) { return flushed(Exp()(X)); }
float math::exp2(float X) { return flushed(Exp2()(X)); }
float math::exp10(float X) { return flushed(Exp10()(X)); }
float math::log(float X) { return Log()(X); }
float math::log2(float X) { return Log2()(X); }
float math::log10(float X) { return Log10()(X); }
float math::logb(float X) { return std::logb(X); }
float math::cbrt(float X) { return Cbrt()(X); }
float math::erf(float X) { return Erf()(X); }
float math::erfc(float X) { return flushed(Erfc()(X)); }
float math::normcdf(float X) { return rounded(::erfc(-X * M_SQRT1_2) / 2); }
float math::lgamma(float X) { return LogGamma()(X); }
float math::fmod(float X, float Y) { return std::fmod(X, Y); }
float math::remainder(float X, float Y) { return splitQuotient(X, Y).Value; }

// The chip has these from their definitions, which lose a small X beside 1.
float math::expm1(float X) { return exp(X) - 1; }
float math::log1p(float X) { return log(1 + X); }
float math::tanh(float X) { return 1 - 2 / (exp(2 * X) + 1); }
float math::atanh(float X) { return log((1 + X) / (1 - X)) / 2; }

float math::rcbrt(float X) {
  bool LosesSign = X == 0 || isInfinite(X);
  return rounded(1 / std::cbrt(double{LosesSign ? magnitude(X) : X}));
}

float math::tgamma(float X) {
  float Value = Gamma()(X);
  if (Value != 0)
    return Value;
  // SLEEF loses the sign of a result that underflows.
  return std::fmod(std::floor(X), 2.0F) == 0 ? 0.0F : -0.0F;
}

/// Whether the Bessel functions of orders 0 and 1 give up on \p X, and yield 0.
static bool isTooFar(float X) { return X > 1e13F && math::isFinite(X); }

float math::j0(float X) {
  return isTooFar(magnitude(X)) ? 0 : rounded(::j0(X));
}

float math::j1(float X) {
  return X == 0 || isTooFar(magnitude(X)) ? 0 : rounded(::j1(X));
}

float math::y0(float X) { return isTooFar(X) ? 0 : rounded(::y0(X)); }
float math::y1(float X) { return isTooFar(X) ? 0 : rounded(::y1(X)); }

float math::jn(int Order, float X) {
  if (Order == 0 || Order == 1)
    return flushed(Order == 0 ? j0(X) : j1(X));
  if (Order > 1 && (X == 0 || isInfinite(X)))
    return 0;
  return Order < 0 ? NAN : flushed(rounded(::jn(Order, X)));
}

float math::yn(int Order, float X) {
  if (Order == 0 || Order == 1)
    return Order == 0 ? y0(X) : y1(X);
  return Order < 0 ? NAN : rounded(::yn(Order, X));
}

float math::pow(float X, float Y) {
  return flushed(Pow()(flushed(X), flushed(Y)));
}

float math::atan2(float Rise, float Run) {
  if (isSubnormal(Rise) && isSubnormal(Run))
    return NAN;
  float Angle = Atan2()(Run != 0 ? flushed(Rise) : Rise, Run);
  return Angle == 0 && Rise != 0 ? 0 : Angle;
}

float math::atan2WithPositiveZeros(float Rise, float Run) {
  return atan2(Rise == 0 ? 0 : Rise, Run == 0 ? 0 : Run);
}

float math::scalbn(float X, int64_t Exponent) {
  return std::scalbln(X, Exponent);
}

float math::nextafter(float X, float Y) {
  return X == Y ? X : std::nextafter(X, Y);
}

// libm's results for these two depend on the processor.
int math::ilogb(float X) {
  return std::isnan(X) || X == 0 ? INT32_MIN : std::ilogb(X);
}

math::Split math::splitExponent(float X) {
  Split Result = {X, 0};
  if (std::isfinite(X))
    Result.Value = std::frexp(X, &Result.Whole);
  return Result;
}

math::Split math::splitQuotient(float X, float Y) {
  // The chip forgets a quotient that is a power of two, and the zero's sign.
  if (X != 0 && isFinite(X) && magnitude(X) >= magnitude(Y) &&
      splitExponent(magnitude(X)).Value == splitExponent(magnitude(Y)).Value)
    return {0, 0};
  int Quotient = 0;
  float Rest = std::remquo(X, Y, &Quotient);
  return {Rest, std::isnan(Rest) ? 0 : Quotient % 8};
}

/// The chip forms the angle as a float, which is rounded and may overflow.
static float radians(float HalfTurns) {
  return HalfTurns * static_cast<float>(M_PI);
}

float math::sinpi(float X) { return sin(radians(X)); }
float math::cospi(float X) { return cos(radians(X)); }
float math::tanpi(float X) { return tan(radians(X)); }

/// exp(X * X) * erfc(X).
static double scaledErfc(double X) {
  // Beyond this the factors leave the range of double, and four terms of the
  // asymptotic series are good to 2^-34.
  if (!(X > 25))
    return ::exp(X * X) * ::erfc(X);
  double T = 1 / (2 * X * X);
  return M_2_SQRTPI / (2 * X) * (1 - T * (1 - 3 * T * (1 - 5 * T)));
}

float math::erfcx(float X) { return flushed(rounded(scaledErfc(X))); }

static double inverseErfc(double Y) {
  if (Y > 1)
    return Y > 2 ? NAN : -inverseErfc(2 - Y);
  if (Y == 0 || Y == 1)
    return Y == 0 ? INFINITY : 0;
  // log(erfc(X)) is concave and at most -X * X, so Newton's method descends to
  // the root from here.
  double Target = ::log(Y), X = ::sqrt(-Target), Step = 0;
  do {
    Step = (Target - ::log(::erfc(X))) * scaledErfc(X) / M_2_SQRTPI;
    X -= Step;
  } while (Step > 0x1p-24 * X);
  return X;
}

float math::erfcinv(float X) { return rounded(inverseErfc(X)); }

float math::normcdfinv(float X) {
  return rounded(0 - M_SQRT2 * inverseErfc(2.0 * X));
}

float math::erfinv(float X) {
  // Near 0, 1 - X would lose digits that the series keeps.
  if (std::fabs(X) < 0x1p-10F)
    return rounded(X / M_2_SQRTPI * (1 + M_PI / 12 * X * X));
  return rounded(std::copysign(inverseErfc(1.0 - std::fabs(X)), X));
}

/// The modified Bessel function of \p Order 0 or 1, by its power series, whose
/// terms all have one sign.
static float modifiedBessel(int Order, float X) {
  // The result overflows well before this bound.
  double Half = std::clamp(X, -100.0F, 100.0F) / 2.0;
  double Term = Order == 0 && !std::isnan(X) ? 1 : Half, Sum = Term;
  for (int K = 1; std::fabs(Term) > DBL_EPSILON * std::fabs(Sum); ++K) {
    Term *= Half * Half / (K * (K + Order));
    Sum += Term;
  }
  return rounded(Sum);
}

float math::besselI0(float X) { return modifiedBessel(0, X); }
float math::besselI1(float X) { return modifiedBessel(1, X); }
