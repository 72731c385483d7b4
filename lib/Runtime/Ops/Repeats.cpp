//===- Repeats.cpp - A vector instruction's repeats -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/Repeats.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

static uint64_t lowBits(int Count) {
  return Count <= 0 ? 0 : Count >= 64 ? UINT64_MAX : (uint64_t{1} << Count) - 1;
}

Repeats Repeats::masked(uint64_t Count, unsigned PerRepeat,
                        const uint64_t (&Mask)[2]) {
  int Elements = static_cast<int>(PerRepeat);
  uint64_t Low = Mask[0] & lowBits(Elements);
  uint64_t High = Mask[1] & lowBits(Elements - 64);
  int Selected = __builtin_popcountll(Low) + __builtin_popcountll(High);
  if (Low == lowBits(Selected) && High == lowBits(Selected - 64))
    return leading(0, Count, PerRepeat, Selected);
  return {0, Count, PerRepeat, 0, {Low, High}};
}

/// The bytes that hold an element which \p Part selects.
static ByteMask selectedBytes(const Repeats &Part, unsigned ElementBits) {
  ByteMask Mask;
  int Bytes = static_cast<int>((Part.Leading * ElementBits + 7) / 8);
  for (uint32_t &Block : Mask.Blocks) {
    Block = lowBits(Bytes);
    Bytes -= DataBlockBytes;
  }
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
  Mask = selectedBytes(*Part, ElementBits);
  bool WholeBlocks = Part->isUnmasked() && Bytes >= DataBlockBytes;
  Start = access(
      {Operand.Start.advanced(static_cast<int64_t>(Part->First * RepeatStep)),
       DataBlockBytes,
       {{(Bytes + DataBlockBytes - 1) / DataBlockBytes, BlockStep},
        {Part->Count, RepeatStep}},
       WholeBlocks ? nullptr : &Mask},
      How);
}

const char *RepeatedOperand::load(uint64_t Repeat, RepeatBuffer &Buffer,
                                  bool Whole) const {
  const char *From = Start + Repeat * RepeatStep;
  if (hasAdjacentBlocks() && (Part->isUnmasked() || (!Whole && Mask.Blocks[0])))
    return From;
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

void RepeatedOperand::store(uint64_t Repeat, const char *Elements) const {
  char *To = Start + Repeat * RepeatStep;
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
