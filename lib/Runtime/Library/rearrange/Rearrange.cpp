//===- Rearrange.cpp - TopK, padding and transposes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/rearrange/Rearrange.h"
#include "Library/common/Rows.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;

static Footprint footprintOf(const Term &Of, uint64_t Rows, uint64_t Columns) {
  return {Of.Start,
          Columns * bitsOf(Of.Type) / 8,
          {{Rows, static_cast<int64_t>(Of.Pitch)}}};
}

/// The columns of each row's first elements, row after row.
template <typename T> static std::vector<int32_t> rank(const Ranking &How) {
  std::vector<T> Values = loadRows<T>(How.Src, How.Size);
  std::vector<int32_t> Chosen, Order(How.Size.Columns);
  for (size_t Row = 0; Row != How.Size.Rows; ++Row) {
    const T *Keys = &Values[Row * How.Size.Columns];
    auto KeyOf = [&](int32_t Column) {
      T Value = Keys[Column];
      bool IsNumber = !__builtin_isnan(static_cast<float>(Value));
      return std::pair(IsNumber, IsNumber ? Value : T());
    };
    std::iota(Order.begin(), Order.end(), 0);
    std::partial_sort(Order.begin(), Order.begin() + How.Count, Order.end(),
                      [&](int32_t Left, int32_t Right) {
                        auto [LeftIsNumber, X] = KeyOf(Left);
                        auto [RightIsNumber, Y] = KeyOf(Right);
                        if (How.Descends)
                          std::swap(X, Y);
                        return std::tuple(LeftIsNumber, X, Left) <
                               std::tuple(RightIsNumber, Y, Right);
                      });
    Chosen.insert(Chosen.end(), Order.begin(), Order.begin() + How.Count);
  }
  return Chosen;
}

void library::takeFirst(const Ranking &How) {
  auto [Rows, Columns] = How.Size;
  if (Rows == 0)
    return;
  std::vector<int32_t> Chosen = !isInteger(How.Src.Type) ? rank<float>(How)
                                : How.Src.Type == Format::UInt64
                                    ? rank<uint64_t>(How)
                                    : rank<int64_t>(How);
  const char *Src = read(footprintOf(How.Src, Rows, Columns));
  const char *Given = How.SrcIndices
                          ? read(footprintOf(How.SrcIndices, Rows, Columns))
                          : nullptr;
  const char *Finished =
      How.Finished ? read({How.Finished.Start, Rows}) : nullptr;
  char *Values = write(footprintOf(How.Values, Rows, How.Count));
  char *Indices = write(footprintOf(How.Indices, Rows, How.Count));
  size_t Bytes = bitsOf(How.Src.Type) / 8;
  for (size_t Row = 0; Row != Rows; ++Row)
    for (size_t Place = 0; Place != How.Count; ++Place) {
      int32_t Index = Chosen[(Row * How.Count) + Place];
      std::memmove(Values + (Row * How.Values.Pitch) + (Place * Bytes),
                   Src + (Row * How.Src.Pitch) + (Index * Bytes), Bytes);
      if (Finished && Finished[Row] != 0)
        Index = static_cast<int32_t>(How.NoIndex);
      else if (Given)
        std::memcpy(&Index,
                    Given + (Row * How.SrcIndices.Pitch) +
                        (Index * sizeof(Index)),
                    sizeof(Index));
      std::memcpy(Indices + (Row * How.Indices.Pitch) + (Place * sizeof(Index)),
                  &Index, sizeof(Index));
    }
}

void library::padRows(const Term &Dst, const Term &Src, Grid Size,
                      uint32_t Left, uint32_t Right, const Term &Value) {
  size_t Bytes = bitsOf(Src.Type) / 8;
  const char *From = read(footprintOf(Src, Size.Rows, Size.Columns));
  Footprint Whole{Dst.Start,
                  Size.Rows * (uint64_t{Left} + Size.Columns + Right) * Bytes};
  char *To = write(Whole);
  std::string Padded;
  auto Pad = [&](uint32_t Count) {
    for (; Count != 0; --Count)
      Padded.append(reinterpret_cast<const char *>(&Value.Start.Address),
                    Bytes);
  };
  for (size_t Row = 0; Whole.PieceBytes != 0 && Row != Size.Rows; ++Row) {
    Pad(Left);
    Padded.append(From + (Row * Src.Pitch), Size.Columns * Bytes);
    Pad(Right);
  }
  Padded.copy(To, Padded.size());
}

static uint64_t placeOf(const Arrangement &In, std::array<uint64_t, 4> Index,
                        uint64_t LastSize) {
  if (In.JoinsLastAxes)
    Index[3] += std::exchange(Index[2], 0) * LastSize;
  uint64_t Place = 0;
  for (unsigned Axis = 0; Axis != Index.size(); ++Axis)
    Place += (Index[Axis] / 16 * In.Steps[Axis].Outer) +
             (Index[Axis] % 16 * In.Steps[Axis].Inner);
  if (Place >= In.Elements)
    fail(Fault::ArgumentRange, "the sizes of its shape contradict each other");
  return Place;
}

void library::permute(const Term &Dst, const Term &Src,
                      const Permutation &How) {
  size_t Bytes = bitsOf(Src.Type) / 8;
  uint64_t Count = 1;
  for (uint32_t Size : How.Sizes)
    if (__builtin_mul_overflow(Count, Size, &Count) || Count > UINT32_MAX)
      fail(Fault::ArgumentRange, "its shape is larger than any memory");
  if (Count == 0)
    fail(Fault::ArgumentRange, "its shape is empty");
  const char *From = read({Src.Start, How.From.Elements * Bytes});
  char *To = write({Dst.Start, How.To.Elements * Bytes});
  std::vector<char> Result(How.To.Elements * Bytes);
  for (std::array<uint64_t, 4> Index{}; Count != 0; --Count) {
    std::memcpy(&Result[placeOf(How.To, Index, How.Sizes[3]) * Bytes],
                From + (placeOf(How.From, Index, How.Sizes[3]) * Bytes), Bytes);
    for (unsigned Axis = Index.size(); Axis-- != 0; Index[Axis] = 0)
      if (++Index[Axis] != How.Sizes[Axis])
        break;
  }
  std::copy(Result.begin(), Result.end(), To);
}
