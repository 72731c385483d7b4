//===- Footprints.cpp - Keeps accesses within their memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "Core/Worker.h"

#include <algorithm>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::Access;
using emu::Fault;
using emu::Footprint;

namespace {
/// The bytes [Begin, End) from an operand's start. No count or stride that an
/// instruction can be given overflows these.
struct Span {
  __int128 Begin, End;
};
} // namespace

/// The bytes from the first that \p Bytes touches to the last, if there are
/// any.
static std::optional<Span> spanOf(const Footprint &Bytes) {
  const Footprint::Dimension *Next = Bytes.Dimensions;
  std::optional<Span> Result;
  if (Bytes.Mask) {
    for (uint64_t Block = 0; Block != Next->Count; ++Block) {
      uint32_t Active = Bytes.Mask->Blocks[Block];
      if (Active == 0)
        continue;
      __int128 Start = __int128{Next->Stride} * Block;
      Span Piece{Start + __builtin_ctz(Active),
                 Start + DataBlockBytes - __builtin_clz(Active)};
      Result = Result ? Span{std::min(Result->Begin, Piece.Begin),
                             std::max(Result->End, Piece.End)}
                      : Piece;
    }
    ++Next;
  } else if (Bytes.PieceBytes != 0) {
    Result = Span{0, Bytes.PieceBytes};
  }

  for (; Result && Next != std::end(Bytes.Dimensions); ++Next) {
    if (Next->Count == 0)
      return std::nullopt;
    __int128 Reach = __int128{Next->Stride} *
                     std::min<uint64_t>(Next->Count - 1, uint64_t{1} << 56);
    (Reach < 0 ? Result->Begin : Result->End) += Reach;
  }
  return Result;
}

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

[[noreturn]] static void failOutside(const emu::Operand &Start, Access How,
                                     Span Touched, const std::string &Container,
                                     uint64_t Size) {
  emu::fail(Fault::OutOfBounds,
            "%s bytes [%ld, %ld) of %s, which holds %lu, through '%s'",
            How == Access::Read ? "reads" : "writes", clamped(Touched.Begin),
            clamped(Touched.End), Container.c_str(), Size, Start.Name);
}

static void checkOnChip(const Core &C, const emu::Operand &Start, Span Touched,
                        Access How) {
  auto Offset = static_cast<int64_t>(Start.Address);
  Touched = {Touched.Begin + Offset, Touched.End + Offset};
  uint64_t Size = C.size(Start.Memory);
  const char *Name = describe(Start.Memory).Name;
  if (Start.BufferEnd != 0 && Touched.End > Start.BufferEnd)
    emu::fail(Fault::OutOfBounds,
              "%s bytes [%ld, %ld) of %s through '%s', whose buffer ends at %u",
              How == Access::Read ? "reads" : "writes", clamped(Touched.Begin),
              clamped(Touched.End), Name, Start.Name, Start.BufferEnd);
  if (Touched.Begin >= 0 && Touched.End <= Size)
    return;
  if (Size == 0 && C.TheLaunch.size(Start.Memory) != 0)
    emu::fail(Fault::OutOfBounds,
              "'%s' is in %s, which a %s core does not have", Start.Name, Name,
              C.Kind == CoreKind::Cube ? "cube" : "vector");
  failOutside(Start, How, Touched, Name, Size);
}

/// \p MayUsePadding is for instructions that move whole blocks.
static void checkGlobal(Core &C, const emu::Operand &Start, Span Touched,
                        Access How, bool MayUsePadding) {
  auto First = static_cast<uint64_t>(Start.Address + Touched.Begin);
  const Region *R = C.RecentRegion;
  if (!R || First - R->Begin >= R->Size)
    R = C.RecentRegion = C.TheLaunch.findRegion(First);
  if (!R)
    R = C.TheLaunch.findRegion(Start.Address);
  if (!R)
    emu::fail(
        Fault::OutOfBounds,
        "%s through '%s', which %s\n"
        "a kernel can reach only live memory from aclrtMalloc, not host memory",
        How == Access::Read ? "reads" : "writes", Start.Name,
        Start.Address == 0 ? "is null" : "points into no device allocation");

  __int128 Offset = __int128{Start.Address} - R->Begin;
  Touched = {Touched.Begin + Offset, Touched.End + Offset};
  if (Touched.Begin < 0 ||
      Touched.End > (MayUsePadding ? R->paddedSize() : R->Size))
    failOutside(Start, How, Touched, R->name(), R->Size);
}

emu::Operand runtime::resolve(const Core &C, emu::Operand Start) {
  if (Start.Memory != Space::Generic ||
      Worker::current().running().TheStack.contains(Start.Address))
    return Start;
  for (Space Memory : {Space::Unified, Space::Shared}) {
    // Twice the size, so that an overrun is still seen as one of this memory.
    uint64_t Offset =
        Start.Address - reinterpret_cast<uint64_t>(C.base(Memory));
    if (Offset < uint64_t{2} * C.TheLaunch.Target.size(Memory))
      return {Offset, Start.Name, Memory, Start.ViaTensor};
  }
  Start.Memory = Space::Global;
  return Start;
}

Core &runtime::ownerOf(Core &Running, const emu::Operand &Start) {
  if (Start.OfCore == emu::Owner::Running)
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

static void check(Core &C, const Footprint &Bytes, Access How,
                  bool MayUsePadding) {
  std::optional<Span> Touched = spanOf(Bytes);
  if (!Touched)
    return;
  emu::Operand Start = resolve(C, Bytes.Start);
  if (Start.Memory == Space::Generic)
    return;
  if (Start.Memory == Space::Global)
    checkGlobal(C, Start, *Touched, How, MayUsePadding);
  else
    checkOnChip(ownerOf(C, Start), Start, *Touched, How);

  for (const std::unique_ptr<Observer> &O : C.Observers) {
    Footprint Resolved = Bytes;
    Resolved.Start = Start;
    O->onAccess(Resolved, How);
  }
}

char *emu::access(const Footprint &Bytes, Access How) {
  Core &C = Core::current();
  const Operand &Start = Bytes.Start;
  bool IsCopy = Current.OnPipe == Pipe::MTE2 || Current.OnPipe == Pipe::MTE3 ||
                Current.OnPipe == Pipe::Fixpipe;
  check(C, Bytes, How, IsCopy && !Bytes.IsUnrounded);
  uint64_t Base =
      isOnChip(Start.Memory)
          ? reinterpret_cast<uint64_t>(ownerOf(C, Start).base(Start.Memory))
          : 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): kernels hold addresses so.
  return reinterpret_cast<char *>(Base + Start.Address);
}

void __asc_access(uint32_t Memory, uint64_t Address, uint64_t Bytes,
                  uint32_t Flags, const abi::Site *Where) {
  const Task &Running = Worker::current().running();
  if (Memory == 0 && Running.TheStack.contains(Address))
    return;

  // Compiled code takes this call to leave the context as it was.
  const abi::Site *LastCall =
      std::exchange(__asc_context.Where, Where ? Where : __asc_context.Where);
  emu::Running Last = emu::Current;
  Access How = Flags & abi::AccessWrites ? Access::Write : Access::Read;
  emu::enter(How == Access::Read ? "load" : "store",
             Running.InThread ? Pipe::Vector : Pipe::Scalar);
  check(Running.Owner, {{Address, "*", static_cast<Space>(Memory)}, Bytes}, How,
        false);
  emu::Current = Last;
  __asc_context.Where = LastCall;
}
