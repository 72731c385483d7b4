//===- Buffers.cpp - The memory and event ids of a TPipe ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/pool/Buffers.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Ops/pool/Pool.h"
#include "asc/emu/ops/sync/Sync.h"

#include <utility>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

static constexpr unsigned MaxBuffers = 64;

/// An open pool on a cube core keeps the chip's PrimedEventIds of these flags
/// raised, for the vendor's matrix library.
static constexpr Edge PrimedEdge{Pipe::Matrix, Pipe::MTE1};

Pool &runtime::openedPool(Fault Otherwise) {
  Pool &P = pool();
  if (!P.Owner)
    fail(Otherwise, "there is no TPipe: none was made, or it was destroyed");
  return P;
}

std::string runtime::nameOf(Edge Pipes) {
  return format("%s_%s", pipeName(Pipes.From), pipeName(Pipes.To));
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
    for (const std::string &Line : describeLayout(C.TheLaunch, Memory, &C))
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
    C.States.get<BufferNames>().add(Memory, {Begin, Begin + Bytes});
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
  for (const auto &Each : Core::current().States.get<BufferNames>().Entries)
    if (Each.Memory == Memory && Each.Bytes.Begin >= Address &&
        (Next == 0 || Each.Bytes.Begin < Next))
      Next = Each.Bytes.Begin;
  return Next;
}

uint32_t emu::noteSlice(uint32_t Address, uint32_t Bytes) {
  Core::current().States.get<BufferNames>().Slices.insert(Address);
  return Bytes == 0 ? 0 : alignTo(Address + Bytes, DataBlockBytes);
}

Buffer emu::takeMemory(Space Memory, uint64_t Bytes) {
  uint32_t &Top = openedPool().top(Memory);
  Buffer Taken = place(Memory, Top, alignTo(Bytes, DataBlockBytes));
  const Launch &Running = Core::current().TheLaunch;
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
           describeBytes(Core::current(), Space::Unified,
                         {Address, Address + uint64_t{1}})
               .c_str());
}

//===----------------------------------------------------------------------===//
// Events
//===----------------------------------------------------------------------===//

void runtime::failOnTakenIds(Edge Pipes) {
  fail(Fault::QueueMisuse,
       "all %d ids of the event %s are taken\n"
       "AllocEventID takes one until ReleaseEventID, EnQue until DeQue, and "
       "FreeTensor until the buffer is allocated again or FreeAllEvent",
       eventIds(), nameOf(Pipes).c_str());
}

void runtime::reportFreeId(Edge Pipes, int Id) {
  report(Fault::EventMisuse, "id %d of the event %s is not allocated", Id,
         nameOf(Pipes).c_str());
}

/// The running core, which must have a TPipe.
static Core &ownerOfPool() {
  openedPool();
  return Core::current();
}

int emu::peekEvent(Edge Pipes) { return lowestFreeId(ownerOfPool(), Pipes); }
int emu::takeEvent(Edge Pipes) { return takeId(ownerOfPool(), Pipes); }
void emu::releaseEvent(Edge Pipes, int Id) {
  releaseId(ownerOfPool(), Pipes, Id);
}

//===----------------------------------------------------------------------===//
// The pool
//===----------------------------------------------------------------------===//

static int primedIds() {
  return runsOn(CoreKind::Cube) ? runningChip().PrimedEventIds : 0;
}

void emu::openPool(void *Owner) {
  Pool &P = pool();
  // Shipped kernels make a TPipe that they never use, and then another.
  bool IsUnused = P.Buffers.empty() && P.TakenIds == decltype(P.TakenIds){};
  if (P.Owner && !IsUnused && !closePool(Owner))
    fail(Fault::QueueMisuse,
         "the TPipe from %s still exists\n"
         "there can be only one at a time; call its Destroy first",
         toString(P.Opened).c_str());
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
  if (usesMutexes(Core::current()))
    drainCopies();
}

bool emu::closePool(void *Owner) {
  Pool &P = pool();
  if (P.Owner != Owner)
    return false;
  for (Slot &S : P.Buffers)
    if (S.Now == Slot::Free)
      awaitHandOver(Core::current(), S);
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
