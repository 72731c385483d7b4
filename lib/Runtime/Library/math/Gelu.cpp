//===- Gelu.cpp - The library's Gelu functions ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These functions let the caller trade precision for speed. So, unlike the rest
// of the library, they are computed step by step, with each step's own error.
//
//===----------------------------------------------------------------------===//

#include "Library/common/Rows.h"
#include "asc/emu/library/math/Math.h"
#include "asc/emu/numeric/Estimates.h"
#include "asc/emu/numeric/Transcendental.h"

#include <algorithm>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;

static constexpr size_t PieceElements = 64;
using Floats = Lanes<float, PieceElements>;

namespace {
/// Arithmetic whose every constant and result is rounded to one format.
class Steps {
public:
  explicit Steps(GeluMethod How) : How(How) {}

  Floats constant(float Value) const {
    return How.Precision == Format::Half ? static_cast<half>(Value) : Value;
  }
  Floats add(Floats Left, Floats Right) const { return round(Left + Right); }
  Floats mul(Floats Left, Floats Right) const { return round(Left * Right); }
  Floats exp(Floats Values) const { return round(Exp()(Values)); }
  Floats div(Floats Left, Floats Right) const {
    return How.EstimatesReciprocals
               ? mul(Left, round(ReciprocalEstimate()(Right)))
               : round(Left / Right);
  }

private:
  Floats round(Floats Values) const {
    if (How.Precision == Format::Half) {
      half Halves[PieceElements];
      convertArray(Halves, &Values, PieceElements,
                   {Format::Half, Format::Float, Rounding::NearestEven,
                    globalSaturation(Format::Half)});
      convertArray(&Values, Halves, PieceElements,
                   {Format::Float, Format::Half});
    }
    return Values;
  }

  GeluMethod How;
};
} // namespace

/// For a negative operand the fraction is expanded, so that no power overflows.
static Floats tanhGelu(const Steps &S, Floats X) {
  Floats Cubic = S.mul(S.mul(S.mul(X, X), X), S.constant(0.044715F));
  Floats Exponent = S.mul(S.add(X, Cubic), S.constant(1.5957691216F));
  Floats Power = S.exp(-Abs()(Exponent));
  return S.mul(S.div(X, S.add(Power, 1)), Exponent < 0 ? Power : Floats(1));
}

static Floats logisticGelu(const Steps &S, Floats X) {
  return S.div(X, S.add(S.exp(S.mul(X, S.constant(-1.702F))), 1));
}

static Floats parabolicGelu(const Steps &S, Floats X) {
  Floats Vertex = S.constant(1.769F);
  Floats Distance =
      S.add(Min()(Abs()(S.mul(X, S.constant(0.7071F))), Vertex), -Vertex);
  Floats Height =
      S.add(S.mul(S.mul(Distance, Distance), S.constant(-0.1444F)), 0.5F);
  // The offset is 0 as a half, and then does not prevent 0 / 0.
  Floats Offset = S.add(X, S.constant(1e-12F));
  Floats Sign = S.div(Offset, Abs()(Offset));
  return S.mul(X, S.add(S.mul(Height, Sign), 0.5F));
}

void library::evaluateGelu(Formula Function, GeluMethod How, uint32_t Count,
                           const Term &Dst, const Term &Src) {
  if (Count == 0)
    return;
  size_t Bytes = bitsOf(Src.Type) / 8;
  const char *From = read({Src.Start, Count * Bytes});
  char *To = write({Dst.Start, Count * Bytes});
  auto *Compute = Function == Formula::Gelu         ? tanhGelu
                  : Function == Formula::FasterGelu ? logisticGelu
                                                    : parabolicGelu;
  for (size_t First = 0; First < Count; First += PieceElements) {
    size_t Length = std::min(PieceElements, Count - First);
    Floats Values = 0;
    copyConverting(&Values, From + (First * Bytes), Length,
                   {Format::Float, Src.Type});
    Values = Compute(Steps(How), Values);
    copyConverting(To + (First * Bytes), &Values, Length,
                   {Dst.Type, Format::Float, Rounding::NearestEven,
                    globalSaturation(Dst.Type)});
    runtime::saturateFloats(Dst.Type, To + (First * Bytes), Length);
  }
}
