//===- Normalization.cpp - The norms --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/normalization/Normalization.h"
#include "Library/common/Rows.h"

#include <algorithm>
#include <cmath>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;

static void checkShape(const RowNorm &Norm) {
  if (Norm.Size.Rows == 0 || Norm.Valid == 0)
    fail(Fault::ArgumentRange,
         "its shape is empty\nthe host's tiling function leaves it so if the "
         "scratch memory is too small");
  if (Norm.Valid > Norm.Size.Columns)
    fail(Fault::ArgumentRange,
         "a row has %u elements, but only %u with its padding", Norm.Valid,
         Norm.Size.Columns);
  if (Norm.Src.Pitch % DataBlockBytes != 0)
    fail(Fault::ArgumentRange,
         "a row takes %lu bytes; it must be padded to a multiple of 32",
         Norm.Src.Pitch);
}

/// \p Count elements of \p Src, or else that many times \p Otherwise.
static Floats loadOr(const Term &Src, uint32_t Count, float Otherwise) {
  return Src ? loadRows(Src, {1, Count}) : Floats(Count, Otherwise);
}

namespace {
struct Figures {
  /// Those of \p Samples, which it overwrites.
  static Figures of(Floats &Samples, bool IsUncentred = false) {
    auto Count = static_cast<float>(Samples.size());
    float Mean =
        IsUncentred ? 0 : sumOf(Samples.data(), Samples.size()) / Count;
    for (float &X : Samples)
      X = (X - Mean) * (X - Mean);
    return {Mean, sumOf(Samples.data(), Samples.size()) / Count};
  }

  float rstd(float Epsilon) const { return 1 / std::sqrt(Variance + Epsilon); }

  float Mean, Variance;
};
} // namespace

static void storeFigures(const RowNorm &Norm, const std::vector<Figures> &All) {
  auto Store = [&](const Term &Dst, auto Choose) {
    Floats Chosen(All.size());
    std::transform(All.begin(), All.end(), Chosen.begin(), Choose);
    storeRows(Dst, {1, static_cast<uint32_t>(All.size())}, Chosen);
  };
  Store(Norm.Rstd, [&](Figures Each) { return Each.rstd(Norm.Epsilon); });
  if (Norm.HasFigures)
    return;
  Store(Norm.Mean, [](Figures Each) { return Each.Mean; });
  Store(Norm.Variance, [](Figures Each) { return Each.Variance; });
}

static std::vector<Figures> figuresOfRows(const RowNorm &Norm,
                                          const Floats &Values) {
  std::vector<Figures> All(Norm.Size.Rows);
  if (Norm.HasFigures) {
    Floats Means = loadRows(Norm.Mean, {1, Norm.Size.Rows}),
           Variances = loadRows(Norm.Variance, {1, Norm.Size.Rows});
    for (size_t Row = 0; Row != All.size(); ++Row)
      All[Row] = {Means[Row], Variances[Row]};
    return All;
  }
  Floats Samples(Norm.Valid);
  for (size_t Row = 0; Row != All.size(); ++Row) {
    std::copy_n(&Values[Row * Norm.Size.Columns], Norm.Valid, Samples.begin());
    All[Row] = Figures::of(Samples, Norm.IsUncentred);
  }
  return All;
}

void library::normalizeRows(const RowNorm &Norm) {
  checkShape(Norm);
  auto [Rows, Columns] = Norm.Size;
  Floats Values = loadRows(Norm.Src, Norm.Size);
  if (Norm.Residual) {
    Floats Residual = loadRows(Norm.Residual, Norm.Size);
    std::transform(Values.begin(), Values.end(), Residual.begin(),
                   Values.begin(),
                   [&](float X, float R) { return (Norm.Alpha * X) + R; });
  }
  Floats Gamma = loadOr(Norm.Gamma, Columns, 1),
         Beta = loadOr(Norm.Beta, Columns, -0.0F);
  std::vector<Figures> All = figuresOfRows(Norm, Values);
  for (size_t Row = 0; Row != Rows; ++Row) {
    float *X = &Values[Row * Columns], Mean = All[Row].Mean,
          Rstd = All[Row].rstd(Norm.Epsilon);
    for (size_t Column = 0; Column != Columns; ++Column)
      X[Column] = ((X[Column] - Mean) * Rstd * Gamma[Column]) + Beta[Column];
  }
  storeRows(Norm.Dst, Norm.Size, Values);
  storeFigures(Norm, All);
}

void library::normalizeGroups(const RowNorm &Norm, uint32_t Group,
                              uint32_t Channels) {
  checkShape(Norm);
  auto [Rows, Columns] = Norm.Size;
  if (Group == 0 || Channels % Group != 0)
    fail(Fault::ArgumentRange, "%u channels make no whole groups of %u",
         Channels, Group);
  Floats Values = loadRows(Norm.Src, Norm.Size);
  Floats Gamma = loadRows(Norm.Gamma, {1, Channels}),
         Beta = loadRows(Norm.Beta, {1, Channels});
  std::vector<Figures> All;
  for (size_t First = 0; First + Group <= Rows; First += Group) {
    Floats Samples;
    for (size_t Row = First; Row != First + Group; ++Row)
      Samples.insert(Samples.end(), &Values[Row * Columns],
                     &Values[Row * Columns] + Norm.Valid);
    Figures Own = All.emplace_back(Figures::of(Samples));
    float Rstd = Own.rstd(Norm.Epsilon);
    for (size_t Row = First; Row != First + Group; ++Row)
      for (float *X = &Values[Row * Columns], *End = X + Columns; X != End; ++X)
        *X = ((*X - Own.Mean) * Rstd * Gamma[Row % Channels]) +
             Beta[Row % Channels];
  }
  storeRows(Norm.Dst, Norm.Size, Values);
  storeFigures(Norm, All);
}

void library::normalizeColumns(const RowNorm &Norm) {
  checkShape(Norm);
  auto [Rows, Columns] = Norm.Size;
  Floats Values = loadRows(Norm.Src, Norm.Size);
  Floats Gamma = loadRows(Norm.Gamma, {1, Rows}),
         Beta = loadRows(Norm.Beta, {1, Rows}), Samples(Rows);
  std::vector<Figures> All;
  for (size_t Column = 0; Column != Columns; ++Column) {
    for (size_t Row = 0; Row != Rows; ++Row)
      Samples[Row] = Values[(Row * Columns) + Column];
    Figures Own = All.emplace_back(Figures::of(Samples));
    float Rstd = Own.rstd(Norm.Epsilon);
    for (size_t Row = 0; Row != Rows; ++Row) {
      float &X = Values[(Row * Columns) + Column];
      X = ((X - Own.Mean) * Rstd * Gamma[Row]) + Beta[Row];
    }
  }
  storeRows(Norm.Dst, Norm.Size, Values);
  storeFigures(Norm, All);
}

void library::gradientOfRows(const RowNorm &Norm, const Term &Slopes,
                             const Term &Normed) {
  checkShape(Norm);
  auto [Rows, Columns] = Norm.Size;
  Floats Values = loadRows(Norm.Src, Norm.Size),
         Result = loadRows(Slopes, Norm.Size);
  Floats Gamma = loadRows(Norm.Gamma, {1, Columns}), Products(Columns);
  std::vector<Figures> All = figuresOfRows(Norm, Values);
  auto MeanOf = [&](const float *Row) {
    return sumOf(Row, Norm.Valid) / static_cast<float>(Norm.Valid);
  };
  for (size_t Row = 0; Row != Rows; ++Row) {
    float *X = &Values[Row * Columns], *Slope = &Result[Row * Columns],
          Rstd = All[Row].rstd(Norm.Epsilon);
    for (size_t Column = 0; Column != Columns; ++Column) {
      X[Column] = (X[Column] - All[Row].Mean) * Rstd;
      Slope[Column] *= Gamma[Column];
      Products[Column] = Slope[Column] * X[Column];
    }
    // Centre is 0 if the given mean is that of the row.
    float Level = MeanOf(Slope), Tilt = MeanOf(Products.data()),
          Centre = MeanOf(X);
    for (size_t Column = 0; Column != Columns; ++Column)
      Slope[Column] =
          (Slope[Column] - Level - ((X[Column] - Centre) * Tilt)) * Rstd;
  }
  storeRows(Norm.Dst, Norm.Size, Result);
  storeRows(Normed, Norm.Size, Values);
}

void library::gradientOfWeights(Grid Size, const Term &OfGamma,
                                const Term &OfBeta, const Term &Normed,
                                const Term &Slopes) {
  checkShape({Size, Size.Columns, 0, {}, Slopes, {}});
  Floats X = loadRows(Normed, Size), Slope = loadRows(Slopes, Size);
  Floats Gamma(Size.Columns), Beta(Size.Columns);
  for (size_t Index = 0; Index != X.size(); ++Index) {
    Gamma[Index % Size.Columns] += X[Index] * Slope[Index];
    Beta[Index % Size.Columns] += Slope[Index];
  }
  storeRows(OfGamma, {1, Size.Columns}, Gamma);
  storeRows(OfBeta, {1, Size.Columns}, Beta);
}

void library::updateMoments(const Moments &New, const Moments &Old,
                            const Term &Samples, uint32_t Count, uint32_t Kept,
                            float Share) {
  Grid Size{1, std::max(Count, Kept)};
  Floats X = loadRows(Samples, {1, Count}), Means = loadRows(Old.Mean, Size),
         Squares = loadRows(Old.Squares, Size);
  for (size_t Index = 0; Index != Count; ++Index) {
    float Distance = X[Index] - Means[Index];
    Means[Index] += Distance * Share;
    Squares[Index] += Distance * (X[Index] - Means[Index]);
  }
  storeRows(New.Mean, Size, Means);
  storeRows(New.Squares, Size, Squares);
}

void library::joinMoments(const Term &Mean, const Term &Variance,
                          const MomentsToJoin &Given) {
  Grid Size{1, Given.Count};
  Floats Means = loadRows(Given.Columns.Mean, Size),
         Squares = loadRows(Given.Columns.Squares, Size);
  Floats Samples = loadOr(Given.Samples, Given.Count,
                          static_cast<float>(Given.TailSamples)),
         Weighted(Given.Count);
  if (!Given.Samples)
    std::fill_n(Samples.begin(), std::min(Given.HeadColumns, Given.Count),
                Given.HeadSamples);
  std::transform(Means.begin(), Means.end(), Samples.begin(), Weighted.begin(),
                 std::multiplies());
  float Whole = sumOf(Weighted.data(), Given.Count) * Given.MeanFactor;
  for (size_t Index = 0; Index != Given.Count; ++Index)
    Squares[Index] +=
        Samples[Index] * (Means[Index] - Whole) * (Means[Index] - Whole);
  storeRows(Mean, {1, 1}, {Whole});
  storeRows(Variance, {1, 1},
            {sumOf(Squares.data(), Given.Count) * Given.VarianceFactor});
}
