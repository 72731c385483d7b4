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

struct Clock {
  /// Beside the epochs, a clock carries some numbers that only ever rise.
  enum : uint8_t {
    /// How many barriers among all cube cores, and among all vector cores, are
    /// behind it.
    CubePhase = NumLanes,
    VectorPhase,
    /// 1 after a load that may have waited for another core.
    HasPolled,
    /// The timeline's logical time.
    Time,
    Size
  };

  static unsigned phaseOf(CoreKind Kind) {
    return Kind == CoreKind::Cube ? CubePhase : VectorPhase;
  }

  void join(const Clock &__restrict Other) {
    for (unsigned Index = 0; Index != Size; ++Index)
      Values[Index] = std::max(Values[Index], Other.Values[Index]);
  }
  int32_t operator[](unsigned Index) const { return Values[Index]; }
  int32_t &operator[](unsigned Index) { return Values[Index]; }

  std::array<int32_t, Size> Values{};
};

/// It also reports a cross-core counter that could pass its limit.
class Ordering : public Observer {
public:
  Ordering() { Epochs.fill(1); }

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
  void synchronize(unsigned From, unsigned To) { acquire(To, release(From)); }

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

  void onOtherSync(Core &By, const SyncEvent &Event);
  void release(unsigned Lane, Clock &Signal);
  Clock release(unsigned Lane);
  void acquire(unsigned Lane, const Clock &Signal);
  Mailbox &mailboxOf(const Core &Receiver, emu::CrossCoreMode Mode,
                     uint32_t Id);
  void send(Core &By, const SyncEvent &Event);
  void receive(Core &By, const SyncEvent &Event);
  Clock &flagOf(const Core &C, const SyncEvent &Event);

  std::array<Clock, NumLanes> Clocks;
  std::array<int32_t, NumLanes> Epochs;
  std::array<int32_t, MaxCoresPerBlock> ThreadEpochs{1, 1, 1};
  Clock LastSignal;
  bool HasTime = false;
  /// For each flag, one more than its index in Flags, or 0.
  std::array<uint16_t, size_t{NumLanes} * PipesPerCore * 8> FlagSlots{};
  std::vector<Clock> Flags;
  std::map<std::pair<unsigned, uint32_t>, Clock> Mutexes;
  std::map<std::tuple<unsigned, emu::CrossCoreMode, uint32_t>, Mailbox>
      Mailboxes;
  std::array<bool, MaxCoresPerBlock> HasCleanCache{};
  /// The signals that each core has given to all of its kind.
  std::array<int32_t, MaxCoresPerBlock> Arrivals{};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_ORDERING_H
