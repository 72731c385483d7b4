//===- Softmax.cpp - The forms of softmax ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/softmax/Softmax.h"
#include "Library/common/Rows.h"
#include "asc/emu/numeric/Transcendental.h"

#include <algorithm>
#include <cstring>
#include <numeric>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;

static constexpr uint32_t StripWidth = 16;

/// Returns whether there is anything to do.
static bool checkShape(const SoftmaxShape &Shape, Format Type) {
  uint32_t Step = Shape.IsNZ ? StripWidth : DataBlockBytes * 8 / bitsOf(Type);
  if (Shape.Padded.Columns == 0)
    fail(Fault::ArgumentRange, "it has no shape; pass a SoftMaxShapeInfo, or "
                               "call SetShapeInfo on the source");
  if (Shape.Padded.Columns % Step != 0)
    fail(Fault::ArgumentRange, "'srcK' is %u; it must be a multiple of %u",
         Shape.Padded.Columns, Step);
  if (Shape.Valid == 0 || Shape.Valid > Shape.Padded.Columns)
    fail(Fault::ArgumentRange,
         "'oriSrcK' is %u; it must be from 1 to 'srcK', which is %u",
         Shape.Valid, Shape.Padded.Columns);
  return Shape.Padded.Rows != 0;
}

static Term withPitch(Term Rows, uint64_t Elements) {
  Rows.Pitch = Elements * bitsOf(Rows.Type) / 8;
  return Rows;
}

/// Calls \p Visit with each 16 elements' places in the NZ layout and in rows.
template <typename Function>
static void forEachPiece(Grid Size, Function Visit) {
  for (size_t Row = 0; Row != Size.Rows; ++Row)
    for (size_t Column = 0; Column != Size.Columns; Column += StripWidth)
      Visit((Column * Size.Rows) + (Row * StripWidth),
            (Row * Size.Columns) + Column);
}

static Floats loadMatrix(const SoftmaxShape &Shape, const Term &Src) {
  Floats Stored = loadRows(withPitch(Src, Shape.Padded.Columns), Shape.Padded);
  if (!Shape.IsNZ)
    return Stored;
  Floats Rows(Stored.size());
  forEachPiece(Shape.Padded, [&](size_t InStrips, size_t InRows) {
    std::copy_n(&Stored[InStrips], StripWidth, &Rows[InRows]);
  });
  return Rows;
}

static void storeMatrix(const SoftmaxShape &Shape, const Term &Dst,
                        Floats Values) {
  if (Floats Rows; Shape.IsNZ) {
    Rows = Values;
    forEachPiece(Shape.Padded, [&](size_t InStrips, size_t InRows) {
      std::copy_n(&Rows[InRows], StripWidth, &Values[InStrips]);
    });
  }
  storeRows(withPitch(Dst, Shape.Padded.Columns), Shape.Padded, Values,
            Rounding::NearestAway);
}

/// The copies that each row's figure has in \p Of.
static uint32_t widthOf(const SoftmaxShape &Shape, const Term &Of) {
  return Shape.HasBareFigures ? 1 : DataBlockBytes * 8 / bitsOf(Of.Type);
}

static Floats loadFigures(const SoftmaxShape &Shape, const Term &Src) {
  return Src ? loadRows(withPitch(Src, widthOf(Shape, Src)),
                        {Shape.Padded.Rows, 1})
             : Floats();
}

static void storeFigures(const SoftmaxShape &Shape, const Term &Dst,
                         const Floats &Figures) {
  if (!Dst)
    return;
  uint32_t Width = widthOf(Shape, Dst);
  Floats Repeated;
  for (float Figure : Figures)
    Repeated.insert(Repeated.end(), Width, Figure);
  storeRows(Dst, {1, Shape.Padded.Rows * Width}, Repeated,
            Rounding::NearestAway);
}

/// A NaN is greater than any number.
static float greater(float Left, float Right) {
  return __builtin_elementwise_maximum(Left, Right);
}

static float greatestOf(const float *Values, size_t Count) {
  constexpr size_t Width = 8;
  Lanes<float, Width> Most = -__builtin_inff(), Next;
  size_t Whole = Count / Width * Width;
  for (size_t First = 0; First != Whole; First += Width) {
    std::memcpy(&Next, Values + First, sizeof(Next));
    Most = __builtin_elementwise_maximum(Most, Next);
  }
  return std::accumulate(Values + Whole, Values + Count,
                         __builtin_reduce_maximum(Most), greater);
}

/// Replaces each of \p Row by its power, less \p Base. Returns their sum.
static float raise(const SoftmaxShape &Shape, float *Row, float Base) {
  std::transform(Row, Row + Shape.Padded.Columns, Row,
                 [&](float X) { return X - Base; });
  Exp::apply(Row, Row, Shape.Padded.Columns);
  return sumOf(Row, Shape.Valid);
}

void library::softmax(SoftmaxKind Kind, const SoftmaxShape &Shape,
                      const SoftmaxOperands &Operands) {
  if (!checkShape(Shape, Operands.Src.Type))
    return;
  auto [Rows, Columns] = Shape.Padded;
  Floats Values = loadMatrix(Shape, Operands.Src);
  Floats OldSums = loadFigures(Shape, Operands.OldSum),
         OldMaxima = loadFigures(Shape, Operands.OldMax);
  Floats Sums(Rows), Maxima(Rows), OwnMaxima(Rows), Corrections(Rows);
  for (size_t Index = 0; Index != Rows; ++Index) {
    float *Row = &Values[Index * Columns], &Sum = Sums[Index],
          &Max = Maxima[Index];
    if (Kind == SoftmaxKind::Given) {
      raise(Shape, Row, OldMaxima[Index]);
      Sum = OldSums[Index];
    } else {
      OwnMaxima[Index] = greatestOf(Row, Shape.Valid);
      Max = Operands.OldMax ? greater(OwnMaxima[Index], OldMaxima[Index])
                            : OwnMaxima[Index];
      Sum = raise(Shape, Row, Max);
    }
    if (Operands.Correction) {
      Corrections[Index] = Exp()(OldMaxima[Index] - Max);
      float Earlier = Corrections[Index] * OldSums[Index];
      Sum += Earlier;
      if (Kind != SoftmaxKind::Undivided)
        Corrections[Index] = Earlier / Sum;
    }
    if (Kind != SoftmaxKind::Undivided)
      std::transform(Row, Row + Columns, Row,
                     [Divisor = Sum](float X) { return X / Divisor; });
  }
  if (Kind == SoftmaxKind::Logarithmic)
    Log10::apply(Values.data(), Values.data(), Values.size());
  storeMatrix(Shape, Operands.Dst, std::move(Values));
  storeFigures(Shape, Operands.Sum, Sums);
  storeFigures(Shape, Operands.Max, Maxima);
  storeFigures(Shape, Operands.OwnMax, OwnMaxima);
  storeFigures(Shape, Operands.Correction, Corrections);
}

/// Moves each eighth of \p Row by \p Factor times the distance of its mean from
/// that of the row, which it returns.
static float shiftEighths(float *Row, size_t Columns, float Factor) {
  // The chip sums the first 512 columns in eighths. Of each further 64 columns,
  // it adds an eighth to each of those sums.
  constexpr size_t Parts = 8, Head = 512, Repeat = 64;
  size_t Length = Columns / Parts;
  float Means[Parts];
  for (size_t Part = 0; Part != Parts; ++Part) {
    float Sum = sumOf(Row + (Part * Repeat), Repeat);
    for (size_t First = Head; First != Columns; First += Repeat)
      Sum += sumOf(Row + First + (Part * Parts), Parts);
    Means[Part] = Sum / static_cast<float>(Length);
  }
  float Mean = sumOf(Means, Parts) / Parts;
  for (size_t Column = 0; Column != Columns; ++Column)
    Row[Column] -= (Mean - Means[Column / Length]) * Factor;
  return Mean;
}

void library::shiftedSoftmax(const SoftmaxShape &Shape,
                             const SoftmaxOperands &Operands, uint32_t Round,
                             float Alpha) {
  auto [Rows, Columns] = Shape.Padded;
  if (Columns < 512 || Columns % 64 != 0 || Rows % 8 != 0 ||
      Shape.Valid != Columns)
    fail(Fault::ArgumentRange,
         "the shape is %u by %u\nit needs a multiple of 8 rows, and of 64 "
         "columns, at least 512, with no padding",
         Rows, Shape.Valid);
  if (Rows == 0)
    return;
  Floats Values = loadMatrix(Shape, Operands.Src);
  Floats OldSums = loadFigures(Shape, Operands.OldSum),
         OldMaxima = loadFigures(Shape, Operands.OldMax),
         OldMeans = loadFigures(Shape, Operands.OldMean);
  Floats Sums(Rows), Maxima(Rows), Means(Rows), Corrections(Rows);
  float Factor = Alpha / (1 - Alpha);
  for (size_t Index = 0; Index != Rows; ++Index) {
    float *Row = &Values[Index * Columns];
    float Own = shiftEighths(Row, Columns, Factor);
    float Mean = Means[Index] =
        Operands.OldMean
            ? (Own + (OldMeans[Index] * float(Round - 1))) / float(Round)
            : Own;
    // The new columns and the earlier ones are each measured from that mean.
    float Shift = (Own - Mean) * Factor;
    float Max = greatestOf(Row, Columns) + Shift, Earlier = 0;
    if (Operands.OldMean) {
      float OldMax = OldMaxima[Index] + ((OldMeans[Index] - Mean) * Factor);
      Max = greater(Max, OldMax);
      Corrections[Index] = Exp()(OldMax - Max);
      Earlier = Corrections[Index] * OldSums[Index];
    }
    Maxima[Index] = Max;
    Sums[Index] = Earlier + raise(Shape, Row, Max - Shift);
  }
  storeMatrix(Shape, Operands.Dst, std::move(Values));
  storeFigures(Shape, Operands.Sum, Sums);
  storeFigures(Shape, Operands.Max, Maxima);
  storeFigures(Shape, Operands.Mean, Means);
  storeFigures(Shape, Operands.Correction, Corrections);
}

void library::softmaxGradient(const SoftmaxShape &Shape, const Term &Dst,
                              const Term &Gradient, const Term &Src,
                              bool OnlySums) {
  if (!checkShape(Shape, Src.Type))
    return;
  auto [Rows, Columns] = Shape.Padded;
  Floats Slopes = loadMatrix(Shape, Gradient), Values = loadMatrix(Shape, Src);
  Floats Sums(Rows), Products(Columns);
  for (size_t Index = 0; Index != Rows; ++Index) {
    float *Row = &Values[Index * Columns];
    const float *Slope = &Slopes[Index * Columns];
    std::transform(Row, Row + Columns, Slope, Products.begin(),
                   std::multiplies());
    float Sum = Sums[Index] = sumOf(Products.data(), Shape.Valid);
    std::transform(Row, Row + Columns, Slope, Row,
                   [&](float Y, float Dy) { return (Dy - Sum) * Y; });
  }
  if (OnlySums)
    storeFigures(Shape, Dst, Sums);
  else
    storeMatrix(Shape, Dst, std::move(Values));
}

bool library::replaceRows(const SoftmaxShape &Shape, const Term &Rows,
                          const Term &Max, uint32_t Sought, const Term &Value) {
  if (!checkShape(Shape, Rows.Type))
    return false;
  int64_t MaxBytes = bitsOf(Max.Type) / 8,
          Pitch = MaxBytes * widthOf(Shape, Max);
  const char *Maxima =
      read({Max.Start, uint64_t(MaxBytes), {{Shape.Padded.Rows, Pitch}}});
  int64_t Bytes = bitsOf(Rows.Type) / 8;
  Grid Pieces = Shape.IsNZ ? Grid{Shape.Padded.Columns / StripWidth, StripWidth}
                           : Grid{1, Shape.Padded.Columns};
  int64_t Stride = Bytes * Pieces.Columns * Shape.Padded.Rows;
  bool HasFound = false;
  for (int64_t Row = 0; Row != Shape.Padded.Rows; ++Row) {
    if (std::memcmp(Maxima + (Row * Pitch), &Sought, MaxBytes) != 0)
      continue;
    HasFound = true;
    char *To = write({Rows.Start.advanced(Row * Pieces.Columns * Bytes),
                      uint64_t(Pieces.Columns * Bytes),
                      {{Pieces.Rows, Stride}}});
    for (int64_t Piece = 0; Piece != Pieces.Rows; ++Piece)
      for (int64_t Column = 0; Column != Pieces.Columns; ++Column)
        std::memcpy(To + (Piece * Stride) + (Column * Bytes),
                    &Value.Start.Address, Bytes);
  }
  return HasFound;
}
