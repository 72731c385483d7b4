//===- Threads.h - The SIMT threads of a core -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_THREADS_THREADS_H
#define ASC_LIB_RUNTIME_CORE_THREADS_THREADS_H

#include "Core/Observer.h"
#include "Support/Fiber.h"
#include "asc/emu/core/Threads.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

extern "C" {
extern __thread dim3 __asc_threadIdx;
}

namespace asc::runtime {

class Core;
class FastPath;
class Worker;
struct Report;
struct StuckTask;

/// Threads run one after another in a loop on one fiber. Only when a thread has
/// to wait does another fiber take over the loop, so a kernel without barriers
/// never switches. Nor does one whose code is cut into regions at its barriers:
/// the loop then starts again for each region. To its Worker the whole block is
/// one task.
///
/// On the chip the lanes of a warp run in step. Here they run apart, and meet
/// wherever that could show: at warp functions, fences and volatile accesses.
/// When every lane has stopped, those that are the least far along in the
/// program go on together, which is how lanes reconverge after a branch.
///
/// A thread is known by its rank, which counts along x first.
class ThreadBlock {
public:
  using Body = void (*)(void *Arguments);

  ThreadBlock(Core &Owner, dim3 Shape, Body Loop, void *Arguments);
  ~ThreadBlock();
  ThreadBlock(const ThreadBlock &) = delete;
  ThreadBlock &operator=(const ThreadBlock &) = delete;

  /// The block whose thread is running. Null in scalar code.
  static ThreadBlock *running() { return Running; }
  /// That of the running threads, if they have one.
  static FastPath *fastPath() { return RunningFastPath; }
  /// Notes that the running task is that of \p Threads, or scalar code.
  static void activate(ThreadBlock *Threads);

  /// Makes Arguments a copy of its \p Bytes bytes, which the block owns.
  void keepArguments(size_t Bytes);

  /// Runs every thread to its end, as the current task.
  void run();
  bool isDone() const { return Done; }
  /// A signal changes what the threads follow, so from the first one on, each
  /// access is shown to the observers at once.
  void endBatchesForGood();

  dim3 shape() const { return Shape; }
  uint32_t size() const { return Count; }
  bool isOnStack(uint64_t Address) const;

  /// Says what each thread that has yet to end is waiting for.
  void describeWaits(std::vector<StuckTask> &Waits) const;

  // The rest concerns the running thread.

  static uint32_t rank() { return __asc_context.RowBase + __asc_threadIdx.x; }
  /// The lowest address of its stack.
  uint64_t stackBase() const;
  /// The bytes that it would have on its stack on the chip.
  uint64_t &chipStackBytes();

  /// Ends it or its region, and starts as many more as the result says.
  uint32_t next();
  /// Lets others run in the middle of a long loop.
  void slice() { pause(&Storage::Sliced); }
  /// Notes that it reads \p Value at \p Address, perhaps in a spin loop.
  void poll(uint64_t Address, uint64_t Value);

  char *frames(const abi::Site *const *Barriers);
  void synchronize();
  const emu::TileValues &synchronizeTile(uint32_t Size, uint64_t Value,
                                         bool IsChosen);

  /// \p Scope is one of the two kinds of fence.
  void fence(ThreadEvent::Kind Scope);

  /// Waits for the lanes of its warp that are on their way here.
  void meet();
  /// The same, but only in a warp whose lanes have met before.
  void meetIfInStep(bool ForAtomic);
  const emu::WarpValues &exchange(uint64_t Value, emu::WarpCombiner Combine);

private:
  struct Thread;
  struct Warp;
  struct Storage {
    static std::vector<Storage *> &pool();

    Storage();

    ThreadStacks Stacks;
    std::vector<Thread> Threads;
    std::vector<Warp> Warps;
    /// The stacks that have been used and are free again.
    std::vector<uint16_t> FreeStacks;
    std::vector<uint64_t> ChipStackBytes;
    /// Queues of ranks.
    std::vector<uint16_t> Ready, AtBarrier, AtTile, Sliced, Spinning;
    /// By size and position, as in a heap.
    struct TileBarrier {
      uint32_t Arrived = 0;
      emu::TileValues Incoming{}, Result{};
    } Tiles[MaxThreadsPerBlock / WarpThreads];
  };
  using Queue = std::vector<uint16_t> Storage::*;

  struct alignas(64) CacheLine {
    char Bytes[64];
  };

  Warp &warpOf(uint32_t Rank);
  Thread &interrupt();
  /// Lets other threads run until this one, which is in some queue, is picked.
  void wait();
  void pause(Queue In);
  void waitInWarp();

  /// Makes the next thread current, and returns where it goes on.
  Continuation pick();
  Continuation pickSlowly();
  Continuation resumeReady();
  Continuation startFiber();
  bool releaseWarp();
  void releaseFront(uint32_t Index);
  void release(uint32_t Index, uint32_t Lanes, Queue To);
  bool releasePaused();
  void endSpinRound(uint64_t Polls);

  uint8_t regionOf(uint32_t Rank) const { return Store.Stacks.frames()[Rank]; }
  std::vector<std::optional<const abi::Site *>> barriersOfThreads() const;
  bool areTogether() const;
  void checkDivergence();
  bool releaseBarrier();
  Report describeDivergence() const;
  void notify(const ThreadEvent &Event);

  static inline __thread ThreadBlock *Running = nullptr;
  static inline __thread FastPath *RunningFastPath = nullptr;

  Core &Owner;
  Worker &Host;
  const dim3 Shape;
  const uint32_t Count;
  const Body Loop;
  void *Arguments;
  std::vector<CacheLine> OwnArguments;
  Storage &Store;
  std::unique_ptr<FastPath> Fast;
  /// Where run() goes on.
  Continuation Home;
  bool Done = false;

  /// The threads below this rank have been given to a fiber.
  uint32_t Started = 0;
  uint32_t CurrentStack = 0, StacksUsed = 0;
  /// The index of the next thread in Ready.
  uint32_t NextReady = 0;
  /// A bit for each warp whose state is valid, and for each with waiting lanes.
  uint64_t KnownWarps = 0, WaitingWarps = 0;

  /// The call that has started it.
  const Instruction Caller = emu::instruction();

  uint64_t BarriersPassed = 0;
  /// If the code is cut into regions, the line of the barrier before each.
  const abi::Site *const *RegionSites = nullptr;
  /// Whether the threads are to run different regions, or some none.
  bool HaveDiverged = false;

  /// Rounds of the Sliced queue with no poll, and of the Spinning queue.
  uint32_t SliceRounds = 0, SpinRounds = 0;
  /// What has happened since the last round of spinning.
  uint64_t PollsInRound = 0;
  bool Progressed = false;
};

/// The number of positions in \p Shape, or UINT64_MAX if that overflows.
uint64_t volume(dim3 Shape);

/// The \p Index-th position in \p Shape, where x changes fastest.
dim3 positionIn(dim3 Shape, uint32_t Index);

/// Such as "thread (1, 0, 0)".
std::string threadName(dim3 Position);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_THREADS_THREADS_H
