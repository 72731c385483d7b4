//===- Ordering.cpp - Happens-before among the pipes of a block -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Ordering.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;
using emu::CrossCoreMode;
using emu::MaxCrossCoreCount;

namespace {
/// What the barriers among all blocks carry. No core is further ahead of
/// another than a counter allows.
struct Barriers : State {
  Clock &of(const Core &C, const CrossCoreEvent &Event) {
    return Rounds[{C.Kind, Event.Id, Event.Round % (4 * MaxCrossCoreCount)}];
  }

  std::map<std::tuple<CoreKind, uint32_t, uint64_t>, Clock> Rounds;
};
} // namespace

template <unsigned Cores>
[[gnu::always_inline]] inline void Ordering::release(unsigned Track,
                                                     Clock &Signal) {
  Signal.assign<Cores>(Clocks[Track]);
  Signal[Track] = Epochs[Track]++;
}

Clock Ordering::release(unsigned Track) {
  Clock Signal;
  release<MaxCoresPerBlock>(Track, Signal);
  return Signal;
}

template <unsigned Cores>
[[gnu::always_inline]] inline void Ordering::acquire(unsigned Track,
                                                     const Clock &Signal) {
  Clocks[Track].join<Cores>(Signal);
  // While scalar code waits, it issues nothing to any pipe.
  if ((Cores == 1 ? Track : Track % TracksPerCore) == indexOf(Pipe::Scalar))
    for (unsigned Index = 1; Index != PipesPerCore; ++Index)
      Clocks[Track + Index].join<Cores>(Signal);
}

void Ordering::await(unsigned Track, const Clock &Signal) {
  acquire(Track, Signal);
}

[[gnu::hot]] void Ordering::synchronize(unsigned From, unsigned To) {
  if (!IsOneCore)
    return acquire(To, release(From));
  Clock Signal;
  release<1>(From, Signal);
  acquire<1>(To, Signal);
}

/// \p Track is the one that sets it.
inline Clock &Ordering::flagOf(unsigned Track, const SyncEvent &Event) {
  uint16_t &Slot =
      FlagSlots[(Track * PipesPerCore + indexOf(Event.To)) * 8 + Event.Id];
  if (Slot == 0) {
    Flags.emplace_back();
    Slot = Flags.size();
  }
  return Flags[Slot - 1];
}

std::vector<int32_t> Ordering::epochsKnownOf(unsigned Track) const {
  std::vector<int32_t> Known;
  auto Add = [&](const auto &All) {
    for (const Clock &Each : All)
      Known.push_back(Each[Track]);
  };
  Add(Clocks);
  Add(Flags);
  for (const auto &Entry : Mailboxes)
    Add(Entry.second.Pending);
  for (unsigned Index = 0; Index != MaxCoresPerBlock; ++Index) {
    Known.push_back(Threads[Index].AtBarrier[Track]);
    if (Track == Index * TracksPerCore + indexOf(Pipe::Vector))
      Known.push_back(Threads[Index].Epoch);
  }
  for (const Unlocks &OfMutex : Mutexes)
    for (const auto &Unlock : OfMutex)
      Known.push_back(Unlock.second[Track]);
  std::sort(Known.begin(), Known.end());
  Known.erase(std::unique(Known.begin(), Known.end()), Known.end());
  return Known;
}

Ordering::Mailbox &Ordering::mailboxOf(const Core &Receiver, CrossCoreMode Mode,
                                       uint32_t Id) {
  return Mailboxes[{Receiver.IndexInBlock, Mode, Id}];
}

void Ordering::send(Core &By, const CrossCoreEvent &Event) {
  // What scalar code has loaded or stored is done when it issues the signal.
  LastSignal = release(trackOf(By, Pipe::Scalar));
  LastSignal.join(release(trackOf(By, Event.OnPipe)));
  if (Event.Mode == CrossCoreMode::AllOfKind) {
    LastSignal[Clock::phaseOf(By.Kind)] = ++Arrivals[By.IndexInBlock];
    auto Lock = By.TheLaunch.lock();
    By.TheLaunch.States.get<Barriers>().of(By, Event).join<0>(
        LastSignal.exported());
  }

  for (auto [Receiver, Id] : Event.Peers) {
    Mailbox &Box = mailboxOf(*Receiver, Event.Mode, Id);
    uint64_t Ahead = Event.Round - Box.Taken;
    if (Ahead == Box.Pending.size())
      Box.Pending.emplace_back();
    Box.Pending[Ahead].join(LastSignal);
  }
}

bool Ordering::followsEarlierWait(const CrossCoreEvent &Sent,
                                  const CrossCoreEvent::Peer &Receiver,
                                  uint64_t Distance) const {
  const Mailbox &Box =
      Mailboxes.at({Receiver.Other->IndexInBlock, Sent.Mode, Receiver.Id});
  uint64_t Ahead = Sent.Round - Box.Taken;
  const Clock &Signal = Box.Pending[Ahead];
  if (Ahead >= Distance || Box.Waits.size() + Ahead < Distance ||
      Signal[Clock::Heard] != 0)
    return true;
  auto [Track, Epoch] = Box.Waits[Box.Waits.size() + Ahead - Distance];
  return Signal[Track] >= Epoch;
}

void Ordering::receive(Core &By, const CrossCoreEvent &Event) {
  Mailbox &Box = mailboxOf(By, Event.Mode, Event.Id);
  Clock Signal = Box.Pending.front();
  Box.Pending.pop_front();
  ++Box.Taken;
  if (Event.Mode == CrossCoreMode::AllOfKind) {
    auto Lock = By.TheLaunch.lock();
    Signal.join<0>(By.TheLaunch.States.get<Barriers>().of(By, Event));
  }

  unsigned Track = trackOf(By, Event.OnPipe);
  unsigned Marked = trackOf(By, Pipe::Scalar) + PipesPerCore;
  Signal[Marked] = Epochs[Marked]++;
  acquire(Track, Signal);
  Box.Waits.emplace_back(Marked, Signal[Marked]);
  if (Box.Waits.size() > MaxCrossCoreCount)
    Box.Waits.pop_front();
}

void Ordering::awaitAllPipes(const Core &C) {
  Clock All;
  for (Pipe Each : SinglePipes)
    if (C.Info.has(Each))
      All.join(release(trackOf(C, Each)));
  acquire(trackOf(C, Pipe::Scalar), All);
}

Ordering::Unlocks &Ordering::mutexOf(const Core &C, uint32_t Id) {
  size_t Index = size_t{Id} * MaxCoresPerBlock + C.IndexInBlock;
  if (Index >= Mutexes.size())
    Mutexes.resize(Index + 1);
  return Mutexes[Index];
}

/// A mutex does not order one pipe's own instructions.
void Ordering::lock(const Core &By, const SyncEvent &Event) {
  for (const auto &[Other, Signal] : mutexOf(By, Event.Id))
    if (Other != Event.To)
      acquire(trackOf(By, Event.To), Signal);
}

void Ordering::unlock(const Core &By, const SyncEvent &Event) {
  Unlocks &All = mutexOf(By, Event.Id);
  auto Own = std::find_if(All.begin(), All.end(), [&](const auto &Each) {
    return Each.first == Event.From;
  });
  if (Own == All.end())
    Own = All.emplace(Own, Event.From, Clock());
  release<MaxCoresPerBlock>(trackOf(By, Event.From), Own->second);
}

template <unsigned Cores>
[[gnu::always_inline]] inline void Ordering::onSyncOf(Core &By,
                                                      const SyncEvent &Event) {
  unsigned First = Cores == 1 ? 0 : trackOf(By, Pipe::Scalar);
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
  }
}

void Ordering::onCrossCore(Core &By, const Instruction &Instr,
                           const CrossCoreEvent &Event) {
  Event.TheKind == CrossCoreEvent::Set ? send(By, Event) : receive(By, Event);
}

void Ordering::onThreads(Core &By, const ThreadEvent &Event) {
  ThreadsOfCore &Own = Threads[By.IndexInBlock];
  unsigned Vector = trackOf(By, Pipe::Vector);
  switch (Event.TheKind) {
  case ThreadEvent::Start:
    Own.Epoch = Epochs[Vector]++;
    [[fallthrough]];
  case ThreadEvent::Barrier:
    Own.InformedWarps = 0;
    [[fallthrough]];
  case ThreadEvent::TileBarrier:
    Own.AtBarrier = Clocks[Vector];
    break;
  default:
    break;
  }
}

void Ordering::passSignalsOfThreads(const Core &By) {
  ThreadsOfCore &Own = Threads[By.IndexInBlock];
  ++Own.Epoch;
  Own.AtBarrier = Clocks[trackOf(By, Pipe::Vector)];
}

[[gnu::hot]] void Ordering::onSync(Core &By, const Instruction &Instr,
                                   const SyncEvent &Event) {
  // Most kernels have one core in a block, whose clocks are far shorter.
  IsOneCore ? onSyncOf<1>(By, Event) : onSyncOf<MaxCoresPerBlock>(By, Event);
}
