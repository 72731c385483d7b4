//===- Threads.cpp - The SIMT threads of a core ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Threads.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Worker.h"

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

/// The stack of a thread is fetched so many turns before its own.
static constexpr uint32_t PrefetchDistance = 6;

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
template <typename Visitor>
static void forEachBit(uint64_t Mask, Visitor Visit) {
  for (; Mask != 0; Mask &= Mask - 1)
    Visit(static_cast<uint32_t>(__builtin_ctzll(Mask)));
}

static uint32_t laneBit(uint32_t Rank) { return 1U << Rank % WarpThreads; }

//===----------------------------------------------------------------------===//
// The life of a block
//===----------------------------------------------------------------------===//

static std::mutex PoolMutex;

std::vector<ThreadBlock::Storage *> &ThreadBlock::Storage::pool() {
  static auto *Free = new std::vector<Storage *>;
  return *Free;
}

ThreadBlock::Storage::Storage()
    : Threads(MaxThreadsPerBlock), Warps(MaxThreadsPerBlock / WarpThreads),
      ChipStackBytes(MaxThreadsPerBlock) {}

template <typename T> static T &takeFrom(std::vector<T *> &Pool) {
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
  std::scoped_lock Lock(PoolMutex);
  Storage::pool().push_back(&Store);
}

void ThreadBlock::activate(ThreadBlock *Threads) {
  Running = Threads;
  Shortcut = Threads ? Threads->Owner.TheBlock.Shortcut : nullptr;
  if (Threads)
    __asc_blockDim = Threads->Shape;
}

void ThreadBlock::keepArguments(size_t Bytes) {
  OwnArguments.resize(Bytes / sizeof(CacheLine) + 1);
  Arguments = std::memcpy(OwnArguments.data(), Arguments, Bytes);
}

void ThreadBlock::run() {
  Task &Self = Host.running();
  Self.InThread = true;
  activate(this);
  notify({ThreadEvent::Start});
  switchTo(Home, startFiber());
  notify({ThreadEvent::End});
  activate(nullptr);
  Self.InThread = false;
  Done = true;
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
  return Store.ChipStackBytes[CurrentStack];
}

void ThreadBlock::describeWaits(std::vector<StuckTask> &Waits) const {
  std::vector<const char *> Awaited(Count);
  for (const auto *List : {&Store.AtBarrier, &Store.AtTile})
    for (uint16_t Rank : *List)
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
             Awaited[Rank], Store.Threads[Rank].Where});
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
  chipStackBytes() = 0;
  __asc_context.At = nullptr;
  __asc_context.Interrupted = false;
  return Store.Stacks.start(CurrentStack, Loop, Arguments);
}

[[gnu::always_inline]] inline Continuation ThreadBlock::resumeReady() {
  // The stacks of a block do not fit in the nearest cache.
  if (NextReady + PrefetchDistance < Store.Ready.size()) {
    const Thread &Later =
        Store.Threads[Store.Ready[NextReady + PrefetchDistance]];
    __builtin_prefetch(Later.Next.StackPointer);
    __builtin_prefetch(static_cast<char *>(Later.Next.StackPointer) + 64);
  }
  uint32_t Rank = Store.Ready[NextReady++];
  const Thread &T = Store.Threads[Rank];
  __asc_threadIdx = T.Position;
  __asc_context.Where = T.Where;
  __asc_context.At = T.At;
  __asc_context.Interrupted = true;
  RowBase = Rank - T.Position.x;
  CurrentStack = T.Stack;
  return T.Next;
}

inline ThreadBlock::Thread &ThreadBlock::interrupt() {
  uint32_t Rank = rank();
  // The threads that this fiber was to run next are left to another.
  if (!__asc_context.Interrupted)
    Started = Rank + 1;
  Thread &T = Store.Threads[Rank];
  T.Where = __asc_context.Where;
  T.At = __asc_context.At;
  T.Position = __asc_threadIdx;
  T.Stack = CurrentStack;
  return T;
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

[[gnu::always_inline]] inline Continuation ThreadBlock::pick() {
  if (NextReady != Store.Ready.size())
    return resumeReady();
  return WaitingWarps == 0 && Started != Count ? startFiber() : pickSlowly();
}

uint32_t ThreadBlock::next() {
  Progressed = true;
  // A fiber that has been interrupted makes way for those that are waiting.
  bool IsInterrupted = std::exchange(__asc_context.Interrupted, false);
  if (Started == Count || (IsInterrupted && NextReady != Store.Ready.size())) {
    Store.FreeStacks.push_back(CurrentStack);
    jumpTo(pick());
  }
  dim3 First = __asc_threadIdx = positionIn(Shape, Started);
  RowBase = Started - First.x;
  Started = RowBase + Shape.x;
  return Shape.x - First.x;
}

/// Lets the thread \p Self wait, and \p Pick choose the next.
template <typename Thread, typename Picker>
static void leave(Thread &Self, Picker Pick) {
  emu::Running Call = emu::Current;
  Self.Next = {};
  // A thread that picks itself has yet to be saved, and simply goes on.
  if (Continuation Next = Pick(); Next.StackPointer)
    switchTo(Self.Next, Next);
  emu::enter(Call.Intrinsic, Call.OnPipe);
}

void ThreadBlock::pause(Queue In) {
  uint32_t Rank = rank();
  warpOf(Rank).Paused |= laneBit(Rank);
  (Store.*In).push_back(Rank);
  leave(interrupt(), [this] { return pick(); });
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
    bool IsGettingOn = std::exchange(Progressed, false);
    if (IsGettingOn)
      Host.noteProgress();
    uint64_t Polls = std::exchange(PollsInRound, 0);
    if (++SpinRounds % SpinRoundsPerTurn == 0 || !IsGettingOn)
      Host.spin(Polls);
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
  if (Host.showsSomethingNew(Address, Value, /*Exactly=*/SpinRounds != 0))
    Progressed = true;
  else
    ++W.IdlePolls;
  // Lanes that are in step take their turns together, when they next meet.
  if (W.endsTurn(W.isInStep(Lane) ? 2 * WarpThreads : 1))
    pause(&Storage::Spinning);
}

//===----------------------------------------------------------------------===//
// Barriers
//===----------------------------------------------------------------------===//

void ThreadBlock::synchronize() {
  [[clang::always_inline]] Store.AtBarrier.emplace_back(rank());
  Thread &Self = interrupt();
  Self.Next = {};
  if (Continuation Next = pick(); Next.StackPointer)
    handOver(Self.Next, Next);
}

Report ThreadBlock::describeDivergence() const {
  struct Group {
    /// Null for threads that have returned.
    const abi::Site *Where;
    uint32_t First, Others;
  };
  std::vector<Group> Groups;
  std::vector<bool> Waits(Count);
  for (const auto *List : {&Store.AtBarrier, &Store.AtTile})
    for (uint16_t Rank : *List)
      Waits[Rank] = true;
  for (uint32_t Rank = 0; Rank != Count; ++Rank) {
    const abi::Site *Where = Waits[Rank] ? Store.Threads[Rank].Where : nullptr;
    auto Same = std::find_if(Groups.begin(), Groups.end(),
                             [&](const Group &G) { return G.Where == Where; });
    if (Same == Groups.end())
      Groups.push_back({Where, Rank, 0});
    else
      ++Same->Others;
  }

  Report R{emu::Fault::BarrierDivergence,
           Owner.TheLaunch.Kernel.Name,
           Owner.name(),
           {},
           {}};
  for (const Group &G : Groups) {
    if (G.Where)
      R.Places.push_back(G.Where);
    R.Lines.push_back(
        Owner.name() + ", " + threadName(positionIn(Shape, G.First)) +
        (G.Others ? format(" (and %u more)", G.Others) : "") +
        (G.Where ? " waits at " + toString(G.Where) : " has returned"));
  }
  if (R.Places.empty())
    R.Places.push_back(nullptr);
  R.Lines.emplace_back("every thread of a block or a tile must reach the same "
                       "barrier, or the chip may hang");
  return R;
}

/// No thread can run: each has ended, or is at a barrier.
bool ThreadBlock::releaseBarrier() {
  if (!Store.AtTile.empty())
    fail(describeDivergence());
  if (Store.AtBarrier.empty())
    return false;

  const abi::Site *Where = Store.Threads[Store.AtBarrier.front()].Where;
  auto IsElsewhere = [&](uint16_t Rank) {
    return Store.Threads[Rank].Where != Where;
  };
  if (Owner.TheLaunch.Statics.IsChecked &&
      (Store.AtBarrier.size() != Count ||
       std::any_of(Store.AtBarrier.begin(), Store.AtBarrier.end(),
                   IsElsewhere)) &&
      Owner.TheBlock.isFirstReport(emu::Fault::BarrierDivergence, Where))
    report(describeDivergence());

  notify({ThreadEvent::Barrier});
  Store.Ready.swap(Store.AtBarrier);
  Store.AtBarrier.clear();
  NextReady = 0;
  KnownWarps = 0;
  return true;
}

const emu::TileValues &
ThreadBlock::synchronizeTile(uint32_t Size, uint64_t Value, bool IsChosen) {
  uint32_t Rank = rank();
  Storage::TileBarrier &B = Store.Tiles[(MaxThreadsPerBlock + Rank) / Size];
  B.Incoming.Nonzero += Value != 0;
  if (IsChosen)
    B.Incoming.Chosen = Value;
  Store.AtTile.push_back(Rank);
  if (++B.Arrived == Size) {
    B = {0, {}, B.Incoming};
    // The observers take it for a barrier of the block, which orders more.
    notify({ThreadEvent::Barrier});
    Store.AtTile.erase(
        std::remove_if(Store.AtTile.begin(), Store.AtTile.end(),
                       [&](uint16_t Other) { return (Other ^ Rank) < Size; }),
        Store.AtTile.end());
    Store.Ready.erase(Store.Ready.begin(),
                      Store.Ready.begin() + std::exchange(NextReady, 0));
    for (uint32_t Offset = 0; Offset != Size; ++Offset)
      Store.Ready.push_back(Rank / Size * Size + Offset);
  }
  leave(interrupt(), [this] { return pick(); });
  return B.Result;
}

//===----------------------------------------------------------------------===//
// Warps
//===----------------------------------------------------------------------===//

ThreadBlock::Warp &ThreadBlock::warpOf(uint32_t Rank) {
  Warp &W = Store.Warps[Rank / WarpThreads];
  uint64_t Bit = uint64_t{1} << Rank / WarpThreads;
  if (!(KnownWarps & Bit))
    new (&W) Warp;
  KnownWarps |= Bit;
  return W;
}

/// Negative if \p A is less far along in the program than \p B.
static int compare(const abi::Step *A, const abi::Step *B) {
  auto Depth = [](const abi::Step *S) {
    int Steps = 0;
    for (; S; S = S->Outer)
      ++Steps;
    return Steps;
  };
  int Order = Depth(A) - Depth(B);
  for (int Deeper = Order; Deeper > 0; --Deeper)
    A = A->Outer;
  for (int Deeper = -Order; Deeper > 0; --Deeper)
    B = B->Outer;
  // The outermost difference decides.
  for (; A; A = A->Outer, B = B->Outer)
    if (A->Key != B->Key)
      Order = A->Key < B->Key ? -1 : 1;
  return Order;
}

/// Fills Result from what \p Lanes have offered.
void ThreadBlock::Warp::combine(uint32_t Lanes) {
  Result.Active = Lanes;
  Result.Nonzero = 0;
  for (uint32_t Lane = 0; Lane != WarpThreads; ++Lane) {
    Result.Values[Lane] = Lanes >> Lane & 1 ? Offered[Lane] : UINT64_MAX;
    Result.Nonzero |= Lanes & uint32_t{Offered[Lane] != 0} << Lane;
  }
  emu::WarpCombiner Combine = Combiners[__builtin_ctz(Lanes)];
  if (!Combine)
    return;

  // Neighbours first, then neighbouring pairs, and so on.
  uint64_t Partial[WarpThreads];
  std::copy_n(Result.Values, WarpThreads, Partial);
  for (uint32_t Half = 1; Half != WarpThreads; Half *= 2)
    for (uint32_t Low = 0; Low != WarpThreads; Low += 2 * Half) {
      uint64_t High = Partial[Low + Half];
      if (!(Lanes >> (Low + Half) & 1))
        continue;
      Partial[Low] = Lanes >> Low & 1 ? Combine(Partial[Low], High) : High;
      Lanes |= 1U << Low;
    }
  Result.Combined = Partial[0];
}

/// Queues \p Lanes, which are waiting in the warp \p Index.
void ThreadBlock::release(uint32_t Index, uint32_t Lanes, Queue To) {
  Warp &W = Store.Warps[Index];
  W.Waiting &= ~Lanes;
  W.Exchanging &= ~Lanes;
  if (W.Waiting == 0)
    WaitingWarps &= ~(uint64_t{1} << Index);
  if (To != &Storage::Ready)
    W.Paused |= Lanes;
  forEachBit(Lanes, [&](uint32_t Lane) {
    (Store.*To).push_back(Index * WarpThreads + Lane);
  });
}

/// Lets the lanes of the warp \p Index that are the least far along go on.
void ThreadBlock::releaseFront(uint32_t Index) {
  Warp &W = Store.Warps[Index];
  const Thread *Lanes = &Store.Threads[size_t{Index} * WarpThreads];
  uint32_t Front = W.Waiting & -W.Waiting;
  forEachBit(W.Waiting & ~Front, [&](uint32_t Lane) {
    int Order = compare(Lanes[Lane].At, Lanes[__builtin_ctz(Front)].At);
    if (Order <= 0)
      Front = (Order == 0 ? Front : 0) | 1U << Lane;
  });

  notify({ThreadEvent::Meeting, Index, Front});
  if (Front & W.Exchanging) {
    W.combine(Front);
    W.Free &= ~Front;
    forEachBit(Front, [&](uint32_t Lane) { W.AtomicLines[Lane] = 0; });
  }
  if (!W.endsTurn(__builtin_popcount(Front)))
    return release(Index, Front, &Storage::Ready);
  release(Index, Front, &Storage::Spinning);

  // A lane that has left the loop which these keep repeating may hold the lock
  // that they want. It cannot wait for them.
  uint64_t Repeated = W.RecentLines & W.EarlierLines;
  W.EarlierLines = std::exchange(W.RecentLines, 0);
  uint32_t Holders = 0;
  forEachBit(W.Waiting & ~W.Exchanging, [&](uint32_t Lane) {
    Holders |= uint32_t{(W.AtomicLines[Lane] & Repeated) != 0} << Lane;
  });
  if (Holders == 0)
    return;
  W.Free |= Holders | Front;
  release(Index, Holders, &Storage::Ready);
}

/// Ready is used up. Finds a warp in which every lane has stopped.
bool ThreadBlock::releaseWarp() {
  for (uint64_t Rest = WaitingWarps; Rest != 0; Rest &= Rest - 1) {
    uint32_t Index = __builtin_ctzll(Rest);
    if (Store.Warps[Index].Paused != 0 ||
        Started < std::min((Index + 1) * WarpThreads, Count))
      continue;
    Store.Ready.clear();
    NextReady = 0;
    releaseFront(Index);
    return true;
  }
  return false;
}

void ThreadBlock::waitInWarp() {
  uint32_t Rank = rank();
  Warp &W = warpOf(Rank);
  W.HasMet = true;
  W.Waiting |= laneBit(Rank);
  WaitingWarps |= uint64_t{1} << Rank / WarpThreads;
  leave(interrupt(), [this] { return pick(); });
}

void ThreadBlock::meet() {
  if (!(warpOf(rank()).Free & laneBit(rank())))
    waitInWarp();
}

void ThreadBlock::fence(ThreadEvent::Kind Scope) {
  meet();
  notify({Scope, rank() / WarpThreads, laneBit(rank())});
}

void ThreadBlock::meetIfInStep(bool ForAtomic) {
  uint32_t Lane = rank() % WarpThreads;
  Warp &W = warpOf(rank());
  if (ForAtomic && __asc_context.Where) {
    uint64_t Line = uint64_t{1} << __asc_context.Where->Line % 64;
    W.AtomicLines[Lane] |= Line;
    W.RecentLines |= Line;
  }
  if (W.isInStep(Lane))
    waitInWarp();
}

const emu::WarpValues &ThreadBlock::exchange(uint64_t Value,
                                             emu::WarpCombiner Combine) {
  uint32_t Lane = rank() % WarpThreads;
  Warp &W = warpOf(rank());
  W.Offered[Lane] = Value;
  W.Combiners[Lane] = Combine;
  W.Exchanging |= 1U << Lane;
  waitInWarp();
  return W.Result;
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
    if (Current.OnPipe == Pipe::Vector)
      C.joinThreads();
    return C.Threads != nullptr;
  });
}
