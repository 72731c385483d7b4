//===- BlockRaceChecker.cpp - Accesses of two blocks that nothing orders --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Blocks run on several host threads, so each only collects what it touches in
// GM. The collections are compared when the launch has ended, which makes the
// reports independent of timing.
//
//===----------------------------------------------------------------------===//

#include "Checkers/AccessGroups.h"
#include "Checkers/Checkers.h"
#include "Core/Launch.h"
#include "Models/DataCache.h"
#include "Models/Signals/MemorySignals.h"
#include "Support/Bitmap.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

/// A block keeps so many groups, and so many bytes of their outer tiles.
static constexpr size_t MaxGroups = 8192, MaxTileBytes = size_t{1} << 20;

namespace {
class BlockRaceChecker : public Observer {
public:
  BlockRaceChecker(Block &Watched, const Models &Known);

  void onAccess(const AccessEvent &T) override;
  uint64_t canWaitUntil(const AccessEvent &, uint64_t End) override {
    // A later store must not change the value of the one before.
    readStoredValue();
    return End;
  }
  void onResult(Core &, const Instruction &Instr,
                const ResultEvent &Event) override {
    if (LatestWrite)
      LatestWrite->Values.addResult(Event.Bytes, Event.Values);
  }
  void onCrossCore(Core &By, const Instruction &Instr,
                   const CrossCoreEvent &Event) override;
  void onThreads(Core &, const ThreadEvent &) override { readStoredValue(); }
  void onEnd() override;

private:
  AccessGroup &beginGroup(AccessGroup New);
  AccessGroup &groupFor(const Instruction &Instr, Access How,
                        AccessGroup::Route Way, unsigned Track, int32_t Epoch,
                        Phases After, int32_t Heard, bool IsUninformed = false);
  void onThreadAccess(const AccessEvent &T);
  void readStoredValue();
  void onCopiedData(const PolledCopy &Copy);
  void onWriteBack(const CacheLine &Line);
  void endGroup(std::list<AccessGroup>::iterator Group) {
    Latest = std::next(Group);
    Ended.splice(Ended.end(), Open, Group);
  }
  void endGroups(const Clock &Signal);

  Block &Watched;
  const Ordering &Order;
  std::list<AccessGroup> Open, Ended;
  std::list<AccessGroup>::iterator Latest = Open.end();
  /// The groups that precede no barrier yet, by its kind and by their track.
  std::vector<AccessGroup *> WithoutBarrier[2][NumTracks];
  /// The latest group for which there was no room.
  std::optional<AccessGroup> Discarded;
  uint64_t RoomForTiles = MaxTileBytes;
  /// How many barriers of each kind it has come to.
  Phases Arrivals{};
  /// A thread's store is shown before it is made, and without its value.
  AccessGroup *LatestStore = nullptr;
  Range StoredBytes;
  /// The group of the latest access to GM, if that is a pipe's write.
  AccessGroup *LatestWrite = nullptr;
};
} // namespace

BlockRaceChecker::BlockRaceChecker(Block &Watched, const Models &Known)
    : Watched(Watched), Order(*Known.Order) {
  Known.Cache->writeBacks().subscribe(
      [this](const CacheLine &Line) { onWriteBack(Line); });
  Known.Signals->sent().subscribe(
      [this](const Clock &Signal) { endGroups(Signal); });
  if (Watched.TheLaunch.Statics.StartsThreads)
    Known.Signals->unsignalled().subscribe(
        [this](const AccessEvent &T) { onThreadAccess(T); });
  if (Watched.TheLaunch.Statics.Waits)
    Known.Signals->polledCopies().subscribe([this](const PolledCopy &Copy) {
      if (Copy.Is == PolledCopy::Data)
        onCopiedData(Copy);
    });
}

AccessGroup &BlockRaceChecker::beginGroup(AccessGroup New) {
  Launch &L = Watched.TheLaunch;
  if (Ended.size() > MaxGroups) {
    if (!Discarded)
      L.noteGap("its blocks signal too often for all their accesses to be "
                "kept, so races among the latest are not found");
    return Discarded.emplace(std::move(New));
  }
  AccessGroup &Added = Open.emplace_back(std::move(New));
  for (auto &OfKind : WithoutBarrier)
    OfKind[Added.Start.Track].push_back(&Added);
  return Added;
}

/// Each such access is a signal too, so only barriers part them into groups.
static bool isSumOfThreads(const AccessGroup &G) {
  return G.IsOfThreads && G.How == Access::Update;
}

[[gnu::always_inline]] inline AccessGroup &
BlockRaceChecker::groupFor(const Instruction &Instr, Access How,
                           AccessGroup::Route Way, unsigned Track,
                           int32_t Epoch, Phases After, int32_t Heard,
                           bool IsUninformed) {
  // A loop comes to its groups in turn, so the search goes on from the last.
  auto It = Latest;
  for (size_t Left = Open.size(); Left != 0; --Left, ++It) {
    if (It == Open.end())
      It = Open.begin();
    if (It->Instr.Where != Instr.Where || It->Start.Track != Track ||
        It->How != How || It->Way != Way || It->IsUninformed != IsUninformed)
      continue;
    if (It->Since.After == After &&
        (It->Since.Heard == Heard || isSumOfThreads(*It)))
      return *(Latest = It);
    // Its line has moved on, so nothing more will be added to it.
    endGroup(It);
    break;
  }
  return beginGroup({Instr,
                     How,
                     Way,
                     {Watched.Index, Track, Epoch},
                     {Watched.Index, Heard, After}});
}

void BlockRaceChecker::readStoredValue() {
  if (AccessGroup *G = std::exchange(LatestStore, nullptr))
    G->Values.addSmall(StoredBytes, hostBytes(StoredBytes.Begin));
}

[[gnu::noinline]] void BlockRaceChecker::onThreadAccess(const AccessEvent &T) {
  readStoredValue();
  unsigned Track = trackOf(T.By, Pipe::Vector);
  const Clock &Now = Order.clockOf(T);
  // Where something waits, even a sum may be the reading of a flag.
  if (T.Memory != Space::Global || Now.followsAll() ||
      (T.isSignal() &&
       (!T.Instr.has(abi::IsSum) || Watched.TheLaunch.Statics.Waits)))
    return;
  AccessGroup &G = groupFor(T.Instr, T.How, AccessGroup::Direct, Track,
                            Order.epochOfThreads(T.By),
                            {Now[Clock::CubePhase], Now[Clock::VectorPhase]},
                            Now[Clock::Heard], Order.isOfUninformedThread(T));
  G.IsUninformed = Order.isOfUninformedThread(T);
  G.IsOfThreads = true;
  G.Since.Heard = Now[Clock::Heard];
  G.Touched.add(T.Bytes);
  if (T.How == Access::Write) {
    LatestStore = &G;
    StoredBytes = T.Bytes;
  }
}

/// The copy was made some time ago, in a loop that waits.
void BlockRaceChecker::onCopiedData(const PolledCopy &Copy) {
  const Clock &Then = Copy.Since;
  if (Then.followsAll())
    return;
  Phases After{Then[Clock::CubePhase], Then[Clock::VectorPhase]};
  AccessGroup &G = groupFor(Copy.Instr, Access::Read, AccessGroup::Direct,
                            trackOf(*Copy.By, Copy.Instr.OnPipe), Copy.Epoch,
                            After, Then[Clock::Heard]);
  G.Touched.add(Copy.Bytes);
  G.Start.Epoch = std::min(G.Start.Epoch, Copy.Epoch);
  for (size_t Kind = 0; Kind != After.size(); ++Kind)
    if (Arrivals[Kind] > After[Kind])
      G.Before[Kind] = After[Kind] + 1;
}

[[gnu::hot]] void BlockRaceChecker::onAccess(const AccessEvent &T) {
  if (T.InThread)
    return onThreadAccess(T);
  if (T.Memory != Space::Global)
    return;
  LatestWrite = nullptr;
  unsigned Track = trackOf(T.By, T.Instr.OnPipe);
  const Clock &Now = Order.clockOf(Track);
  if (Now.followsAll() || T.isSignal() || T.polls() ||
      (T.writes() && T.isCached()))
    return;

  AccessGroup &G = groupFor(
      T.Instr, T.How, AccessGroup::Direct, Track, Order.epochOf(Track),
      {Now[Clock::CubePhase], Now[Clock::VectorPhase]}, Now[Clock::Heard]);
  G.add(T);
  if (T.How != Access::Write)
    return;
  G.Values.add(T.Given, T.Bytes);
  LatestWrite = &G;
}

void BlockRaceChecker::onWriteBack(const CacheLine &Line) {
  if (Line.Heard == Clock::Everything)
    return;
  auto GroupOf = [&](AccessGroup::Route Way) -> AccessGroup & {
    return groupFor(Line.Instr, Access::Write, Way,
                    trackOf(*Line.Owner, Pipe::Scalar), Line.Epoch, Line.After,
                    Line.Heard);
  };
  // What the other bytes hold depends on timing. With a filler for them, two
  // lines are equal if the same was stored to the same places.
  char Stored[CacheLine::Size];
  std::memset(Stored, 0xA5, sizeof(Stored));
  ByteSet &Bytes = GroupOf(AccessGroup::StoredBytes).Touched;
  forEachRun(Line.Address, Line.Dirty, [&](Range Run) {
    Bytes.add(Run);
    uint64_t Offset = Run.Begin - Line.Address;
    std::memcpy(Stored + Offset, Line.Bytes + Offset, Run.size());
  });
  AccessGroup &Lines = GroupOf(AccessGroup::StoredLines);
  Lines.IsScratch =
      Line.IsScratch && (Lines.IsScratch || Lines.Touched.empty());
  Lines.Touched.add(Line.bytes());
  Lines.Values.addSmall(Line.bytes(), Stored);
}

/// If \p Signal follows only a part of a group, the rest gets the benefit.
void BlockRaceChecker::endGroups(const Clock &Signal) {
  for (auto It = Open.begin(); It != Open.end();)
    if (auto Each = It++; Signal[Each->Start.Track] >= Each->Start.Epoch &&
                          !isSumOfThreads(*Each)) {
      // Once others have the signal, they may overwrite what it has written.
      RoomForTiles -= Each->Values.keepOuterTiles(RoomForTiles);
      endGroup(Each);
    }
}

void BlockRaceChecker::onCrossCore(Core &By, const Instruction &Instr,
                                   const CrossCoreEvent &Event) {
  if (Event.TheKind != CrossCoreEvent::Set ||
      Event.Mode != emu::CrossCoreMode::AllOfKind)
    return;
  const Clock &Signal = Order.lastSignal();
  endGroups(Signal);
  if (Signal[Clock::Heard] != 0) {
    auto Lock = By.TheLaunch.lock();
    By.TheLaunch.States.get<SignalGraph>().addArrival(Watched.Index, By.Kind,
                                                      Signal);
  }

  Clock::Counter Phase = Clock::phaseOf(By.Kind);
  unsigned Kind = Phase - Clock::CubePhase;
  Arrivals[Kind] = std::max(Arrivals[Kind], Signal[Phase]);
  for (unsigned Track = 0; Track != NumTracks; ++Track) {
    std::vector<AccessGroup *> &Lacking = WithoutBarrier[Kind][Track];
    auto Covered =
        std::partition(Lacking.begin(), Lacking.end(), [&](AccessGroup *G) {
          return Signal[Track] < G->Start.Epoch;
        });
    for (auto It = Covered; It != Lacking.end(); ++It)
      (*It)->Before[Kind] = std::min((*It)->Before[Kind], Signal[Phase]);
    Lacking.erase(Covered, Lacking.end());
  }
}

void BlockRaceChecker::onEnd() {
  Ended.splice(Ended.end(), Open);
  for (AccessGroup &G : Ended) {
    G.Place = Watched.Place;
    if (Watched.Cores.size() > 1)
      G.CoreName = Watched.Cores[G.Start.Track / TracksPerCore]->name();
  }
  auto Lock = Watched.TheLaunch.lock();
  auto &All = Watched.TheLaunch.States.get<AccessGroups>();
  All.TheLaunch = &Watched.TheLaunch;
  All.Groups.splice(All.Groups.end(), Ended);
}

void runtime::addBlockRaceChecker(Block &Watched, const Models &Known) {
  if (Known.Order && Watched.TheLaunch.NumBlocks > 1)
    Watched.Observers.add<BlockRaceChecker>(
        {Topic::Elements, Topic::GlobalOperands, Topic::Results,
         Topic::CrossCoreSyncs},
        Watched, Known);
}
