//===- VectorPath.cpp - Between L0C and UB on the vector pipe -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/cube/VectorPath.h"
#include "Ops/cube/Tiles.h"

#include <algorithm>
#include <array>
#include <vector>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

/// A fractal of sums has as many columns as rows, whatever their type.
static constexpr size_t Columns = FractalRows;

using Parameters = std::array<uint64_t, Columns>;

static int64_t rowBytesOf(Format Type) {
  return FractalRows * bitsOf(Type) / 8;
}

/// The rows of \p Shape, if each takes \p Pitch bytes and has \p Bytes bytes.
/// In L0C, a fractal has room for all of its rows.
static Footprint rowsOf(const Operand &Start, const FractalBursts &Shape,
                        int64_t Bytes, int64_t Pitch) {
  int64_t Rows = Shape.FirstRowsOnly ? 1 : FractalRows;
  bool IsInL0C = Start.Memory == Space::Level0C;
  int64_t Fractal = Pitch * (IsInL0C ? FractalRows : Rows);
  int64_t Gap =
      IsInL0C ? Shape.FractalGap * Fractal : Shape.BlockGap * DataBlockBytes;
  return {
      Start,
      static_cast<uint64_t>(Bytes),
      {{static_cast<uint64_t>(Rows), Pitch},
       {Shape.Length, Fractal},
       {Shape.Count, (static_cast<int64_t>(Shape.Length) * Fractal) + Gap}}};
}

static bool isPerColumn(Dequantization Mode) {
  return Mode == Dequantization::ByHalves || Mode == Dequantization::ToBytes ||
         Mode == Dequantization::ToShorts;
}

static bool scalesByHalf(Dequantization Mode) {
  return Mode == Dequantization::ByHalf || Mode == Dequantization::ByHalves;
}

static bool suitsTypes(const SumConversion &How) {
  bool FromIntegers = How.From == Format::Int32;
  switch (How.Mode) {
  case Dequantization::None:
    return How.To == How.From ||
           (How.To == Format::Half && How.From == Format::Float);
  case Dequantization::ByHalf:
    return How.To == Format::Half && (FromIntegers || How.From == How.To);
  case Dequantization::ByHalves:
    return How.To == Format::Half && FromIntegers;
  case Dequantization::ToByte:
  case Dequantization::ToBytes:
    return bitsOf(How.To) == 8 && FromIntegers;
  case Dequantization::ToShort:
  case Dequantization::ToShorts:
    return bitsOf(How.To) == 16 && FromIntegers;
  }
  return false;
}

/// Halves serve all bursts. Each burst has wider parameters of its own.
static Parameters parametersOf(const SumConversion &How, uint64_t Burst) {
  Parameters Each{};
  if (!isPerColumn(How.Mode)) {
    Each.fill(How.Parameter);
    return Each;
  }
  size_t Bytes = scalesByHalf(How.Mode) ? sizeof(half) : sizeof(uint64_t);
  uint64_t Skipped = scalesByHalf(How.Mode) ? 0 : Burst * sizeof(Each);
  const char *From =
      read({{How.Parameter + Skipped, "deqTensorAddr", Space::Unified},
            Columns * Bytes});
  for (size_t Column = 0; Column != Columns; ++Column)
    std::memcpy(&Each[Column], From + (Column * Bytes), Bytes);
  return Each;
}

/// Scales \p Sum by a \p Parameter of 64 bits.
static double dequantize(double Sum, uint64_t Parameter,
                         const SumConversion &How) {
  auto Bit = [&](unsigned Index) { return (Parameter >> Index & 1) != 0; };
  if (How.To == Format::Int16 || Bit(36))
    Sum = std::clamp<int32_t>(static_cast<int32_t>(Sum) >>
                                  ((Parameter >> 32 & 15) + 1),
                              INT16_MIN, INT16_MAX);
  if (How.To != Format::Int16)
    Sum = static_cast<float>(Sum) *
          __builtin_bit_cast(float, static_cast<uint32_t>(Parameter));
  if (How.Rectifies || (!isPerColumn(How.Mode) && Bit(47)))
    Sum = std::max(Sum, 0.0);
  if (bitsOf(How.To) != 8)
    return Sum;
  // An offset has 9 bits, as has what it is added to.
  auto Offset =
      static_cast<double>(static_cast<int64_t>(Parameter << 18) >> 55);
  double Least = Bit(46) ? INT8_MIN : 0;
  return std::clamp(std::clamp(__builtin_rint(Sum), -256.0, 255.0) + Offset,
                    Least, Least + UINT8_MAX);
}

static void convertRow(char *To, const char *From, const Parameters &Each,
                       const SumConversion &How) {
  if (How.To == How.From && How.Mode == Dequantization::None &&
      (!How.Rectifies || How.From == Format::UInt32)) {
    std::memcpy(To, From, rowBytesOf(How.To));
    return;
  }
  std::array<float, Columns> Floats{};
  std::array<int32_t, Columns> Integers{};
  if (How.From == Format::Int32)
    std::memcpy(Integers.data(), From, sizeof(Integers));
  else
    copyConverting(Floats.data(), From, Columns, {Format::Float, How.From});

  for (size_t Column = 0; Column != Columns; ++Column) {
    double Sum = How.From == Format::Int32
                     ? static_cast<double>(Integers[Column])
                     : Floats[Column];
    if (scalesByHalf(How.Mode))
      Sum *= static_cast<double>(
          __builtin_bit_cast(half, static_cast<uint16_t>(Each[Column])));
    else if (How.Mode != Dequantization::None)
      Sum = dequantize(Sum, Each[Column], How);
    if (How.Rectifies && Sum < 0 && bitsOf(How.To) != 8)
      Sum = 0;
    if (isInteger(How.To)) {
      auto Integer = static_cast<int32_t>(Sum);
      std::memcpy(To + (Column * bitsOf(How.To) / 8), &Integer,
                  bitsOf(How.To) / 8);
    } else {
      Floats[Column] = static_cast<float>(Sum);
    }
  }
  if (!isInteger(How.To))
    copyConverting(To, Floats.data(), Columns,
                   {How.To, Format::Float, Rounding::NearestEven,
                    globalSaturation(How.To)});
}

void emu::moveSumsToUB(const Operand &Dst, const Operand &Src,
                       const FractalBursts &Shape, const SumConversion &How) {
  if (!suitsTypes(How))
    fail(Fault::ArgumentRange,
         "'deqScale' is %u, which does not convert between these element types",
         static_cast<unsigned>(How.Mode));
  if (Shape.Count == 0 || Shape.Length == 0)
    return;
  int64_t Bytes = rowBytesOf(How.To), SumBytes = rowBytesOf(How.From);
  bool TakesHalves = bitsOf(How.To) == 8 && How.ByteHalf < 2;
  Footprint Sums = rowsOf(Src, Shape, SumBytes, SumBytes);
  Footprint Results =
      rowsOf(Dst.advanced(TakesHalves ? How.ByteHalf * Bytes : 0), Shape, Bytes,
             TakesHalves ? DataBlockBytes : Bytes);

  const char *From = read(Sums);
  std::vector<Parameters> OfBursts;
  for (uint64_t Burst = 0; Burst != Shape.Count; ++Burst)
    OfBursts.push_back(parametersOf(How, Burst));
  char *To = write(Results);
  forEachPiece(Results, Sums, [&](int64_t DstOffset, int64_t SrcOffset) {
    convertRow(To + DstOffset, From + SrcOffset,
               OfBursts[SrcOffset / Sums.Dimensions[2].Stride], How);
  });
}

void emu::moveSumsToL0C(const Operand &Dst, const Operand &Src,
                        const FractalBursts &Shape, Format Type, bool Repeats) {
  if (Shape.Count == 0 || Shape.Length == 0)
    return;
  int64_t Bytes = rowBytesOf(Type);
  Footprint Rows = rowsOf(Src, Shape, Bytes, Bytes),
            Sums = rowsOf(Dst, Shape, Bytes, Bytes);
  const char *From = read(Rows);
  if (Repeats) {
    Sums.Dimensions[0].Count = FractalRows;
    Rows.Dimensions[0] = {FractalRows, 0};
  }
  char *To = write(Sums);
  forEachPiece(Sums, Rows, [&](int64_t DstOffset, int64_t SrcOffset) {
    std::memcpy(To + DstOffset, From + SrcOffset, Bytes);
  });
}
