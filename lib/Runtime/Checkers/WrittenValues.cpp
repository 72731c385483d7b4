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

/// Few writes start where an allocation does, so those can afford more.
static constexpr uint64_t FirstBytes = 4096,
                          FirstBytesAtStart = uint64_t{256} * 1024,
                          LastBytes = 256;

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

static uint64_t sizeOf(const emu::Footprint &Write) {
  uint64_t Size = Write.PieceBytes;
  for (const emu::Footprint::Dimension &Each : Write.Dimensions)
    Size *= Each.Count;
  return Size;
}

/// Takes \p Size from \p Spare, if that has so much.
static bool take(uint64_t &Spare, uint64_t Size) {
  if (Size > Spare)
    return false;
  Spare -= Size;
  return true;
}

void WrittenValues::Copies::add(uint64_t Address, const char *Source,
                                uint64_t Size) {
  if (Size == 0)
    return;
  Places.push_back({Address, Address + Size});
  Bytes.append(Source, Size);
}

void WrittenValues::add(Range Bytes, const char *Source) {
  emu::Footprint Write{{}, Bytes.size()};
  Write.Start.Address = Bytes.Begin;
  Write.Source = Source;
  uint64_t Spare = 0;
  add(Write, /*IsAtStart=*/false, Spare);
  // That source does not last.
  Latest.reset();
}

void WrittenValues::add(const emu::Footprint &Write, bool IsAtStart,
                        uint64_t &Spare) {
  IsKnown &= Write.Source != nullptr;
  if (!IsKnown)
    return;
  uint64_t Size = sizeOf(Write), Start = Write.Start.Address;
  if (First.Places.empty()) {
    Room = IsAtStart ? FirstBytesAtStart : FirstBytes;
    if (Size > Room && take(Spare, Size - Room))
      Room = Size;
    Fill = fillOf({Start, Start + Write.PieceBytes}, Write.Source);
  }
  if (Size > Room) {
    Last.clear();
    if (Write.SourceDimensions || Size > LastBytes)
      putOff(Write);
    else
      Latest.reset();
  }
  if (Write.SourceDimensions && Room == 0 && !Fill)
    return;

  forEachCopiedPiece(Write, [&](Range Piece, const char *Source) {
    if (Fill && Fill != fillOf(Piece, Source))
      Fill.reset();
    uint64_t Head = std::min(Room, Piece.size());
    Room -= Head;
    First.add(Piece.Begin, Source, Head);
    if (uint64_t Tail = std::min(LastBytes, Piece.size() - Head);
        !Write.SourceDimensions)
      Last.add(Piece.End - Tail, Source + Piece.size() - Tail, Tail);
  });
}

void WrittenValues::putOff(const emu::Footprint &Write) {
  if (!Latest)
    Latest = std::make_shared<Tile>();
  Latest->Write = Write;
  if (Write.SourceDimensions) {
    std::copy_n(Write.SourceDimensions, std::size(Write.Dimensions),
                Latest->SourceDimensions);
    Latest->Write.SourceDimensions = Latest->SourceDimensions;
  }
}

void WrittenValues::finish(uint64_t &Spare) {
  std::shared_ptr<Tile> Whole = std::move(Latest);
  if (!Whole || !IsKnown || Fill || !take(Spare, sizeOf(Whole->Write)))
    return;
  // Either side may have been overwritten since, but hardly both with the same.
  // The end that was kept at once goes last, so that it prevails.
  Copies End = std::exchange(Last, {});
  forEachCopiedPiece(Whole->Write, [&](Range Piece, const char *Source) {
    if (std::memcmp(Source, hostBytes(Piece.Begin), Piece.size()) == 0)
      Last.add(Piece.Begin, Source, Piece.size());
  });
  if (!End.Places.empty())
    Last.add(End.Places.front().Begin, End.Bytes.data(), End.Bytes.size());
}

std::optional<std::string> WrittenValues::valuesOf(Range Bytes) const {
  std::string Values(Bytes.size(), 0);
  if (Fill) {
    for (uint64_t Index = 0; Index != Values.size(); ++Index)
      Values[Index] = static_cast<char>(*Fill >> (Bytes.Begin + Index) % 8 * 8);
    return Values;
  }

  Ranges Covered;
  for (const Copies *Kept : {&First, &Last}) {
    uint64_t Offset = 0;
    for (Range Place : Kept->Places) {
      if (Place.meets(Bytes)) {
        Range Part = Covered.emplace_back(Place.clippedTo(Bytes));
        Kept->Bytes.copy(&Values[Part.Begin - Bytes.Begin], Part.size(),
                         Offset + Part.Begin - Place.Begin);
      }
      Offset += Place.size();
    }
  }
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
  if (!Fill && Bytes.size() > First.Bytes.size() + Last.Bytes.size())
    return false;
  std::optional<std::string> Own = valuesOf(Bytes);
  return Own && Own == Other.valuesOf(Bytes);
}
