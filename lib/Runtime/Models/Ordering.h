//===- Ordering.h - Happens-before among the pipes of a block ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_ORDERING_H
#define ASC_LIB_RUNTIME_MODELS_ORDERING_H

#include "Core/Threads/Threads.h"
#include "Models/Clock.h"

#include <array>
#include <deque>
#include <map>

namespace asc::runtime {

class Ordering : public Observer {
public:
  explicit Ordering(size_t NumCores) : IsOneCore(NumCores == 1) {
    Epochs.fill(1);
  }

  void onSync(Core &By, const Instruction &Instr,
              const SyncEvent &Event) override;
  void onCrossCore(Core &By, const Instruction &Instr,
                   const CrossCoreEvent &Event) override;

  void onThreads(Core &By, const ThreadEvent &Event) override;

  const Clock &clockOf(unsigned Track) const { return Clocks[Track]; }
  /// What the access \p T follows.
  const Clock &clockOf(const AccessEvent &T) const {
    return isOfUninformedThread(T) ? Threads[T.By.IndexInBlock].AtBarrier
                                   : Clocks[trackOf(T.By, T.Instr.OnPipe)];
  }
  /// Whether it is by a SIMT thread whose warp has read no flag since the last
  /// barrier, and so cannot follow what other warps have waited for since.
  bool isOfUninformedThread(const AccessEvent &T) const {
    return T.InThread &&
           !(Threads[T.By.IndexInBlock].InformedWarps & bitOfRunningWarp());
  }
  int32_t epochOf(unsigned Track) const { return Epochs[Track]; }

  /// The epoch of V in which the threads of \p C run, and which their own
  /// signals carry. Any other signal of V carries a later one.
  int32_t epochOfThreads(const Core &C) const {
    return Threads[C.IndexInBlock].Epoch;
  }

  /// What the latest cross-core signal has carried.
  const Clock &lastSignal() const { return LastSignal; }

  /// Whether the signal \p Sent, which is the latest, certainly reaches \p
  /// Receiver after that core has waited for the one that is \p Distance rounds
  /// earlier. It is taken to if that cannot be told.
  bool followsEarlierWait(const CrossCoreEvent &Sent,
                          const CrossCoreEvent::Peer &Receiver,
                          uint64_t Distance) const;

  /// The epochs of \p Track that any clock or signal holds, in order.
  std::vector<int32_t> epochsKnownOf(unsigned Track) const;

  // Only other models call the rest.

  /// Has the track \p To wait for the work so far of the track \p From.
  void synchronize(unsigned From, unsigned To);

  /// Ends the epoch of \p Track, and returns what a signal of it carries.
  Clock release(unsigned Track);

  /// Has \p Track wait for \p Signal.
  void await(unsigned Track, const Clock &Signal);

  /// The running thread of \p By reads a flag.
  void informWarp(const Core &By) {
    Threads[By.IndexInBlock].InformedWarps |= bitOfRunningWarp();
  }

  /// From now on, an access by a thread of \p By is one that no signal of those
  /// threads follows.
  void passSignalsOfThreads(const Core &By);

private:
  /// The SIMT threads of a core, which otherwise count as its vector pipe.
  struct ThreadsOfCore {
    /// The clock of V at their start, or at their last barrier.
    Clock AtBarrier;
    uint64_t InformedWarps = 0;
    int32_t Epoch = 1;
  };
  static uint64_t bitOfRunningWarp() {
    return uint64_t{1} << ThreadBlock::rank() / WarpThreads;
  }

  /// The signals of one mode and id to one core.
  struct Mailbox {
    /// Those that are not taken yet, from the round Taken on.
    std::deque<Clock> Pending;
    uint64_t Taken = 0;
    /// The track and the epoch of the latest waits, oldest first.
    std::deque<std::pair<unsigned, int32_t>> Waits;
  };

  /// The latest unlock of one mutex on each pipe.
  using Unlocks = std::vector<std::pair<Pipe, Clock>>;

  template <unsigned Cores> void onSyncOf(Core &By, const SyncEvent &Event);
  Clock &flagOf(unsigned Track, const SyncEvent &Event);
  template <unsigned Cores> void release(unsigned Track, Clock &Signal);
  template <unsigned Cores = MaxCoresPerBlock>
  void acquire(unsigned Track, const Clock &Signal);
  Mailbox &mailboxOf(const Core &Receiver, emu::CrossCoreMode Mode,
                     uint32_t Id);
  void send(Core &By, const CrossCoreEvent &Event);
  void receive(Core &By, const CrossCoreEvent &Event);
  Unlocks &mutexOf(const Core &C, uint32_t Id);
  void lock(const Core &By, const SyncEvent &Event);
  void unlock(const Core &By, const SyncEvent &Event);
  void awaitAllPipes(const Core &C);

  const bool IsOneCore;
  std::vector<Clock> Flags;
  std::array<int32_t, NumTracks> Epochs;
  /// For each flag, one more than its index in Flags, or 0.
  std::array<uint16_t, size_t{NumTracks} * PipesPerCore * 8> FlagSlots{};
  std::array<Clock, NumTracks> Clocks;
  Clock LastSignal;
  std::array<ThreadsOfCore, MaxCoresPerBlock> Threads;
  std::vector<Unlocks> Mutexes;
  std::map<std::tuple<unsigned, emu::CrossCoreMode, uint32_t>, Mailbox>
      Mailboxes;
  /// The signals that each core has given to all of its kind.
  std::array<int32_t, MaxCoresPerBlock> Arrivals{};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_ORDERING_H
