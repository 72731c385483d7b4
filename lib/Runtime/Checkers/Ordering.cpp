//===- Ordering.cpp - Happens-before among the pipes of a block -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Ordering.h"
#include "Checkers/Checkers.h"
#include "Core/Launch.h"
#include "Ops/CrossCore.h"

using namespace asc;
using namespace asc::runtime;
using emu::CrossCoreMode;

namespace {
/// What the barriers among all blocks carry. No core is further ahead of
/// another than a counter allows.
struct Barriers : State {
  Clock &of(const Core &C, const SyncEvent &Event) {
    return Rounds[{C.Kind, Event.Id, Event.Round % (4 * MaxCrossCoreCount)}];
  }

  std::map<std::tuple<CoreKind, uint32_t, uint64_t>, Clock> Rounds;
};
} // namespace

template <unsigned Cores>
[[gnu::always_inline]] inline void Ordering::release(unsigned Lane,
                                                     Clock &Signal) {
  unsigned Owner = Cores == 1 ? 0 : Lane / PipesPerCore;
  unsigned Scalar = Owner * PipesPerCore;
  Signal.assign<Cores>(Clocks[Lane]);
  Signal[Lane] = Epochs[Lane]++;
  if (Lane == Scalar + indexOf(Pipe::Vector) && !Core::current().Threads)
    ThreadEpochs[Owner] = Epochs[Lane];
  // On the timeline, a signal takes a unit of time once it has been issued.
  if (HasTime)
    Signal[Clock::Time] =
        std::max(Signal[Clock::Time], Clocks[Scalar][Clock::Time]) + 1;
}

Clock Ordering::release(unsigned Lane) {
  Clock Signal;
  release<MaxCoresPerBlock>(Lane, Signal);
  return Signal;
}

template <unsigned Cores>
[[gnu::always_inline]] inline void Ordering::acquire(unsigned Lane,
                                                     const Clock &Signal) {
  Clocks[Lane].join<Cores>(Signal);
  // While scalar code waits, it issues nothing to any pipe.
  if ((Cores == 1 ? Lane : Lane % PipesPerCore) == indexOf(Pipe::Scalar))
    for (unsigned Index = 1; Index != PipesPerCore; ++Index)
      Clocks[Lane + Index].join<Cores>(Signal);
}

void Ordering::synchronize(unsigned From, unsigned To) {
  if (!IsOneCore)
    return acquire(To, release(From));
  Clock Signal;
  release<1>(From, Signal);
  acquire<1>(To, Signal);
}

int32_t Ordering::spendTime(unsigned Lane, int32_t Duration) {
  HasTime = true;
  int32_t &Issued = Clocks[Lane - Lane % PipesPerCore][Clock::Time];
  int32_t Start = std::max(Issued++, Clocks[Lane][Clock::Time]);
  Clocks[Lane][Clock::Time] = Start + Duration;
  return Start;
}

/// \p Lane is the one that sets it.
inline Clock &Ordering::flagOf(unsigned Lane, const SyncEvent &Event) {
  uint16_t &Slot =
      FlagSlots[(Lane * PipesPerCore + indexOf(Event.To)) * 8 + Event.Id];
  if (Slot == 0) {
    Flags.emplace_back();
    Slot = Flags.size();
  }
  return Flags[Slot - 1];
}

/// Which store a load has waited for depends on timing, so a load that may be
/// such a wait is taken to follow everything.
void Ordering::onAccess(const Touch &Bytes) {
  const Core &C = Bytes.By;
  unsigned Scalar = laneOf(C, Pipe::Scalar), Vector = laneOf(C, Pipe::Vector);
  bool Signals = isSignal(Bytes);
  if (Signals && C.Threads) {
    synchronize(Vector, Scalar);
    synchronize(Scalar, Vector);
  }
  bool IsShared =
      Bytes.Memory == Space::Global || Bytes.Memory == Space::Shared;
  if (IsShared && Bytes.How != emu::Access::Write &&
      (Signals || HasCleanCache[C.IndexInBlock])) {
    Clock Polled;
    Polled[Clock::HasPolled] = 1;
    acquire(Bytes.InThread ? Vector : Scalar, Polled);
  }
}

Ordering::Mailbox &Ordering::mailboxOf(const Core &Receiver, CrossCoreMode Mode,
                                       uint32_t Id) {
  return Mailboxes[{Receiver.IndexInBlock, Mode, Id}];
}

void Ordering::send(Core &By, const SyncEvent &Event) {
  // What scalar code has loaded or stored is done when it issues the signal.
  LastSignal = release(laneOf(By, Pipe::Scalar));
  LastSignal.join(release(laneOf(By, Event.From)));
  if (Event.Mode == CrossCoreMode::AllOfKind) {
    LastSignal[Clock::phaseOf(By.Kind)] = ++Arrivals[By.IndexInBlock];
    auto Lock = By.TheLaunch.lock();
    By.TheLaunch.States.get<Barriers>().of(By, Event).join<0>(LastSignal);
  }

  for (auto [Receiver, Id] : receiversOf(By, Event.Mode, Event.Id)) {
    Mailbox &Box = mailboxOf(*Receiver, Event.Mode, Id);
    uint64_t Ahead = Event.Round - Box.Taken;
    if (Ahead == Box.Pending.size())
      Box.Pending.emplace_back();
    Clock &Signal = Box.Pending[Ahead];
    Signal.join(LastSignal);

    // The signal counts once the last of its senders has given it. By then the
    // wait for the one that is a full counter earlier must have happened.
    if (Event.Round < MaxCrossCoreCount || Ahead >= MaxCrossCoreCount ||
        Receiver->Kind == By.Kind || !isLastSender(By, Event) ||
        Signal[Clock::HasPolled] || !By.TheLaunch.Statics.IsChecked)
      continue;
    auto [Lane, Epoch] =
        Box.Waits[Box.Waits.size() + Ahead - MaxCrossCoreCount];
    if (Signal[Lane] < Epoch)
      emu::report(emu::Fault::EventMisuse,
                  "cross-core counter %u of %s can pass its limit of %lu\n"
                  "this is signal %lu, and nothing holds it back until that "
                  "core has waited for signal %lu",
                  Id, Receiver->name().c_str(), MaxCrossCoreCount,
                  Event.Round + 1, Event.Round + 1 - MaxCrossCoreCount);
  }
}

void Ordering::receive(Core &By, const SyncEvent &Event) {
  Mailbox &Box = mailboxOf(By, Event.Mode, Event.Id);
  Clock Signal = Box.Pending.front();
  Box.Pending.pop_front();
  ++Box.Taken;
  if (Event.Mode == CrossCoreMode::AllOfKind) {
    auto Lock = By.TheLaunch.lock();
    Signal.join<0>(By.TheLaunch.States.get<Barriers>().of(By, Event));
  }

  // Waits are counted in the lane of a pipe that this kind of core lacks, so
  // that a later signal shows whether it follows this one.
  unsigned Lane = laneOf(By, Event.To);
  unsigned Marked =
      laneOf(By, By.Kind == CoreKind::Cube ? Pipe::Vector : Pipe::Matrix);
  Signal[Marked] = Epochs[Marked]++;
  acquire(Lane, Signal);
  Box.Waits.emplace_back(Marked, Signal[Marked]);
  if (Box.Waits.size() > MaxCrossCoreCount)
    Box.Waits.pop_front();
}

void Ordering::awaitAllPipes(const Core &C) {
  Clock All;
  for (Pipe Each : SinglePipes)
    if (hasPipe(C.Kind, Each))
      All.join(release(laneOf(C, Each)));
  acquire(laneOf(C, Pipe::Scalar), All);
}

/// A mutex does not order one pipe's own instructions.
void Ordering::lock(const Core &By, const SyncEvent &Event) {
  for (Pipe Other : SinglePipes)
    if (auto Held = Mutexes.find({laneOf(By, Other), Event.Id});
        Other != Event.To && Held != Mutexes.end())
      acquire(laneOf(By, Event.To), Held->second);
}

void Ordering::unlock(const Core &By, const SyncEvent &Event) {
  unsigned Lane = laneOf(By, Event.From);
  Mutexes[{Lane, Event.Id}] = release(Lane);
}

template <unsigned Cores>
void Ordering::onSyncOf(Core &By, const SyncEvent &Event) {
  unsigned First = Cores == 1 ? 0 : laneOf(By, Pipe::Scalar);
  unsigned From = First + indexOf(Event.From);
  switch (Event.TheKind) {
  case SyncEvent::SetFlag:
    return release<Cores>(From, flagOf(From, Event));
  case SyncEvent::WaitFlag:
    return acquire<Cores>(First + indexOf(Event.To), flagOf(From, Event));
  case SyncEvent::Barrier:
    return Event.From == Pipe::All ? awaitAllPipes(By)
                                   : synchronize(From, From);
  case SyncEvent::Lock:
    return lock(By, Event);
  case SyncEvent::Unlock:
    return unlock(By, Event);
  case SyncEvent::CrossCoreSet:
    return send(By, Event);
  case SyncEvent::CrossCoreWait:
    return receive(By, Event);
  case SyncEvent::CleanCache:
    HasCleanCache[By.IndexInBlock] = true;
    return;
  }
}

void Ordering::onSync(Core &By, const SyncEvent &Event) {
  // Most kernels have one core in a block, whose clocks are far shorter.
  IsOneCore ? onSyncOf<1>(By, Event) : onSyncOf<MaxCoresPerBlock>(By, Event);
}
