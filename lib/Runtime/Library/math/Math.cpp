//===- Math.cpp - The library's elementwise functions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/math/Math.h"
#include "Library/common/Rows.h"
#include "asc/emu/numeric/Transcendental.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;

namespace {
constexpr size_t PieceElements = 256, MaxSources = 3;

/// Some elements of every operand, in the type that is computed with.
template <typename T> struct Piece {
  /// Sets each result to \p Function of the first few sources.
  template <typename Callable> void each(Callable Function) {
    for (size_t Index = 0, End = Count; Index != End; ++Index) {
      if constexpr (std::is_invocable_v<Callable, T>)
        Out[Index] = Function(In[0][Index]);
      else if constexpr (std::is_invocable_v<Callable, T, T>)
        Out[Index] = Function(In[0][Index], In[1][Index]);
      else
        Out[Index] = Function(In[0][Index], In[1][Index], In[2][Index]);
    }
  }

  T Out[PieceElements], In[MaxSources][PieceElements];
  size_t Count;
};
} // namespace

/// Turns each result `t` into `Numerator / (1 + exp(-t))`, of the sources.
template <typename Callable>
static void timesLogistic(Piece<float> &P, Callable Numerator) {
  float Powers[PieceElements];
  std::transform(P.Out, P.Out + P.Count, Powers, std::negate<>());
  Exp::apply(Powers, Powers, P.Count);
  P.each(Numerator);
  for (size_t Index = 0, End = P.Count; Index != End; ++Index)
    P.Out[Index] /= 1 + Powers[Index];
}

static float geluExponent(float X) {
  return 1.5957691216F * (X + (0.044715F * X * X * X));
}

/// By reflection, recurrence, and then the asymptotic series.
static double digamma(double X) {
  if (X == 0)
    return -1 / X;
  double Sum = 0;
  if (X < 0) {
    double Fraction = X - std::round(X);
    if (Fraction == 0)
      return NAN;
    Sum = -M_PI / std::tan(M_PI * Fraction);
    X = 1 - X;
  }
  while (X < 12)
    Sum -= 1 / X++;
  double Square = 1 / (X * X), Series = 0;
  for (double Coefficient :
       {1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12})
    Series = (Series + Coefficient) * Square;
  return Sum + std::log(X) - (0.5 / X) - Series;
}

/// It wraps. A reciprocal is truncated, and that of 0 is 0.
template <typename T> static T integerPower(T Base, T Exponent) {
  if (std::is_signed_v<T> && Exponent < 0 && Base != 1 && Base != T(-1))
    return 0;
  uint64_t Result = 1, Square = Base;
  for (uint64_t Bits = Exponent; Bits != 0; Bits >>= 1, Square *= Square)
    Result *= (Bits & 1) != 0 ? Square : 1;
  return Result;
}

/// The functions that are the same for integers and floats.
template <typename T> static void computeAny(Formula Function, Piece<T> &P) {
  switch (Function) {
  case Formula::Clamp:
    return P.each([](T X, T Least, T Most) {
      return std::min(std::max(X, Least), Most);
    });
  case Formula::ClampMax:
    return P.each([](T X, T Most) { return std::min(X, Most); });
  case Formula::ClampMin:
    return P.each([](T X, T Least) { return std::max(X, Least); });
  case Formula::LogicalAnd:
    return P.each([](T X, T Y) { return X != 0 && Y != 0; });
  case Formula::LogicalNot:
    return P.each([](T X) { return X == 0; });
  case Formula::LogicalOr:
    return P.each([](T X, T Y) { return X != 0 || Y != 0; });
  case Formula::LogicalXor:
    return P.each([](T X, T Y) { return (X != 0) != (Y != 0); });
  case Formula::Sign:
    return P.each([](T X) { return (X > 0) - (X < 0); });
  case Formula::Where:
    return P.each([](T X, T Y, T Condition) { return Condition != 0 ? X : Y; });
  default:
    fail(Fault::ArgumentRange, "it does not take elements of this type");
  }
}

template <typename T> static void compute(Formula Function, Piece<T> &P) {
  switch (Function) {
  case Formula::Axpy:
    return P.each([](uint64_t X, uint64_t Factor, uint64_t Y) {
      return (X * Factor) + Y;
    });
  case Formula::BitwiseAnd:
    return P.each([](T X, T Y) { return X & Y; });
  case Formula::BitwiseNot:
    return P.each([](T X) { return ~X; });
  case Formula::BitwiseOr:
    return P.each([](T X, T Y) { return X | Y; });
  case Formula::BitwiseXor:
  case Formula::Xor:
    return P.each([](T X, T Y) { return X ^ Y; });
  case Formula::Power:
    return P.each(integerPower<T>);
  default:
    return computeAny(Function, P);
  }
}

static void compute(Formula Function, Piece<float> &P) {
  auto MakeWhole = [&](Rounding Mode) {
    convertArray(P.Out, P.In[0], P.Count, {Format::Float, Format::Float, Mode});
  };
  auto First = [](float X) { return X; };
  auto Product = [](float X, float Y) { return X * Y; };
  switch (Function) {
#define UNARY(name)                                                            \
  case Formula::name:                                                          \
    return name::apply(P.Out, P.In[0], P.Count)
    UNARY(Acos);
    UNARY(Acosh);
    UNARY(Asin);
    UNARY(Asinh);
    UNARY(Atan);
    UNARY(Atanh);
    UNARY(Cos);
    UNARY(Cosh);
    UNARY(Erf);
    UNARY(Erfc);
    UNARY(Exp);
    UNARY(Log);
    UNARY(Log10);
    UNARY(Log2);
    UNARY(Sin);
    UNARY(Sinh);
    UNARY(Tan);
    UNARY(Tanh);
#undef UNARY
  case Formula::Lgamma:
    return LogGamma::apply(P.Out, P.In[0], P.Count);
  case Formula::Digamma:
    return P.each(digamma);
  case Formula::Hypot:
    return Hypot::apply(P.Out, P.In[0], P.In[1], P.Count);
  case Formula::Power:
    return Pow::apply(P.Out, P.In[0], P.In[1], P.Count);

  case Formula::Ceil:
    return MakeWhole(Rounding::Up);
  case Formula::Floor:
    return MakeWhole(Rounding::Down);
  case Formula::Rint:
  case Formula::Round:
    return MakeWhole(Rounding::NearestEven);
  case Formula::Trunc:
    return MakeWhole(Rounding::TowardZero);
  case Formula::Frac:
    return P.each([](float X) { return X - std::trunc(X); });
  case Formula::Fmod:
    return P.each([](float X, float Y) { return std::fmod(X, Y); });

  case Formula::Axpy:
    return P.each(
        [](float X, float Factor, float Y) { return (X * Factor) + Y; });
  case Formula::Fma:
    return P.each([](float X, float Y, float Z) { return std::fma(X, Y, Z); });
  case Formula::DropOut:
    return P.each([](float X, float Kept, float Share) {
      return Kept != 0 ? X / Share : 0;
    });
  case Formula::IsFinite:
    return P.each([](float X) { return std::isfinite(X); });
  case Formula::IsInf:
    return P.each([](float X) { return std::isinf(X); });
  case Formula::IsNan:
    return P.each([](float X) { return std::isnan(X); });

  case Formula::Sigmoid:
    P.each(First);
    return timesLogistic(P, [](float) { return 1; });
  case Formula::Silu:
    P.each(First);
    return timesLogistic(P, First);
  case Formula::Swish:
    P.each(Product);
    return timesLogistic(P, First);
  case Formula::GeGLU:
    P.each([](float, float Gate) { return geluExponent(Gate); });
    return timesLogistic(P, Product);
  case Formula::SwiGLU:
    P.each([](float, float Gate, float Beta) { return Gate * Beta; });
    return timesLogistic(P, Product);
  case Formula::ReGlu:
    return P.each([](float X, float Gate) { return X * std::max(Gate, 0.0F); });
  default:
    return computeAny(Function, P);
  }
}

/// Declares the access, and returns the host address of the first row.
static char *open(const Term &T, Grid Size, Access How) {
  if (T.Holds == Term::Scalar || T.Holds == Term::Column)
    return nullptr;
  if (T.Holds == Term::First)
    Size = {1, 1};
  uint64_t Bits =
      uint64_t{Size.Columns} * (T.Holds == Term::Bits ? 1 : bitsOf(T.Type));
  return access(
      {T.Start, (Bits + 7) / 8, {{Size.Rows, static_cast<int64_t>(T.Pitch)}}},
      How);
}

template <typename T>
static void load(T *To, const Term &From, const char *Row, size_t First,
                 size_t Count) {
  Conversion Widening{FormatOf<T>, From.Type};
  switch (From.Holds) {
  case Term::Elements:
    return copyConverting(To, Row + (First * bitsOf(From.Type) / 8), Count,
                          Widening);
  case Term::Bits:
    for (size_t Bit = First; Bit != First + Count; ++Bit)
      *To++ = Row[Bit / 8] >> Bit % 8 & 1;
    return;
  case Term::Column:
    return std::iota(To, To + Count, static_cast<T>(First));
  case Term::First:
  case Term::Scalar:
    copyConverting(To,
                   Row ? static_cast<const void *>(Row) : &From.Start.Address,
                   1, Widening);
    return std::fill(To + 1, To + Count, To[0]);
  }
}

template <typename T>
static void evaluateIn(Formula Function, Grid Size, const Term &Dst,
                       std::initializer_list<Term> Sources) {
  const Term *Terms = Sources.begin();
  const char *Starts[MaxSources];
  for (size_t Index = 0; Index != Sources.size(); ++Index)
    Starts[Index] = open(Terms[Index], Size, Access::Read);
  char *Results = open(Dst, Size, Access::Write);
  Conversion Narrowing{Dst.Type, FormatOf<T>, Rounding::NearestEven,
                       isInteger(Dst.Type) ? Saturation::Off
                                           : globalSaturation(Dst.Type)};

  Piece<T> P;
  for (uint64_t Row = 0; Row != Size.Rows; ++Row)
    for (size_t First = 0; First < Size.Columns; First += PieceElements) {
      P.Count = std::min(PieceElements, Size.Columns - First);
      for (size_t Index = 0; Index != Sources.size(); ++Index)
        load(P.In[Index], Terms[Index],
             Starts[Index] + (Row * Terms[Index].Pitch), First, P.Count);
      compute(Function, P);
      char *To = Results + (Row * Dst.Pitch) + (First * bitsOf(Dst.Type) / 8);
      copyConverting(To, P.Out, P.Count, Narrowing);
      if (Function != Formula::Where)
        runtime::saturateFloats(Dst.Type, To, P.Count);
    }
}

void library::evaluate(Formula Function, Grid Size, const Term &Dst,
                       std::initializer_list<Term> Sources) {
  if (Size.Rows == 0 || Size.Columns == 0)
    return;
  Format Type = Sources.begin()->Type;
  if (!isInteger(Type))
    evaluateIn<float>(Function, Size, Dst, Sources);
  else if (Type == Format::UInt64)
    evaluateIn<uint64_t>(Function, Size, Dst, Sources);
  else
    evaluateIn<int64_t>(Function, Size, Dst, Sources);
}
