//===- Repeats.cpp - A vector instruction's repeats -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/vector/Repeats.h"
#include "Core/Launch.h"
#include "asc/emu/core/Work.h"

#include <algorithm>
#include <cstring>
#include <limits>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

static uint64_t lowBits(int Count) {
  return Count <= 0 ? 0 : Count >= 64 ? UINT64_MAX : (uint64_t{1} << Count) - 1;
}

bool runtime::computesOnUB() { return !runningChip().HasRegisters; }

void runtime::requireAligned(const Operand &Subject, unsigned Bytes,
                             bool Strict) {
  if (Strict && Subject.Address % Bytes != 0)
    fail(Fault::Misaligned,
         "'%s' is %lu past a multiple of %u bytes in %s; it must be %u-byte "
         "aligned",
         Subject.Name, Subject.Address % Bytes, Bytes,
         describe(Subject.Memory).Name, Bytes);
}

void runtime::fill(char *To, size_t Bytes, const void *Element,
                   unsigned ElementBytes) {
  uint64_t Eight = withWord(ElementBytes, [&](auto Word) -> uint64_t {
    std::memcpy(&Word, Element, sizeof(Word));
    return Word * (UINT64_MAX / std::numeric_limits<decltype(Word)>::max());
  });
  for (size_t At = 0; At != Bytes; At += sizeof(Eight))
    std::memcpy(To + At, &Eight, sizeof(Eight));
}

char *runtime::accessBlocks(const Strided &Operand, uint64_t Bytes,
                            uint64_t Repeats, Access How) {
  uint64_t Whole = Bytes / DataBlockBytes;
  int64_t BlockStep = int64_t{Operand.BlockStride} * DataBlockBytes;
  Footprint::Dimension Each{Repeats,
                            int64_t{Operand.RepeatStride} * DataBlockBytes};
  char *Start =
      access({Operand.Start, DataBlockBytes, {{Whole, BlockStep}, Each}}, How);
  access({Operand.Start.advanced(static_cast<int64_t>(Whole) * BlockStep),
          Bytes % DataBlockBytes,
          {{}, Each}},
         How);
  return Start;
}

uint64_t Repeats::word(unsigned Index) const {
  return lowBits(static_cast<int>(Leading - 64 * Index)) |
         (Index < 2 ? Others[Index] : 0);
}

Repeats Repeats::masked(uint64_t Count, unsigned PerRepeat,
                        const uint64_t (&Mask)[2]) {
  if ((Mask[0] & Mask[1]) == UINT64_MAX)
    return leading(0, Count, PerRepeat, PerRepeat);
  int Elements = static_cast<int>(PerRepeat);
  uint64_t Low = Mask[0] & lowBits(Elements);
  uint64_t High = Mask[1] & lowBits(Elements - 64);
  int Selected = __builtin_popcountll(Low) + __builtin_popcountll(High);
  if (Low == lowBits(Selected) && High == lowBits(Selected - 64))
    return leading(0, Count, PerRepeat, Selected);
  return {0, Count, PerRepeat, 0, {Low, High}};
}

/// The bytes that hold an element which \p Part selects.
[[gnu::noinline]] static ByteMask selectedBytes(const Repeats &Part,
                                                unsigned ElementBits) {
  ByteMask Mask;
  unsigned Bytes = (Part.Leading * ElementBits + 7) / 8;
  // A window on eight whole blocks and eight empty ones.
  static constexpr uint32_t Steps[2 * BlocksPerRepeat] = {~0U, ~0U, ~0U, ~0U,
                                                          ~0U, ~0U, ~0U, ~0U};
  std::memcpy(Mask.Blocks, Steps + BlocksPerRepeat - Bytes / DataBlockBytes,
              sizeof(Mask.Blocks));
  if (Bytes % DataBlockBytes != 0)
    Mask.Blocks[Bytes / DataBlockBytes] = (1U << Bytes % DataBlockBytes) - 1;
  uint32_t OfElement = (1U << (ElementBits + 7) / 8) - 1;
  for (unsigned Word = 0; Word != 2; ++Word)
    for (uint64_t Bits = Part.Others[Word]; Bits != 0; Bits &= Bits - 1) {
      unsigned Byte = (64 * Word + __builtin_ctzll(Bits)) * ElementBits / 8;
      Mask.Blocks[Byte / DataBlockBytes] |= OfElement << Byte % DataBlockBytes;
    }
  return Mask;
}

void RepeatedOperand::open(const Sized &Operand, const Repeats &ThePart,
                           Access How) {
  Part = &ThePart;
  ElementBits = Operand.ElementBits;
  Bytes = Part->PerRepeat * ElementBits / 8;
  BlockStep = int64_t{Operand.BlockStride} * DataBlockBytes;
  RepeatStep = Operand.RepeatStride == Strided::Packed
                   ? Bytes
                   : int64_t{Operand.RepeatStride} * DataBlockBytes;
  if (Part->isUnmasked() && Bytes == VectorBytes)
    std::memset(&Mask, 0xFF, sizeof(Mask));
  else
    Mask = selectedBytes(*Part, ElementBits);
  emu::Operand First =
      Operand.Start.advanced(static_cast<int64_t>(Part->First * RepeatStep));
  uint64_t Blocks = (Bytes + DataBlockBytes - 1) / DataBlockBytes;

  // If nothing observes them, whole blocks within UB need no more thought.
  uint64_t Limit = Current.DirectBytes;
  if (First.Memory == Space::Unified && First.BufferEnd == 0 &&
      First.Address < Limit && Part->Count < Limit &&
      First.Address + (Part->Count - 1) * RepeatStep +
              (Blocks - 1) * BlockStep + DataBlockBytes <=
          Limit) {
    Start = accessUnified(First, 0, How);
    return;
  }
  DeclaredWork.ElementBits = ElementBits;
  bool WholeBlocks = Part->isUnmasked() && Bytes >= DataBlockBytes;
  Start = access({First,
                  DataBlockBytes,
                  {{Blocks, BlockStep}, {Part->Count, RepeatStep}},
                  WholeBlocks ? nullptr : &Mask},
                 How);
  // With a stride of 0, the footprint does not limit the repeats.
  if (Part->Count > Core::current().TheLaunch.Target.size(Space::Unified))
    fail(Fault::OutOfBounds, "%lu repeats are more than UB has bytes",
         Part->Count);
}

const char *RepeatedOperand::load(uint64_t Repeat, RepeatBuffer &Buffer,
                                  bool Whole) const {
  const char *From = Start + Repeat * RepeatStep;
  if (hasAdjacentBlocks() && (Part->isUnmasked() || (!Whole && Mask.Blocks[0])))
    return From;
  if (!Part->isUnmasked())
    Buffer = {};
  for (size_t Block = 0; Block != BlocksPerRepeat; ++Block) {
    char *To = Buffer.Bytes + Block * DataBlockBytes;
    if (Bytes < DataBlockBytes)
      storeMasked(To, From, Mask.Blocks[Block]);
    else if (Mask.Blocks[Block] != 0)
      std::memcpy(To, From + Block * BlockStep, DataBlockBytes);
  }
  return Buffer.Bytes;
}

void RepeatedOperand::loadSelected(uint64_t Repeat,
                                   RepeatBuffer &Buffer) const {
  for (size_t Block = 0; Block != BlocksPerRepeat; ++Block)
    storeMasked(Buffer.Bytes + Block * DataBlockBytes,
                Start + Repeat * RepeatStep + Block * BlockStep,
                Mask.Blocks[Block]);
}

void RepeatedOperand::store(uint64_t Repeat, const char *Elements) const {
  char *To = Start + Repeat * RepeatStep;
  if (Part->isUnmasked() && Bytes == VectorBytes && hasAdjacentBlocks()) {
    std::memcpy(To, Elements, VectorBytes);
    return;
  }
  if (ElementBits >= 8 || Part->isUnmasked()) {
    for (size_t Block = 0; Block != BlocksPerRepeat; ++Block)
      if (Mask.Blocks[Block] != 0)
        storeMasked(To + Block * BlockStep, Elements + Block * DataBlockBytes,
                    Mask.Blocks[Block]);
    return;
  }
  for (unsigned Element = 0, End = Part->end(); Element != End; ++Element) {
    if (!Part->selects(Element))
      continue;
    unsigned Bit = Element * ElementBits, Byte = Bit / 8;
    unsigned Field = ((1U << ElementBits) - 1) << Bit % 8;
    char &Old = To[Byte / DataBlockBytes * BlockStep + Byte % DataBlockBytes];
    Old = static_cast<char>((Old & ~Field) | (Elements[Byte] & Field));
  }
}
