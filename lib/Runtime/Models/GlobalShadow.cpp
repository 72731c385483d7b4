//===- GlobalShadow.cpp - Which bytes of GM hold data ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/GlobalShadow.h"
#include "Support/Bitmap.h"
#include "Support/Format.h"

using namespace asc;
using namespace asc::runtime;

GlobalShadow::GlobalShadow(const Region &Of)
    : Allocation(Of), Defined(static_cast<uint64_t *>(std::calloc(
                                  Of.Size / 64 + 1, sizeof(uint64_t))),
                              &std::free) {
  if (!Defined)
    fatal(format("the host has no room to check %lu bytes of GM", Of.Size));
  Defined.get()[Of.Size / 64] = UINT64_MAX << Of.Size % 64;
}

Range GlobalShadow::offsetsOf(Range Bytes) const {
  return {Bytes.Begin - Allocation.Begin,
          std::min(Bytes.End - Allocation.Begin, Allocation.Size)};
}

void GlobalShadow::review() {
  uint64_t NumWords = Allocation.Size / 64 + 1;
  while (FullWords != NumWords && Defined.get()[FullWords] == UINT64_MAX)
    ++FullWords;
  if (FullWords == NumWords)
    complete();
}

/// A bit is never cleared, so it does no harm that other blocks set more
/// meanwhile.
[[clang::no_sanitize("thread")]] bool
GlobalShadow::areWordsFull(Range Offsets) const {
  const uint64_t *Words = Defined.get();
  uint64_t All = UINT64_MAX;
  for (uint64_t Index = std::max(Offsets.Begin / 64, FullWords);
       Index < (Offsets.End + 63) / 64; ++Index)
    All &= Words[Index];
  return All == UINT64_MAX;
}

Ranges GlobalShadow::garbageIn(const Pattern &Bytes) const {
  Ranges Found;
  if (isComplete())
    return Found;
  Bytes.forEachPiece([&](Range Piece) {
    if (areWordsFull(offsetsOf(Piece)))
      return;
    forEach64(offsetsOf(Piece), [&](Range Part) {
      uint64_t Word =
          __atomic_load_n(Defined.get() + Part.Begin / 64, __ATOMIC_RELAXED);
      forEachRun(Allocation.Begin + Part.Begin / 64 * 64, ~Word & bitsOf(Part),
                 [&](Range Run) { append(Found, Run); });
    });
  });
  normalize(Found);
  return Found;
}

void GlobalShadow::setBits(const Pattern &Bytes) {
  Bytes.forEachPiece([&](Range Piece) {
    if (offsetsOf(Piece) == Range{0, Allocation.Size})
      return complete();
    if (areWordsFull(offsetsOf(Piece)))
      return;
    forEach64(offsetsOf(Piece), [&](Range Part) {
      uint64_t *Word = Defined.get() + Part.Begin / 64;
      if (Part.size() == 64)
        __atomic_store_n(Word, UINT64_MAX, __ATOMIC_RELAXED);
      else if (~__atomic_load_n(Word, __ATOMIC_RELAXED) & bitsOf(Part))
        __atomic_fetch_or(Word, bitsOf(Part), __ATOMIC_RELAXED);
    });
  });
}

void GlobalShadow::addSpoiler(const Spoiler &By, const Ranges &Garbage) {
  std::scoped_lock Lock(Mutex);
  auto Own =
      std::find_if(Spoilers.begin(), Spoilers.end(), [&](const Spoiler &Each) {
        return Each.Instr.Where == By.Instr.Where;
      });
  Spoiler &Into = Own != Spoilers.end() ? *Own : Spoilers.emplace_back(By);
  for (Range Piece : Garbage)
    Into.Bytes.add(Piece);
}

std::optional<std::pair<GlobalShadow::Spoiler, Range>>
GlobalShadow::findSpoiler(Range Bytes) const {
  std::scoped_lock Lock(Mutex);
  for (const Spoiler &Each : Spoilers)
    for (Range Piece : Each.Bytes.within(Bytes))
      if (Ranges Left = garbageIn(Piece); !Left.empty())
        return std::pair(Spoiler{Each.Instr, Each.Kernel, Each.Origin},
                         Left.front());
  return std::nullopt;
}

void GlobalShadows::add(const Region &New) {
  std::scoped_lock Lock(Mutex);
  ByStart.emplace(New.Begin, std::make_shared<GlobalShadow>(New));
}

void GlobalShadows::remove(const Region &Old) {
  std::scoped_lock Lock(Mutex);
  ByStart.erase(Old.Begin);
}

std::shared_ptr<GlobalShadow> GlobalShadows::find(uint64_t Address) const {
  std::scoped_lock Lock(Mutex);
  auto After = ByStart.upper_bound(Address);
  if (After == ByStart.begin())
    return nullptr;
  const auto &[Begin, Shadow] = *std::prev(After);
  return Address - Begin < Shadow->Allocation.Size && !Shadow->isComplete()
             ? Shadow
             : nullptr;
}

void GlobalShadows::review(bool Unchecked) {
  std::scoped_lock Lock(Mutex);
  for (auto It = ByStart.begin(); It != ByStart.end();) {
    It->second->review();
    It = Unchecked || It->second->isComplete() ? ByStart.erase(It)
                                               : std::next(It);
  }
}
