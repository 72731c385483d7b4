//===- ThreadState.h - The insides of a ThreadBlock -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the files that implement ThreadBlock share.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_THREADS_THREADSTATE_H
#define ASC_LIB_RUNTIME_CORE_THREADS_THREADSTATE_H

#include "Core/Threads/Threads.h"
#include "Core/Worker.h"

namespace asc::runtime {

/// A thread that is not running.
struct ThreadBlock::Thread {
  Continuation Next;
  const abi::Site *Where;
  const abi::Step *At;
  dim3 Position;
  uint32_t Stack;
};

struct ThreadBlock::Warp {
  /// The lanes that wait to meet, and those of them in a warp function.
  uint32_t Waiting = 0, Exchanging = 0;
  /// The lanes that are queued as sliced or spinning.
  uint32_t Paused = 0;
  /// The lanes that meet only at warp functions, or they would wait for ever.
  uint32_t Free = 0;
  bool HasMet = false;

  uint32_t Polls = 0, IdlePolls = 0, LastPoller = 0, Turns = 0;
  /// Sets of source lines with atomics: those that each lane has passed, and
  /// those that any has since, and before, the warp was last found spinning.
  uint64_t AtomicLines[WarpThreads] = {};
  uint64_t RecentLines = 0, EarlierLines = 0;

  emu::WarpCombiner Combiners[WarpThreads];
  uint64_t Offered[WarpThreads];
  emu::WarpValues Result;

  bool isInStep(uint32_t Lane) const { return HasMet && !(Free >> Lane & 1); }

  /// Whether \p Lanes lanes have polled so much that others should have a turn.
  bool endsTurn(uint32_t Lanes) {
    // Turns of equal length could keep a loop from ever being left.
    uint32_t Jitter = Turns * 0x9E3779B9 >> 28;
    if (IdlePolls < Lanes * Worker::PollsPerSlice &&
        Polls < Lanes * (Worker::PollsPerBusySlice - Jitter))
      return false;
    ++Turns;
    Polls = IdlePolls = 0;
    return true;
  }

  void combine(uint32_t Lanes);
};

/// Calls \p Visit with the index of each bit that is set in \p Mask.
template <typename Visitor> void forEachBit(uint64_t Mask, Visitor Visit) {
  for (; Mask != 0; Mask &= Mask - 1)
    Visit(static_cast<uint32_t>(__builtin_ctzll(Mask)));
}

inline uint32_t laneBit(uint32_t Rank) { return 1U << Rank % WarpThreads; }

[[gnu::always_inline]] inline Continuation ThreadBlock::resumeReady() {
  // The stacks of a block do not fit in the nearest cache.
  constexpr uint32_t PrefetchDistance = 6;
  if (NextReady + PrefetchDistance < Store.Ready.size()) {
    const Thread &Later =
        Store.Threads[Store.Ready[NextReady + PrefetchDistance]];
    if (const auto *Top = static_cast<char *>(Later.Next.StackPointer)) {
      __builtin_prefetch(Top);
      __builtin_prefetch(Top + 64);
    }
  }
  uint32_t Rank = Store.Ready[NextReady++];
  const Thread &T = Store.Threads[Rank];
  __asc_threadIdx = T.Position;
  emu::instruction().Where = T.Where;
  __asc_context.At = T.At;
  __asc_context.Interrupted = true;
  __asc_context.RowBase = Rank - T.Position.x;
  CurrentStack = T.Stack;
  return T.Next;
}

inline ThreadBlock::Thread &ThreadBlock::interrupt() {
  uint32_t Rank = rank();
  // The threads that this fiber was to run next are left to another.
  if (!__asc_context.Interrupted)
    Started = Rank + 1;
  Thread &T = Store.Threads[Rank];
  T.Where = emu::instruction().Where;
  T.At = __asc_context.At;
  T.Position = __asc_threadIdx;
  T.Stack = CurrentStack;
  return T;
}

[[gnu::always_inline]] inline Continuation ThreadBlock::pick() {
  if (NextReady != Store.Ready.size())
    return resumeReady();
  return WaitingWarps == 0 && Started != Count ? startFiber() : pickSlowly();
}

inline void ThreadBlock::wait() {
  Instruction Call = emu::instruction();
  Thread &Self = interrupt();
  Self.Next = {};
  emu::instruction().When = Caller.When;
  // A thread that picks itself has yet to be saved, and simply goes on.
  if (Continuation Next = pick(); Next.StackPointer)
    switchTo(Self.Next, Next);
  emu::enter(Call.Name, Call.OnPipe, Call.Traits);
  emu::instruction().When = Call.When;
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_THREADS_THREADSTATE_H
