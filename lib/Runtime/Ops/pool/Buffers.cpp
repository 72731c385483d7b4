//===- Buffers.cpp - On-chip buffers and their queues ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/pool/Buffers.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Ops/sync/Pipes.h"
#include "asc/emu/ops/sync/Sync.h"

#include <algorithm>
#include <array>
#include <utility>

using namespace asc;
using namespace asc::emu;
using runtime::Core;

static constexpr unsigned MaxBuffers = 64;
static constexpr unsigned PipeValues = static_cast<unsigned>(Pipe::Fixpipe) + 1;

/// An open pool on a cube core keeps the chip's PrimedEventIds of these flags
/// raised, for the vendor's matrix library.
static constexpr Edge PrimedEdge{Pipe::Matrix, Pipe::MTE1};

namespace {
struct Flag {
  Edge Pipes;
  int Id;
  /// Whether the core's flag was set, and not just its id taken.
  bool IsSet;
};

struct Slot {
  enum Phase : uint8_t { Free, Held, Queued };

  Buffer Bytes;
  /// Generic if no checker is shown it: without checks, or if a pool of the
  /// kernel's own has placed it.
  Space Memory = Space::Generic;
  Phase Now = Free;
  /// What its last EnQue or FreeTensor raised, until that is waited for.
  std::optional<Flag> Raised = std::nullopt;
  /// Orders the queued buffers.
  uint64_t Ticket = 0;
  /// The call that began this phase.
  const abi::Site *Since = nullptr;
  int32_t Tag = 0;
  /// The position among whose tensors it counts, while it is in use.
  std::optional<uint8_t> CountsAt = std::nullopt;
};

/// Adjacent slots.
struct Slots {
  Slot *begin() const { return First; }
  Slot *end() const { return First + Count; }

  Slot *First = nullptr;
  unsigned Count = 0;
};

struct Pool : runtime::State {
  uint8_t &takenIds(Edge Pipes) {
    return TakenIds[static_cast<unsigned>(Pipes.From) * PipeValues +
                    static_cast<unsigned>(Pipes.To)];
  }
  uint32_t &top(Space Memory) { return Tops[static_cast<unsigned>(Memory)]; }

  void *Owner = nullptr;
  const abi::Site *Opened = nullptr;
  std::vector<Slot> Buffers;
  /// The handle of Buffers[0].
  uint32_t FirstHandle = 1;
  /// The buffers that count against the TPipe's limit.
  unsigned OwnBuffers = 0;
  uint64_t Tickets = 0;
  /// Where fillStackBuffer() last wrote.
  std::optional<uint64_t> Filled;
  /// The bytes that makeQueueAtEnd() has taken.
  uint64_t TakenAtEnd = 0;
  std::array<uint32_t, NumSpaces> Tops{};
  /// The tensors that queues have handed out, for each TPosition.
  std::array<uint16_t, UINT8_MAX + 1> InUse{};
  std::array<uint8_t, size_t{PipeValues} * PipeValues> TakenIds{};
};
} // namespace

static int eventIds() {
  return static_cast<int>(runtime::runningChip().EventIds);
}

static Pool &pool() { return Core::current().States.get<Pool>(); }

static Pool &openedPool(Fault Otherwise = Fault::QueueMisuse) {
  Pool &P = pool();
  if (!P.Owner)
    fail(Otherwise, "there is no TPipe: none was made, or it was destroyed");
  return P;
}

static std::string nameOf(Edge Pipes) {
  return runtime::format("%s_%s", pipeName(Pipes.From), pipeName(Pipes.To));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

uint32_t emu::firstFreeByte(Space Memory) {
  return Core::current().TheLaunch.Statics.end(Memory);
}

/// A buffer may reach the physical end of UB, as in the vendor's examples.
static Buffer place(Space Memory, uint64_t Begin, uint64_t Bytes,
                    bool MayOverstate = false) {
  if (!isOnChip(Memory))
    fail(Fault::ArgumentRange,
         "the position is in no on-chip memory\n"
         "use VECIN, VECOUT, VECCALC, A1, B1, C1, A2, B2, C2, CO1 or "
         "C2PIPE2GM");
  Core &C = Core::current();
  // Not the core's size: both kinds of core run a mixed kernel's set-up.
  uint64_t Size = C.TheLaunch.size(Memory);
  if (Begin + Bytes > Size) {
    Size = C.TheLaunch.fullSize(Memory);
    for (const std::unique_ptr<Core> &Each : C.TheBlock.Cores)
      Each->unlockReserved(Memory);
  }
  // Libraries reserve more of FB than there is, and touch only what there is.
  if (Begin + Bytes > Size && Memory != Space::Fixpipe) {
    std::string Map;
    for (const std::string &Line :
         runtime::describeLayout(C.TheLaunch, Memory, &C))
      Map += '\n' + Line;
    // An access to the bytes that are missing is a fault of its own. Shipped
    // kernels give a tensor at a chosen address more than it uses.
    void (*Tell)(Fault, const char *, ...) = Begin + Bytes > INT32_MAX ? fail
                                             : MayOverstate && Begin < Size
                                                 ? warn
                                                 : report;
    Tell(Fault::Capacity, "needs bytes [%lu, %lu) of %s, which holds %lu%s",
         Begin, Begin + Bytes, describe(Memory).Name, Size, Map.c_str());
  }
  if (C.TheLaunch.Statics.IsChecked)
    C.States.get<runtime::BufferNames>().add(Memory, {Begin, Begin + Bytes});
  return {static_cast<uint32_t>(Begin), static_cast<uint32_t>(Begin + Bytes)};
}

Buffer emu::placeBuffer(Space Memory, uint64_t Begin, uint64_t Bytes) {
  return place(Memory, Begin, Bytes);
}

Buffer emu::placeTensor(Space Memory, uint64_t Begin, uint64_t Bytes) {
  Buffer Placed = place(Memory, Begin, Bytes,
                        /*MayOverstate=*/true);
  Placed.Handle = Buffer::AtAddress;
  return Placed;
}

uint32_t emu::startOfNextBuffer(Space Memory, uint32_t Address) {
  uint64_t Next = 0;
  for (const auto &Each :
       Core::current().States.get<runtime::BufferNames>().Entries)
    if (Each.Memory == Memory && Each.Bytes.Begin >= Address &&
        (Next == 0 || Each.Bytes.Begin < Next))
      Next = Each.Bytes.Begin;
  return Next;
}

uint32_t emu::noteSlice(uint32_t Address, uint32_t Bytes) {
  Core::current().States.get<runtime::BufferNames>().Slices.insert(Address);
  return Bytes == 0 ? 0 : runtime::alignTo(Address + Bytes, DataBlockBytes);
}

Buffer emu::takeMemory(Space Memory, uint64_t Bytes) {
  uint32_t &Top = openedPool().top(Memory);
  Buffer Taken = place(Memory, Top, runtime::alignTo(Bytes, DataBlockBytes));
  const runtime::Launch &Running = Core::current().TheLaunch;
  if (uint64_t Usable = Running.size(Memory);
      Taken.End > Usable && Taken.End <= Running.fullSize(Memory))
    warn(Fault::Capacity,
         "takes bytes [%u, %u) of UB, which is reserved from %lu on\n"
         "the library's scratch and the registers that a vector function "
         "spills may overwrite that part",
         Taken.Begin, Taken.End, Usable);
  Top = Taken.End;
  return Taken;
}

uint32_t emu::topOfPool(Space Memory) { return openedPool().top(Memory); }

Buffer emu::takeBuffer(Space Memory, uint64_t Bytes) {
  Pool &P = openedPool();
  if (++P.OwnBuffers > MaxBuffers)
    report(Fault::Capacity, "a TPipe has at most %u buffers", MaxBuffers);
  Buffer Taken = takeMemory(Memory, Bytes);
  Taken.Handle = P.FirstHandle + P.Buffers.size();
  P.Buffers.push_back({Taken, Core::current().TheLaunch.Statics.IsChecked
                                  ? Memory
                                  : Space::Generic});
  return Taken;
}

Buffer emu::stackBuffer(Space Memory) {
  if (Memory != Space::Unified)
    fail(Fault::StackBuffer,
         "the position must be in UB: VECIN, VECOUT or VECCALC");
  uint32_t Begin = openedPool(Fault::StackBuffer).top(Memory);
  const Chip &Target = Core::current().TheLaunch.Target;
  uint32_t End = Target.countedUnifiedBytes() - Target.MessageBytes;
  if (Begin >= End)
    fail(Fault::StackBuffer,
         "no room is left: %u bytes of UB are in use, and the stack buffer "
         "ends at %u",
         Begin, End);
  return {Begin, End, Buffer::OfStack};
}

void emu::fillStackBuffer(const Operand &Start, uint64_t Bytes,
                          const void *Value, unsigned ElementBytes) {
  std::string Pattern;
  while (Pattern.size() < Bytes)
    Pattern.append(static_cast<const char *>(Value), ElementBytes);
  const char *Present = Core::current().base(Start.Memory) + Start.Address;
  if (std::exchange(pool().Filled, Start.Address) != Start.Address ||
      Pattern.compare(0, Bytes, Present, Bytes) != 0)
    Pattern.copy(write({Start, Bytes}), Bytes);
}

void emu::requireStillFree(uint32_t Address, const char *Name) {
  uint32_t Top = pool().top(Space::Unified);
  if (Address < Top)
    report(Fault::StackBuffer,
           "'%s' comes from PopStackBuffer, but InitBuffer has since taken its "
           "memory\n"
           "it starts at %s",
           Name,
           runtime::describeBytes(Core::current(), Space::Unified,
                                  {Address, Address + uint64_t{1}})
               .c_str());
}

//===----------------------------------------------------------------------===//
// Events
//===----------------------------------------------------------------------===//

static int lowestFreeId(Pool &P, Edge Pipes) {
  int Id = __builtin_ctz(~unsigned{P.takenIds(Pipes)});
  if (Id == eventIds())
    fail(Fault::QueueMisuse,
         "all %d ids of the event %s are taken\n"
         "AllocEventID takes one until ReleaseEventID, EnQue until DeQue, and "
         "FreeTensor until the buffer is allocated again or FreeAllEvent",
         eventIds(), nameOf(Pipes).c_str());
  return Id;
}

static int takeId(Pool &P, Edge Pipes) {
  int Id = lowestFreeId(P, Pipes);
  P.takenIds(Pipes) |= 1U << Id;
  return Id;
}

int emu::peekEvent(Edge Pipes) { return lowestFreeId(openedPool(), Pipes); }
int emu::takeEvent(Edge Pipes) { return takeId(openedPool(), Pipes); }

void emu::releaseEvent(Edge Pipes, int Id) {
  uint8_t &Taken = openedPool().takenIds(Pipes);
  if (Id < 0 || Id >= eventIds() || (Taken >> Id & 1) == 0)
    return report(Fault::EventMisuse, "id %d of the event %s is not allocated",
                  Id, nameOf(Pipes).c_str());
  Taken &= ~(1U << Id);
}

/// A queue always sets a flag before it waits for it. Instructions finish at
/// once, so the flag matters only to observers and to running SIMT threads.
static void raiseFlag(Slot &S, Edge Pipes) {
  Core &C = Core::current();
  S.Raised = Flag{Pipes, takeId(C.States.get<Pool>(), Pipes),
                  !C.TheBlock.Observers.empty() || C.Threads};
  if (S.Raised->IsSet)
    setFlag(Pipes.From, Pipes.To, S.Raised->Id);
  else
    C.States.get<runtime::Stalls>().settle(Pipes.From);
}

static void awaitFlag(Slot &S) {
  if (!S.Raised)
    return;
  auto [Pipes, Id, IsSet] = *S.Raised;
  if (IsSet)
    waitFlag(Pipes.From, Pipes.To, Id);
  releaseEvent(Pipes, Id);
  S.Raised.reset();
}

//===----------------------------------------------------------------------===//
// The pool
//===----------------------------------------------------------------------===//

static int primedIds() {
  return runsOn(CoreKind::Cube) ? runtime::runningChip().PrimedEventIds : 0;
}

void emu::openPool(void *Owner) {
  Pool &P = pool();
  // Shipped kernels make a TPipe that they never use, and then another.
  bool IsUnused = P.Buffers.empty() && P.TakenIds == decltype(P.TakenIds){};
  if (P.Owner && !IsUnused && !closePool(Owner))
    fail(Fault::QueueMisuse,
         "the TPipe from %s still exists\n"
         "there can be only one at a time; call its Destroy first",
         runtime::toString(P.Opened).c_str());
  P.Owner = Owner;
  P.Opened = emu::instruction().Where;
  for (unsigned Index = 0; Index != NumSpaces; ++Index)
    P.Tops[Index] = firstFreeByte(Space(Index));
  for (int Id = 0; Id != primedIds(); ++Id)
    setFlag(PrimedEdge.From, PrimedEdge.To, takeEvent(PrimedEdge));
}

void emu::resetPool(void *Owner) {
  openPool(Owner);
  pool().TakenIds = {};
}

bool emu::closePool(void *Owner) {
  Pool &P = pool();
  if (P.Owner != Owner)
    return false;
  for (Slot &S : P.Buffers)
    if (S.Now == Slot::Free)
      awaitFlag(S);
  for (int Id = 0; Id != primedIds(); ++Id)
    waitFlag(PrimedEdge.From, PrimedEdge.To, Id);
  P.FirstHandle += P.Buffers.size();
  P.Buffers.clear();
  P.OwnBuffers = 0;
  P.TakenAtEnd = 0;
  P.InUse = {};
  P.TakenIds = {};
  P.Owner = nullptr;
  return true;
}

void *emu::poolOwner() { return pool().Owner; }

//===----------------------------------------------------------------------===//
// Queues
//===----------------------------------------------------------------------===//

/// The buffers of \p Q, or none if the pool has taken them back.
static Slots liveSlots(const Queue &Q) {
  Pool &P = pool();
  uint64_t Index = Q.First - P.FirstHandle;
  if (Index + Q.Count > P.Buffers.size())
    return {};
  return {P.Buffers.data() + Index, Q.Count};
}

static Slots slotsOf(const Queue &Q) {
  Slots All = liveSlots(Q);
  if (All.Count == 0)
    fail(Fault::QueueMisuse, "the queue has no buffers: %s",
         Q.Count == 0 ? "InitBuffer has given it none"
                      : "its TPipe was reset or destroyed");
  return All;
}

/// Says why \p Handle is no buffer of \p Q that can be used now.
[[noreturn, gnu::noinline]] static void failOnHandle(const Queue &Q,
                                                     uint32_t Handle) {
  Slots All = slotsOf(Q);
  if (Handle - Q.First >= All.Count)
    fail(Fault::QueueMisuse, "the tensor does not come from this queue");
  const Slot &S = All.First[Handle - Q.First];
  static constexpr const char *Problems[] = {
      "was freed", "is not in the queue: it was taken",
      "is still in the queue: it was put there"};
  fail(Fault::QueueMisuse, "the tensor %s at %s", Problems[S.Now],
       runtime::toString(S.Since).c_str());
}

/// The buffer \p Handle of \p Q, which must be in the phase \p Expected.
[[gnu::always_inline]] static inline Slot &
slotOf(const Queue &Q, uint32_t Handle, Slot::Phase Expected) {
  Slots All = liveSlots(Q);
  uint32_t Index = Handle - Q.First;
  if (Index >= All.Count || All.First[Index].Now != Expected)
    failOnHandle(Q, Handle);
  return All.First[Index];
}

static void beginPhase(Slot &S, Slot::Phase Next) {
  S.Now = Next;
  S.Since = emu::instruction().Where;
}

static void show(runtime::QueueEvent::Kind What, const Slot &S) {
  if (S.Memory != Space::Generic)
    Core::current().notify(
        runtime::QueueEvent{What, S.Memory, {S.Bytes.Begin, S.Bytes.End}});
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
  Bytes = runtime::alignTo(Bytes, DataBlockBytes);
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
/// freed.
static void startCounting(Slot &S, uint8_t Position) {
  S.CountsAt = Position;
  if (++pool().InUse[Position] == eventIds() + 1 &&
      Core::current().TheLaunch.Statics.IsChecked)
    warn(Fault::QueueMisuse,
         "%d tensors of this position are in use already, which is its limit\n"
         "free one first, or take this one from a TBuf",
         eventIds());
}

static void stopCounting(Slot &S) {
  if (std::optional<uint8_t> Position = std::exchange(S.CountsAt, std::nullopt))
    --pool().InUse[*Position];
}

Buffer emu::allocate(Queue &From, uint8_t Position) {
  Slots All = slotsOf(From);
  for (unsigned Tried = 0; Tried != All.Count; ++Tried) {
    Slot &S = All.First[From.Next % All.Count];
    From.Next = (From.Next + 1) % All.Count;
    if (S.Now != Slot::Free)
      continue;
    awaitFlag(S);
    beginPhase(S, Slot::Held);
    startCounting(S, Position);
    show(runtime::QueueEvent::Allocate, S);
    return S.Bytes;
  }

  std::string Holders;
  for (const Slot &S : All)
    Holders += runtime::format("\nbuffer %ld was %s at %s", &S - All.First,
                               S.Now == Slot::Queued ? "queued" : "taken",
                               runtime::toString(S.Since).c_str());
  fail(Fault::Deadlock,
       "waits for ever, since no buffer of the queue has been freed%s",
       Holders.c_str());
}

void emu::enqueue(const Queue &To, uint32_t Handle, Edge Pipes, int Depth) {
  Slot &S = slotOf(To, Handle, Slot::Held);
  if (Depth != 0 && countQueued(To) >= Depth)
    report(Fault::QueueMisuse, "the queue is full: its depth is %d", Depth);
  raiseFlag(S, Pipes);
  S.Ticket = ++pool().Tickets;
  beginPhase(S, Slot::Queued);
  show(runtime::QueueEvent::Enqueue, S);
}

void emu::dequeue(const Queue &From, uint32_t Handle, Edge Pipes) {
  Slot &S = slotOf(From, Handle, Slot::Queued);
  if (S.Raised &&
      (S.Raised->Pipes.From != Pipes.From || S.Raised->Pipes.To != Pipes.To))
    report(Fault::QueueMisuse,
           "waits for the event %s, but the EnQue at %s raised %s",
           nameOf(Pipes).c_str(), runtime::toString(S.Since).c_str(),
           nameOf(S.Raised->Pipes).c_str());
  awaitFlag(S);
  beginPhase(S, Slot::Held);
}

Buffer emu::dequeue(const Queue &From, Edge Pipes) {
  const Slot *Oldest = nullptr;
  for (const Slot &S : slotsOf(From))
    if (S.Now == Slot::Queued && (!Oldest || S.Ticket < Oldest->Ticket))
      Oldest = &S;
  if (!Oldest)
    fail(Fault::QueueMisuse, "the queue is empty");
  dequeue(From, Oldest->Bytes.Handle, Pipes);
  return Oldest->Bytes;
}

void emu::deallocate(const Queue &To, uint32_t Handle, Edge Pipes) {
  Slot &S = slotOf(To, Handle, Slot::Held);
  raiseFlag(S, Pipes);
  beginPhase(S, Slot::Free);
  stopCounting(S);
  show(runtime::QueueEvent::Free, S);
}

void emu::settle(const Queue &Which) {
  for (Slot &S : liveSlots(Which)) {
    stopCounting(S);
    if (S.Now == Slot::Free)
      awaitFlag(S);
  }
}
