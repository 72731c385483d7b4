//===- WrittenValues.cpp - What some writes have put in GM ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/WrittenValues.h"

#include <algorithm>
#include <cstring>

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

void WrittenValues::add(Range Bytes, const char *Source, bool IsAtStart) {
  IsKnown &= Source != nullptr;
  if (!IsKnown)
    return;
  if (First.empty()) {
    Room = IsAtStart ? FirstBytesAtStart : FirstBytes;
    Fill = fillOf(Bytes, Source);
  } else if (Fill && Fill != fillOf(Bytes, Source)) {
    Fill.reset();
  }

  uint64_t Kept = std::min(Room, Bytes.size());
  if (Kept != 0)
    First.push_back({Bytes.Begin, {Source, Kept}});
  Room -= Kept;
  if (uint64_t Tail = std::min(LastBytes, Bytes.size() - Kept)) {
    Last.Address = Bytes.End - Tail;
    if (Last.Bytes.size() != Tail)
      Last.Bytes.resize(Tail);
    std::memcpy(Last.Bytes.data(), Source + Bytes.size() - Tail, Tail);
  }
}

std::optional<std::string> WrittenValues::valuesOf(Range Bytes) const {
  std::string Values(Bytes.size(), 0);
  if (Fill) {
    for (uint64_t Index = 0; Index != Values.size(); ++Index)
      Values[Index] = static_cast<char>(*Fill >> (Bytes.Begin + Index) % 8 * 8);
    return Values;
  }

  Ranges Covered;
  auto Take = [&](const Copy &From) {
    uint64_t Begin = std::max(Bytes.Begin, From.Address);
    uint64_t End = std::min(Bytes.End, From.Address + From.Bytes.size());
    if (Begin >= End)
      return;
    From.Bytes.copy(&Values[Begin - Bytes.Begin], End - Begin,
                    Begin - From.Address);
    Covered.push_back({Begin, End});
  };
  std::for_each(First.begin(), First.end(), Take);
  Take(Last);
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
  if (Bytes.size() > FirstBytesAtStart + LastBytes)
    return false;
  std::optional<std::string> Own = valuesOf(Bytes);
  return Own && Own == Other.valuesOf(Bytes);
}
