//===- Select.cpp - Comparing and choosing in UB --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/vector/Select.h"
#include "Core/Core.h"
#include "Core/Launch.h"
#include "Ops/vector/Repeats.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

namespace {
struct SelectRegisters : State {
  uint64_t CompareMask[2] = {};
  uint64_t Compressed = 0;
};

/// The repeats of a source that may be a scalar.
class Source {
public:
  Source(const VectorOrScalar &From, unsigned ElementBytes, const Repeats &Part)
      : IsScalar(From.IsScalar) {
    if (IsScalar)
      fill(Buffer.Bytes, VectorBytes, &From.Scalar.Bits, ElementBytes);
    else
      Vector.open({From.Vector, 8 * ElementBytes}, Part, Access::Read);
  }

  const char *load(uint64_t Repeat) {
    return IsScalar ? Buffer.Bytes
                    : Vector.load(Repeat, Buffer, /*Whole=*/true);
  }

private:
  bool IsScalar;
  RepeatedOperand Vector;
  RepeatBuffer Buffer;
};

/// A bit for each element of a repeat.
struct RepeatBits {
  char *data() { return reinterpret_cast<char *>(Words); }

  uint64_t Words[VectorBytes / 64] = {};
};
} // namespace

static SelectRegisters &selectRegisters() {
  return Core::current().States.get<SelectRegisters>();
}

/// Compares a repeat. Elements that \p Part does not select yield 0.
static RepeatBits compareSelected(const Comparison &How, const Repeats &Part,
                                  const char *Left, const char *Right) {
  RepeatBits Bits;
  if (How.Mirrors)
    std::swap(Left, Right);
  How.Loop(Bits.data(), Left, Right);
  for (unsigned Word = 0; Word != std::size(Bits.Words); ++Word)
    Bits.Words[Word] &= Part.word(Word);
  return Bits;
}

bool emu::notEqualIsOrdered() { return runningChip().NotEqualIsOrdered; }

void emu::compare(const Comparison &How, const ElementSelection &Elements,
                  const Operand &Dst, const Strided &Left,
                  const VectorOrScalar &Right) {
  forEachPart(Elements, 8 * How.ElementBytes, [&](const Repeats &Part) {
    Source First(Left, How.ElementBytes, Part);
    Source Second(Right, How.ElementBytes, Part);
    uint64_t Step = Part.PerRepeat / 8;
    uint64_t Bytes = Elements.CountsElements ? (Part.end() + 7) / 8 : Step;
    char *To = write({Dst.advanced(static_cast<int64_t>(Part.First * Step)),
                      Part.Count * Bytes});
    for (uint64_t Repeat = 0; Repeat != Part.Count; ++Repeat)
      std::memcpy(
          To + Repeat * Step,
          compareSelected(How, Part, First.load(Repeat), Second.load(Repeat))
              .data(),
          Bytes);
  });
}

void emu::compareToMask(const Comparison &How, const ElementSelection &Elements,
                        const Strided &Left, const Strided &Right) {
  ElementSelection OneRepeat = Elements.firstRepeat(How.ElementBytes);
  forEachPart(OneRepeat, 8 * How.ElementBytes, [&](const Repeats &Part) {
    Source First(Left, How.ElementBytes, Part);
    Source Second(Right, How.ElementBytes, Part);
    RepeatBits Bits = compareSelected(How, Part, First.load(0), Second.load(0));
    uint64_t *Mask = selectRegisters().CompareMask;
    for (unsigned Word = 0; Word != 2; ++Word) {
      uint64_t Kept = computesOnUB() ? Mask[Word] & ~Part.word(Word) : 0;
      Mask[Word] = Kept | Bits.Words[Word];
    }
  });
}

void emu::loadCompareMask(const Operand &Src) {
  auto &Mask = selectRegisters().CompareMask;
  std::memcpy(Mask, read({Src, sizeof(Mask)}), sizeof(Mask));
}

void emu::storeCompareMask(const Operand &Dst) {
  const auto &Mask = selectRegisters().CompareMask;
  std::memcpy(write({Dst, sizeof(Mask)}), Mask, sizeof(Mask));
}

uint64_t emu::compareMaskLow() { return selectRegisters().CompareMask[0]; }

template <typename Word>
static void blend(char *Dst, const char *Bits, const char *IfSet,
                  const char *IfClear) {
  using Eight = Lanes<Word, 8>;
  const Eight Powers = {1, 2, 4, 8, 16, 32, 64, 128};
  for (size_t Index = 0; Index != VectorBytes / sizeof(Eight); ++Index) {
    Eight Chosen = (Eight(static_cast<uint8_t>(Bits[Index])) & Powers) != 0
                       ? loadLanes<Word, 8>(IfSet, Index)
                       : loadLanes<Word, 8>(IfClear, Index);
    std::memcpy(Dst + Index * sizeof(Eight), &Chosen, sizeof(Eight));
  }
}

void emu::select(unsigned ElementBytes, const ElementSelection &Elements,
                 const Strided &Dst, const Strided *Bits,
                 const VectorOrScalar &IfSet, const VectorOrScalar &IfClear) {
  auto *Blend =
      withWord(ElementBytes, [](auto Word) { return &blend<decltype(Word)>; });
  RepeatBits Register;
  if (!Bits)
    std::copy_n(selectRegisters().CompareMask, 2, Register.Words);

  forEachPart(Elements, 8 * ElementBytes, [&](const Repeats &Part) {
    Source Set(IfSet, ElementBytes, Part), Clear(IfClear, ElementBytes, Part);
    RepeatedOperand Choices, To;
    if (Bits)
      Choices.open({*Bits, 1}, Part, Access::Read);
    To.open({Dst, 8 * ElementBytes}, Part, Access::Write);
    for (uint64_t Repeat = 0; Repeat != Part.Count; ++Repeat) {
      RepeatBuffer Staged, Result;
      Blend(Result.Bytes,
            Bits ? Choices.load(Repeat, Staged, /*Whole=*/true)
                 : Register.data(),
            Set.load(Repeat), Clear.load(Repeat));
      To.store(Repeat, Result.Bytes);
    }
  });
}

uint64_t emu::compress(unsigned ElementBytes, uint64_t PerRepeat,
                       uint64_t Repeats, const Operand &Dst, const Strided &Src,
                       const Pattern &Keeps) {
  static constexpr uint8_t FixedBits[] = {0,    0x55, 0xaa, 0x11,
                                          0x22, 0x44, 0x88, 0xff};
  int64_t BlockStep = int64_t{Src.BlockStride} * DataBlockBytes;
  int64_t RepeatStep = int64_t{Src.RepeatStride} * DataBlockBytes;
  int64_t BitsStep = int64_t{Keeps.Bits.RepeatStride} * DataBlockBytes;
  const char *From =
      accessBlocks(Src, PerRepeat * ElementBytes, Repeats, Access::Read);
  const char *Bits = nullptr;
  if (Keeps.Fixed == 0)
    Bits = read({Keeps.Bits.Start, (PerRepeat + 7) / 8, {{Repeats, BitsStep}}});

  // The result may replace the source. With strides of 0 it can outgrow UB,
  // which writing it then reports.
  uint64_t Limit = Core::current().size(Space::Unified);
  uint64_t Count = withWord(ElementBytes, [&](auto Word) {
    std::vector<decltype(Word)> Kept;
    for (uint64_t Repeat = 0; Repeat != Repeats; ++Repeat)
      for (uint64_t First = 0; First < PerRepeat && Kept.size() <= Limit;
           First += 8) {
        unsigned Byte = Bits ? Bits[Repeat * BitsStep + First / 8]
                             : FixedBits[Keeps.Fixed % std::size(FixedBits)];
        Byte &= (1U << std::min<uint64_t>(PerRepeat - First, 8)) - 1;
        for (; Byte != 0; Byte &= Byte - 1) {
          uint64_t At = (First + __builtin_ctz(Byte)) * sizeof(Word);
          std::memcpy(&Kept.emplace_back(),
                      From + Repeat * RepeatStep +
                          At / DataBlockBytes * BlockStep + At % DataBlockBytes,
                      sizeof(Word));
        }
      }
    std::copy_n(reinterpret_cast<const char *>(Kept.data()),
                Kept.size() * sizeof(Word),
                write({Dst, Kept.size() * sizeof(Word)}));
    return Kept.size();
  });
  return selectRegisters().Compressed = Count;
}

uint64_t emu::compressFirst(unsigned ElementBytes, uint64_t Count,
                            const Operand &Dst, const Strided &Src,
                            const Pattern &Keeps) {
  uint64_t PerRepeat = VectorBytes / ElementBytes, Whole = Count / PerRepeat;
  uint64_t Kept =
      Whole == 0 ? 0
                 : compress(ElementBytes, PerRepeat, Whole, Dst, Src, Keeps);
  auto LastOf = [&](Strided Repeated) {
    Repeated.Start = Repeated.Start.advanced(
        static_cast<int64_t>(Whole * Repeated.RepeatStride * DataBlockBytes));
    return Repeated;
  };
  if (uint64_t Rest = Count % PerRepeat)
    Kept += compress(ElementBytes, Rest, 1,
                     Dst.advanced(static_cast<int64_t>(Kept * ElementBytes)),
                     LastOf(Src), {Keeps.Fixed, LastOf(Keeps.Bits)});
  return selectRegisters().Compressed = Kept;
}

uint64_t emu::compressedCount() { return selectRegisters().Compressed; }
