//===- Blocks.cpp - Moves of parts of registers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/register/Blocks.h"
#include "Core/Launch.h"
#include "Core/Registers/AccessBatching.h"
#include "Core/Registers/RegisterTails.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;

/// A vector function that is called by name has not been issued, so its
/// accesses wait for whatever the vector pipe must follow.
static void awaitTurn() {
  if (Current.Steps <= 0)
    runtime::Core::current().passGates();
}

/// Reads \p Bytes into a register, of which later lanes may be discarded.
static char *loadWhole(runtime::Core &C, const Operand &Start, uint64_t Bytes) {
  Footprint Load{Start, Bytes};
  Load.Loads = Footprint::OneLoad;
  char *Loaded = access(Load, Access::Read);
  return C.TheBlock.isReplaying()
             ? runtime::alterLoad(C, {Start.Address, Start.Address + Bytes})
             : Loaded;
}

[[gnu::hot]] char *emu::accessWholeSlowly(const Operand &Start, uint32_t Bytes,
                                          Access How) {
  awaitTurn();
  runtime::Core &C = runtime::Core::current();
  if (C.TheLaunch.Statics.IsChecked && beginBatch(C, Start, Bytes, How))
    return C.base(Space::Unified) + Start.Address;
  if (How != Access::Read)
    return accessUnified(Start, Bytes, How);
  uint64_t Size = C.size(Space::Unified);
  if (Start.Address < Size &&
      Start.Address + Bytes <= C.TheLaunch.Target.physicalSize(Space::Unified))
    Bytes = std::min<uint64_t>(Bytes, Size - Start.Address);
  return loadWhole(C, Start, Bytes);
}

static char *accessBlocks(const Operand &Start, int64_t Stride,
                          const ByteMask &Active, Access How) {
  awaitTurn();
  return access({Start, DataBlockBytes, {{RegisterBlocks, Stride}}, &Active},
                How);
}

void emu::loadBlocks(void *Values, const Operand &Src, uint32_t BlockStride,
                     const ByteMask &Active) {
  ByteMask Whole = Active;
  for (uint32_t &Block : Whole.Blocks)
    Block = Block != 0 ? UINT32_MAX : 0;
  int64_t Stride = int64_t{BlockStride} * DataBlockBytes;
  const char *From = accessBlocks(Src, Stride, Whole, Access::Read);
  std::memset(Values, 0, VectorBytes);
  for (int64_t Block = 0; Block != RegisterBlocks; ++Block)
    storeMasked(static_cast<char *>(Values) + Block * DataBlockBytes,
                From + Block * Stride, Whole.Blocks[Block]);
}

void emu::storeBlocks(const Operand &Dst, const void *Values,
                      uint32_t BlockStride, const ByteMask &Active) {
  int64_t Stride = int64_t{BlockStride} * DataBlockBytes;
  char *To = accessBlocks(Dst, Stride, Active, Access::Write);
  for (int64_t Block = 0; Block != RegisterBlocks; ++Block)
    storeMasked(To + Block * Stride,
                static_cast<const char *>(Values) + Block * DataBlockBytes,
                Active.Blocks[Block]);
}

void emu::appendUnaligned(const Operand &Dst, Unaligned &State,
                          const void *Values, uint32_t Bytes) {
  uint32_t Held = State.TailEnd == Dst.Address ? State.TailBytes : 0;
  char Joined[DataBlockBytes + 2 * VectorBytes];
  std::memcpy(Joined, State.Tail, Held);
  std::memcpy(Joined + Held, Values, Bytes);

  State.TailEnd = Dst.Address + Bytes;
  State.TailBytes =
      std::min<uint32_t>(State.TailEnd % DataBlockBytes, Held + Bytes);
  uint32_t Written = Held + Bytes - State.TailBytes;
  std::memcpy(State.Tail, Joined + Written, State.TailBytes);
  if (Written == 0)
    return;
  awaitTurn();
  std::memcpy(
      accessUnified(Dst.advanced(-int64_t{Held}), Written, Access::Write),
      Joined, Written);
}

void emu::finishStores(const Operand &Dst, Unaligned &State) {
  if (State.TailBytes == 0)
    return;
  Operand Start = Dst;
  Start.Address = State.TailEnd - State.TailBytes;
  awaitTurn();
  std::memcpy(accessUnified(Start, State.TailBytes, Access::Write), State.Tail,
              State.TailBytes);
  State.TailBytes = 0;
}

/// Calls \p Move with the host address of each active lane's bytes in UB, their
/// offset in the register, and their number, which is then a constant.
template <unsigned Bytes, typename Function>
static void forEachLane(const Operand &Base, const IndexedLanes &Where,
                        Access How, Function Move) {
  int64_t Offsets[VectorBytes / 2];
  unsigned Places[VectorBytes / 2], Count = 0;
  const auto *Indices = reinterpret_cast<const uint16_t *>(&Where.Indices);
  for (size_t Lane = 0; Lane * Where.LaneBytes != VectorBytes; ++Lane) {
    size_t Bit = Lane * Where.MaskBits;
    const uint16_t *Index = Indices + Lane * Where.IndexBytes / 2;
    int64_t High = Where.IndexBytes == 2 ? 0 : Index[1];
    Offsets[Count] = (High << 16 | Index[0]) * Where.Scale;
    Places[Count] = Lane * Where.LaneBytes;
    Count +=
        Where.Mask.Blocks[Bit / DataBlockBytes] >> Bit % DataBlockBytes & 1;
  }

  // Each run of evenly spaced lanes is one footprint.
  awaitTurn();
  for (unsigned First = 0, End = 0; First != Count; First = End) {
    End = First + 1;
    int64_t Stride = End == Count ? 0 : Offsets[End] - Offsets[First];
    while (End != Count && Offsets[End] - Offsets[End - 1] == Stride)
      ++End;
    Operand Run = Base.advanced(Offsets[First]);
    char *Start = How == Access::Read && Stride == Bytes
                      ? loadWhole(runtime::Core::current(), Run,
                                  uint64_t{End - First} * Bytes)
                      : access({Run, Bytes, {{End - First, Stride}}}, How);
    for (unsigned Lane = First; Lane != End; ++Lane, Start += Stride)
      Move(Start, Places[Lane], Bytes);
  }
}

template <typename Function>
static void forEachLane(const Operand &Base, const IndexedLanes &Where,
                        Access How, Function Move) {
  switch (Where.MovedBytes) {
  case 1:
    return forEachLane<1>(Base, Where, How, Move);
  case 2:
    return forEachLane<2>(Base, Where, How, Move);
  case 4:
    return forEachLane<4>(Base, Where, How, Move);
  case 8:
    return forEachLane<8>(Base, Where, How, Move);
  default:
    return forEachLane<DataBlockBytes>(Base, Where, How, Move);
  }
}

void emu::gatherLanes(Untyped &Dst, const Operand &Base,
                      const IndexedLanes &Where) {
  Dst = {};
  forEachLane(Base, Where, Access::Read,
              [&](const char *From, unsigned Place, unsigned Bytes) {
                std::memcpy(reinterpret_cast<char *>(&Dst) + Place, From,
                            Bytes);
              });
}

void emu::scatterLanes(const Operand &Base, const Untyped &Src,
                       const IndexedLanes &Where) {
  forEachLane(Base, Where, Access::Write,
              [&](char *To, unsigned Place, unsigned Bytes) {
                std::memcpy(To, reinterpret_cast<const char *>(&Src) + Place,
                            Bytes);
              });
}
