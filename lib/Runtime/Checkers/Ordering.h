//===- Ordering.h - Happens-before among the pipes of a block ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each pipe of each core is a lane. A lane's work is divided into epochs, and
// one ends whenever the lane signals. A lane's clock holds the last epoch of
// every lane that has certainly finished before the lane's next instruction
// starts. That includes its own: an instruction can start before the one ahead
// of it has finished.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_ORDERING_H
#define ASC_LIB_RUNTIME_CHECKERS_ORDERING_H

#include "Core/Core.h"

#include <array>
#include <deque>
#include <map>

namespace asc::runtime {

inline constexpr unsigned PipesPerCore = std::size(SinglePipes);
inline constexpr unsigned MaxCoresPerBlock = 3;
inline constexpr unsigned NumLanes = PipesPerCore * MaxCoresPerBlock;

/// The index of \p Which in SinglePipes.
inline unsigned indexOf(Pipe Which) {
  return Which == Pipe::Fixpipe ? PipesPerCore - 1
                                : static_cast<unsigned>(Which);
}

inline unsigned laneOf(const Core &C, Pipe Which) {
  return C.IndexInBlock * PipesPerCore + indexOf(Which);
}
inline Pipe pipeOf(unsigned Lane) { return SinglePipes[Lane % PipesPerCore]; }

class alignas(64) Clock {
public:
  /// Beside the lanes' epochs, a clock carries some numbers that only ever
  /// rise, and mean the same in every block.
  enum Counter : uint8_t {
    /// How many barriers among all cube cores, and among all vector cores, are
    /// behind it.
    CubePhase,
    VectorPhase,
    /// 1 after a load that may have waited for another core.
    HasPolled,
    /// The timeline's logical time.
    Time,
    NumCounters
  };

  static Counter phaseOf(CoreKind Kind) {
    return Kind == CoreKind::Cube ? CubePhase : VectorPhase;
  }

  int32_t operator[](Counter Which) const { return Values[Which]; }
  int32_t &operator[](Counter Which) { return Values[Which]; }
  int32_t operator[](unsigned Lane) const { return Values[NumCounters + Lane]; }
  int32_t &operator[](unsigned Lane) { return Values[NumCounters + Lane]; }

  /// These work on the counters and on the lanes of the first \p Cores cores.
  template <unsigned Cores = MaxCoresPerBlock>
  void join(const Clock &__restrict Other) {
    for (unsigned Index = 0; Index != sizeFor(Cores); ++Index)
      Values[Index] = std::max(Values[Index], Other.Values[Index]);
  }
  template <unsigned Cores> void assign(const Clock &Other) {
    std::copy_n(Other.Values.begin(), sizeFor(Cores), Values.begin());
  }

private:
  /// In whole host vectors.
  static constexpr unsigned sizeFor(unsigned Cores) {
    return NumCounters + (Cores * PipesPerCore + 3) / 4 * 4;
  }

  std::array<int32_t, NumCounters + (NumLanes + 3) / 4 * 4> Values{};
};

/// It also reports a cross-core counter that could pass its limit.
class Ordering : public Observer {
public:
  explicit Ordering(const Block &Watched)
      : IsOneCore(Watched.Cores.size() == 1) {
    Epochs.fill(1);
  }

  void onAccess(const Touch &Bytes) override;
  void onSync(Core &By, const SyncEvent &Event) override;

  const Clock &clockOf(unsigned Lane) const { return Clocks[Lane]; }
  int32_t epochOf(unsigned Lane) const { return Epochs[Lane]; }

  /// The epoch in which the threads of \p C were started. A signal that V gives
  /// while they run follows all their work.
  int32_t epochOfThreads(const Core &C) const {
    return ThreadEpochs[C.IndexInBlock];
  }

  /// What the latest cross-core signal has carried.
  const Clock &lastSignal() const { return LastSignal; }

  /// Has the lane \p To wait for the work so far of the lane \p From.
  void synchronize(unsigned From, unsigned To);

  /// Gives \p Lane work that takes \p Duration, and returns when it starts.
  int32_t spendTime(unsigned Lane, int32_t Duration);

private:
  /// The signals of one mode and id to one core.
  struct Mailbox {
    /// Those that are not taken yet, from the round Taken on.
    std::deque<Clock> Pending;
    uint64_t Taken = 0;
    /// The lane and the epoch of the latest waits, oldest first.
    std::deque<std::pair<unsigned, int32_t>> Waits;
  };

  template <unsigned Cores> void onSyncOf(Core &By, const SyncEvent &Event);
  Clock &flagOf(unsigned Lane, const SyncEvent &Event);
  template <unsigned Cores> void release(unsigned Lane, Clock &Signal);
  Clock release(unsigned Lane);
  template <unsigned Cores = MaxCoresPerBlock>
  void acquire(unsigned Lane, const Clock &Signal);
  Mailbox &mailboxOf(const Core &Receiver, emu::CrossCoreMode Mode,
                     uint32_t Id);
  void send(Core &By, const SyncEvent &Event);
  void receive(Core &By, const SyncEvent &Event);
  void lock(const Core &By, const SyncEvent &Event);
  void unlock(const Core &By, const SyncEvent &Event);
  void awaitAllPipes(const Core &C);

  const bool IsOneCore;
  bool HasTime = false;
  std::array<int32_t, MaxCoresPerBlock> ThreadEpochs{1, 1, 1};
  std::vector<Clock> Flags;
  std::array<int32_t, NumLanes> Epochs;
  /// For each flag, one more than its index in Flags, or 0.
  std::array<uint16_t, size_t{NumLanes} * PipesPerCore * 8> FlagSlots{};
  std::array<Clock, NumLanes> Clocks;
  Clock LastSignal;
  std::map<std::pair<unsigned, uint32_t>, Clock> Mutexes;
  std::map<std::tuple<unsigned, emu::CrossCoreMode, uint32_t>, Mailbox>
      Mailboxes;
  std::array<bool, MaxCoresPerBlock> HasCleanCache{};
  /// The signals that each core has given to all of its kind.
  std::array<int32_t, MaxCoresPerBlock> Arrivals{};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_ORDERING_H
