//===- AccessLog.cpp - One pipe's recent accesses to a memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/AccessLog.h"
#include "Core/Registers/RegisterTails.h"
#include "Support/Hash.h"

#include <array>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// How far back a new access looks for one that it replaces or extends.
static constexpr size_t Recent = 8;

AccessLog::Likeness AccessLog::likenessOf(const AccessEvent &T) {
  Likeness Kind = static_cast<unsigned>(T.How) << 2 |
                  T.Given.Start.ViaTensor << 1 |
                  (T.Bytes.isContiguous() ? IsContiguous : 0);
  // One line may use the tail of a register, and another discard it.
  if (T.loadBytes() != 0)
    Kind |= ((T.Instr.Where ? T.Instr.Where->Line : 0) << 1 | 1) << 4;
  return Kind;
}

/// Whether a conflict with \p Old is one with a new access too.
inline bool AccessLog::repeats(const Key &Old, Likeness Kind,
                               const Pattern &Bytes) const {
  return Old.Bytes == Bytes && Old.Kind == Kind &&
         (Kind & IsContiguous || Shapes[Old.Index].hasShapeOf(Bytes));
}

AccessLog::AccessLog(unsigned Track, const Ordering &Order)
    : Track(Track), Order(Order) {
  // Growing is dearer than room that is never touched.
  Keys.reserve(256);
  Manners.reserve(256);
}

// It moves too few keys for a call of memmove to pay.
[[gnu::hot, clang::no_builtin("memmove")]] void
AccessLog::add(const AccessEvent &T, int32_t Epoch) {
  const Pattern &Bytes = T.Bytes;
  Latest = Epoch;
  if (!Bounds.meets(Bytes))
    return append(T, Epoch);
  Likeness Kind = likenessOf(T);
  Key *const End = Keys.data() + Keys.size();
  Key *const First = Keys.size() > Recent ? End - Recent : Keys.data();
  for (Key *Old = End; Old != First;) {
    if (!repeats(*--Old, Kind, Bytes))
      continue;
    uint16_t Index = Old->Index;
    for (; Old + 1 != End; ++Old)
      Old[0] = Old[1];
    End[-1] = {Bytes, Epoch, Index, Kind};
    Manners[Index] = AccessManner(T);
    return;
  }
  append(T, Epoch);
}

[[gnu::hot, gnu::noinline]] void AccessLog::append(const AccessEvent &T,
                                                   int32_t Epoch) {
  const Pattern &Bytes = T.Bytes;
  if (Keys.size() == 2 * Window)
    compact();
  uint16_t Index = Keys.size();
  if (Free.empty()) {
    Manners.emplace_back(T);
  } else {
    Index = Free.back();
    Free.pop_back();
    Manners[Index] = AccessManner(T);
  }
  if (!Bytes.isContiguous()) {
    Shapes.resize(Manners.size());
    Shapes[Index] = Bytes;
  }
  Keys.emplace_back() = {Bytes, Epoch, Index, likenessOf(T)};
  Bounds.cover(Bytes);
}

[[gnu::hot]] bool AccessLog::extend(const AccessEvent &T, int32_t Epoch) {
  const Range &Bytes = T.Bytes;
  auto End = Keys.rbegin() + static_cast<long>(std::min(Keys.size(), Recent));
  for (auto It = Keys.rbegin(); It != End && It->Epoch == Epoch; ++It) {
    if (Bytes.Begin < It->Bytes.Begin || Bytes.Begin > It->Bytes.End)
      continue;
    Instruction &Earlier = Manners[It->Index].Instr;
    if (It->Kind != likenessOf(T) || Earlier.Where != T.Instr.Where ||
        Manners[It->Index].LoadBytes != T.loadBytes())
      continue;
    // The tail is that of the call whose load reaches farthest.
    if (T.loadBytes() != 0 && Bytes.End >= It->Bytes.End)
      Earlier.Number = T.Instr.Number;
    for (unsigned Depth = 0; Depth != abi::Iterations::Depth; ++Depth)
      if (Earlier.When.Begun[Depth] != T.Instr.When.Begun[Depth])
        Earlier.When.Begun[Depth] = 0;
    It->Bytes.End = std::max(It->Bytes.End, Bytes.End);
    Bounds.cover(It->Bytes);
    return true;
  }
  return false;
}

Ranges AccessLog::Summary::common(const Pattern &Bytes) const {
  Ranges Near = Touched.within(Bytes);
  return Near.empty() || Bytes.isContiguous() ? Near
                                              : intersect(Near, Bytes.ranges());
}

bool AccessLog::hasSummary(int32_t Finished, const Range &Bytes) const {
  return std::any_of(
      Summaries.begin(), Summaries.end(),
      [&](const Summary &Old) { return Old.mayTouch(Finished, Bytes); });
}

[[gnu::hot]] uint64_t AccessLog::lowestSince(int32_t Finished,
                                             Range Bytes) const {
  uint64_t Lowest = Bytes.End;
  findSince(Finished, Bytes, [&](const Key &Found) {
    Lowest = std::min(Lowest, Found.Bytes.Begin);
    return false;
  });
  if (LatestSummarized > Finished)
    for (const Summary &Old : Summaries)
      if (Old.mayTouch(Finished, Bytes))
        for (Range Piece : Old.common(Bytes))
          Lowest = std::min(Lowest, Piece.Begin);
  return Lowest;
}

/// \p Dropped has the newest first.
void AccessLog::summarize(const std::vector<Key> &Dropped) {
  // A pipe can come to know only an epoch that some clock or signal holds now,
  // or one that is later than all these accesses.
  std::vector<int32_t> Known = Order.epochsKnownOf(Track);
  auto SummaryFor = [&](const AccessManner &Manner, int32_t Epoch,
                        Range Bytes) -> ByteSet & {
    auto Next = std::lower_bound(Known.begin(), Known.end(), Epoch);
    int32_t Before = Next == Known.begin() ? 0 : Next[-1];
    for (Summary &S : Summaries)
      if (S.Manner.Instr.Where == Manner.Instr.Where && S.Epoch > Before &&
          S.Epoch <= Epoch && S.Manner.How == Manner.How &&
          S.Manner.Instr.Traits == Manner.Instr.Traits &&
          S.Manner.ViaTensor == Manner.ViaTensor) {
        S.Bounds.cover(Bytes);
        S.Manner.Instr.When = {};
        return S.Touched;
      }
    LatestSummarized = std::max(LatestSummarized, Epoch);
    return Summaries.emplace_back(Summary{Manner, Epoch, Bytes}).Touched;
  };

  for (Summary &Old : std::exchange(Summaries, {})) {
    size_t Count = Summaries.size();
    ByteSet &Into = SummaryFor(Old.Manner, Old.Epoch, Old.Bounds);
    if (Summaries.size() != Count)
      Into = std::move(Old.Touched);
    else
      Into.add(Old.Touched);
  }
  for (auto It = Dropped.rbegin(); It != Dropped.rend(); ++It) {
    AccessManner Manner = Manners[It->Index];
    uint16_t LoadBytes = std::exchange(Manner.LoadBytes, 0);
    ByteSet &Into = SummaryFor(Manner, It->Epoch, It->Bytes);
    if (LoadBytes != 0)
      bytesOf(*It).forEachPiece(
          [&](Range Loads) { Into.add(withoutTail(Loads, LoadBytes)); });
    else if (It->Kind & IsContiguous)
      Into.add(It->Bytes);
    else
      Into.add(Shapes[It->Index]);
  }
}

void AccessLog::compact() {
  // The kept accesses, by a hash of their first byte.
  std::array<const Key *, 4 * Window> Newest{};
  Bounds = {UINT64_MAX, 0};
  std::vector<Key> Dropped;
  Dropped.reserve(Window);
  auto Kept = Keys.rbegin();
  for (auto It = Keys.rbegin(); It != Keys.rend(); ++It) {
    size_t Slot = hashInto(32, It->Bytes.Begin);
    while (Newest[Slot %= Newest.size()] &&
           !repeats(*Newest[Slot], It->Kind, bytesOf(*It)))
      ++Slot;
    if (Newest[Slot] || static_cast<size_t>(Kept - Keys.rbegin()) == Window) {
      if (!Newest[Slot])
        Dropped.push_back(*It);
      Free.push_back(It->Index);
      continue;
    }
    Bounds.cover(It->Bytes);
    Newest[Slot] = &(*Kept++ = *It);
  }
  Keys.erase(Keys.begin(), Kept.base());
  if (!Dropped.empty())
    summarize(Dropped);
}
