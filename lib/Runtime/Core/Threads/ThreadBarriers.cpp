//===- ThreadBarriers.cpp - The barriers of SIMT threads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A thread waits at a barrier of its block in one of two ways. If its code is
// cut into regions, it has ended one, and the frames say which comes next.
// Otherwise it keeps its fiber, and is queued.
//
//===----------------------------------------------------------------------===//

#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Threads/ThreadState.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// A block lets other tasks run after so many barriers, which may be part of a
/// loop that waits for them. If it has polled nothing, that is less urgent.
static constexpr uint32_t PollingBarriersPerTurn = 64, BarriersPerTurn = 32768;

void ThreadBlock::synchronize() {
  [[clang::always_inline]] Store.AtBarrier.emplace_back(rank());
  Thread &Self = interrupt();
  Self.Next = {};
  if (Continuation Next = pick(); Next.StackPointer)
    handOver(Self.Next, Next);
}

char *ThreadBlock::frames(const abi::Site *const *Barriers) {
  RegionSites = Barriers;
  return Store.Stacks.frames();
}

/// For each thread, the barrier at which it is. None may be running.
std::vector<std::optional<const abi::Site *>>
ThreadBlock::barriersOfThreads() const {
  std::vector<std::optional<const abi::Site *>> Barriers(Count);
  uint32_t Known = !RegionSites ? 0 : BarriersPassed != 0 ? Count : Started;
  for (uint32_t Rank = 0; Rank != Known; ++Rank)
    if (regionOf(Rank) != 0)
      Barriers[Rank] = RegionSites[regionOf(Rank)];
  // For a thread that is within a region, the frames are out of date.
  for (uint16_t Rank : Store.Spinning)
    Barriers[Rank].reset();
  forEachBit(WaitingWarps, [&](uint32_t Index) {
    forEachBit(Store.Warps[Index].Waiting, [&](uint32_t Lane) {
      Barriers[Index * WarpThreads + Lane].reset();
    });
  });
  for (const auto *List : {&Store.AtBarrier, &Store.AtTile})
    for (uint16_t Rank : *List)
      Barriers[Rank] = Store.Threads[Rank].Where;
  return Barriers;
}

Report ThreadBlock::describeDivergence() const {
  struct Group {
    /// Null for threads that have returned.
    const abi::Site *Where;
    uint32_t First, Others;
  };
  std::vector<Group> Groups;
  std::vector<std::optional<const abi::Site *>> Barriers = barriersOfThreads();
  for (uint32_t Rank = 0; Rank != Count; ++Rank) {
    const abi::Site *Where = Barriers[Rank].value_or(nullptr);
    auto Same = std::find_if(Groups.begin(), Groups.end(), [&](const Group &G) {
      return abi::isSameLine(G.Where, Where);
    });
    if (Same == Groups.end())
      Groups.push_back({Where, Rank, 0});
    else
      ++Same->Others;
  }

  Report R{emu::Fault::BarrierDivergence,
           Owner.TheLaunch.Kernel.Name,
           Owner.name(),
           {},
           {}};
  for (const Group &G : Groups) {
    if (G.Where)
      R.Places.emplace_back(G.Where);
    R.Lines.push_back(
        Owner.name() + ", " + threadName(positionIn(Shape, G.First)) +
        (G.Others ? format(" (and %u more)", G.Others) : "") +
        (G.Where ? " waits at " + toString(G.Where) : " has returned"));
  }
  if (R.Places.empty())
    R.Places.emplace_back(nullptr);
  R.Lines.emplace_back("every thread of a block or a tile must reach the same "
                       "barrier, or the chip may hang");
  return R;
}

/// Whether all threads are at one barrier, as far as is quick to see.
bool ThreadBlock::areTogether() const {
  if (RegionSites)
    return std::memcmp(Store.Stacks.frames(), Store.Stacks.frames() + 1,
                       Count - 1) == 0;
  return Store.AtBarrier.size() == Count &&
         std::all_of(Store.AtBarrier.begin(), Store.AtBarrier.end(),
                     [&](uint16_t Rank) {
                       return abi::isSameLine(Store.Threads[Rank].Where,
                                              Store.Threads.front().Where);
                     });
}

/// Barriers on one line count as the same.
void ThreadBlock::checkDivergence() {
  std::vector<std::optional<const abi::Site *>> Barriers = barriersOfThreads();
  auto AreSame = [](const auto &A, const auto &B) {
    return A && B ? abi::isSameLine(*A, *B) : A == B;
  };
  if (std::equal(Barriers.begin() + 1, Barriers.end(), Barriers.begin(),
                 AreSame))
    return;
  auto First = std::find_if(Barriers.begin(), Barriers.end(),
                            [](auto &Barrier) { return Barrier.has_value(); });
  if (Owner.TheBlock.isFirstReport(emu::Fault::BarrierDivergence,
                                   First->value_or(nullptr)))
    report(describeDivergence());
}

/// No thread can run: each has ended, or is at a barrier.
bool ThreadBlock::releaseBarrier() {
  if (!Store.AtTile.empty())
    fail(describeDivergence());
  if (!RegionSites && Store.AtBarrier.empty())
    return false;
  bool AreTogether = areTogether();
  if (RegionSites && AreTogether && regionOf(0) == 0)
    return false;
  if (!AreTogether && Owner.TheLaunch.Statics.IsChecked)
    checkDivergence();

  ++BarriersPassed;
  if (BarriersPassed % PollingBarriersPerTurn == 0 &&
      std::exchange(PollsInRound, 0) != 0)
    endSpinRound(uint64_t{PollingBarriersPerTurn} * (Count / WarpThreads + 1));
  else if (BarriersPassed % BarriersPerTurn == 0)
    Host.yield();

  notify({ThreadEvent::Barrier});
  Store.Ready.swap(Store.AtBarrier);
  Store.AtBarrier.clear();
  NextReady = 0;
  KnownWarps = 0;
  if (RegionSites) {
    Started = 0;
    HaveDiverged = !AreTogether;
  }
  return true;
}

const emu::TileValues &
ThreadBlock::synchronizeTile(uint32_t Size, uint64_t Value, bool IsChosen) {
  uint32_t Rank = rank();
  Storage::TileBarrier &B = Store.Tiles[(MaxThreadsPerBlock + Rank) / Size];
  B.Incoming.Nonzero += Value != 0;
  if (IsChosen)
    B.Incoming.Chosen = Value;
  Store.AtTile.push_back(Rank);
  if (++B.Arrived == Size) {
    B = {0, {}, B.Incoming};
    notify({ThreadEvent::TileBarrier, Rank / WarpThreads, Size});
    Store.AtTile.erase(
        std::remove_if(Store.AtTile.begin(), Store.AtTile.end(),
                       [&](uint16_t Other) { return (Other ^ Rank) < Size; }),
        Store.AtTile.end());
    Store.Ready.erase(Store.Ready.begin(),
                      Store.Ready.begin() + std::exchange(NextReady, 0));
    for (uint32_t Offset = 0; Offset != Size; ++Offset)
      Store.Ready.push_back(Rank / Size * Size + Offset);
  }
  wait();
  return B.Result;
}
