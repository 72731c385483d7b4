//===- VectorCompute.cpp - Vector operations on UB ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/VectorCompute.h"
#include "Core/Core.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;

static constexpr unsigned BlocksPerRepeat = VectorBytes / DataBlockBytes;
static constexpr unsigned MaxSources = 3;

namespace {
struct MaskRegister : runtime::State {
  bool CountsElements = false;
  uint64_t Bits[2] = {UINT64_MAX, UINT64_MAX};
};

/// One call of elementwise().
struct Instruction {
  /// Runs \p Repeats repeats, from the repeat \p First on, under \p Mask.
  void run(uint64_t First, uint64_t Repeats, const ByteMask &Mask) const;

  BlockLoop Loop;
  const void *Operation;
  const Strided &Dst;
  std::initializer_list<Strided> Sources;
};
} // namespace

static MaskRegister &maskRegister() {
  return runtime::Core::current().States.get<MaskRegister>();
}

void emu::setMaskCountsElements(bool CountsElements) {
  maskRegister().CountsElements = CountsElements;
}

void emu::setVectorMask(uint64_t High, uint64_t Low) {
  MaskRegister &Mask = maskRegister();
  Mask.Bits[0] = Low;
  Mask.Bits[1] = High;
}

Extent Extent::firstThroughMask(uint64_t Count) {
  setMaskCountsElements(false);
  setVectorMask(0, Count);
  return first(Count);
}

Extent Extent::repeats(uint64_t Count) {
  const MaskRegister &Mask = maskRegister();
  if (Mask.CountsElements)
    return first(static_cast<uint32_t>(Mask.Bits[0]));
  return {false, Count, {Mask.Bits[0], Mask.Bits[1]}};
}

static ByteMask firstBytes(uint64_t Count) {
  ByteMask Mask{};
  for (uint32_t &Block : Mask.Blocks) {
    uint64_t Bytes = std::min<uint64_t>(Count, DataBlockBytes);
    Block = (uint64_t{1} << Bytes) - 1;
    Count -= Bytes;
  }
  return Mask;
}

static ByteMask bytesOfElements(const uint64_t (&Bits)[2],
                                unsigned ElementBytes) {
  unsigned Elements = std::min(VectorBytes / ElementBytes, 128U);
  if (Bits[0] == UINT64_MAX && (Elements <= 64 || Bits[1] == UINT64_MAX))
    return firstBytes(uint64_t{Elements} * ElementBytes);
  ByteMask Mask{};
  for (unsigned Element = 0; Element != Elements; ++Element) {
    unsigned Byte = Element * ElementBytes;
    if (Bits[Element / 64] >> Element % 64 & 1)
      Mask.Blocks[Byte / DataBlockBytes] |= ((1U << ElementBytes) - 1)
                                            << Byte % DataBlockBytes;
  }
  return Mask;
}

/// The bytes from an operand's start to one of its blocks.
static int64_t offsetOf(const Strided &S, uint64_t Repeat, uint64_t Block) {
  return static_cast<int64_t>(
      (Repeat * S.RepeatStride + Block * S.BlockStride) * DataBlockBytes);
}

void Instruction::run(uint64_t First, uint64_t Repeats,
                      const ByteMask &Mask) const {
  if (Repeats == 0)
    return;
  auto IsWhole = [](uint32_t Block) { return Block == UINT32_MAX; };
  bool Unmasked =
      std::all_of(std::begin(Mask.Blocks), std::end(Mask.Blocks), IsWhole);
  bool AdjacentBlocks = true, AdjacentRepeats = Unmasked;
  auto Touch = [&](const Strided &S, Access How) {
    AdjacentBlocks &= S.BlockStride == 1;
    AdjacentRepeats &= S.BlockStride == 1 && S.RepeatStride == BlocksPerRepeat;
    return access(
        {S.Start.advanced(offsetOf(S, First, 0)),
         DataBlockBytes,
         {{BlocksPerRepeat, offsetOf(S, 0, 1)}, {Repeats, offsetOf(S, 1, 0)}},
         Unmasked ? nullptr : &Mask},
        How);
  };
  const char *Starts[MaxSources];
  std::transform(Sources.begin(), Sources.end(), Starts,
                 [&](const Strided &S) { return Touch(S, Access::Read); });
  char *Target = Touch(Dst, Access::Write);
  if (AdjacentRepeats)
    return Loop(Operation, Target, Starts, Repeats * BlocksPerRepeat);

  for (uint64_t Repeat = 0; Repeat != Repeats; ++Repeat) {
    // A repeat reads all its sources before it writes.
    alignas(DataBlockBytes) char Results[BlocksPerRepeat][DataBlockBytes];
    for (unsigned Block = 0, End = 0; Block != BlocksPerRepeat; Block = End) {
      End = Block + 1;
      if (Mask.Blocks[Block] == 0)
        continue;
      while (AdjacentBlocks && End != BlocksPerRepeat && Mask.Blocks[End] != 0)
        ++End;
      const char *From[MaxSources];
      for (size_t Index = 0; Index != Sources.size(); ++Index)
        From[Index] =
            Starts[Index] + offsetOf(Sources.begin()[Index], Repeat, Block);
      Loop(Operation, Results[Block], From, End - Block);
    }
    for (unsigned Block = 0; Block != BlocksPerRepeat; ++Block)
      storeMasked(Target + offsetOf(Dst, Repeat, Block), Results[Block],
                  Mask.Blocks[Block]);
  }
}

void emu::elementwise(BlockLoop Loop, const void *Operation,
                      unsigned ElementBytes, const Extent &Elements,
                      const Strided &Dst,
                      std::initializer_list<Strided> Sources) {
  Instruction I{Loop, Operation, Dst, Sources};
  if (!Elements.CountsElements)
    return I.run(0, Elements.Count,
                 bytesOfElements(Elements.Mask, ElementBytes));

  uint64_t PerRepeat = VectorBytes / ElementBytes;
  uint64_t Whole = Elements.Count / PerRepeat,
           Rest = Elements.Count % PerRepeat;
  I.run(0, Whole, firstBytes(VectorBytes));
  I.run(Whole, Rest != 0, firstBytes(Rest * ElementBytes));
}

void emu::duplicateBytes(const Extent &Elements, const Strided &Dst,
                         const void *Value, unsigned ElementBytes) {
  char Pattern[DataBlockBytes];
  for (unsigned Byte = 0; Byte != DataBlockBytes; Byte += ElementBytes)
    std::memcpy(Pattern + Byte, Value, ElementBytes);
  BlockLoop Fill = [](const void *Block, char *To, const char *const *,
                      size_t Blocks) {
    for (size_t Index = 0; Index != Blocks; ++Index)
      std::memcpy(To + Index * DataBlockBytes, Block, DataBlockBytes);
  };
  elementwise(Fill, Pattern, ElementBytes, Elements, Dst, {});
}
