//===- CrossCore.cpp - Signals between cores ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No counter is stored. Each core records how often it has signalled and how
// often it has waited, and a counter is the signals that all their senders
// have given, less the waits. That does not depend on which core ran first.
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "Core/Worker.h"
#include "Ops/sync/Pipes.h"
#include "Ops/sync/Server.h"
#include "asc/emu/ops/sync/Sync.h"

#include <algorithm>

using namespace asc;
using namespace asc::runtime;
using emu::CrossCoreMode;
using emu::MaxCrossCoreCount;

static constexpr uint32_t NumIds = 16;

namespace {
/// A barrier among all cores of one kind, which may run ahead of each other.
struct Rounds {
  uint64_t Complete = 0;
  /// How many cores have reached each later round.
  std::deque<uint64_t> Arrivals;
};

struct LaunchSignals : State {
  Rounds &of(CoreKind Kind, uint32_t Id) {
    return ByKind[static_cast<size_t>(Kind)][Id];
  }

  Rounds ByKind[2][NumIds];
};

/// What one core has done with one id.
struct Tally {
  uint64_t SentToKind = 0, SentToPair = 0, SentAcross = 0, Waits = 0;
  /// Also those that still hold up a pipe.
  uint64_t IssuedWaits = 0;
  /// Those of Waits that have taken the first two kinds of signal.
  uint64_t TakenFromKind = 0, TakenFromPair = 0;
  /// CubeAndOneVector has counters of its own.
  uint64_t SentDirectly = 0, DirectWaits = 0;
};

/// One counter of one core.
struct Counter {
  Core &Owner;
  uint32_t Id;
  bool IsDirect;
};

struct Signals : State {
  Tally ById[2 * NumIds];
  /// While the core is suspended here: whether it needs another core of its
  /// block to act.
  std::function<bool()> NeedsSibling;
  /// What is suspended is a wait that holds up only one pipe.
  bool CanGoOn = false;
};
} // namespace

static Tally &tally(Core &C, uint32_t Id) {
  return C.States.get<Signals>().ById[Id];
}

/// Null if \p B has no such core.
static Core *findCore(const Block &B, CoreKind Kind, uint32_t SubIndex) {
  for (const std::unique_ptr<Core> &C : B.Cores)
    if (C->Kind == Kind && C->SubIndex == SubIndex)
      return C.get();
  return nullptr;
}

static CoreKind opposite(CoreKind Kind) {
  return Kind == CoreKind::Cube ? CoreKind::Vector : CoreKind::Cube;
}

/// How many times every core of \p Kind in \p B has sent a signal.
static uint64_t sentByAll(const Block &B, CoreKind Kind, uint32_t Id,
                          uint64_t Tally::*Sent) {
  uint64_t Least = UINT64_MAX;
  for (const std::unique_ptr<Core> &C : B.Cores)
    if (C->Kind == Kind)
      Least = std::min(Least, tally(*C, Id).*Sent);
  return Least == UINT64_MAX ? 0 : Least;
}

/// The other end of a CubeAndOneVector counter, if the block has that core.
static std::optional<Counter> directPeer(const Core &C, uint32_t Id) {
  Core *Peer = findCore(C.TheBlock, opposite(C.Kind), Id / NumIds);
  if (!Peer)
    return std::nullopt;
  return Counter{*Peer, Id % NumIds + C.SubIndex * NumIds, true};
}

/// Shows the observers \p Event, with its peers filled in.
static void notify(Core &C, CrossCoreEvent Event) {
  if (C.TheBlock.Observers.empty())
    return;
  if (Event.Mode == CrossCoreMode::CubeAndOneVector) {
    if (std::optional<Counter> Peer = directPeer(C, Event.Id))
      Event.Peers.push_back({&Peer->Owner, Peer->Id});
  } else {
    bool GoesAcross = Event.Mode == CrossCoreMode::CubeAndVectors;
    for (const std::unique_ptr<Core> &Peer : C.TheBlock.Cores)
      if ((Peer->Kind != C.Kind) == GoesAcross)
        Event.Peers.push_back({Peer.get(), Event.Id});
  }
  C.notify(Event);
}

// The next three functions need the launch to be locked.

static Rounds &roundsOf(const Core &C, uint32_t Id) {
  return C.TheLaunch.States.get<LaunchSignals>().of(C.Kind, Id);
}

static uint64_t valueOf(const Counter &Which) {
  auto [C, Id, IsDirect] = Which;
  if (IsDirect) {
    std::optional<Counter> Peer = directPeer(C, Id);
    return (Peer ? tally(Peer->Owner, Peer->Id).SentDirectly : 0) -
           tally(C, Id).DirectWaits;
  }
  return roundsOf(C, Id).Complete +
         sentByAll(C.TheBlock, C.Kind, Id, &Tally::SentToPair) +
         sentByAll(C.TheBlock, opposite(C.Kind), Id, &Tally::SentAcross) -
         tally(C, Id).Waits;
}

/// Whether each core of \p B that has not ended needs another of them to act.
/// If \p ForGood, none of them may be able to go on past its wait either.
static bool isStuck(const Block &B, bool ForGood) {
  auto IsStuck = [&](const std::unique_ptr<Core> &C) {
    const auto &S = C->States.get<Signals>();
    return S.NeedsSibling && S.NeedsSibling() && !(ForGood && S.CanGoOn);
  };
  return std::count_if(B.Cores.begin(), B.Cores.end(), IsStuck) ==
         B.RunningCores;
}

static bool holds(Launch &L, const std::function<bool()> &Condition) {
  auto Lock = L.lock();
  return Condition();
}

/// Suspends \p C until \p Ready or \p GivesUp holds, and returns whether the
/// first does.
static bool suspend(Core &C, const std::function<bool()> &Ready,
                    std::function<bool()> NeedsSibling,
                    const std::function<bool()> &GivesUp, std::string Awaited) {
  auto &S = C.States.get<Signals>();
  S.NeedsSibling = std::move(NeedsSibling);
  Worker::current().wait([&] { return Ready() || GivesUp(); },
                         std::move(Awaited));
  S.NeedsSibling = nullptr;
  return holds(C.TheLaunch, Ready);
}

/// The id that \p Id stands for.
static uint32_t checkedId(const Core &C, CrossCoreMode Mode, uint32_t Id) {
  if (Mode != CrossCoreMode::CubeAndOneVector)
    return Id % NumIds;
  bool IsCube = C.Kind == CoreKind::Cube;
  uint32_t Count = IsCube ? 2 * NumIds : NumIds;
  if (Id >= Count)
    emu::fail(emu::Fault::ArgumentRange,
              "the id is %u; on a %s core it must be from 0 to %u", Id,
              IsCube ? "cube" : "vector", Count - 1);
  return Id;
}

//===----------------------------------------------------------------------===//
// Signalling
//===----------------------------------------------------------------------===//

/// A sender may have run far ahead only because of the order in which cores are
/// scheduled here, so the receiver gets every chance to catch up first.
static void makeRoom(Core &Sender, const Counter &Receiver) {
  auto HasRoom = [&] { return valueOf(Receiver) < MaxCrossCoreCount; };
  if (holds(Sender.TheLaunch, HasRoom))
    return;
  if (!suspend(
          Sender, HasRoom, [&] { return !HasRoom(); },
          [&] { return isStuck(Sender.TheBlock, /*ForGood=*/true); },
          format("room in cross-core counter %u, which is at its limit of %lu",
                 Receiver.Id, MaxCrossCoreCount)))
    emu::fail(emu::Fault::EventMisuse,
              "cross-core counter %u of %s passes its limit of %lu\n"
              "that core cannot wait for it before this signal",
              Receiver.Id, Receiver.Owner.name().c_str(), MaxCrossCoreCount);
}

/// For the modes in which each sender also receives.
static void requireOwnRoom(const Tally &Own, uint32_t Id) {
  if (Own.SentToKind + Own.SentToPair >= Own.Waits + MaxCrossCoreCount)
    emu::fail(emu::Fault::EventMisuse,
              "cross-core counter %u passes its limit of %lu\n"
              "this core has signalled that often without waiting",
              Id, MaxCrossCoreCount);
}

/// A core must take its own signals of one mode before it uses their id in
/// another.
static void requireOneMode(const Tally &Own, CrossCoreMode Mode, uint32_t Id) {
  auto Require = [&](CrossCoreMode Other, uint64_t Sent) {
    if (Mode != Other && Sent > Own.IssuedWaits)
      emu::report(emu::Fault::EventMisuse,
                  "cross-core flag %u is set in mode %u, but this core has not "
                  "yet waited for it in mode %u",
                  Id, static_cast<unsigned>(Mode),
                  static_cast<unsigned>(Other));
  };
  if (Mode == CrossCoreMode::CubeAndOneVector)
    return;
  Require(CrossCoreMode::AllOfKind, Own.SentToKind);
  Require(CrossCoreMode::VectorPair, Own.SentToPair);
}

static void sendToKind(Core &C, uint32_t Id) {
  const abi::Kernel &Kernel = C.TheLaunch.Kernel;
  uint64_t Members =
      C.TheLaunch.NumBlocks *
      (C.Kind == CoreKind::Cube ? Kernel.CubeCores : Kernel.VectorCores);
  auto Lock = C.TheLaunch.lock();
  Rounds &R = roundsOf(C, Id);
  uint64_t Ahead = tally(C, Id).SentToKind++ - R.Complete;
  if (Ahead == R.Arrivals.size())
    R.Arrivals.push_back(0);
  if (++R.Arrivals[Ahead] != Members)
    return;
  R.Arrivals.pop_front();
  ++R.Complete;
}

static void sendAcross(Core &C, uint32_t Id, bool Strict) {
  Tally &Own = tally(C, Id);
  // Only the last of the senders raises the counter.
  auto IsBehind = [&](const std::unique_ptr<Core> &Other) {
    return Other.get() != &C && Other->Kind == C.Kind &&
           tally(*Other, Id).SentAcross <= Own.SentAcross;
  };
  const auto &Cores = C.TheBlock.Cores;
  if (Strict && std::none_of(Cores.begin(), Cores.end(), IsBehind))
    for (const std::unique_ptr<Core> &Receiver : Cores)
      if (Receiver->Kind != C.Kind)
        makeRoom(C, {*Receiver, Id, false});
  ++Own.SentAcross;
}

void emu::crossCoreSet(CrossCoreMode Mode, Pipe Which, uint32_t Id,
                       bool Strict) {
  Core &C = Core::current();
  if (!hasPipe(C, Which) ||
      (Mode == CrossCoreMode::VectorPair && C.Kind == CoreKind::Cube))
    return;
  Id = checkedId(C, Mode, Id);
  if (uint32_t Reserved = C.States.get<Service>().ReservedIds;
      Strict && Id % NumIds < Reserved)
    report(Fault::EventMisuse,
           "cross-core flag %u is in use by the Matmul library\nthe registered "
           "objects take the flags from 0 to %u",
           Id % NumIds, Reserved - 1);
  C.States.get<Stalls>().settle(Which);
  if (Which == Pipe::Vector)
    C.joinThreads();

  Tally &Own = tally(C, Id);
  if (Strict && C.TheLaunch.Statics.IsChecked)
    requireOneMode(Own, Mode, Id);
  CrossCoreEvent Event{CrossCoreEvent::Set, Which, Id, Mode};
  switch (Mode) {
  case CrossCoreMode::AllOfKind:
    if (Strict)
      requireOwnRoom(Own, Id);
    // Other host threads may go on as soon as it is sent.
    Event.Round = Own.SentToKind;
    notify(C, Event);
    sendToKind(C, Id);
    return Worker::current().noteProgress();
  case CrossCoreMode::VectorPair:
    if (Strict)
      requireOwnRoom(Own, Id);
    Event.Round = Own.SentToPair++;
    break;
  case CrossCoreMode::CubeAndVectors:
    sendAcross(C, Id, Strict);
    Event.Round = Own.SentAcross - 1;
    Event.RaisesOtherKind =
        sentByAll(C.TheBlock, C.Kind, Id, &Tally::SentAcross) > Event.Round;
    break;
  case CrossCoreMode::CubeAndOneVector:
    if (std::optional<Counter> Peer = directPeer(C, Id); Peer && Strict)
      makeRoom(C, *Peer);
    Event.Round = Own.SentDirectly++;
    Event.RaisesOtherKind = true;
    break;
  }
  notify(C, Event);
  Worker::current().noteProgress();
}

//===----------------------------------------------------------------------===//
// Waiting
//===----------------------------------------------------------------------===//

/// Whether the owner of \p Which is in a barrier that other blocks complete.
static bool awaitsOtherBlocks(const Counter &Which) {
  return !Which.IsDirect && tally(Which.Owner, Which.Id).SentToKind >
                                roundsOf(Which.Owner, Which.Id).Complete;
}

static std::string describeWait(const Counter &Which) {
  bool IsCube = Which.Owner.Kind == CoreKind::Cube;
  std::string Senders;
  if (Which.IsDirect)
    Senders =
        IsCube ? format("vector core %u", Which.Id / NumIds) : "the cube core";
  else if (holds(Which.Owner.TheLaunch,
                 [&] { return awaitsOtherBlocks(Which); }))
    Senders = format("every %s core", IsCube ? "cube" : "vector");
  else
    Senders = "the other cores of its block";
  return format("cross-core signal %u from %s", Which.Id, Senders.c_str());
}

/// Decrements \p Which, and says which signal that takes and its round. Where
/// modes share the counter, any that has one will do.
static std::pair<CrossCoreMode, uint64_t> decrement(const Counter &Which) {
  auto [C, Id, IsDirect] = Which;
  Tally &Own = tally(C, Id);
  if (IsDirect)
    return {CrossCoreMode::CubeAndOneVector, Own.DirectWaits++};
  uint64_t TakenAcross = Own.Waits++ - Own.TakenFromKind - Own.TakenFromPair;
  if (TakenAcross <
      sentByAll(C.TheBlock, opposite(C.Kind), Id, &Tally::SentAcross))
    return {CrossCoreMode::CubeAndVectors, TakenAcross};
  if (Own.TakenFromPair < sentByAll(C.TheBlock, C.Kind, Id, &Tally::SentToPair))
    return {CrossCoreMode::VectorPair, Own.TakenFromPair++};
  return {CrossCoreMode::AllOfKind, Own.TakenFromKind++};
}

/// Decrements \p Which as soon as it can. If \p MayGoOn, returns false instead
/// once nothing else in the block can run.
static bool take(const Counter &Which, Pipe Waiting, bool MayGoOn) {
  Core &C = Which.Owner;
  auto IsRaised = [&] { return valueOf(Which) != 0; };
  if (!holds(C.TheLaunch, IsRaised)) {
    C.States.get<Signals>().CanGoOn = MayGoOn;
    bool Raised = suspend(
        C, IsRaised, [&] { return !IsRaised() && !awaitsOtherBlocks(Which); },
        [&] { return MayGoOn && isStuck(C.TheBlock, /*ForGood=*/false); },
        describeWait(Which));
    C.States.get<Signals>().CanGoOn = false;
    if (!Raised)
      return false;
  }
  auto [Mode, Round] = decrement(Which);
  notify(C, {CrossCoreEvent::Wait, Waiting, Which.Id, Mode, Round});
  return true;
}

void emu::crossCoreWait(CrossCoreMode Mode, Pipe Which, uint32_t Id) {
  Core &C = Core::current();
  if (C.Target.CrossCoreWaitStallsCore)
    Which = Pipe::Scalar;
  if (!hasPipe(C, Which))
    return;
  Counter Awaited{C, checkedId(C, Mode, Id),
                  Mode == CrossCoreMode::CubeAndOneVector};
  tally(C, Awaited.Id).IssuedWaits += !Awaited.IsDirect;
  // The signal may be the answer to one that another pipe has yet to send.
  if (!take(Awaited, Which, /*MayGoOn=*/Which != Pipe::Scalar))
    C.States.get<Stalls>().add(Which, [=](const std::string &) {
      take(Awaited, Which, /*MayGoOn=*/false);
    });
}
