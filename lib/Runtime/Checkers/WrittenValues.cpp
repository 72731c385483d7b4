//===- WrittenValues.cpp - What some writes have put in GM ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/WrittenValues.h"
#include "Core/GlobalMemory.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// The word that \p Source repeats, if it does.
static std::optional<uint64_t> fillOf(Range Bytes, const char *Source) {
  uint64_t Word = 0;
  if (Bytes.size() < sizeof(Word)) {
    if (sizeof(Word) % Bytes.size() != 0)
      return std::nullopt;
    for (size_t Index = 0; Index != sizeof(Word); ++Index)
      Word |= uint64_t{static_cast<uint8_t>(Source[Index % Bytes.size()])}
              << Index * 8;
  } else if (std::memcmp(Source, Source + sizeof(Word),
                         Bytes.size() - sizeof(Word)) == 0) {
    std::memcpy(&Word, Source, sizeof(Word));
  } else {
    return std::nullopt;
  }
  return __builtin_rotateleft64(Word, Bytes.Begin % sizeof(Word) * 8);
}

[[gnu::always_inline]] inline void WrittenValues::keep(Range Piece,
                                                       const char *Values) {
  if (!Outer) {
    Outer = std::make_unique<Ends>();
    Fill = fillOf(Piece, Values);
  } else if (Fill && Fill != fillOf(Piece, Values)) {
    Fill.reset();
  }
  uint64_t Head = std::min(FirstBytes - FirstValues.size(), Piece.size());
  if (Head != 0) {
    First.push_back({Piece.Begin, Piece.Begin + Head});
    FirstValues.append(Values, Head);
  }
  Last = {Piece.End - std::min(LastBytes, Piece.size() - Head), Piece.End};
  const char *Tail = Values + (Last.Begin - Piece.Begin);
  // With a constant size, the usual case takes no call.
  if (Last.size() == LastBytes)
    __builtin_memcpy_inline(Outer->LastValues.data(), Tail, LastBytes);
  else
    std::copy_n(Tail, Last.size(), Outer->LastValues.data());
}

inline void WrittenValues::addTile(const Pattern &Bytes, Digest Sum) {
  Outer->OuterTiles[All.size() != 0] = {Bytes, Sum};
  All.add(Sum);
}

uint64_t WrittenValues::keepOuterTiles(uint64_t Room) {
  uint64_t Taken = 0;
  if (!IsKnown || !Outer || Fill || All.size() <= FirstBytes)
    return Taken;
  for (Tile &Each : Outer->OuterTiles) {
    Digest Written = std::exchange(Each.Sum, {}), Held;
    if (Written.size() == 0 || Written.size() > Room - Taken)
      continue;
    // Another block may be writing there, so it is the copy that is checked.
    Ranges Pieces = Each.Bytes.ranges();
    std::string Values;
    for (Range Piece : Pieces) {
      Values.append(hostBytes(Piece.Begin), Piece.size());
      Held.add(Piece, &Values[Values.size() - Piece.size()]);
    }
    if (!(Held == Written))
      continue;
    First.insert(First.end(), Pieces.begin(), Pieces.end());
    FirstValues += Values;
    Taken += Values.size();
  }
  return Taken;
}

/// A tile may start within the one before, to make up a whole number of
/// elements. What it then writes again unchanged must count only once.
inline void WrittenValues::addContiguousTile(Range Piece, const char *Values) {
  if (Piece.Begin < Run.Begin || Piece.Begin > Run.End)
    Run = {Piece.Begin, Piece.Begin};
  uint64_t Again = std::min(Run.End, Piece.End) - Piece.Begin;
  if (Again != 0 && std::memcmp(Values, hostBytes(Piece.Begin), Again) != 0)
    Again = 0;
  Range New{Piece.Begin + Again, Piece.End};
  Digest Sum;
  Sum.add(New, Values + Again);
  addTile(New, Sum);
  Run.cover(Piece);
}

void WrittenValues::addSmall(Range Bytes, const char *Values) {
  if (IsKnown)
    keep(Bytes, Values);
}

[[gnu::hot]] void WrittenValues::add(const emu::Footprint &Write,
                                     const Pattern &Bytes) {
  IsKnown &= Write.Source != nullptr;
  if (!IsKnown)
    return;
  if (!Write.SourceDimensions) {
    keep(Bytes, Write.Source);
    return addContiguousTile(Bytes, Write.Source);
  }
  Last = {};
  if (Fill || FirstValues.size() != FirstBytes)
    forEachCopiedPiece(
        Write, [&](Range Piece, const char *Values) { keep(Piece, Values); });
  Digest Sum;
  Sum.add(Write);
  addTile(Bytes, Sum);
}

std::optional<std::string> WrittenValues::valuesOf(Range Bytes) const {
  std::string Values(Bytes.size(), 0);
  if (Fill) {
    for (uint64_t Index = 0; Index != Values.size(); ++Index)
      Values[Index] = static_cast<char>(*Fill >> (Bytes.Begin + Index) % 8 * 8);
    return Values;
  }

  Ranges Covered;
  auto Take = [&](Range Place, const char *Kept) {
    if (!Place.meets(Bytes))
      return;
    Range Part = Covered.emplace_back(Place.clippedTo(Bytes));
    std::copy_n(Kept + (Part.Begin - Place.Begin), Part.size(),
                &Values[Part.Begin - Bytes.Begin]);
  };
  const char *Kept = FirstValues.data();
  for (Range Place : First)
    Take(Place, std::exchange(Kept, Kept + Place.size()));
  if (Outer)
    Take(Last, Outer->LastValues.data());
  normalize(Covered);
  return Covered == Ranges{Bytes} ? std::optional(Values) : std::nullopt;
}

bool WrittenValues::differsFrom(const WrittenValues &Other, Range Bytes) const {
  if (!IsKnown || !Other.IsKnown)
    return false;
  Bytes.End = std::min(Bytes.End, Bytes.Begin + FirstBytes);
  std::optional<std::string> Own = valuesOf(Bytes),
                             Theirs = Other.valuesOf(Bytes);
  return Own && Theirs && Own != Theirs;
}

bool WrittenValues::agreesWith(const WrittenValues &Other, Range Bytes) const {
  if (!IsKnown || !Other.IsKnown)
    return false;
  if (Fill && Other.Fill && Bytes.size() >= sizeof(*Fill))
    return Fill == Other.Fill;
  if (!Fill && Bytes.size() > FirstValues.size() + Last.size())
    return false;
  std::optional<std::string> Own = valuesOf(Bytes);
  return Own && Own == Other.valuesOf(Bytes);
}
