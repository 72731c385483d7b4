//===- Queues.cpp - Buffers that pass from pipe to pipe -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Names.h"
#include "Ops/pool/Pool.h"
#include "Ops/sync/Pipes.h"
#include "asc/emu/ops/sync/Sync.h"

#include <algorithm>
#include <utility>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

namespace {
/// Adjacent slots.
struct Slots {
  Slot *begin() const { return First; }
  Slot *end() const { return First + Count; }

  Slot *First = nullptr;
  unsigned Count = 0;
};
} // namespace

//===----------------------------------------------------------------------===//
// Handing a buffer over
//===----------------------------------------------------------------------===//

/// Instructions finish at once, so a mutex or a flag matters only to observers
/// and to running SIMT threads. A queue's mutexes are apart from the kernel's.
static void showMutex(Core &C, SyncEvent::Kind Does, Pipe By, const Slot &S) {
  auto Index = static_cast<uint32_t>(&S - C.States.get<Pool>().Buffers.data());
  if (hasPipe(C, By))
    C.notify(SyncEvent{Does, By, By, NumMutexIds + Index});
}

static void unlockBuffer(Core &C, Slot &S, Pipe By) {
  C.States.get<Stalls>().settle(By);
  S.FollowsThreads |= By == Pipe::Vector && C.Threads;
  showMutex(C, SyncEvent::Unlock, By, S);
}

static void lockBuffer(Core &C, Slot &S, Pipe By) {
  if (By != Pipe::Vector && std::exchange(S.FollowsThreads, false))
    C.joinThreads();
  showMutex(C, SyncEvent::Lock, By, S);
}

[[gnu::hot]] static void handOver(Core &C, Slot &S, Edge Pipes) {
  if (usesMutexes(C)) {
    S.Pending = {Pipes, std::nullopt};
    return unlockBuffer(C, S, Pipes.From);
  }
  int Id = takeId(C, Pipes);
  bool IsSet = !C.TheBlock.Observers.empty() || C.Threads;
  S.Pending = {Pipes, Id, IsSet};
  if (IsSet)
    setFlag(C, Pipes.From, Pipes.To, Id, /*Strict=*/true);
  else
    C.States.get<Stalls>().settle(Pipes.From);
}

[[gnu::hot]] void runtime::awaitHandOver(Core &C, Slot &S) {
  if (!S.Pending)
    return;
  auto [Pipes, EventId, IsSet] = *S.Pending;
  S.Pending.reset();
  if (!EventId)
    return lockBuffer(C, S, Pipes.To);
  if (IsSet)
    waitFlag(C, Pipes.From, Pipes.To, *EventId);
  releaseId(C, Pipes, *EventId);
}

void runtime::drainCopies() {
  Core &C = Core::current();
  C.joinThreads();
  C.notify(
      SyncEvent{SyncEvent::Unlock, Pipe::Vector, Pipe::Vector, NumMutexIds});
  C.notify(SyncEvent{SyncEvent::Lock, Pipe::MTE3, Pipe::MTE3, NumMutexIds});
  barrier(Pipe::MTE2);
  barrier(Pipe::MTE3);
}

/// The same as awaitHandOver(), but a mutex may be locked \p By any pipe.
static void takeOver(Core &C, Slot &S, Pipe By) {
  if (S.Pending && !S.Pending->EventId)
    S.Pending->Pipes.To = By;
  awaitHandOver(C, S);
}

//===----------------------------------------------------------------------===//
// Queues
//===----------------------------------------------------------------------===//

/// The buffers of \p Q, or none if the pool has taken them back.
static Slots liveSlots(const Queue &Q, Core &C = Core::current()) {
  Pool &P = pool(C);
  uint64_t Index = Q.First - P.FirstHandle;
  if (Index + Q.Count > P.Buffers.size())
    return {};
  return {P.Buffers.data() + Index, Q.Count};
}

static Slots slotsOf(const Queue &Q, Core &C = Core::current()) {
  Slots All = liveSlots(Q, C);
  if (All.Count == 0)
    fail(Fault::QueueMisuse, "the queue has no buffers: %s",
         Q.Count == 0 ? "InitBuffer has given it none"
                      : "its TPipe was reset or destroyed");
  return All;
}

/// Says why \p Handle is no buffer of \p Q that can be used now.
static std::string problemOf(const Queue &Q, uint32_t Handle) {
  Slots All = slotsOf(Q);
  if (Handle - Q.First >= All.Count)
    return "the tensor does not come from this queue";
  const Slot &S = All.First[Handle - Q.First];
  static constexpr const char *Problems[] = {
      "was freed", "is not in the queue: it was taken",
      "is still in the queue: it was put there"};
  return format("the tensor %s at %s", Problems[S.Now],
                toString(S.Since).c_str());
}

[[noreturn, gnu::noinline]] static void failOnHandle(const Queue &Q,
                                                     uint32_t Handle) {
  fail(Fault::QueueMisuse, "%s", problemOf(Q, Handle).c_str());
}

/// The buffer \p Handle of \p Q, which must be in the phase \p Expected.
[[gnu::always_inline]] static inline Slot &
slotOf(Core &C, const Queue &Q, uint32_t Handle, Slot::Phase Expected) {
  Slots All = liveSlots(Q, C);
  uint32_t Index = Handle - Q.First;
  if (Index >= All.Count || All.First[Index].Now != Expected)
    failOnHandle(Q, Handle);
  return All.First[Index];
}

static void beginPhase(const Core &C, Slot &S, Slot::Phase Next) {
  S.Now = Next;
  S.Since = C.instruction().Where;
}

static void show(Core &C, QueueEvent::Kind What, const Slot &S) {
  if (S.Memory != Space::Generic)
    C.notify(QueueEvent{What, S.Memory, {S.Bytes.Begin, S.Bytes.End}});
}

static int countIn(Slot::Phase Phase, const Queue &Q) {
  Slots All = liveSlots(Q);
  return static_cast<int>(std::count_if(
      All.begin(), All.end(), [&](const Slot &S) { return S.Now == Phase; }));
}

int emu::countQueued(const Queue &In) { return countIn(Slot::Queued, In); }
int emu::countFree(const Queue &In) { return countIn(Slot::Free, In); }

Queue emu::makeQueue(Space Memory, uint8_t Count, uint64_t Bytes) {
  const Pool &P = openedPool();
  Queue Made{static_cast<uint32_t>(P.FirstHandle + P.Buffers.size()), Count};
  for (; Count != 0; --Count)
    takeBuffer(Memory, Bytes);
  return Made;
}

Queue emu::makeQueue(uint8_t Count) {
  Pool &P = openedPool();
  Queue Made{static_cast<uint32_t>(P.FirstHandle + P.Buffers.size()), Count};
  for (uint32_t Index = 0; Index != Count; ++Index)
    P.Buffers.push_back({{0, 0, Made.First + Index}});
  return Made;
}

Queue emu::makeQueueAtEnd(Space Memory, uint8_t Count, uint64_t Bytes,
                          bool IsShared) {
  const Core &C = Core::current();
  Pool &P = openedPool();
  uint64_t Copies =
      IsShared ? 1 : std::max<uint64_t>(C.TheLaunch.Kernel.VectorCores, 1);
  uint64_t Size = C.TheLaunch.size(Memory);
  Bytes = alignTo(Bytes, DataBlockBytes);
  Queue Made = makeQueue(Count);
  for (unsigned Index = 0; Index != Count; ++Index) {
    P.TakenAtEnd += Copies * Bytes;
    if (P.top(Memory) + P.TakenAtEnd > Size)
      fail(Fault::Capacity, "needs %lu bytes of %s, which holds %lu",
           P.top(Memory) + P.TakenAtEnd, describe(Memory).Name, Size);
    placeBuffer(Made, Index,
                placeBuffer(Memory,
                            Size - P.TakenAtEnd + (C.SubIndex % Copies * Bytes),
                            Bytes));
  }
  return Made;
}

Buffer emu::placeBuffer(const Queue &In, unsigned Index, Buffer Place) {
  Slots All = slotsOf(In);
  if (Index >= All.Count)
    fail(Fault::QueueMisuse, "there is no buffer %u among the queue's %u",
         Index, All.Count);
  return All.First[Index].Bytes = {Place.Begin, Place.End, In.First + Index};
}

Buffer emu::bufferOf(uint32_t Handle) {
  Slots One = liveSlots({Handle, 1});
  if (One.Count == 0)
    fail(Fault::QueueMisuse, "the handle names no buffer of a TPipe");
  return One.First->Bytes;
}

int32_t &emu::tagOf(const Buffer &Which) {
  Slots One = liveSlots({Which.Handle, 1});
  if (One.Count == 0)
    fail(Fault::QueueMisuse, "only a tensor from a TPipe's buffer has a tag");
  return One.First->Tag;
}

/// Each tensor of a position needs one of the same event's ids when it is
/// freed. The vendor's page gives that limit to queues with mutexes too.
static void startCounting(Core &C, Slot &S, uint8_t Position) {
  S.CountsAt = Position;
  if (++pool(C).InUse[Position] == eventIds(C) + 1 &&
      C.TheLaunch.Statics.IsChecked)
    warn(Fault::QueueMisuse,
         "%d tensors of this position are in use already, which is its limit\n"
         "free one first, or take this one from a TBuf",
         eventIds());
}

static void stopCounting(Core &C, Slot &S) {
  if (std::optional<uint8_t> Position = std::exchange(S.CountsAt, std::nullopt))
    --pool(C).InUse[*Position];
}

[[gnu::hot]] Buffer emu::allocate(Queue &From, uint8_t Position,
                                  Pipe Producer) {
  Core &C = Core::current();
  Slots All = slotsOf(From, C);
  for (unsigned Tried = 0; Tried != All.Count; ++Tried) {
    unsigned Index = From.Next < All.Count ? From.Next : 0;
    Slot &S = All.First[Index];
    From.Next = Index + 1;
    if (std::exchange(S.IsFreedEarly, false))
      S.Pending = {{Producer, Producer}, std::nullopt};
    else if (S.Now != Slot::Free)
      continue;
    takeOver(C, S, Producer);
    beginPhase(C, S, Slot::Held);
    startCounting(C, S, Position);
    show(C, QueueEvent::Allocate, S);
    return S.Bytes;
  }

  std::string Holders;
  for (const Slot &S : All)
    Holders += format("\nbuffer %ld was %s at %s", &S - All.First,
                      S.Now == Slot::Queued ? "queued" : "taken",
                      toString(S.Since).c_str());
  fail(Fault::Deadlock,
       "waits for ever, since no buffer of the queue has been freed%s",
       Holders.c_str());
}

[[gnu::hot]] void emu::enqueue(const Queue &To, uint32_t Handle, Edge Pipes,
                               int Depth) {
  Core &C = Core::current();
  Slot &S = slotOf(C, To, Handle, Slot::Held);
  if (Depth != 0 && countQueued(To) >= Depth)
    report(Fault::QueueMisuse, "the queue is full: its depth is %d", Depth);
  handOver(C, S, Pipes);
  S.Ticket = ++pool(C).Tickets;
  beginPhase(C, S, Slot::Queued);
  show(C, QueueEvent::Enqueue, S);
}

[[gnu::hot]] static void takeOut(Core &C, Slot &S, Edge Pipes) {
  if (S.Pending && S.Pending->EventId &&
      (S.Pending->Pipes.From != Pipes.From || S.Pending->Pipes.To != Pipes.To))
    report(Fault::QueueMisuse,
           "waits for the event %s, but the EnQue at %s raised %s",
           nameOf(Pipes).c_str(), toString(S.Since).c_str(),
           nameOf(S.Pending->Pipes).c_str());
  takeOver(C, S, Pipes.To);
  beginPhase(C, S, Slot::Held);
}

void emu::dequeue(const Queue &From, uint32_t Handle, Edge Pipes) {
  Core &C = Core::current();
  takeOut(C, slotOf(C, From, Handle, Slot::Queued), Pipes);
}

[[gnu::hot]] Buffer emu::dequeue(const Queue &From, Edge Pipes) {
  Core &C = Core::current();
  Slot *Oldest = nullptr;
  for (Slot &S : slotsOf(From, C))
    if (S.Now == Slot::Queued && (!Oldest || S.Ticket < Oldest->Ticket))
      Oldest = &S;
  if (!Oldest)
    fail(Fault::QueueMisuse, "the queue is empty");
  takeOut(C, *Oldest, Pipes);
  return Oldest->Bytes;
}

/// A mutex can be unlocked at any time, so the chip lets any queue free any
/// buffer, as shipped kernels do.
static Slot &slotToFree(Core &C, const Queue &Q, uint32_t Handle) {
  Slots One = liveSlots({Handle, 1}, C);
  if (!usesMutexes(C) || One.Count == 0)
    return slotOf(C, Q, Handle, Slot::Held);
  if ((Handle - Q.First >= Q.Count || One.First->Now != Slot::Held) &&
      C.TheLaunch.Statics.IsChecked)
    warn(Fault::QueueMisuse, "%s", problemOf(Q, Handle).c_str());
  return *One.First;
}

[[gnu::hot]] void emu::deallocate(const Queue &To, uint32_t Handle,
                                  Edge Pipes) {
  Core &C = Core::current();
  Slot &S = slotToFree(C, To, Handle);
  stopCounting(C, S);
  S.IsFreedEarly = S.Now == Slot::Queued;
  if (S.IsFreedEarly)
    return unlockBuffer(C, S, Pipes.From);
  handOver(C, S, Pipes);
  beginPhase(C, S, Slot::Free);
  show(C, QueueEvent::Free, S);
}

void emu::settle(const Queue &Which) {
  Core &C = Core::current();
  for (Slot &S : liveSlots(Which)) {
    stopCounting(C, S);
    if (S.Now == Slot::Free)
      awaitHandOver(C, S);
  }
}
