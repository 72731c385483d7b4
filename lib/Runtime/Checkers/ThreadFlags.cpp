//===- ThreadFlags.cpp - Which flags SIMT threads raise and read ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/ThreadFlags.h"
#include "Support/Hash.h"
#include "asc/emu/core/Threads.h"

#include <algorithm>
#include <deque>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// A launch keeps so many pairs of a warp and a flag.
static constexpr size_t MaxUses = size_t{1} << 18;
/// It keeps so many stores to words that nothing has listened to yet. Most of
/// those are data.
static constexpr size_t MaxEarlyStores = size_t{1} << 15;
/// What each comparison adds to the budget, which keeps the time linear.
static constexpr int64_t StepsPerComparison = 256;

static uint64_t bitOf(uint64_t Word) { return hashInto(22, Word); }

void ThreadFlags::WordFilter::add(uint64_t Word) {
  if (!mayHave(Word))
    Bits[bitOf(Word) / 64] |= uint64_t{1} << bitOf(Word) % 64;
}

bool ThreadFlags::WordFilter::mayHave(uint64_t Word) const {
  return Bits[bitOf(Word) / 64] >> bitOf(Word) % 64 & 1;
}

//===----------------------------------------------------------------------===//
// Recording
//===----------------------------------------------------------------------===//

/// Null if there is no room for it.
ThreadFlags::Use *ThreadFlags::useOf(uint64_t Word, const Moment &By,
                                     bool Listens) {
  Uses &Own = ByWord[Word].try_emplace(By.Agent, Uses{Word, {}}).first->second;
  if (Listens && !std::exchange(Own.IsHeard, true))
    ByAgent[By.Agent].push_back(&Own);
  std::vector<Use> &All = Own.ByWarp;
  for (auto It = All.rbegin(); It != All.rend(); ++It)
    if (It->Raised.Warp == By.Warp)
      return &*It;
  if (Word >= FirstSignal || ++NumUses <= MaxUses)
    return &All.emplace_back(Use{{By.Agent, By.Warp, 0, 0}});
  IsFull = true;
  return nullptr;
}

void ThreadFlags::listen(uint64_t Word, const Moment &By) {
  if (Word < FirstSignal) {
    if (IsFull)
      return;
    Listened.add(Word);
  }
  std::scoped_lock Lock(Mutex);
  if (Use *Own = useOf(Word, By, /*Listens=*/true))
    Own->FirstHeard = std::min(Own->FirstHeard, By.Time);
}

void ThreadFlags::store(uint64_t Word, const Moment &By) {
  if (Word < FirstSignal) {
    if (IsFull)
      return;
    if (!Listened.mayHave(Word)) {
      if (NumEarlyStores >= MaxEarlyStores)
        return Stored.add(Word);
      ++NumEarlyStores;
    }
  }
  std::scoped_lock Lock(Mutex);
  if (Use *Own = useOf(Word, By, /*Listens=*/false))
    Own->Raised = By;
}

void ThreadFlags::readRaises(uint64_t Word, std::vector<uint32_t> &Times) {
  std::scoped_lock Lock(Mutex);
  for (const auto &[Agent, Flag] : ByWord[Word]) {
    Times.resize(std::max<size_t>(Times.size(), Agent + 1));
    Times[Agent] = std::max(Times[Agent], Flag.ByWarp.front().Raised.Time);
  }
}

void ThreadFlags::forget(uint64_t Word, uint32_t Agent) {
  std::scoped_lock Lock(Mutex);
  std::map<uint32_t, Uses> &All = ByWord[Word];
  if (auto Own = All.extract(Agent)) {
    std::vector<const Uses *> &Heard = ByAgent[Agent];
    Heard.erase(std::remove(Heard.begin(), Heard.end(), &Own.mapped()),
                Heard.end());
  }
  if (All.empty())
    ByWord.erase(Word);
}

void ThreadFlags::listenToAll(uint32_t Agent) {
  std::scoped_lock Lock(Mutex);
  ListenToAll.insert(Agent);
}

//===----------------------------------------------------------------------===//
// Searching
//===----------------------------------------------------------------------===//

static uint32_t warpOf(const ThreadAccess &A) {
  return A.Rank == AnyRank ? AnyRank : A.Rank / WarpThreads;
}

static uint64_t keyOf(uint32_t Agent, uint32_t Warp) {
  return uint64_t{Agent} << 32 | Warp;
}

/// In the place of a warp: all those of a core.
static constexpr uint32_t AllWarps = MaxThreadsPerBlock / WarpThreads;

bool ThreadFlags::Knowledge::learn(const Moment &Of) {
  auto Advance = [&](uint32_t Warp, uint32_t Time) {
    uint32_t &Known = Times[keyOf(Of.Agent, Warp)];
    return std::exchange(Known, std::max(Known, Time)) < Time;
  };
  Advance(AnyWarp, Of.Time);
  bool IsNews = Advance(Of.Warp, Of.Time);
  return Advance(AllWarps, Of.Barrier) || IsNews;
}

bool ThreadFlags::Knowledge::covers(uint32_t Agent, uint32_t Warp,
                                    uint32_t Time) const {
  auto IsAfter = [&](uint32_t Of) {
    auto Found = Times.find(keyOf(Agent, Of));
    return Found != Times.end() && Time < Found->second;
  };
  return IsAfter(AllWarps) || IsAfter(Warp);
}

bool ThreadFlags::hasRaisedSince(const ThreadAccess &Earlier,
                                 uint64_t Word) const {
  auto Flag = ByWord.find(Word);
  if (Flag == ByWord.end())
    return false;
  auto Own = Flag->second.find(Earlier.Agent);
  if (Own == Flag->second.end())
    return false;
  uint32_t Warp = warpOf(Earlier);
  const std::vector<Use> &All = Own->second.ByWarp;
  return std::any_of(All.rbegin(), All.rend(), [&](const Use &Each) {
    bool IsOwn = Warp == AnyWarp || Warp == Each.Raised.Warp;
    return Earlier.Time < (IsOwn ? Each.Raised.Time : Each.Raised.Barrier);
  });
}

/// Walks from \p Later to the flags that it has heard, from those to the cores
/// that have raised them, and so on.
ThreadFlags::Verdict ThreadFlags::search(const ThreadAccess &Earlier,
                                         const Moment &Later) {
  Verdict Otherwise = Verdict::Unordered;
  Knowledge Known;
  Known.learn({Later.Agent, Later.Warp, Never, Later.Barrier});
  std::unordered_set<uint64_t> Heard;
  std::deque<uint64_t> Unvisited;
  // Returns whether the core has heard of the access.
  auto VisitCore = [&](uint32_t Agent) {
    if (ListenToAll.count(Agent))
      Otherwise = std::max(Otherwise, Verdict::Guessed);
    const std::vector<const Uses *> &Flags = ByAgent[Agent];
    return std::any_of(Flags.rbegin(), Flags.rend(), [&](const Uses *Flag) {
      --Budget;
      if (std::none_of(Flag->ByWarp.begin(), Flag->ByWarp.end(),
                       [&](const Use &Each) {
                         return Known.covers(Agent, Each.Raised.Warp,
                                             Each.FirstHeard);
                       }) ||
          !Heard.insert(Flag->Word).second)
        return false;
      Unvisited.push_back(Flag->Word);
      if (Flag->Word < FirstSignal && Stored.mayHave(Flag->Word))
        Otherwise = Verdict::Unknown;
      return hasRaisedSince(Earlier, Flag->Word);
    });
  };

  if (Known.covers(Earlier.Agent, warpOf(Earlier), Earlier.Time) ||
      VisitCore(Later.Agent))
    return Verdict::Ordered;
  for (; !Unvisited.empty() && Budget > 0; Unvisited.pop_front())
    for (const auto &[Agent, Flag] : ByWord[Unvisited.front()]) {
      bool HasNews = false;
      for (const Use &Each : Flag.ByWarp)
        HasNews |= Each.Raised.Time != 0 && Known.learn(Each.Raised);
      --Budget;
      if (HasNews && VisitCore(Agent))
        return Verdict::Ordered;
    }
  return Budget > 0 ? Otherwise : Verdict::Unknown;
}

ThreadFlags::Verdict ThreadFlags::compare(const ThreadAccess &Earlier,
                                          const Moment &Later, uint64_t Word,
                                          Knowledge &Known) {
  uint32_t Warp = warpOf(Earlier);
  if (Known.Owner == Later.Warp &&
      Known.covers(Earlier.Agent, Warp, Earlier.Time))
    return Verdict::Ordered;
  std::scoped_lock Lock(Mutex);
  Budget += StepsPerComparison;
  if (hasRaisedSince(Earlier, Word))
    return Verdict::Ordered;
  if (IsFull || Budget <= 0)
    return Verdict::Unknown;
  Verdict Found = search(Earlier, Later);
  if (Found == Verdict::Unordered)
    return Found;
  if (std::exchange(Known.Owner, Later.Warp) != Later.Warp)
    Known.Times.clear();
  Known.learn({Earlier.Agent, Warp, Earlier.Time + 1, 0});
  return Found;
}
