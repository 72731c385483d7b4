//===- Threads.cpp - The SIMT threads of a core ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Threads/Threads.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Threads/FastPath.h"
#include "Core/Threads/ThreadState.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc;
using namespace asc::runtime;

extern "C" {
__thread dim3 __asc_threadIdx, __asc_blockDim;
}

/// Threads in long loops let spinning ones run after so many rounds.
static constexpr uint32_t SliceRoundsPerTurn = 1024;

/// A block that is getting on lets other tasks run after so many rounds.
static constexpr uint32_t SpinRoundsPerTurn = 64;

uint64_t runtime::volume(dim3 Shape) {
  uint64_t Volume = 0;
  return __builtin_mul_overflow(uint64_t{Shape.x} * Shape.y, Shape.z, &Volume)
             ? UINT64_MAX
             : Volume;
}

dim3 runtime::positionIn(dim3 Shape, uint32_t Index) {
  if (Index < Shape.x)
    return dim3(Index, 0, 0);
  uint32_t Row = Index / Shape.x;
  if (Row < Shape.y)
    return dim3(Index % Shape.x, Row, 0);
  return dim3(Index % Shape.x, Row % Shape.y, Row / Shape.y);
}

std::string runtime::threadName(dim3 Position) {
  return format("thread (%u, %u, %u)", Position.x, Position.y, Position.z);
}

//===----------------------------------------------------------------------===//
// The life of a block
//===----------------------------------------------------------------------===//

static std::mutex PoolMutex;

std::vector<ThreadBlock::Storage *> &ThreadBlock::Storage::pool() {
  static auto *Free = new std::vector<Storage *>;
  return *Free;
}

ThreadBlock::Storage::Storage()
    : Threads(MaxThreadsPerBlock), Warps(MaxThreadsPerBlock / WarpThreads) {}

/// The storage that was used last, which needs no lock.
template <typename T> static std::atomic<T *> Spare{nullptr};

template <typename T> static T &takeFrom(std::vector<T *> &Pool) {
  if (T *Last = Spare<T>.exchange(nullptr))
    return *Last;
  std::scoped_lock Lock(PoolMutex);
  if (Pool.empty())
    return *new T;
  T *Last = Pool.back();
  Pool.pop_back();
  return *Last;
}

ThreadBlock::ThreadBlock(Core &Owner, dim3 Shape, Body Loop, void *Arguments)
    : Owner(Owner), Host(Worker::current()), Shape(Shape), Count(volume(Shape)),
      Loop(Loop), Arguments(Arguments), Store(takeFrom(Storage::pool())) {}

ThreadBlock::~ThreadBlock() {
  if (!Store.AtTile.empty())
    std::fill_n(Store.Tiles, std::size(Store.Tiles), Storage::TileBarrier());
  for (auto *List : {&Store.FreeStacks, &Store.Ready, &Store.AtBarrier,
                     &Store.AtTile, &Store.Sliced, &Store.Spinning})
    List->clear();
  Store.ChipStackBytes.clear();
  if (Storage *Older = Spare<Storage>.exchange(&Store)) {
    std::scoped_lock Lock(PoolMutex);
    Storage::pool().push_back(Older);
  }
}

void ThreadBlock::activate(ThreadBlock *Threads) {
  Running = Threads;
  RunningFastPath = Threads ? Threads->Fast.get() : nullptr;
  if (!Threads)
    return;
  __asc_blockDim = Threads->Shape;
  __asc_context.ThreadsCaller = Threads->Caller.Where;
  emu::instruction().When = Threads->Caller.When;
}

void ThreadBlock::keepArguments(size_t Bytes) {
  OwnArguments.resize(Bytes / sizeof(CacheLine) + 1);
  Arguments = std::memcpy(OwnArguments.data(), Arguments, Bytes);
}

void ThreadBlock::run() {
  Task &Self = Host.running();
  Self.InThread = true;
  activate(this);
  if (!Owner.TheBlock.Observers.empty()) {
    Fast = FastPath::create(Owner, Caller);
    RunningFastPath = Fast.get();
  }
  notify({ThreadEvent::Start});
  switchTo(Home, startFiber());
  if (Fast)
    Fast->showBatches();
  notify({ThreadEvent::End});
  activate(nullptr);
  Self.InThread = false;
  Done = true;
}

void ThreadBlock::endBatchesForGood() {
  if (!Fast || !Fast->hasBatches())
    return;
  RunningFastPath = nullptr;
  Fast->showBatches();
  Fast.reset();
}

bool ThreadBlock::isOnStack(uint64_t Address) const {
  return Store.Stacks.contains(Address);
}

void ThreadBlock::notify(const ThreadEvent &Event) {
  for (const std::unique_ptr<Observer> &O : Owner.TheBlock.Observers)
    O->onThreads(Owner, Event);
}

uint64_t ThreadBlock::stackBase() const {
  return Store.Stacks.base(CurrentStack);
}

uint64_t &ThreadBlock::chipStackBytes() {
  Store.ChipStackBytes.resize(Count);
  return Store.ChipStackBytes[rank()];
}

void ThreadBlock::describeWaits(std::vector<StuckTask> &Waits) const {
  std::vector<const char *> Awaited(Count);
  std::vector<std::optional<const abi::Site *>> Barriers = barriersOfThreads();
  for (uint32_t Rank = 0; Rank != Count; ++Rank)
    if (Barriers[Rank])
      Awaited[Rank] = "a barrier";
  for (uint16_t Rank : Store.Spinning)
    Awaited[Rank] = Worker::AwaitedBySpinning;
  forEachBit(WaitingWarps, [&](uint32_t Index) {
    forEachBit(Store.Warps[Index].Waiting, [&](uint32_t Lane) {
      Awaited[Index * WarpThreads + Lane] = "the other lanes of its warp";
    });
  });
  // The cause of a deadlock is among the threads that spin, so they come first.
  for (bool Spins : {true, false})
    for (uint32_t Rank = 0; Rank != Count; ++Rank)
      if (Awaited[Rank] &&
          Spins == (Awaited[Rank] == Worker::AwaitedBySpinning))
        Waits.push_back(
            {Owner.TheBlock.Index,
             Owner.name() + ", " + threadName(positionIn(Shape, Rank)),
             Awaited[Rank],
             Barriers[Rank].value_or(Store.Threads[Rank].Where)});
}

//===----------------------------------------------------------------------===//
// Passing from one thread to another
//===----------------------------------------------------------------------===//

Continuation ThreadBlock::startFiber() {
  if (Store.FreeStacks.empty()) {
    CurrentStack = StacksUsed++;
  } else {
    CurrentStack = Store.FreeStacks.back();
    Store.FreeStacks.pop_back();
  }
  __asc_context.At = nullptr;
  __asc_context.Interrupted = false;
  return Store.Stacks.start(CurrentStack, Loop, Arguments);
}

[[gnu::noinline]] Continuation ThreadBlock::pickSlowly() {
  while (NextReady == Store.Ready.size()) {
    if (WaitingWarps != 0 && releaseWarp())
      continue;
    if (Started != Count)
      return startFiber();
    if (!releasePaused() && !releaseBarrier())
      return Home;
  }
  return resumeReady();
}

uint32_t ThreadBlock::next() {
  // To come to a barrier again may be part of a spin.
  Progressed |= BarriersPassed == 0;
  if (HaveDiverged)
    while (Started != Count && regionOf(Started) == 0)
      ++Started;
  // A fiber that has been interrupted makes way for those that are waiting.
  bool IsInterrupted = std::exchange(__asc_context.Interrupted, false);
  if (Started == Count || (IsInterrupted && NextReady != Store.Ready.size())) {
    Store.FreeStacks.push_back(CurrentStack);
    jumpTo(pick());
  }

  uint32_t First = Started;
  // To go on to the next row takes no division.
  if (First == __asc_context.RowBase + Shape.x &&
      __asc_threadIdx.y + 1 != Shape.y) {
    __asc_threadIdx.x = 0;
    ++__asc_threadIdx.y;
    __asc_context.RowBase = First;
  } else {
    dim3 Position = positionIn(Shape, First);
    __asc_threadIdx = Position;
    __asc_context.RowBase = First - Position.x;
  }
  __asc_context.Region =
      RegionSites && BarriersPassed != 0 ? regionOf(First) : 0;
  Started = HaveDiverged ? First + 1 : __asc_context.RowBase + Shape.x;
  return Started - First;
}

void ThreadBlock::pause(Queue In) {
  uint32_t Rank = rank();
  warpOf(Rank).Paused |= laneBit(Rank);
  (Store.*In).push_back(Rank);
  wait();
}

void ThreadBlock::endSpinRound(uint64_t Polls) {
  bool IsGettingOn = std::exchange(Progressed, false);
  if (IsGettingOn)
    Host.noteProgress();
  if (++SpinRounds % SpinRoundsPerTurn == 0 || !IsGettingOn)
    Host.spin(Polls);
}

bool ThreadBlock::releasePaused() {
  if (Store.Sliced.empty() && Store.Spinning.empty())
    return false;
  Store.Ready.clear();
  NextReady = 0;

  if (!Store.Sliced.empty() && ++SliceRounds % SliceRoundsPerTurn == 0) {
    Host.yield();
  } else if (!Store.Sliced.empty()) {
    Store.Ready.swap(Store.Sliced);
  } else {
    endSpinRound(std::exchange(PollsInRound, 0));
  }

  if (Store.Ready.empty()) {
    Store.Ready.swap(Store.Spinning);
    if (Owner.TheLaunch.lanesRunFree())
      forEachBit(WaitingWarps, [&](uint32_t Index) {
        Warp &W = Store.Warps[Index];
        W.Free = UINT32_MAX;
        release(Index, W.Waiting & ~W.Exchanging, &Storage::Ready);
      });
  }
  for (uint16_t Rank : Store.Ready)
    Store.Warps[Rank / WarpThreads].Paused &= ~laneBit(Rank);
  return true;
}

/// Whether the running thread is in no loop that could go on for ever.
static bool isBoundToEnd() {
  const abi::Step *S = __asc_context.At;
  while (S && S->Key & abi::Step::Finite && S->Outer)
    S = S->Outer;
  return S && S->Key & abi::Step::Finite;
}

void ThreadBlock::poll(uint64_t Address, uint64_t Value) {
  uint32_t Lane = rank() % WarpThreads;
  Warp &W = warpOf(rank());
  // Threads that run straight through, one after another, are not spinning.
  if (std::exchange(W.LastPoller, Lane) != Lane && !__asc_context.Interrupted)
    W.Polls = W.IdlePolls = 0;
  ++W.Polls;
  // A poll is the slower, the more lanes wait for this one.
  PollsInRound += 1 + __builtin_popcount(W.Waiting) / 4;
  SliceRounds = 0;
  bool IsNew =
      Host.showsSomethingNew(Address, Value, /*Exactly=*/SpinRounds != 0);
  W.IdlePolls += !IsNew;
  Progressed = Progressed || IsNew || isBoundToEnd();
  // Lanes that are in step take their turns together, when they next meet.
  if (W.endsTurn(W.isInStep(Lane) ? 2 * WarpThreads : 1))
    pause(&Storage::Spinning);
}

//===----------------------------------------------------------------------===//
// What compiled code calls
//===----------------------------------------------------------------------===//

static ThreadBlock &currentThreads() {
  if (!ThreadBlock::running())
    emu::fail(emu::Fault::Deadlock, "only SIMT threads can wait for threads");
  return *ThreadBlock::running();
}

uint32_t __asc_next_threads() { return ThreadBlock::running()->next(); }

char *__asc_thread_frames(const abi::Site *const *Barriers) {
  return ThreadBlock::running()->frames(Barriers);
}

// Scalar code comes to these two through functions that threads call too.

void __asc_meet() {
  if (ThreadBlock *Threads = ThreadBlock::running())
    Threads->meet();
}

void __asc_slice() {
  if (ThreadBlock *Threads = ThreadBlock::running())
    Threads->slice();
}

void emu::synchronizeThreads() { currentThreads().synchronize(); }

const emu::TileValues &emu::synchronizeTile(uint32_t Size, uint64_t Value,
                                            bool IsChosen) {
  return currentThreads().synchronizeTile(Size, Value, IsChosen);
}

const emu::WarpValues &emu::exchangeInWarp(uint64_t Value,
                                           WarpCombiner Combine) {
  return currentThreads().exchange(Value, Combine);
}

void emu::startThreads(dim3 Shape, void (*Loop)(void *), const void *Closure,
                       size_t ClosureBytes) {
  if (volume(Shape) == 0 || volume(Shape) > MaxThreadsPerBlock)
    fail(Fault::ArgumentRange,
         "(%u, %u, %u) threads were asked for; there must be 1 to %u", Shape.x,
         Shape.y, Shape.z, MaxThreadsPerBlock);
  Core &C = Core::current();
  C.joinThreads();
  C.Threads = std::make_unique<ThreadBlock>(C, Shape, Loop,
                                            const_cast<void *>(Closure));
  C.Threads->keepArguments(ClosureBytes);
  Worker::current().spawn(C, [&C] { C.Threads->run(); });

  // The threads go first. The scalar code continues when they have finished, or
  // when all are spinning, perhaps on something that it has yet to do.
  Worker::current().wait([] { return true; }, "its turn");
  if (C.Threads->isDone())
    return C.joinThreads();
  C.addGate([&C] {
    if (instruction().OnPipe == Pipe::Vector)
      C.joinThreads();
    return C.Threads != nullptr;
  });
}
