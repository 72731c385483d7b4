//===- Reduce.cpp - Reductions of rows and columns ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/reduce/Reduce.h"
#include "Library/common/Rows.h"
#include "asc/emu/numeric/Arithmetic.h"

#include <algorithm>
#include <vector>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using runtime::loadRows;

template <typename T>
static void store(const Operand &Dst, Format Type, const T *Values,
                  size_t Count) {
  char *To = write({Dst, Count * bitsOf(Type) / 8});
  copyConverting(To, Values, Count,
                 {Type, FormatOf<T>, Rounding::NearestEven,
                  isInteger(Type) ? Saturation::Off : globalSaturation(Type)});
  runtime::saturateFloats(Type, To, Count);
}

/// Folds \p Count slices of \p Width values each into the first.
template <typename T, typename Combiner>
static void foldSlices(T *Values, size_t Count, size_t Width, bool InHalves,
                       Combiner Combine) {
  std::vector<uint16_t> Halves(InHalves ? Count * Width : 0);
  for (; Count > 1; Count = (Count + 1) / 2) {
    for (size_t Pair = 0; Pair != Count / 2; ++Pair)
      for (size_t Index = 0; Index != Width; ++Index)
        Values[(Pair * Width) + Index] =
            Combine(Values[(2 * Pair * Width) + Index],
                    Values[((2 * Pair + 1) * Width) + Index]);
    if (Count % 2 != 0)
      std::copy_n(Values + ((Count - 1) * Width), Width,
                  Values + (Count / 2 * Width));
    if (InHalves) {
      convertArray(Halves.data(), Values, Count / 2 * Width,
                   {Format::Half, Format::Float});
      convertArray(Values, Halves.data(), Count / 2 * Width,
                   {Format::Float, Format::Half});
    }
  }
}

template <typename T>
static void foldIn(Folding How, bool EachRow, Grid Size, const Operand &Dst,
                   const Term &Src, Format Accumulator) {
  std::vector<T> Values = loadRows<T>(Src, Size);
  auto FoldWith = [&](auto Operation, bool Rounds) {
    auto Combine = [&](T X, T Y) {
      return Operation(Lanes<T, 1>(X), Lanes<T, 1>(Y))[0];
    };
    if (!EachRow)
      return foldSlices(Values.data(), Size.Rows, Size.Columns, Rounds,
                        Combine);
    for (size_t Row = 0; Row != Size.Rows; ++Row) {
      foldSlices(&Values[Row * Size.Columns], Size.Columns, 1, Rounds, Combine);
      Values[Row] = Values[Row * Size.Columns];
    }
  };
  if (How == Folding::Max)
    FoldWith(Max(), false);
  else if (How == Folding::Min)
    FoldWith(Min(), false);
  else if (How == Folding::Product)
    FoldWith(Mul(), false);
  else
    FoldWith(Add(), Accumulator == Format::Half);

  Values.resize(EachRow ? Size.Rows : Size.Columns);
  if (How == Folding::Mean)
    for (T &Value : Values)
      Value /= EachRow ? Size.Columns : Size.Rows;
  store(Dst, Src.Type, Values.data(), Values.size());
}

void library::fold(Folding How, bool EachRow, Grid Size, const Operand &Dst,
                   const Term &Src, Format Accumulator) {
  if (Size.Rows == 0 || Size.Columns == 0)
    return;
  if (Src.Pitch < uint64_t{Size.Columns} * bitsOf(Src.Type) / 8)
    fail(Fault::ArgumentRange,
         "a row has %u elements, but the next starts after %lu", Size.Columns,
         8 * Src.Pitch / bitsOf(Src.Type));
  if (!isInteger(Src.Type))
    foldIn<float>(How, EachRow, Size, Dst, Src, Accumulator);
  else if (Src.Type == Format::UInt64)
    foldIn<uint64_t>(How, EachRow, Size, Dst, Src, Accumulator);
  else
    foldIn<int64_t>(How, EachRow, Size, Dst, Src, Accumulator);
}

void library::sumOfXor(const Operand &Dst, const Operand &Left,
                       const Operand &Right, uint32_t Count) {
  if (Count == 0)
    return;
  std::vector<int64_t> Lefts =
      loadRows<int64_t>({Left, Format::Int16}, {1, Count});
  std::vector<int64_t> Rights =
      loadRows<int64_t>({Right, Format::Int16}, {1, Count});
  int64_t Sum = 0;
  for (size_t Index = 0; Index != Count; ++Index)
    Sum += Lefts[Index] ^ Rights[Index];
  Sum = std::clamp<int64_t>(Sum, INT16_MIN, INT16_MAX);
  store(Dst, Format::Int16, &Sum, 1);
}

void library::runningSums(bool EachRow, Grid Size, const Operand &Dst,
                          const Operand *LastRow, const Term &Src) {
  if (Size.Rows == 0 || Size.Columns == 0)
    return;
  std::vector<float> Values = loadRows<float>(Src, Size);
  size_t Step = EachRow ? 1 : Size.Columns;
  for (size_t Row = EachRow ? 0 : 1; Row != Size.Rows; ++Row)
    for (size_t Column = EachRow ? 1 : 0; Column != Size.Columns; ++Column)
      Values[(Row * Size.Columns) + Column] +=
          Values[(Row * Size.Columns) + Column - Step];
  store(Dst, Src.Type, Values.data(), Values.size());
  if (LastRow)
    store(*LastRow, Src.Type, &Values[Values.size() - Size.Columns],
          Size.Columns);
}
