//===- ThreadOrder.h - What orders two SIMT threads -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A clock for each of 100 million threads is out of the question. Instead each
// core has one, which ticks when its threads synchronise, and an earlier access
// counts as ordered before a later one if
//
// - a barrier of the two threads lies between them, or a reconvergence of two
//   lanes of a warp; or
// - the earlier has been published, a store by a fence and anything else by a
//   signal, and the later thread has heard of that through some flags.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_THREADORDER_H
#define ASC_LIB_RUNTIME_CHECKERS_THREADORDER_H

#include "Checkers/ThreadFlags.h"
#include "Core/Core.h"
#include "Core/Threads/Threads.h"
#include "Support/Hash.h"

namespace asc::runtime {

/// The order as the threads of one core see it. A \p Rank is that of the one
/// that is running.
class ThreadOrder {
public:
  ThreadOrder(Core &Watched, ThreadHistory &History);

  void onThreads(const ThreadEvent &Event);
  /// These two take the events of any core of the block.
  void onCrossCore(const Core &By, const CrossCoreEvent &Event);
  void onScalarAccess(const AccessEvent &T);
  void onEnd();

  /// Returns the role that the access has after the thread's fences.
  Role beginAccess(Role How, uint32_t Rank) {
    Warp &W = Warps[Rank / WarpThreads];
    uint32_t Lane = 1U << Rank % WarpThreads;
    if (How >= Role::Listen)
      W.HaveListened |= Lane;
    countAccess();
    return How == Role::Store && W.HaveFenced & Lane ? Role::Publish : How;
  }
  void countAccess() { HasNewAccesses = true; }
  /// The access may read a flag, or raise it.
  void useFlag(Range Bytes, Role How, uint32_t Rank);

  /// ThreadBlock::rank(), without its two searches of thread-local storage.
  uint32_t rank() const { return RowBase + Column; }
  uint32_t now() const { return Now; }
  uint32_t lastBarrier() const { return LastBarrier; }
  bool hasFenced() const { return HasFenced; }
  bool hasListened(uint32_t Rank) const {
    return AllHaveListened ||
           Warps[Rank / WarpThreads].HaveListened >> Rank % WarpThreads & 1;
  }
  bool isPublished(const ThreadAccess &Earlier) const;

  /// Whether the thread follows \p Earlier without a flag.
  [[gnu::always_inline]] bool isOrderedDirectly(const ThreadAccess &Earlier,
                                                uint32_t Rank,
                                                bool InUnified) const {
    // The memory that holds this UB has held that of other blocks.
    if (Earlier.Agent != Agent)
      return InUnified;
    return Earlier.Time < LastBarrier || Earlier.Rank == Rank ||
           Earlier.Rank == AnyRank ||
           (Earlier.Rank / WarpThreads == Rank / WarpThreads &&
            Earlier.Time <
                std::min(Threads[Rank].Met, Threads[Earlier.Rank].Met)) ||
           (Earlier.Time < LastTile && hasPassedTileBarrier(Earlier, Rank));
  }

  /// Whether it does, or would if it had read the right flag.
  [[gnu::always_inline]] bool mayBeOrdered(const ThreadAccess &Earlier,
                                           uint32_t Rank,
                                           bool InUnified) const {
    return isOrderedDirectly(Earlier, Rank, InUnified) ||
           (hasListened(Rank) && isPublished(ThreadAccess(Earlier)));
  }

  /// Whether a barrier among the cores has come since \p Earlier.
  bool hasMetSince(const ThreadAccess &Earlier) const {
    return Earlier.Agent < Arrivals.size() &&
           Earlier.Time < Arrivals[Earlier.Agent];
  }

  /// Of a load at \p Address that is not kept, only its core's time stays.
  void noteLostLoad(uint64_t Address, const ThreadAccess &Load) {
    ThreadHistory::Published &By = History.publishedBy(Load.Agent);
    if (By.LostLoad.load(std::memory_order_relaxed) < Load.Time)
      By.LostLoad = Load.Time;
    if (uint32_t Bit = digestOf(Address);
        Load.Agent == Agent &&
        !(By.LostIn.load(std::memory_order_relaxed) & Bit))
      By.LostIn |= Bit;
  }
  /// Whether the thread follows all such loads that other cores may have made
  /// of \p Address.
  bool followsLostLoads(uint64_t Address, uint32_t Rank);

  /// Whether it has read the flag that \p Earlier is published by.
  bool hasHeardOf(ThreadAccess Earlier, uint32_t Rank);

  /// Earlier.Others, if the thread, which follows \p Earlier, certainly does
  /// not follow all those loads.
  [[gnu::always_inline]] Distance unorderedOthers(const ThreadAccess &Earlier,
                                                  uint32_t Rank) const {
    if (Earlier.Others == Distance::None || Earlier.Agent != Agent)
      return Distance::None;
    uint32_t Since = std::max(LastBarrier, LastTile);
    if (Earlier.Others == Distance::Lanes)
      Since = std::max(Since, Threads[Rank].Met);
    return (Earlier.Others == Distance::Blocks || Earlier.Time >= Since) &&
                   !hasListened(Rank)
               ? Earlier.Others
               : Distance::None;
  }

  /// Earlier.Others, if only flags can order some of those loads before now.
  Distance othersBeyondBarriers(const ThreadAccess &Earlier,
                                bool InUnified) const {
    if (Earlier.Others <= Distance::Lanes)
      return Distance::None;
    if (Earlier.Agent != Agent)
      return InUnified ? Distance::None : Distance::Blocks;
    return Earlier.Others == Distance::Blocks || Earlier.Time >= LastBarrier
               ? Earlier.Others
               : Distance::None;
  }

  /// The thread is not that of \p Earlier.
  Distance distanceTo(const ThreadAccess &Earlier, uint32_t Rank) const {
    if (Earlier.Agent != Agent)
      return Distance::Blocks;
    return (Earlier.Rank ^ Rank) < WarpThreads ? Distance::Lanes
                                               : Distance::Warps;
  }

  /// Has BlockRaceChecker compare the threads of different cores too. It takes
  /// those of one core for one, so this returns whether that is exact.
  bool leaveToBlocks();

  /// The core's index among the launch's vector cores.
  const uint32_t Agent;

private:
  struct Thread {
    uint32_t Met = 0, Signalled = 0;
  };
  struct Warp {
    /// Its accesses before these times are published.
    uint32_t Fenced = 0, Signalled = 0;
    /// Masks of lanes.
    uint32_t HaveFenced = 0, HaveListened = 0;
    /// The flag that it has read last.
    uint64_t LastWord = 0;
  };

  /// Allocations lie at least 4 GiB apart.
  static uint32_t digestOf(uint64_t Address) {
    return 1U << hashInto(5, Address >> 32);
  }
  /// Whether its threads wait for others, and do not just update data.
  bool threadsSynchronize() const { return ThreadsWait && PollsOrFences; }

  uint32_t tick();
  uint32_t tickToPublish();
  void passBarrier();
  void publishAll();
  bool hasPassedTileBarrier(ThreadAccess Earlier, uint32_t Rank) const;

  ThreadFlags &flags();
  ThreadFlags::Moment momentOf(uint32_t Rank, uint32_t Time) const {
    return {Agent, Rank / WarpThreads, Time, std::max(LastBarrier, LastTile)};
  }
  /// A cube core may pass signals on for its vector cores.
  bool actsFor(const Core &C) const {
    return &C == &Watched || C.Kind == CoreKind::Cube;
  }
  void listenToAll(const Core &By);
  void listenInScalarCode(const Core &By, uint64_t Word);
  void raiseInScalarCode(uint64_t Word);
  void onScalarSignal();

  Core &Watched;
  ThreadHistory &History;
  /// A block stays on the host thread that makes it.
  const uint64_t &RowBase = __asc_context.RowBase;
  const uint32_t &Column = __asc_threadIdx.x;

  std::vector<Thread> Threads;
  std::vector<Warp> Warps;
  uint32_t Now, LastBarrier = 0, LastTile = 0;
  bool HasNewAccesses = true;
  bool HasRunThreads = false, HasFenced = false;
  bool AllHaveListened = false, ScalarHasSignalled = false;
  /// Its scalar code has read some flag; and in a way that is not followed.
  bool HasListenedInScalarCode = false, ListensToAll = false;
  /// Some thread has read a flag, other than by adding to it.
  bool ThreadsWait = false;
  /// Some thread has made a volatile load or a fence.
  bool PollsOrFences = false;
  /// The time, the warp and the digest for which followsLostLoads() has held.
  std::array<uint32_t, 3> FollowedLostLoads{};
  /// Two accesses have been taken as ordered for want of room, and because some
  /// core ListensToAll.
  bool HasMissedFlags = false, HasGuessed = false;
  /// The last barrier of each tile, by its size and position as in a heap.
  std::array<uint32_t, MaxThreadsPerBlock / WarpThreads> TileBarriers{};
  /// Null until it is needed.
  ThreadFlags *Flags = nullptr;
  ThreadFlags::Knowledge Heard;
  /// By their agents, when other cores have come to the last barrier that this
  /// one has passed. It saves most searches.
  std::vector<uint32_t> Arrivals;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_THREADORDER_H
