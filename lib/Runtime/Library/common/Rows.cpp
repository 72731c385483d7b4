//===- Rows.cpp - Operands as rows of floats ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library/common/Rows.h"
#include "Core/Core.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <numeric>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;

static Footprint footprintOf(const Term &Of, Grid Size) {
  uint64_t RowBytes = uint64_t{Size.Columns} * bitsOf(Of.Type) / 8;
  if (Size.Rows > 1 && Of.Pitch < RowBytes)
    fail(Fault::ArgumentRange,
         "a row has %u elements, but the next starts after %lu", Size.Columns,
         8 * Of.Pitch / bitsOf(Of.Type));
  if (isPacked(Of.Type) && Size.Columns % 2 != 0)
    fail(Fault::ArgumentRange,
         "a row has %u elements of 4 bits; it must have an even number",
         Size.Columns);
  return {Of.Start, RowBytes, {{Size.Rows, static_cast<int64_t>(Of.Pitch)}}};
}

template <typename T>
std::vector<T> runtime::loadRows(const Term &Src, Grid Size) {
  if (Src.Holds == Term::Scalar) {
    T Value;
    copyConverting(&Value, &Src.Start.Address, 1, {FormatOf<T>, Src.Type});
    return {Value};
  }
  const char *Start = read(footprintOf(Src, Size));
  std::vector<T> Values(size_t{Size.Rows} * Size.Columns);
  for (size_t Row = 0; Size.Columns != 0 && Row != Size.Rows; ++Row)
    copyConverting(&Values[Row * Size.Columns], Start + (Row * Src.Pitch),
                   Size.Columns, {FormatOf<T>, Src.Type});
  return Values;
}
template Floats runtime::loadRows(const Term &, Grid);
template std::vector<int64_t> runtime::loadRows(const Term &, Grid);
template std::vector<uint64_t> runtime::loadRows(const Term &, Grid);

void runtime::storeRows(const Term &Dst, Grid Size, const Floats &Values,
                        Rounding Mode) {
  if (!Dst || Size.Columns == 0)
    return;
  char *Start = write(footprintOf(Dst, Size));
  Conversion How{Dst.Type, Format::Float, Mode,
                 bitsOf(Dst.Type) <= 8 ? Saturation::On
                                       : globalSaturation(Dst.Type)};
  for (size_t Row = 0; Row != Size.Rows; ++Row) {
    char *To = Start + (Row * Dst.Pitch);
    copyConverting(To, &Values[Row * Size.Columns], Size.Columns, How);
    saturateFloats(Dst.Type, To, Size.Columns);
  }
}

void runtime::saturateFloats(Format Type, char *Results, size_t Count) {
  if (Type != Format::Float || !Current.SaturatesHalves ||
      !runningChip().SaturatesFloats)
    return;
  for (float Value = 0; Count != 0; --Count, Results += sizeof(Value)) {
    std::memcpy(&Value, Results, sizeof(Value));
    Value = std::isnan(Value) ? 0 : std::clamp(Value, -FLT_MAX, FLT_MAX);
    std::memcpy(Results, &Value, sizeof(Value));
  }
}

void runtime::roundTo(Format Type, Floats &Values) {
  if (Type == Format::Float || Values.empty())
    return;
  std::vector<uint16_t> Narrow(Values.size());
  convertArray(
      Narrow.data(), Values.data(), Values.size(),
      {Type, Format::Float, Rounding::NearestEven, globalSaturation(Type)});
  convertArray(Values.data(), Narrow.data(), Values.size(),
               {Format::Float, Type});
}

float runtime::sumOf(const float *Values, size_t Count) {
  // Several sums at once, so that the loop is vectorised.
  constexpr size_t Width = 8;
  double Sums[Width] = {};
  size_t Whole = Count / Width * Width;
  for (size_t First = 0; First != Whole; First += Width)
    for (size_t Lane = 0; Lane != Width; ++Lane)
      Sums[Lane] += Values[First + Lane];
  return static_cast<float>(
      std::accumulate(Values + Whole, Values + Count,
                      std::accumulate(Sums, Sums + Width, 0.0)));
}
