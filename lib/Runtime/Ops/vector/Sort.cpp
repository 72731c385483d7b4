//===- Sort.cpp - Sorting in UB -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/vector/Sort.h"
#include "Core/Core.h"
#include "Ops/vector/Ranks.h"
#include "Ops/vector/Repeats.h"

#include <algorithm>
#include <array>
#include <tuple>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

namespace {
struct MergeRegister : State {
  std::array<uint16_t, 4> Taken = {};
};
} // namespace

static MergeRegister &mergeRegister() {
  return Core::current().States.get<MergeRegister>();
}

uint16_t emu::mergedFrom(unsigned List) { return mergeRegister().Taken[List]; }

static uint64_t rankOfEntry(uint64_t Entry, Format Score) {
  uint64_t Sign = Score == Format::Half ? 1U << 15 : 1U << 31;
  uint64_t Rank = rankOf(Entry & (2 * Sign - 1), Score);
  // Kernels pad a run with negative NaNs, to have them sorted last.
  return Rank == RankOfNaN && (Entry & Sign) ? 0 : Rank;
}

template <typename T>
static void writeEntries(const Operand &Dst, const std::vector<T> &Entries) {
  uint64_t Bytes = Entries.size() * sizeof(T);
  std::copy_n(reinterpret_cast<const char *>(Entries.data()), Bytes,
              write({Dst, Bytes}));
}

void emu::sortRuns(Format Score, const Operand &Dst, const Operand &Scores,
                   const Operand &Indices, uint64_t Runs, uint64_t Length) {
  showReordering();
  unsigned ScoreBytes = bitsOf(Score) / 8;
  uint64_t Count = Runs * Length;
  const char *Low = read({Scores, Count * ScoreBytes});
  const char *High = read({Indices, Count * sizeof(uint32_t)});

  // Below each inverted rank is the position, which makes the sort stable.
  std::vector<uint64_t> Entries(Count);
  for (uint64_t Index = 0; Index != Count; ++Index)
    Entries[Index] =
        ~rankOfEntry(bitsAt(Low, Index, ScoreBytes), Score) << 32 | Index;
  for (uint64_t First = 0; First != Count; First += Length)
    std::sort(&Entries[First], &Entries[First] + Length);
  for (uint64_t &Entry : Entries) {
    auto Index = static_cast<uint32_t>(Entry);
    Entry = bitsAt(High, Index, sizeof(uint32_t)) << 32 |
            bitsAt(Low, Index, ScoreBytes);
  }
  writeEntries(Dst, Entries);
}

void emu::copyFields(unsigned Bytes, uint64_t Count, const Operand &Dst,
                     unsigned DstStride, const Operand &Src,
                     unsigned SrcStride) {
  int64_t DstStep = int64_t{DstStride} * Bytes,
          SrcStep = int64_t{SrcStride} * Bytes;
  const char *From = read({Src, Bytes, {{Count, SrcStep}}});
  char *To = write({Dst, Bytes, {{Count, DstStep}}});
  for (uint64_t Index = 0; Index != Count; ++Index)
    std::memmove(To + (Index * DstStep), From + (Index * SrcStep), Bytes);
}

void emu::sortProposals(Format Score, const Operand &Dst, const Operand &Src,
                        uint64_t Runs, uint64_t Length) {
  unsigned ScoreBytes = bitsOf(Score) / 8;
  uint64_t Count = Runs * Length, Bytes = uint64_t{ProposalFields} * ScoreBytes;
  const char *Start = read({Src, Count * Bytes});
  std::vector<char> From(Start, Start + (Count * Bytes));

  std::vector<uint64_t> Order(Count);
  for (uint64_t Index = 0; Index != Count; ++Index) {
    uint64_t Bits = bitsAt(&From[Index * Bytes], ScoreField, ScoreBytes);
    Order[Index] = ~rankOfEntry(Bits, Score) << 32 | Index;
  }
  for (uint64_t First = 0; First != Count; First += Length)
    std::sort(&Order[First], &Order[First] + Length);
  char *To = write({Dst, Count * Bytes});
  for (uint64_t Key : Order)
    To = std::copy_n(&From[static_cast<uint32_t>(Key) * Bytes], Bytes, To);
}

/// An integer that grows with a number. Floats are in IEEE 754's total order.
static uint64_t rankOfBits(uint64_t Bits, Format Of) {
  uint64_t Sign = uint64_t{1} << (bitsOf(Of) - 1);
  if (Of == Format::UInt8 || Of == Format::UInt16 || Of == Format::UInt32 ||
      Of == Format::UInt64)
    return Bits;
  return Bits ^ (!isInteger(Of) && (Bits & Sign) ? 2 * Sign - 1 : Sign);
}

void emu::sortElements(Format Of, unsigned IndexBytes, SortedColumns Dst,
                       SortedColumns Src, uint32_t Count, bool Descends,
                       bool AsEntries) {
  showReordering();
  struct Element {
    uint64_t Key, Place, Value, Index;
  };
  size_t ValueBytes = bitsOf(Of) / 8;
  const char *Values = read({Src.Values, Count * ValueBytes});
  const char *Indices = Src.Indices
                            ? read({*Src.Indices, uint64_t{Count} * IndexBytes})
                            : nullptr;

  uint64_t Sign = uint64_t{1} << (bitsOf(Of) - 1);
  std::vector<Element> Elements(Count);
  for (uint64_t At = 0; At != Count; ++At) {
    uint64_t Value = 0;
    std::memcpy(&Value, Values + At * ValueBytes, ValueBytes);
    uint64_t Key = AsEntries ? ~rankOfEntry(Descends ? Value : Value ^ Sign, Of)
                   : Descends ? ~rankOfBits(Value, Of)
                              : rankOfBits(Value, Of);
    Elements[At] = {Key, At, Value,
                    Indices ? bitsAt(Indices, At, IndexBytes) : At};
  }
  std::sort(Elements.begin(), Elements.end(),
            [](const Element &A, const Element &B) {
              return std::tie(A.Key, A.Place) < std::tie(B.Key, B.Place);
            });

  auto Store = [&](const Operand &Column, uint64_t Element::*Field,
                   size_t Bytes, size_t Room) {
    char *To = write({Column, Count * Room});
    std::memset(To, 0xff, Count * Room);
    for (uint64_t At = 0; At != Count; ++At)
      std::memcpy(To + At * Bytes, &(Elements[At].*Field), Bytes);
  };
  Store(Dst.Values, &Element::Value, ValueBytes,
        AsEntries ? EntryBytes : ValueBytes);
  if (Dst.Indices)
    Store(*Dst.Indices, &Element::Index, IndexBytes, IndexBytes);
}

void emu::splitEntries(Format Score, const Operand &Scores,
                       const Operand &Indices, const Operand &Entries,
                       uint64_t Count) {
  showReordering();
  const char *Start = read({Entries, Count * EntryBytes});
  std::vector<char> From(Start, Start + Count * EntryBytes);
  auto Extract = [&](const Operand &Dst, size_t Offset, size_t Bytes) {
    char *To = write({Dst, Count * Bytes});
    for (uint64_t Index = 0; Index != Count; ++Index)
      std::memcpy(To + Index * Bytes, &From[Index * EntryBytes + Offset],
                  Bytes);
  };
  Extract(Scores, 0, bitsOf(Score) / 8);
  Extract(Indices, sizeof(uint32_t), sizeof(uint32_t));
}

void emu::mergeLists(Format Score, const Operand &Dst,
                     const SortedList (&Lists)[4], unsigned Valid,
                     bool StopsEarly, uint64_t Repeats, bool Strict) {
  showReordering();
  unsigned ScoreBytes = bitsOf(Score) / 8;
  bool AreProposals = runningChip().SortsProposals;
  unsigned Bytes = AreProposals ? ProposalFields * ScoreBytes : EntryBytes;
  uint16_t Lengths[4];
  uint64_t Total = 0;
  for (unsigned List = 0; List != 4; ++List)
    Total += Lengths[List] = Valid >> List & 1 ? Lists[List].Length : 0;
  auto Step = static_cast<int64_t>(Total * Bytes);
  const char *From[4] = {};
  for (unsigned List = 0; List != 4; ++List) {
    if (Lengths[List] == 0)
      continue;
    requireAligned(Lists[List].Start, Bytes, Strict);
    From[List] = read({Lists[List].Start,
                       uint64_t{Lengths[List]} * Bytes,
                       {{Repeats, Step}}});
  }

  std::vector<char> Merged;
  std::array<uint16_t, 4> &Taken = mergeRegister().Taken;
  auto Head = [&](unsigned List, uint64_t Repeat) {
    return From[List] + ((Repeat * Total + Taken[List]) * Bytes);
  };
  auto IsUsedUp = [&](unsigned List) { return Taken[List] == Lengths[List]; };
  for (uint64_t Repeat = 0; Repeat != Repeats; ++Repeat) {
    Taken = {};
    for (uint64_t Left = Total; Left != 0; --Left) {
      unsigned Best = 4;
      uint64_t BestRank = 0;
      for (unsigned List = 0; List != 4; ++List) {
        if (IsUsedUp(List))
          continue;
        uint64_t Rank =
            rankOfEntry(bitsAt(Head(List, Repeat),
                               AreProposals ? ScoreField : 0, ScoreBytes),
                        Score);
        if (Best == 4 || Rank > BestRank) {
          Best = List;
          BestRank = Rank;
        }
      }
      Merged.insert(Merged.end(), Head(Best, Repeat),
                    Head(Best, Repeat) + Bytes);
      ++Taken[Best];
      if (StopsEarly && IsUsedUp(Best))
        return writeEntries(Dst, Merged);
    }
  }
  writeEntries(Dst, Merged);
}

void emu::mergeLists(Format Score, const Operand &Dst, const void *Pointers,
                     uint64_t Repeats, uint16_t Length0, uint16_t Length1,
                     uint16_t Length2, uint16_t Length3, bool StopsEarly,
                     unsigned Valid, bool Strict) {
  const char *Addresses = read({operand(Pointers, "src"), 4 * sizeof(void *)});
  auto List = [&](size_t Index, const char *Name, uint16_t Length) {
    return SortedList{
        {bitsAt(Addresses, Index, sizeof(void *)), Name, Space::Unified},
        Length};
  };
  mergeLists(Score, Dst,
             {List(0, "src[0]", Length0), List(1, "src[1]", Length1),
              List(2, "src[2]", Length2), List(3, "src[3]", Length3)},
             Valid, StopsEarly, Repeats, Strict);
}
