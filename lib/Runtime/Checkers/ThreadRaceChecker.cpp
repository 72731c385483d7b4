//===- ThreadRaceChecker.cpp - Races between SIMT threads -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A clock for each of 100 million threads is out of the question. Instead each
// core has one, which ticks when its threads synchronise, and an earlier access
// counts as ordered before a later one if
//
// - a barrier of the two threads, or a reconvergence of the two lanes of a
// warp,
//   lies between them; or
// - the earlier has been published, a store by a fence and anything else by a
//   signal, and the later thread has heard of that through some flags.
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Checkers/ThreadFlags.h"
#include "Checkers/ThreadHistory.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Core/Threads/FastPath.h"
#include "Core/Threads/Threads.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

static constexpr uint64_t WordBytes = 4;

/// Kernels peek at a word before they update it, and raise flags with plain
/// stores, so those pairs are no races.
static constexpr bool conflicts(Role A, Role B) {
  if (A > B)
    return conflicts(B, A);
  return A == Role::Store || (A == Role::Publish && B <= Role::Load) ||
         (A == Role::Load && B == Role::Sum);
}

static Role roleOf(const AccessEvent &T) {
  if (T.How == Access::Update)
    return T.Instr.has(abi::IsSum) ? Role::Sum : Role::Signal;
  if (!T.Instr.has(abi::IsVolatile))
    return T.writes() ? Role::Store : Role::Load;
  if (!T.writes())
    return Role::Listen;
  return T.Instr.has(abi::HasCachePolicy) ? Role::Publish : Role::Signal;
}

namespace {
struct SharedHistory : State, ThreadHistory {};

/// An access of the running thread, of any size.
struct Reach {
  /// In the host's memory.
  uint64_t Address, Bytes;
  bool InUnified;
  ThreadAccess By;
};

struct Race {
  ThreadAccess Earlier;
  Range Bytes;
  /// It is with one of the other loads that Earlier stands for.
  bool IsWithOthers = false;
};

/// Watches the threads of one core.
class ThreadRaceChecker final : public Observer, public FastPathChecker {
public:
  explicit ThreadRaceChecker(Core &Watched);

  void onAccess(const AccessEvent &T) override;
  void onCrossCore(Core &By, const Instruction &Instr,
                   const CrossCoreEvent &Event) override;
  void onCache(Core &By, const Instruction &Instr,
               const CacheEvent &Event) override {
    if (actsFor(By))
      listenToAll(By);
  }
  void onThreads(Core &By, const ThreadEvent &Event) override;
  void onEnd() override;
  void onPlainAccess(uint64_t Address, uint64_t Bytes, bool InUnified,
                     bool Writes, const abi::Site *Where) override;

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

  uint32_t tick();
  void passBarrier();
  bool hasListened(uint32_t Rank) const;
  bool isPublished(const ThreadAccess &Earlier) const;
  bool hasPassedTileBarrier(const ThreadAccess &Earlier, uint32_t Rank) const;
  bool isOrderedDirectly(const ThreadAccess &Earlier, const Reach &Later) const;
  bool mayBeOrdered(const ThreadAccess &Earlier, const Reach &Later) const;
  bool hasHeardOf(ThreadAccess Earlier, uint32_t Rank);
  Distance unorderedOthers(const ThreadAccess &Earlier, uint32_t Rank) const;
  Distance distanceTo(const ThreadAccess &Earlier, uint32_t Rank) const;

  ThreadFlags &flags();
  ThreadFlags::Moment momentOf(uint32_t Rank, uint32_t Time) const {
    return {Agent, Rank / WarpThreads, Time, std::max(LastBarrier, LastTile)};
  }
  /// A cube core may pass signals on for its vector cores.
  bool actsFor(const Core &C) const {
    return &C == &Watched || C.Kind == CoreKind::Cube;
  }
  void listenToAll(const Core &By);
  uint32_t tickToPublish();

  void check(uint64_t Address, uint64_t Bytes, bool InUnified, Role How,
             const abi::Site *Where);
  void checkPlain(uint64_t Address, uint64_t Bytes, bool InUnified, bool Writes,
                  const abi::Site *Where);
  std::optional<Race> raceWith(const ThreadAccess &Old, const Reach &New,
                               uint64_t Word, uint32_t Mask);
  std::optional<Race> findOldRace(Reach New, bool Exclusive, uint64_t Word,
                                  uint32_t Mask, uint32_t Summary);
  std::optional<Race> findRace(const Reach &New, bool Exclusive);
  [[gnu::cold]] void examine(uint64_t Address, uint64_t Bytes, bool InUnified,
                             Role How, const abi::Site *Where);
  [[gnu::cold]] void settleSuspected(uint64_t Bytes);
  /// \p New is a shared access.
  void remember(const Reach &New) const;
  Distance othersAmongOld(Reach New, uint32_t Mask, uint32_t Summary) const;
  void useFlag(uint64_t Address, uint64_t Bytes, Role How, uint32_t Rank);
  void publishAll();
  void onScalarSignal();
  void onScalarAccess(const AccessEvent &T);
  void settle();
  [[gnu::cold]] void report(Reach New, Race Found);

  Core &Watched;
  ThreadHistory &History;
  const uint32_t Agent;
  const uint64_t UnifiedBase;

  const ThreadBlock *Running = nullptr;
  std::vector<Thread> Threads;
  std::vector<Warp> Warps;
  uint32_t Now, LastBarrier = 0, LastTile = 0;
  /// The last barrier of each tile, by its size and position as in a heap.
  std::array<uint32_t, MaxThreadsPerBlock / WarpThreads> TileBarriers{};
  /// Null until it is needed.
  ThreadFlags *Flags = nullptr;
  ThreadFlags::Knowledge Heard;
  bool ListensToAll = false;
  /// For want of room, two accesses had to be taken as ordered.
  bool HasMissedFlags = false, HasMissedTimes = false;
  bool AllHaveListened = false, ScalarHasSignalled = false, HasFenced = false;
  uint64_t Accesses = 0, AccessesAtTick = UINT64_MAX;

  /// The latest store, until it has been made. Threads that all store the same
  /// value do no harm, which only shows afterwards.
  Reach Unsettled{};
  std::optional<Race> Suspected;
  std::string Overwritten;
  /// Of the latest access that has been found to race.
  abi::Iterations WhenExamined = {};
};
} // namespace

static ThreadHistory &historyOf(Launch &L) {
  auto Lock = L.lock();
  return L.States.get<SharedHistory>();
}

ThreadRaceChecker::ThreadRaceChecker(Core &Watched)
    : Watched(Watched), History(historyOf(Watched.TheLaunch)),
      Agent(Watched.TheBlock.Index * Watched.TheLaunch.Kernel.VectorCores +
            Watched.SubIndex),
      UnifiedBase(reinterpret_cast<uint64_t>(Watched.base(Space::Unified))),
      Now(History.origin()) {}

//===----------------------------------------------------------------------===//
// What orders two accesses
//===----------------------------------------------------------------------===//

/// A time that is later than every access so far. Once the clock has run out,
/// it is later than all to come as well.
uint32_t ThreadRaceChecker::tick() {
  if (Now - History.origin() == (1U << ThreadHistory::TickBits) - 1)
    return Now + 1;
  return Now += std::exchange(AccessesAtTick, Accesses) != Accesses;
}

void ThreadRaceChecker::passBarrier() {
  LastBarrier = tick();
  History.publishedBy(Agent).Barrier.store(LastBarrier,
                                           std::memory_order_relaxed);
}

bool ThreadRaceChecker::hasListened(uint32_t Rank) const {
  return AllHaveListened ||
         Warps[Rank / WarpThreads].HaveListened >> Rank % WarpThreads & 1;
}

bool ThreadRaceChecker::isPublished(const ThreadAccess &Earlier) const {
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

[[gnu::noinline]] bool
ThreadRaceChecker::hasPassedTileBarrier(const ThreadAccess &Earlier,
                                        uint32_t Rank) const {
  for (uint32_t Size = 2 * WarpThreads; Size <= MaxThreadsPerBlock; Size *= 2)
    if ((Earlier.Rank ^ Rank) < Size &&
        Earlier.Time < TileBarriers[(MaxThreadsPerBlock + Rank) / Size])
      return true;
  return false;
}

/// Whether two accesses are ordered without a flag.
[[gnu::always_inline]] inline bool
ThreadRaceChecker::isOrderedDirectly(const ThreadAccess &Earlier,
                                     const Reach &Later) const {
  // The memory that holds this UB has held that of other blocks.
  if (Earlier.Agent != Agent)
    return Later.InUnified;
  uint32_t Rank = Later.By.Rank;
  return Earlier.Time < LastBarrier || Earlier.Rank == Rank ||
         Earlier.Rank == AnyRank ||
         (Earlier.Rank / WarpThreads == Rank / WarpThreads &&
          Earlier.Time <
              std::min(Threads[Rank].Met, Threads[Earlier.Rank].Met)) ||
         (Earlier.Time < LastTile &&
          hasPassedTileBarrier(ThreadAccess(Earlier), Rank));
}

/// Whether they are, or would be if the later thread had read the right flag.
[[gnu::always_inline]] inline bool
ThreadRaceChecker::mayBeOrdered(const ThreadAccess &Earlier,
                                const Reach &Later) const {
  return isOrderedDirectly(Earlier, Later) ||
         (hasListened(Later.By.Rank) && isPublished(Earlier));
}

[[gnu::noinline]] bool ThreadRaceChecker::hasHeardOf(ThreadAccess Earlier,
                                                     uint32_t Rank) {
  if (!hasListened(Rank) || !isPublished(Earlier))
    return false;
  if (ListensToAll)
    return true;
  ThreadFlags::Verdict Found = flags().compare(
      Earlier, momentOf(Rank, Now), Warps[Rank / WarpThreads].LastWord, Heard);
  HasMissedFlags |= Found == ThreadFlags::Verdict::Unknown;
  return Found != ThreadFlags::Verdict::Unordered;
}

/// Earlier.Others, if the thread \p Rank, which follows \p Earlier, certainly
/// does not follow all those loads.
[[gnu::always_inline]] inline Distance
ThreadRaceChecker::unorderedOthers(const ThreadAccess &Earlier,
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

/// The thread \p Rank is not that of \p Earlier.
Distance ThreadRaceChecker::distanceTo(const ThreadAccess &Earlier,
                                       uint32_t Rank) const {
  if (Earlier.Agent != Agent)
    return Distance::Blocks;
  return (Earlier.Rank ^ Rank) < WarpThreads ? Distance::Lanes
                                             : Distance::Warps;
}

ThreadFlags &ThreadRaceChecker::flags() {
  if (!Flags) {
    auto Lock = Watched.TheLaunch.lock();
    Flags = &Watched.TheLaunch.States.get<ThreadFlags>();
  }
  return *Flags;
}

void ThreadRaceChecker::listenToAll(const Core &By) {
  AllHaveListened |= &By == &Watched;
  if (!std::exchange(ListensToAll, true))
    flags().listenToAll(Agent);
}

uint32_t ThreadRaceChecker::tickToPublish() {
  std::atomic<uint32_t> &First = History.publishedBy(Agent).FirstSignal;
  uint32_t Time = tick();
  if (First.load(std::memory_order_relaxed) < History.origin())
    First.store(Time, std::memory_order_relaxed);
  return Time;
}

/// The thread \p Rank makes an access that may read a flag, or raise it.
[[gnu::noinline]] void ThreadRaceChecker::useFlag(uint64_t Address,
                                                  uint64_t Bytes, Role How,
                                                  uint32_t Rank) {
  Warp &W = Warps[Rank / WarpThreads];
  uint64_t First = Address / WordBytes,
           Last = (Address + Bytes - 1) / WordBytes;
  if (How != Role::Publish) {
    W.LastWord = First;
    for (uint64_t Word = First; Word <= Last; ++Word)
      flags().listen(Word, momentOf(Rank, Now));
  }
  if (How == Role::Listen)
    return;

  uint32_t Time = Threads[Rank].Signalled = tickToPublish();
  W.Signalled = std::max(W.Signalled, Threads[Rank].Met);
  for (uint64_t Word = First; Word <= Last; ++Word)
    flags().store(Word, momentOf(Rank, Time));
  History.publishedBy(Agent).Signalled.store(Time, std::memory_order_release);
}

/// The end of a vector function is as good as a fence, once the core goes on to
/// anything that another core could see.
void ThreadRaceChecker::publishAll() {
  ThreadHistory::Published &Own = History.publishedBy(Agent);
  Own.Fenced = Own.Signalled = tickToPublish();
}

void ThreadRaceChecker::onScalarSignal() {
  ScalarHasSignalled = true;
  if (Running)
    publishAll();
}

void ThreadRaceChecker::onThreads(Core &By, const ThreadEvent &Event) {
  if (&By != &Watched)
    return;
  settle();
  Warp *W = Warps.data() + Event.Warp;
  auto ShareSignals = [&] {
    AllHaveListened |=
        std::any_of(Warps.begin(), Warps.end(),
                    [](const Warp &Each) { return Each.HaveListened; });
  };
  switch (Event.TheKind) {
  case ThreadEvent::Start:
    if (std::exchange(Running, By.Threads.get()))
      publishAll();
    Threads.assign(Running->size(), {});
    Warps.assign(alignTo(Running->size(), WarpThreads) / WarpThreads, {});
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
    HasFenced = true;
    break;
  }
}

void ThreadRaceChecker::onCrossCore(Core &By, const Instruction &Instr,
                                    const CrossCoreEvent &Event) {
  if (Event.TheKind == CrossCoreEvent::Wait && actsFor(By))
    listenToAll(By);
  else if (&By == &Watched)
    onScalarSignal();
}

void ThreadRaceChecker::onScalarAccess(const AccessEvent &T) {
  if (T.polls() || (T.How != Access::Write && T.isSignal()))
    listenToAll(T.By);
  if (!T.writes())
    return;
  if (&T.By == &Watched)
    onScalarSignal();
  // It may be a flag that threads wait for, if there is anything to pass on.
  if (!(Running || ListensToAll) || !T.mayBeFlag())
    return;
  // It follows threads that are still running, if it has waited for them.
  uint32_t Time = Watched.Threads ? UINT32_MAX : tick();
  T.Bytes.forEachPiece([&](Range Piece) {
    for (uint64_t Word = Piece.Begin / WordBytes; Word * WordBytes < Piece.End;
         ++Word)
      flags().store(Word, {Agent, 0, Time, Time});
  });
}

void ThreadRaceChecker::onEnd() {
  if (History.hasOverflowed() || HasMissedTimes)
    Watched.TheLaunch.noteGap(
        "its threads touch so much, and so irregularly, that races between two "
        "far-apart accesses are not all found");
  if (HasMissedFlags)
    Watched.TheLaunch.noteGap(
        "its threads use too many flags to be followed, so any flag is taken "
        "to order them");
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

/// Calls \p Visit with the first byte of \p New in each word, and a mask of its
/// bytes there, until that returns true.
template <typename Visitor>
[[gnu::always_inline]] static inline void forEachWord(const Reach &New,
                                                      Visitor Visit) {
  if (New.Bytes == WordBytes && New.Address % WordBytes == 0)
    return void(Visit(New.Address, 0xF));
  uint64_t End = New.Address + New.Bytes;
  for (uint64_t First = New.Address, Next = 0; First != End; First = Next) {
    Next = std::min((First | (WordBytes - 1)) + 1, End);
    if (Visit(First, ((1U << (Next - First)) - 1) << First % WordBytes))
      return;
  }
}

/// \p Mask has the bytes of \p New in the word at \p Word.
[[gnu::always_inline]] inline std::optional<Race>
ThreadRaceChecker::raceWith(const ThreadAccess &Old, const Reach &New,
                            uint64_t Word, uint32_t Mask) {
  if (!(Old.Mask & Mask) || !conflicts(Old.How, New.By.How))
    return std::nullopt;
  bool IsOrdered = isOrderedDirectly(Old, New) || hasHeardOf(Old, New.By.Rank);
  if (IsOrdered && unorderedOthers(Old, New.By.Rank) == Distance::None)
    return std::nullopt;
  uint64_t Begin = Word + __builtin_ctz(Old.Mask & Mask);
  return Race{
      Old, {Begin, Begin + __builtin_popcount(Old.Mask & Mask)}, IsOrdered};
}

[[gnu::noinline]] std::optional<Race>
ThreadRaceChecker::findOldRace(Reach New, bool Exclusive, uint64_t Word,
                               uint32_t Mask, uint32_t Summary) {
  while (Summary != 0) {
    ThreadAccess Old = History.takeFrom(Summary);
    if (isExclusive(Old.How) != Exclusive || !(Old.Mask & Mask) ||
        !conflicts(Old.How, New.By.How))
      continue;
    if (std::optional<Race> Found = raceWith(Old, New, Word, Mask))
      return Found;
    HasMissedTimes |=
        History.lacksTimes() &&
        (Old.Agent == Agent ? Old.Time >= LastBarrier && Old.Rank != New.By.Rank
                            : !New.InUnified);
  }
  return std::nullopt;
}

[[gnu::always_inline]] inline std::optional<Race>
ThreadRaceChecker::findRace(const Reach &New, bool Exclusive) {
  std::optional<Race> Found;
  uint32_t Starts = History.Starts.load(std::memory_order_relaxed);
  forEachWord(
      New, [&](uint64_t First, uint32_t Mask) __attribute__((always_inline)) {
        uint64_t Word = First / WordBytes * WordBytes;
        auto RacesAt = [&](uint64_t Start) __attribute__((always_inline)) {
          std::optional<ThreadAccess> Old = History.find(Exclusive, Start);
          return Old && (Found = raceWith(*Old, New, Word, Mask));
        };
        if (RacesAt(Word))
          return true;
        if (uint32_t Summary = History.summaryOf(Word))
          Found = findOldRace(New, Exclusive, Word, Mask, Summary);
        if (Found)
          return true;
        for (uint32_t Rest = Starts - 1; Rest != 0 && Mask >= (Rest & -Rest);
             Rest &= Rest - 1)
          if (RacesAt(Word + __builtin_ctz(Rest)))
            return true;
        return false;
      });
  return Found;
}

/// What the load \p New inherits from the old loads that it will replace.
[[gnu::noinline]] Distance
ThreadRaceChecker::othersAmongOld(Reach New, uint32_t Mask,
                                  uint32_t Summary) const {
  while (Summary != 0)
    if (ThreadAccess Old = History.takeFrom(Summary);
        Old.How == Role::Load && (Mask & ~Old.Mask) == 0)
      return mayBeOrdered(Old, New) ? unorderedOthers(Old, New.By.Rank)
                                    : distanceTo(Old, New.By.Rank);
  return Distance::None;
}

[[gnu::always_inline]] inline void
ThreadRaceChecker::remember(const Reach &New) const {
  forEachWord(New, [&](uint64_t First,
                       uint32_t Mask) __attribute__((always_inline)) {
    ThreadAccess Part = New.By;
    Part.Mask = Mask;
    std::optional<ThreadAccess> Old = History.find(false, First);
    if (!Old) {
      if (uint32_t Summary = History.summaryOf(First);
          Summary != 0 && Part.How == Role::Load)
        Part.Others = othersAmongOld(New, Mask, Summary);
    } else if (Old->How == Part.How && !mayBeOrdered(*Old, New)) {
      // Of several shared accesses, the first is the likeliest to be another
      // thread's when one of them goes on to store.
      Distance Apart = distanceTo(*Old, Part.Rank);
      if (Part.How != Role::Load || Apart <= Old->Others || Old->Mask & ~Mask)
        return false;
      Part = *Old;
      Part.Others = Apart;
    } else if (Part.How == Role::Load && (Mask & ~Old->Mask) == 0) {
      Part.Others = unorderedOthers(*Old, Part.Rank);
    }
    History.keep(First, /*Exclusive=*/false, Part);
    return false;
  });
}

void ThreadRaceChecker::settleSuspected(uint64_t Bytes) {
  std::optional<Race> Found = std::exchange(Suspected, std::nullopt);
  if (Found &&
      std::memcmp(Overwritten.data(), hostBytes(Unsettled.Address), Bytes) != 0)
    report(Unsettled, *Found);
}

[[gnu::always_inline]] inline void ThreadRaceChecker::settle() {
  if (Unsettled.Bytes == 0)
    return;
  // It is exclusive, so it replaces whatever is there.
  forEachWord(Unsettled, [&](uint64_t First,
                             uint32_t Mask) __attribute__((always_inline)) {
    Unsettled.By.Mask = Mask;
    History.keep(First, /*Exclusive=*/true, Unsettled.By);
    return false;
  });
  uint64_t Bytes = std::exchange(Unsettled.Bytes, 0);
  if (Suspected)
    settleSuspected(Bytes);
}

/// Deals with an access that has been found to race.
[[gnu::noinline]] void ThreadRaceChecker::examine(uint64_t Address,
                                                  uint64_t Bytes,
                                                  bool InUnified, Role How,
                                                  const abi::Site *Where) {
  Reach New{Address,
            Bytes,
            InUnified,
            {Where, Now, Agent, ThreadBlock::rank(), 0, How}};
  std::optional<Race> Found = findRace(New, /*Exclusive=*/true);
  WhenExamined = emu::instruction().When;
  if (Found && isExclusive(How)) {
    Suspected = Found;
    Overwritten.assign(hostBytes(Address), Bytes);
    return;
  }
  if (!Found)
    Found = findRace(New, /*Exclusive=*/false);
  if (Found)
    report(New, *Found);
}

[[gnu::always_inline]] inline void
ThreadRaceChecker::check(uint64_t Address, uint64_t Bytes, bool InUnified,
                         Role How, const abi::Site *Where) {
  settle();
  uint32_t Rank = ThreadBlock::rank(), Lane = 1U << Rank % WarpThreads;
  Warp &W = Warps[Rank / WarpThreads];
  if (How == Role::Store && W.HaveFenced & Lane)
    How = Role::Publish;
  Reach New{Address, Bytes, InUnified, {Where, Now, Agent, Rank, 0, How}};
  if (How >= Role::Listen)
    W.HaveListened |= Lane;

  ++Accesses;
  if (uint32_t Start = 1U << Address % WordBytes;
      Start != 1 && !(History.Starts.load(std::memory_order_relaxed) & Start))
    History.Starts |= Start;
  if (findRace(New, /*Exclusive=*/true) || findRace(New, /*Exclusive=*/false))
    examine(Address, Bytes, InUnified, How, Where);
  if (isExclusive(How))
    Unsettled = New;
  else
    remember(New);
  if (How == Role::Publish || How >= Role::Listen)
    useFlag(Address, Bytes, How, Rank);
}

void ThreadRaceChecker::onAccess(const AccessEvent &T) {
  if (!T.InThread && T.isShared() && actsFor(T.By))
    onScalarAccess(T);
  if (!T.InThread || &T.By != &Watched)
    return;
  bool InUnified = T.Memory == Space::Unified;
  if ((InUnified || T.Memory == Space::Global) && T.Bytes.isContiguous())
    check(T.Bytes.Begin + (InUnified ? UnifiedBase : 0),
          T.Bytes.End - T.Bytes.Begin, InUnified, roleOf(T), T.Instr.Where);
}

[[gnu::noinline]] void
ThreadRaceChecker::checkPlain(uint64_t Address, uint64_t Bytes, bool InUnified,
                              bool Writes, const abi::Site *Where) {
  // Each call is inlined, and so specialised.
  if (Bytes != WordBytes || Address % WordBytes != 0)
    check(Address, Bytes, InUnified, Writes ? Role::Store : Role::Load, Where);
  else if (InUnified && Writes)
    check(Address, WordBytes, /*InUnified=*/true, Role::Store, Where);
  else if (InUnified)
    check(Address, WordBytes, /*InUnified=*/true, Role::Load, Where);
  else if (Writes)
    check(Address, WordBytes, /*InUnified=*/false, Role::Store, Where);
  else
    check(Address, WordBytes, /*InUnified=*/false, Role::Load, Where);
}

void ThreadRaceChecker::onPlainAccess(uint64_t Address, uint64_t Bytes,
                                      bool InUnified, bool Writes,
                                      const abi::Site *Where) {
  if (InUnified || Bytes != WordBytes || Address % WordBytes != 0 || HasFenced)
    return checkPlain(Address, Bytes, InUnified, Writes, Where);
  settle();
  if (!History.isUntouched(Address))
    return checkPlain(Address, Bytes, InUnified, Writes, Where);

  // Most words of GM are touched once, and then there is nothing to compare.
  ++Accesses;
  ThreadAccess By{Where, Now,
                  Agent, ThreadBlock::rank(),
                  0xF,   Writes ? Role::Store : Role::Load};
  if (Writes)
    Unsettled = {Address, WordBytes, /*InUnified=*/false, By};
  else
    History.keep(Address, /*Exclusive=*/false, By);
}

//===----------------------------------------------------------------------===//
// Reports
//===----------------------------------------------------------------------===//

static const char *describeRole(Role How) {
  static constexpr const char *Names[] = {"store",  "store",
                                          "load",   "volatile load",
                                          "atomic", "atomic or volatile store"};
  return Names[static_cast<size_t>(How)];
}

void ThreadRaceChecker::report(Reach New, Race Found) {
  const ThreadAccess &Old = Found.Earlier;
  if (!Watched.TheBlock.isFirstReport(emu::Fault::ThreadRace, New.By.Where,
                                      Old.Where))
    return;
  const Launch &L = Watched.TheLaunch;
  auto NameOf = [&](const ThreadAccess &A) {
    std::string Name = format("block %lu, ", A.Agent / L.Kernel.VectorCores);
    if (Watched.TheBlock.Cores.size() > 1)
      Name += format("vector core %lu, ", A.Agent % L.Kernel.VectorCores);
    if (A.Rank == AnyRank)
      return Name + "some thread";
    return Name + threadName(positionIn(Running->shape(), A.Rank));
  };
  auto Describe = [&](const ThreadAccess &A) {
    return format("%s at %s by %s", describeRole(A.How),
                  toString(A.Where).c_str(), NameOf(A).c_str());
  };
  uint64_t Base = New.InUnified ? UnifiedBase : 0;
  std::string Bytes =
      describeBytes(Watched, New.InUnified ? Space::Unified : Space::Global,
                    {Found.Bytes.Begin - Base, Found.Bytes.End - Base});
  bool IsInBlock =
      Found.IsWithOthers ? Old.Others != Distance::Blocks : Old.Agent == Agent;
  std::string Earlier = "earlier " + Describe(Old);
  if (Found.IsWithOthers)
    Earlier += IsInBlock ? ", and one by another thread"
                         : ", and one by another block";
  const char *Missing =
      !Found.IsWithOthers && hasListened(New.By.Rank) && isPublished(Old)
          ? "no lock or flag that the later thread has read was released or "
            "raised after the earlier access"
      : IsInBlock
          ? "no barrier, such as asc_syncthreads, comes between them"
          : "blocks run in any order; only asc_threadfence and then an atomic "
            "or a volatile flag orders their accesses";
  Report R{emu::Fault::ThreadRace,
           L.Kernel.Name,
           NameOf(New.By),
           {New.By.Where, Old.Where},
           {Describe(New.By), Earlier, "both touch " + Bytes, Missing}};
  R.Places.front().When = WhenExamined;
  L.noteAllocation(R, Found.Bytes.Begin);
  runtime::report(std::move(R));
}

void runtime::addThreadRaceChecker(Block &Watched, const Models &Known) {
  for (const std::unique_ptr<Core> &C : Watched.Cores)
    if (Watched.TheLaunch.Statics.StartsThreads && C->Info.has(Pipe::Vector))
      Watched.Observers.add<ThreadRaceChecker>(
          {Topic::Elements, Topic::OnChipOperands, Topic::GlobalOperands,
           Topic::CrossCoreSyncs, Topic::Caches},
          *C);
}
