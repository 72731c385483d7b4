//===- ThreadOrder.cpp - What orders two SIMT threads ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/ThreadOrder.h"
#include "Checkers/AccessGroups.h"
#include "Core/Launch.h"

#include <algorithm>
#include <utility>

using namespace asc;
using namespace asc::runtime;

ThreadOrder::ThreadOrder(Core &Watched, ThreadHistory &History)
    : Agent(Watched.TheBlock.Index * Watched.TheLaunch.Kernel.VectorCores +
            Watched.SubIndex),
      Watched(Watched), History(History), Now(History.origin()) {
  History.publishedBy(Agent).LostIn.store(0, std::memory_order_relaxed);
}

ThreadFlags &ThreadOrder::flags() {
  if (!Flags) {
    auto Lock = Watched.TheLaunch.lock();
    Flags = &Watched.TheLaunch.States.get<ThreadFlags>();
  }
  return *Flags;
}

//===----------------------------------------------------------------------===//
// Questions
//===----------------------------------------------------------------------===//

bool ThreadOrder::isPublished(const ThreadAccess &Earlier) const {
  uint32_t Fenced = 0, Signalled = 0;
  if (Earlier.Agent == Agent) {
    const Warp &W = Warps[Earlier.Rank / WarpThreads];
    Fenced = W.Fenced;
    Signalled = std::max(W.Signalled, Threads[Earlier.Rank].Signalled);
  } else {
    Fenced = History.publishedBy(Earlier.Agent).Fenced;
    Signalled = History.publishedBy(Earlier.Agent).Signalled;
  }
  return Earlier.Time < (Earlier.How == Role::Store ? Fenced : Signalled);
}

bool ThreadOrder::hasPassedTileBarrier(ThreadAccess Earlier,
                                       uint32_t Rank) const {
  for (uint32_t Size = 2 * WarpThreads; Size <= MaxThreadsPerBlock; Size *= 2)
    if ((Earlier.Rank ^ Rank) < Size &&
        Earlier.Time < TileBarriers[(MaxThreadsPerBlock + Rank) / Size])
      return true;
  return false;
}

bool ThreadOrder::hasHeardOf(ThreadAccess Earlier, uint32_t Rank) {
  using Verdict = ThreadFlags::Verdict;
  if (!hasListened(Rank) || !isPublished(Earlier))
    return false;
  if (Earlier.Agent != Agent && hasMetSince(Earlier))
    return true;
  if (ListensToAll && !threadsSynchronize() && Earlier.Agent != Agent)
    return HasGuessed = true;
  Verdict Found = flags().compare(Earlier, momentOf(Rank, Now),
                                  Warps[Rank / WarpThreads].LastWord, Heard);
  // What scalar code has heard cannot come between two of its own threads,
  // unless those wait for it.
  if (Found == Verdict::Guessed && !ThreadsWait && Earlier.Agent == Agent)
    return false;
  HasMissedFlags |= Found == Verdict::Unknown;
  HasGuessed |= Found == Verdict::Guessed;
  return Found != Verdict::Unordered;
}

bool ThreadOrder::followsLostLoads(uint64_t Address, uint32_t Rank) {
  std::array<uint32_t, 3> Question{Now, Rank / WarpThreads, digestOf(Address)};
  if (Question == FollowedLostLoads)
    return true;
  const Launch &L = Watched.TheLaunch;
  for (uint32_t Other = 0; Other != L.NumBlocks * L.Kernel.VectorCores;
       ++Other) {
    const ThreadHistory::Published &By = History.publishedBy(Other);
    uint32_t Time = By.LostLoad, Signalled = By.Signalled;
    if (Other == Agent || Time < History.origin())
      continue;
    if (By.LostIn & digestOf(Address))
      return false;
    if (Signalled > History.origin() &&
        !hasHeardOf({nullptr, std::min(Time, Signalled - 1), Other, AnyRank, 0,
                     Role::Load},
                    Rank))
      return false;
  }
  FollowedLostLoads = Question;
  return true;
}

//===----------------------------------------------------------------------===//
// Threads
//===----------------------------------------------------------------------===//

/// A time that is later than every access so far. Once the clock has run out,
/// it is later than all to come as well.
uint32_t ThreadOrder::tick() {
  if (Now - History.origin() == (1U << ThreadHistory::TickBits) - 1)
    return Now + 1;
  return Now += std::exchange(HasNewAccesses, false);
}

uint32_t ThreadOrder::tickToPublish() {
  std::atomic<uint32_t> &First = History.publishedBy(Agent).FirstSignal;
  uint32_t Time = tick();
  if (First.load(std::memory_order_relaxed) < History.origin())
    First.store(Time, std::memory_order_relaxed);
  return Time;
}

void ThreadOrder::passBarrier() {
  LastBarrier = tick();
  History.publishedBy(Agent).Barrier.store(LastBarrier,
                                           std::memory_order_relaxed);
}

/// The end of a vector function is as good as a fence, once the core goes on to
/// anything that another core could see.
void ThreadOrder::publishAll() {
  ThreadHistory::Published &Own = History.publishedBy(Agent);
  Own.Fenced = Own.Signalled = tickToPublish();
  Own.LostIn = 0;
}

template <typename Function>
static void forEachWord(Range Bytes, Function Visit) {
  for (uint64_t Word = Bytes.Begin / WordBytes; Word * WordBytes < Bytes.End;
       ++Word)
    Visit(Word);
}

void ThreadOrder::useFlag(Range Bytes, Role How, uint32_t Rank) {
  Warp &W = Warps[Rank / WarpThreads];
  if (How != Role::Publish) {
    ThreadsWait |= How != Role::Sum;
    PollsOrFences |= How == Role::Listen;
    W.LastWord = Bytes.Begin / WordBytes;
    forEachWord(Bytes, [&](uint64_t Word) {
      flags().listen(Word, momentOf(Rank, Now));
    });
  }
  if (How == Role::Listen)
    return;

  uint32_t Time = Threads[Rank].Signalled = tickToPublish();
  W.Signalled = std::max(W.Signalled, Threads[Rank].Met);
  forEachWord(
      Bytes, [&](uint64_t Word) { flags().store(Word, momentOf(Rank, Time)); });
  History.publishedBy(Agent).Signalled.store(Time, std::memory_order_release);
  History.publishedBy(Agent).LostIn.store(0, std::memory_order_release);
}

void ThreadOrder::onThreads(const ThreadEvent &Event) {
  Warp *W = Warps.data() + Event.Warp;
  auto ShareSignals = [&] {
    AllHaveListened |=
        std::any_of(Warps.begin(), Warps.end(),
                    [](const Warp &Each) { return Each.HaveListened; });
  };
  switch (Event.TheKind) {
  case ThreadEvent::Start:
    if (std::exchange(HasRunThreads, true))
      publishAll();
    Threads.assign(Watched.Threads->size(), {});
    Warps.assign(alignTo(Threads.size(), WarpThreads) / WarpThreads, {});
    HasFenced = false;
    passBarrier();
    break;
  case ThreadEvent::End:
    if (ScalarHasSignalled)
      publishAll();
    [[fallthrough]];
  case ThreadEvent::Barrier:
    passBarrier();
    ShareSignals();
    break;
  case ThreadEvent::TileBarrier:
    LastTile = tick();
    TileBarriers[(MaxThreadsPerBlock + Event.Warp * WarpThreads) /
                 Event.Lanes] = LastTile;
    ShareSignals();
    break;
  case ThreadEvent::Reconvergence:
    if (W->HaveListened & Event.Lanes)
      W->HaveListened |= Event.Lanes;
    for (uint32_t Time = tick(), Rest = Event.Lanes; Rest != 0;
         Rest &= Rest - 1)
      Threads[Event.Warp * WarpThreads + __builtin_ctz(Rest)].Met = Time;
    break;
  case ThreadEvent::DeviceFence:
    History.publishedBy(Agent).Fenced.store(tickToPublish(),
                                            std::memory_order_release);
    [[fallthrough]];
  case ThreadEvent::BlockFence:
    W->Fenced = tick();
    W->HaveFenced |= Event.Lanes;
    HasFenced = PollsOrFences = true;
    break;
  }
}

//===----------------------------------------------------------------------===//
// Scalar code, which acts for all the threads that it starts
//===----------------------------------------------------------------------===//

void ThreadOrder::listenToAll(const Core &By) {
  AllHaveListened |= &By == &Watched;
  HasListenedInScalarCode = true;
  if (!std::exchange(ListensToAll, true))
    flags().listenToAll(Agent);
}

void ThreadOrder::listenInScalarCode(const Core &By, uint64_t Word) {
  // It may pass the news on to waiting threads through UB.
  if (Watched.Threads && ThreadsWait)
    listenToAll(By);
  AllHaveListened |= &By == &Watched;
  HasListenedInScalarCode = true;
  countAccess();
  flags().listen(Word, {Agent, 0, Now, Now});
}

void ThreadOrder::raiseInScalarCode(uint64_t Word) {
  // It follows threads that are still running, if it has waited for them.
  uint32_t Time = Watched.Threads ? UINT32_MAX : tick();
  flags().store(Word, {Agent, 0, Time, Time});
}

void ThreadOrder::onScalarSignal() {
  ScalarHasSignalled = true;
  if (HasRunThreads)
    publishAll();
}

void ThreadOrder::onCrossCore(const Core &By, const CrossCoreEvent &Event) {
  if (!actsFor(By))
    return;
  // Each round of a barrier is a flag of its own. AccessHistory follows the
  // signals within a block exactly, so one flag does for all of those.
  bool IsBarrier = Event.Mode == emu::CrossCoreMode::AllOfKind;
  auto FlagOf = [&](uint64_t Round) {
    uint64_t Barrier = 1 + (Event.Id * 2) + (By.Kind == CoreKind::Cube);
    return ThreadFlags::FirstSignal +
           (IsBarrier ? (Round << 24) + (Barrier << ThreadHistory::AgentBits)
                      : By.TheBlock.Index);
  };
  if (Event.TheKind == CrossCoreEvent::Set) {
    if (&By == &Watched)
      onScalarSignal();
    return raiseInScalarCode(FlagOf(Event.Round));
  }
  listenInScalarCode(By, FlagOf(Event.Round));
  if (!IsBarrier)
    return;
  flags().readRaises(FlagOf(Event.Round), Arrivals);
  // Every core has passed such an old round, and later ones stand for it.
  constexpr uint64_t RoundsKept = 4 * emu::MaxCrossCoreCount;
  if (Event.Round >= RoundsKept)
    flags().forget(FlagOf(Event.Round - RoundsKept), Agent);
}

void ThreadOrder::onScalarAccess(const AccessEvent &T) {
  if (!actsFor(T.By))
    return;
  if (T.polls() || (T.How != emu::Access::Write && T.isSignal())) {
    if (Watched.TheLaunch.Statics.Waits)
      listenToAll(T.By);
    else
      forEachWord(T.Bytes,
                  [&](uint64_t Word) { listenInScalarCode(T.By, Word); });
  }
  if (!T.writes())
    return;
  if (&T.By == &Watched)
    onScalarSignal();
  // It may be a flag that threads wait for, if there is anything to pass on.
  if ((HasRunThreads || HasListenedInScalarCode) && T.mayBeFlag())
    T.Bytes.forEachPiece([&](Range Piece) {
      forEachWord(Piece, [&](uint64_t Word) { raiseInScalarCode(Word); });
    });
}

bool ThreadOrder::leaveToBlocks() {
  Launch &L = Watched.TheLaunch;
  if (L.isPureSIMT())
    return false;
  auto Lock = L.lock();
  L.States.get<AccessGroups>().ComparesThreads = true;
  return !threadsSynchronize();
}

void ThreadOrder::onEnd() {
  Launch &L = Watched.TheLaunch;
  if (HasMissedFlags)
    L.noteGap("its threads use too many flags to be followed, so any flag is "
              "taken to order them");
  if (HasGuessed && !leaveToBlocks())
    L.noteGap("both its threads and its scalar code wait for flags, so what "
              "one thread has heard is taken to reach all of its core");
  if (ThreadsWait && !L.isPureSIMT() && !L.Statics.Waits) {
    auto Lock = L.lock();
    L.States.get<AccessGroups>().MissesFlagsOfThreads = true;
  }
}
