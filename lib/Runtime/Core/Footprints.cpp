//===- Footprints.cpp - Keeps accesses within their memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Core/Threads/Threads.h"
#include "Core/Worker.h"
#include "Support/Hash.h"
#include "Support/Processor.h"

#include <algorithm>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::Access;
using emu::Fault;
using emu::Footprint;

std::string runtime::describeAddress(const emu::Operand &Start) {
  if (isOnChip(Start.Memory))
    return format("%s+0x%lx", describe(Start.Memory).Name, Start.Address);
  if (const Region *R = Core::current().TheLaunch.findRegion(Start.Address))
    return format("%s+0x%lx", R->name().c_str(), Start.Address - R->Begin);
  return "the stack";
}

static long clamped(__int128 Value) {
  return static_cast<long>(std::clamp<__int128>(Value, INT64_MIN, INT64_MAX));
}

/// The on-chip variable that the tag of \p Start names, or null.
static const abi::Variable *variableOf(const Core &C,
                                       const emu::Operand &Start) {
  const auto &Variables = C.TheLaunch.Statics.OnChip;
  return Start.Tag != 0 && Start.Tag <= Variables.size()
             ? Variables[Start.Tag - 1]
             : nullptr;
}

[[noreturn]] static void failOutside(const emu::Operand &Start, Access How,
                                     Span Touched, const std::string &Container,
                                     uint64_t Size, uint64_t Allocation = 0) {
  const abi::Variable *V = variableOf(Core::current(), Start);
  Report R = describeFault(
      Fault::OutOfBounds,
      format("%s bytes [%ld, %ld) of %s, which holds %lu, through '%s'%s",
             How == Access::Read ? "reads" : "writes", clamped(Touched.Begin),
             clamped(Touched.End), Container.c_str(), Size, Start.Name,
             V ? format(", which comes from '%s'", V->Name).c_str() : ""));
  if (Allocation != 0)
    R.Allocations = {Allocation};
  fail(std::move(R));
}

uint64_t runtime::endOfBuffer(const Core &C, const emu::Operand &Start) {
  uint64_t End = C.size(Start.Memory);
  if (Start.BufferEnd != 0)
    End = std::min<uint64_t>(End, Start.BufferEnd);
  if (const abi::Variable *V = variableOf(C, Start))
    End = Start.Address < V->Address ? 0 : std::min(End, V->Address + V->Size);
  return End;
}

static bool mayLeaveBuffer(const AccessEvent &T) {
  const emu::Operand &Start = T.Given.Start;
  const abi::Variable *V = variableOf(T.By, Start);
  return (Start.BufferEnd != 0 && T.Bytes.End > Start.BufferEnd) ||
         (Start.SliceEnd != 0 && T.Bytes.End > Start.SliceEnd) ||
         (V &&
          (T.Bytes.Begin < V->Address || T.Bytes.End > V->Address + V->Size));
}

/// Reports bytes that are within their memory, but leave their own buffer.
[[gnu::noinline]] static void checkBuffer(const AccessEvent &T, bool IsScalar) {
  const emu::Operand &Start = T.Given.Start;
  const char *Verb = T.writes() ? "writes" : "reads";
  if (Start.BufferEnd != 0 && T.Bytes.End > Start.BufferEnd)
    emu::report(
        Fault::OutOfBounds,
        "%s bytes [%lu, %lu) of %s through '%s', whose buffer ends at "
        "%u\nthe last that it holds are %s",
        Verb, T.Bytes.Begin, T.Bytes.End, describe(T.Memory).Name, Start.Name,
        Start.BufferEnd,
        describeBytes(T.Owner, T.Memory,
                      {Start.BufferEnd - DataBlockBytes, Start.BufferEnd})
            .c_str());
  else if (Start.SliceEnd != 0 && T.Bytes.Begin < Start.SliceEnd &&
           T.Owner.States.get<BufferNames>().hasSliceIn(
               {Start.SliceEnd, T.Bytes.End}))
    emu::warn(Fault::OutOfBounds,
              "%s bytes [%lu, %lu) of UB through '%s'\nthe part that "
              "GetWithOffset gave it ends at %u, and another part follows",
              Verb, T.Bytes.Begin, T.Bytes.End, Start.Name, Start.SliceEnd);

  if (!variableOf(T.By, Start))
    return;

  const abi::Variable &V = *variableOf(T.By, Start);
  // An instruction moves whole blocks. A register is loaded whole, too, and its
  // lanes after the first may be discarded.
  uint64_t Limit =
      V.Address + (IsScalar ? V.Size : alignTo(V.Size, DataBlockBytes));
  if (Space(V.Memory) != T.Memory ||
      (T.Bytes.Begin >= V.Address &&
       (T.Bytes.End <= Limit ||
        (T.Bytes.Begin < Limit && !T.writes() && T.isInVectorFunction()))))
    return;
  emu::report(Fault::OutOfBounds,
              "%s bytes [%ld, %ld) of '%s', which holds %lu, through '%s'",
              Verb, T.Bytes.Begin - V.Address, T.Bytes.End - V.Address, V.Name,
              V.Size, Start.Name);
}

static void checkOnChip(const Core &C, const emu::Operand &Start, Span Touched,
                        Access How) {
  auto Offset = static_cast<int64_t>(Start.Address);
  Touched = {Touched.Begin + Offset, Touched.End + Offset};
  uint64_t Size = C.size(Start.Memory);
  if (Touched.Begin >= 0 && Touched.End <= Size)
    return;
  const char *Name = describe(Start.Memory).Name;
  if (Size == 0 && C.TheLaunch.size(Start.Memory) != 0)
    emu::fail(Fault::OutOfBounds,
              "'%s' is in %s, which a %s core does not have\nit has %s",
              Start.Name, Name, C.Kind == CoreKind::Cube ? "cube" : "vector",
              C.Kind == CoreKind::Cube
                  ? "L1, L0A, L0B, L0C, BT and FB"
                  : "UB, which is VECIN, VECOUT and VECCALC");
  failOutside(Start, How, Touched, Name, Size);
}

static const Region *regionOf(Core &C, uint64_t Address) {
  if (const Region *R = C.recentRegionOf(Address))
    return R;
  auto &Recent = C.RecentRegions;
  std::rotate(Recent.rbegin(), Recent.rbegin() + 1, Recent.rend());
  return Recent.front() = C.TheLaunch.findRegion(Address);
}

static bool isHostAddress(uint64_t Address) {
  unsigned char IsResident = 0;
  return mincore(hostBytes(Address - Address % getpagesize()), 1,
                 &IsResident) == 0;
}

/// \p MayUsePadding is for instructions that move whole blocks.
static void checkGlobal(Core &C, const emu::Operand &Start, Span Touched,
                        Access How, bool MayUsePadding) {
  auto First = static_cast<uint64_t>(Start.Address + Touched.Begin);
  const Region *R = regionOf(C, First);
  if (!R)
    R = C.TheLaunch.findRegion(Start.Address);
  if (auto Freed =
          R ? std::nullopt : C.TheLaunch.On.Memory.findFreed(Start.Address)) {
    Report Stale = describeFault(
        Fault::OutOfBounds,
        format(
            "%s through '%s', which points into %s, which aclrtFree has freed",
            How == Access::Read ? "reads" : "writes", Start.Name,
            Freed->name().c_str()));
    Stale.Allocations = {Freed->Number};
    fail(std::move(Stale));
  }
  std::optional<Region> Near =
      R ? std::nullopt : C.TheLaunch.On.Memory.findNear(Start.Address);
  if (Near)
    R = &*Near;
  if (!R)
    emu::fail(Fault::OutOfBounds, "%s through '%s', which %s\n%s",
              How == Access::Read ? "reads" : "writes", Start.Name,
              Start.Address == 0 ? "is null"
                                 : "points into no device allocation",
              isHostAddress(Start.Address)
                  ? "a kernel can reach only live memory from aclrtMalloc, not "
                    "host memory"
                  : "it was never given an address, or its offset is wild");

  __int128 Offset = __int128{Start.Address} - R->Begin;
  Touched = {Touched.Begin + Offset, Touched.End + Offset};
  if (Touched.Begin < 0 ||
      Touched.End > (MayUsePadding ? R->paddedSize() : R->Size))
    failOutside(Start, How, Touched, R->name(), R->Size, R->Number);
}

emu::Operand runtime::resolve(const Core &C, emu::Operand Start) {
  if (Start.Memory != Space::Generic ||
      Worker::current().running().isOnStack(Start.Address))
    return Start;
  for (Space Memory : {Space::Unified, Space::Shared}) {
    // Twice the size, so that an overrun is still seen as one of this memory.
    uint64_t Offset =
        Start.Address - reinterpret_cast<uint64_t>(C.base(Memory));
    if (Offset < uint64_t{2} * C.TheLaunch.Target.size(Memory)) {
      Start.Address = Offset;
      Start.Memory = Memory;
      return Start;
    }
  }
  Start.Memory = Space::Global;
  return Start;
}

Core &runtime::ownerOf(Core &Running, const emu::Operand &Start) {
  if (Start.OfCore == emu::Owner::Running || Running.Target.SharesCore)
    return Running;
  bool IsCube = Start.OfCore == emu::Owner::Cube;
  uint32_t Index = Start.OfCore == emu::Owner::SecondVector;
  for (const std::unique_ptr<Core> &Peer : Running.TheBlock.Cores)
    if ((Peer->Kind == CoreKind::Cube) == IsCube && Peer->SubIndex == Index)
      return *Peer;
  emu::fail(Fault::OutOfBounds,
            "'%s' is in the %s of %s, which this kernel does not have\n"
            "a copy between the two kinds of core needs a __mix__ kernel",
            Start.Name, describe(Start.Memory).Name,
            IsCube       ? "the cube core"
            : Index == 0 ? "vector core 0"
                         : "vector core 1");
}

/// Adds what \p T reads to the digest of a loop that may be waiting.
[[gnu::noinline]] static void watch(const AccessEvent &T) {
  if (T.writes() || T.InThread || !(T.polls() || T.isScalar()))
    return;
  T.Bytes.forEachPiece([&](Range Piece) {
    const char *Start = isOnChip(T.Memory)
                            ? T.Owner.base(T.Memory) + Piece.Begin
                            : hostBytes(Piece.Begin);
    T.By.Watched = (scramble(T.By.Watched) + Piece.Begin) ^
                   std::hash<std::string_view>()({Start, Piece.size()});
  });
}

/// Shows the observers bytes that are within their memory.
[[gnu::always_inline]] static inline void
show(Core &C, Core &Owner, const Footprint &Given, Space Memory,
     const Range &Extent, bool IsPacked, Access How) {
  AccessEvent T{C.instruction(),
                C,
                Owner,
                Given,
                Memory,
                IsPacked ? Pattern(Extent) : Pattern(Given, Extent),
                How,
                C.Threads && Worker::current().running().InThread};
  C.NextTile.fetchSome();
  C.endBatches(&T);
  if (T.InThread && T.isSignal())
    C.Threads->endBatchesForGood();
  bool IsScalar = T.isScalar();
  if (mayLeaveBuffer(T))
    checkBuffer(T, IsScalar);
  if (C.WaitLoops != 0)
    watch(T);
  Topic About = IsScalar                  ? Topic::Elements
                : Memory == Space::Global ? Topic::GlobalOperands
                                          : topicOfOperands(T.Instr);
  const std::vector<Observer *> &Audience = C.TheBlock.Observers.of(About);
  auto Next = Audience.begin(), End = Audience.end();
  // A call that always reaches the same observer is far quicker to predict.
#pragma clang loop unroll(full)
  for (int Peeled = 0; Peeled != 3; ++Peeled)
    if (Next != End)
      (*Next++)->onAccess(T);
  for (; Next != End; ++Next)
    (*Next)->onAccess(T);
}

[[gnu::noinline]] static void checkAny(Core &C, const Footprint &Bytes,
                                       Access How) {
  Span Touched = spanOf(Bytes);
  if (Touched.Begin >= Touched.End)
    return;
  emu::Operand Start = resolve(C, Bytes.Start);
  if (Start.Memory == Space::Generic)
    return;
  Core &Owner = ownerOf(C, Start);
  Pipe OnPipe = emu::instruction().OnPipe;
  bool IsCopy =
      OnPipe == Pipe::MTE2 || OnPipe == Pipe::MTE3 || OnPipe == Pipe::Fixpipe;
  if (Start.Memory == Space::Global)
    checkGlobal(C, Start, Touched, How, IsCopy && !Bytes.IsUnrounded);
  else
    checkOnChip(Owner, Start, Touched, How);
  if (!C.TheBlock.Observers.empty())
    show(C, Owner, Bytes, Start.Memory,
         {Start.Address + static_cast<uint64_t>(Touched.Begin),
          Start.Address + static_cast<uint64_t>(Touched.End)},
         /*IsPacked=*/false, How);
}

/// The bytes from \p Start to the end of its memory or allocation, or 0 if that
/// takes a search.
static uint64_t roomAfter(const Core &C, const emu::Operand &Start) {
  if (Start.Memory != Space::Global)
    return Start.Address < C.size(Start.Memory) &&
                   Start.OfCore == emu::Owner::Running
               ? C.size(Start.Memory) - Start.Address
               : 0;
  const Region *R = C.recentRegionOf(Start.Address);
  return R ? R->Begin + R->Size - Start.Address : 0;
}

[[gnu::always_inline]] static inline void check(Core &C, const Footprint &Bytes,
                                                Access How) {
  const emu::Operand &Start = Bytes.Start;
  uint64_t Size = packedSizeOf(Bytes);
  if (Size == 0 || Size > roomAfter(C, Start))
    checkAny(C, Bytes, How);
  else if (!C.TheBlock.Observers.empty())
    show(C, C, Bytes, Start.Memory, {Start.Address, Start.Address + Size},
         /*IsPacked=*/true, How);
}

/// Where a replay reads \p Bytes of GM, or null if it reads them in place.
[[gnu::noinline]] static char *substituteFor(Block &B, const Footprint &Bytes) {
  Span Touched = spanOf(Bytes);
  for (auto &[Begin, Copy] : B.Substitutes)
    if (__int128 Offset = __int128{Bytes.Start.Address} - Begin;
        Offset + Touched.Begin >= 0 && Offset + Touched.End <= Copy.size())
      return Copy.data() + Offset;
  return nullptr;
}

[[gnu::hot]] char *emu::access(const Footprint &Bytes, Access How) {
  Core &C = Core::current();
  const Operand &Start = Bytes.Start;
  if (!isOnChip(Start.Memory))
    orderMemory();
  check(C, Bytes, How);
  if (!isOnChip(Start.Memory) && C.TheBlock.isReplaying())
    if (char *Copy = substituteFor(C.TheBlock, Bytes))
      return Copy;
  char *Base = !isOnChip(Start.Memory) ? nullptr
               : Start.OfCore == Owner::Running
                   ? C.Context.Base[static_cast<unsigned>(Start.Memory)]
                   : ownerOf(C, Start).base(Start.Memory);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): kernels hold addresses so.
  return reinterpret_cast<char *>(reinterpret_cast<uint64_t>(Base) +
                                  Start.Address);
}
