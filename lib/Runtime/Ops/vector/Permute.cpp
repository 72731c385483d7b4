//===- Permute.cpp - Rearranging elements in UB ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/vector/Permute.h"
#include "Core/Core.h"
#include "Ops/vector/Repeats.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

namespace {
struct AddressRegisters : State {
  std::optional<std::array<uint64_t, 8>> Registers[8];
};

/// The pieces of memory that an operand of offsets points to.
class Pieces {
public:
  Pieces(const Operand &Origin, uint32_t Base, unsigned Bytes, bool Strict)
      : Origin(Origin), Base(Base), Bytes(Bytes), Strict(Strict) {}

  /// Adds the pieces that \p Part selects, given an offset for each element.
  void add(const Operand &Offsets, const Repeats &Part);
  /// Declares the access, and returns what the offsets count from.
  char *open(Access How) const;

  /// Addresses have 32 bits and wrap, so an offset can be negative.
  std::vector<int32_t> Offsets;
  /// The greatest offset that the instruction can follow, without `Base`.
  uint32_t Limit = UINT32_MAX;

private:
  Operand Origin;
  uint32_t Base;
  unsigned Bytes;
  bool Strict;
};
} // namespace

void emu::copyElements(unsigned ElementBytes, const ElementSelection &Elements,
                       const Strided &Dst, const Strided &Src) {
  BlockLoop Copy = [](const void *, char *To, const char *const *From,
                      size_t Blocks) {
    std::memmove(To, From[0], Blocks * DataBlockBytes);
  };
  elementwise(Copy, nullptr, ElementBytes, Elements, Dst, {Src});
}

void emu::copyRepeats(unsigned ElementBytes, uint64_t Repeats,
                      const Strided &Dst, const Strided &Src) {
  ElementSelection Elements = ElementSelection::repeats(Repeats);
  if (!Elements.CountsElements)
    return copyElements(ElementBytes, Elements, Dst, Src);
  copyLeadingBytes(Elements.Count * ElementBytes, Repeats, Dst, Src);
}

void emu::copyLeadingBytes(uint64_t Bytes, uint64_t Repeats, const Strided &Dst,
                           const Strided &Src) {
  const char *From = accessBlocks(Src, Bytes, Repeats, Access::Read);
  char *To = accessBlocks(Dst, Bytes, Repeats, Access::Write);
  for (uint64_t Repeat = 0; Repeat != Repeats; ++Repeat)
    for (uint64_t At = 0; At < Bytes; At += DataBlockBytes) {
      auto OffsetIn = [&](const Strided &S) {
        return Repeat * S.RepeatStride * DataBlockBytes + At * S.BlockStride;
      };
      std::memmove(To + OffsetIn(Dst), From + OffsetIn(Src),
                   std::min<uint64_t>(Bytes - At, DataBlockBytes));
    }
}

/// Calls \p Fill with the number and the address of each block of \p Dst.
template <typename Filler>
static void writeBlocks(const Strided &Dst, uint64_t Repeats, Filler Fill) {
  char *To = accessBlocks(Dst, VectorBytes, Repeats, Access::Write);
  for (uint64_t Repeat = 0; Repeat != Repeats; ++Repeat)
    for (uint64_t Block = 0; Block != BlocksPerRepeat; ++Block)
      Fill(Repeat * BlocksPerRepeat + Block,
           To + (Repeat * Dst.RepeatStride + Block * Dst.BlockStride) *
                    DataBlockBytes);
}

void emu::broadcastToBlocks(unsigned ElementBytes, const Operand &Dst,
                            const Operand &Src, uint64_t Repeats,
                            uint32_t DstBlock, uint32_t DstRepeat) {
  const uint32_t RepeatBytes = BlocksPerRepeat * ElementBytes;
  const char *From = read({Src, RepeatBytes, {{}, {Repeats, RepeatBytes}}});
  writeBlocks(
      {Dst, DstBlock, DstRepeat}, Repeats, [&](uint64_t Index, char *Block) {
        fill(Block, DataBlockBytes, From + Index * ElementBytes, ElementBytes);
      });
}

//===----------------------------------------------------------------------===//
// Gathers and scatters
//===----------------------------------------------------------------------===//

/// Calls \p Visit with each run of adjacent elements that a repeat selects.
template <typename Visitor>
static void forEachRun(const Repeats &Part, Visitor Visit) {
  for (unsigned Begin = 0, Last = Part.end(); Begin < Last; ++Begin) {
    unsigned End = std::max(Begin, Part.Leading);
    while (End != Last && Part.selects(End))
      ++End;
    if (End != Begin)
      Visit(Begin, End);
    Begin = End;
  }
}

void Pieces::add(const Operand &From, const Repeats &Part) {
  constexpr int64_t Size = sizeof(uint32_t);
  int64_t Step = Size * Part.PerRepeat;
  Operand First = From.advanced(static_cast<int64_t>(Part.First) * Step);
  const char *Start = nullptr;
  forEachRun(Part, [&](unsigned Begin, unsigned End) {
    Start = read({First.advanced(Begin * Size),
                  uint64_t{Size} * (End - Begin),
                  {{1, 0}, {Part.Count, Step}}}) -
            Begin * Size;
  });

  for (uint64_t Repeat = 0; Repeat != Part.Count; ++Repeat)
    forEachRun(Part, [&](unsigned Begin, unsigned End) {
      for (unsigned Element = Begin; Element != End; ++Element) {
        uint32_t Offset;
        std::memcpy(&Offset, Start + Repeat * Step + Element * Size, Size);
        if (((Origin.Address + Base + Offset) & (Bytes - 1)) != 0 && Strict)
          fail(Fault::Misaligned,
               "element %lu of '%s' leads %u bytes into '%s'; that must be "
               "%u-byte aligned",
               (Part.First + Repeat) * Part.PerRepeat + Element, From.Name,
               Base + Offset, Origin.Name, Bytes);
        if (Offset > Limit)
          report(Fault::ArgumentRange,
                 "element %lu of '%s' is %u; for %u-byte elements it must be "
                 "at most %u",
                 (Part.First + Repeat) * Part.PerRepeat + Element, From.Name,
                 Offset, Bytes, Limit);
        Offsets.push_back(static_cast<int32_t>(Base + Offset));
      }
    });
}

char *Pieces::open(Access How) const {
  if (Offsets.empty())
    return nullptr;
  auto AccessBytes = [&](int64_t First, int64_t End,
                         Footprint::Dimension Repeated) {
    return access({Origin.advanced(First),
                   static_cast<uint64_t>(End - First),
                   {Repeated}},
                  How) -
           First;
  };
  // Unless something observes the gaps, only the bounds matter.
  if (Core::current().TheBlock.Observers.empty()) {
    auto [Least, Greatest] =
        std::minmax_element(Offsets.begin(), Offsets.end());
    return AccessBytes(*Least, int64_t{*Greatest} + Bytes, {});
  }

  std::vector<int32_t> Sorted = Offsets;
  std::sort(Sorted.begin(), Sorted.end());
  struct Run {
    int64_t Begin, End;
  };
  std::vector<Run> Runs;
  for (int64_t Offset : Sorted)
    if (!Runs.empty() && Offset <= Runs.back().End)
      Runs.back().End = Offset + Bytes;
    else
      Runs.push_back({Offset, Offset + Bytes});

  // Equal runs at equal distances share a footprint.
  char *Start = nullptr;
  for (size_t First = 0, Next; First != Runs.size(); First = Next) {
    Next = First + 1;
    int64_t Step =
        Next == Runs.size() ? 0 : Runs[Next].Begin - Runs[First].Begin;
    while (Next != Runs.size() &&
           Runs[Next].Begin - Runs[Next - 1].Begin == Step &&
           Runs[Next].End - Runs[Next - 1].End == Step)
      ++Next;
    Start =
        AccessBytes(Runs[First].Begin, Runs[First].End, {Next - First, Step});
  }
  return Start;
}

/// Moves \p Elements of \p Vector from or to where \p Offsets point. \p How is
/// the access to \p Vector.
static void moveIndexed(unsigned ElementBytes, const ElementSelection &Elements,
                        const Strided &Vector, Access How,
                        const Operand &Origin, const Operand &Offsets,
                        uint32_t Base, bool Strict) {
  forEachPart(Elements, 8 * ElementBytes, [&](const Repeats &Part) {
    Pieces Indexed(Origin, Base, ElementBytes, Strict);
    // In registers, a narrow element has an index of 16 bits.
    if (Strict && ElementBytes <= 2 && !computesOnUB())
      Indexed.Limit = (ElementBytes << 16) - 1;
    Indexed.add(Offsets, Part);
    RepeatedOperand Packed;
    bool Gathers = How == Access::Write;
    char *Start = Gathers ? Indexed.open(Access::Read) : nullptr;
    Packed.open({Vector, 8 * ElementBytes}, Part, How);
    if (!Gathers)
      Start = Indexed.open(Access::Write);

    const int32_t *Next = Indexed.Offsets.data();
    for (uint64_t Repeat = 0; Repeat != Part.Count; ++Repeat) {
      RepeatBuffer Values;
      if (!Gathers)
        Packed.loadSelected(Repeat, Values);
      withWord(ElementBytes, [&](auto Word) {
        forEachRun(Part, [&](unsigned Begin, unsigned End) {
          for (size_t Element = Begin; Element != End; ++Element) {
            char *Near = Values.Bytes + Element * sizeof(Word);
            char *Far = Start + *Next++;
            std::memcpy(Gathers ? Near : Far, Gathers ? Far : Near,
                        sizeof(Word));
          }
        });
      });
      if (Gathers)
        Packed.store(Repeat, Values.Bytes);
    }
  });
}

void emu::gather(unsigned ElementBytes, const ElementSelection &Elements,
                 const Operand &Dst, const Operand &Src, const Operand &Offsets,
                 uint32_t Base, uint32_t DstRepeat, bool Strict) {
  if (Strict && Base == 0)
    requireApart(Dst, Src);
  moveIndexed(ElementBytes, Elements, {Dst, 1, DstRepeat}, Access::Write, Src,
              Offsets, Base, Strict);
}

void emu::scatter(unsigned ElementBytes, const ElementSelection &Elements,
                  const Operand &Dst, const Operand &Src,
                  const Operand &Offsets, uint32_t Base, uint32_t SrcRepeat,
                  bool Strict) {
  moveIndexed(ElementBytes, Elements, {Src, 1, SrcRepeat}, Access::Read, Dst,
              Offsets, Base, Strict);
}

void emu::gatherBlocks(const Operand &Dst, const Operand &Src,
                       const Operand &Offsets, uint64_t Repeats,
                       uint32_t DstBlock, uint32_t DstRepeat, bool Strict) {
  Pieces Blocks(Src, 0, DataBlockBytes, Strict);
  Blocks.add(Offsets, runtime::Repeats::leading(0, Repeats, BlocksPerRepeat,
                                                BlocksPerRepeat));
  const char *From = Blocks.open(Access::Read);
  writeBlocks({Dst, std::max(DstBlock, 1U), DstRepeat}, Repeats,
              [&](uint64_t Index, char *Block) {
                std::memmove(Block, From + Blocks.Offsets[Index],
                             DataBlockBytes);
              });
}

//===----------------------------------------------------------------------===//
// Transposes
//===----------------------------------------------------------------------===//

static void transposeMatrix(unsigned ElementBytes, char *To, const char *From,
                            uint64_t Rows, uint64_t Columns) {
  withWord(ElementBytes, [&](auto Word) {
    for (uint64_t Row = 0; Row != Rows; ++Row)
      for (uint64_t Column = 0; Column != Columns; ++Column)
        std::memcpy(To + (Column * Rows + Row) * sizeof(Word),
                    From + (Row * Columns + Column) * sizeof(Word),
                    sizeof(Word));
  });
}

/// Transposes a matrix whose two halves are operands of their own.
static void transposeHalves(unsigned ElementBytes, const Operand &Dst0,
                            const Operand &Dst1, const Operand &Src0,
                            const Operand &Src1, uint64_t Rows,
                            uint64_t Columns) {
  uint64_t Half = Rows * Columns / 2 * ElementBytes;
  const char *First = read({Src0, Half}), *Second = read({Src1, Half});
  std::vector<char> Matrix(First, First + Half), Result(2 * Half);
  Matrix.insert(Matrix.end(), Second, Second + Half);
  transposeMatrix(ElementBytes, Result.data(), Matrix.data(), Rows, Columns);
  std::copy_n(Result.data(), Half, write({Dst0, Half}));
  std::copy_n(Result.data() + Half, Half, write({Dst1, Half}));
}

void emu::interleave(unsigned ElementBytes, const Operand &Dst0,
                     const Operand &Dst1, const Operand &Src0,
                     const Operand &Src1, uint64_t Count) {
  transposeHalves(ElementBytes, Dst0, Dst1, Src0, Src1, 2, Count);
}

void emu::deinterleave(unsigned ElementBytes, const Operand &Dst0,
                       const Operand &Dst1, const Operand &Src0,
                       const Operand &Src1, uint64_t Count) {
  transposeHalves(ElementBytes, Dst0, Dst1, Src0, Src1, Count, 2);
}

void emu::transpose(unsigned ElementBytes, const Operand &Dst,
                    const Operand &Src, uint64_t Rows, uint64_t Columns,
                    uint64_t Matrices) {
  uint64_t Bytes = Rows * Columns * ElementBytes;
  if (Bytes == 0)
    return;
  Footprint::Dimension Each{Matrices, static_cast<int64_t>(Bytes)};
  const char *From = read({Src, Bytes, {Each}});
  char *To = write({Dst, Bytes, {Each}});
  for (uint64_t Index = 0; Index != Matrices; ++Index) {
    std::vector<char> Matrix(From + Index * Bytes, From + (Index + 1) * Bytes);
    transposeMatrix(ElementBytes, To + Index * Bytes, Matrix.data(), Rows,
                    Columns);
  }
}

void emu::transposeBlocks(unsigned ElementBytes, const BlockList &Dst,
                          const BlockList &Src, uint64_t Repeats, bool Strict) {
  constexpr size_t Rows = 16;
  size_t RowBytes = ElementBytes == 1 ? DataBlockBytes / 2 : DataBlockBytes;
  auto Open = [&](const BlockList &List, Access How) {
    int64_t Step = int64_t{List.RepeatStride} * DataBlockBytes;
    int64_t Skipped = Repeats == 1 ? Step : 0;
    if (ElementBytes == 1 && List.UpperHalves)
      Skipped += DataBlockBytes / 2;
    std::array<char *, Rows> Starts;
    for (size_t Row = 0; Row != Rows; ++Row) {
      requireAligned(List.Blocks[Row], DataBlockBytes, Strict);
      Starts[Row] = access({List.Blocks[Row].advanced(Skipped),
                            RowBytes,
                            {{1, 0}, {Repeats, Step}}},
                           How);
    }
    return Starts;
  };
  std::array From = Open(Src, Access::Read), To = Open(Dst, Access::Write);
  for (uint64_t Repeat = 0; Repeat != Repeats; ++Repeat) {
    char Matrix[Rows * DataBlockBytes], Result[Rows * DataBlockBytes];
    for (size_t Row = 0; Row != Rows; ++Row)
      std::memcpy(Matrix + Row * RowBytes,
                  From[Row] + Repeat * Src.RepeatStride * DataBlockBytes,
                  RowBytes);
    transposeMatrix(ElementBytes, Result, Matrix, Rows,
                    RowBytes / ElementBytes);
    for (size_t Row = 0; Row != Rows; ++Row)
      std::memcpy(To[Row] + Repeat * Dst.RepeatStride * DataBlockBytes,
                  Result + Row * RowBytes, RowBytes);
  }
}

static std::optional<std::array<uint64_t, 8>> &addressRegister(int Number) {
  auto &Registers = Core::current().States.get<AddressRegisters>().Registers;
  return Registers[static_cast<unsigned>(Number) % std::size(Registers)];
}

void emu::setAddressRegister(ub_addr8_t Register, const void *Pointers) {
  std::array<uint64_t, 8> &Addresses = addressRegister(Register).emplace();
  std::memcpy(Addresses.data(),
              read({operand(Pointers, "src_array"), sizeof(Addresses)}),
              sizeof(Addresses));
}

void emu::transposeAddressed(unsigned ElementBytes, ub_addr8_t Dst,
                             ub_addr8_t Src, uint64_t Repeats,
                             uint32_t DstRepeat, uint32_t SrcRepeat,
                             bool DstUpper, bool SrcUpper, bool Strict) {
  auto Fill = [](BlockList &List, int First, const char *Name) {
    for (int Row = 0; Row != 16; ++Row) {
      const auto &Addresses = addressRegister(First + Row / 8);
      if (!Addresses)
        fail(Fault::Uninitialized,
             "'%s' needs the addresses in VA%d, which asc_set_va_reg has not "
             "set",
             Name, First + Row / 8);
      List.Blocks[Row] = {(*Addresses)[Row % 8], Name, Space::Unified};
    }
  };
  BlockList To{{}, DstRepeat, DstUpper}, From{{}, SrcRepeat, SrcUpper};
  Fill(To, Dst, "dst");
  Fill(From, Src, "src");
  transposeBlocks(ElementBytes, To, From, Repeats, Strict);
}

/// The element of a block of \p Count that pads it at \p Index. One outside the
/// block stands for 0.
static unsigned paddingSource(unsigned Index, unsigned Count, BlockPadding How,
                              bool IsRight) {
  if (How == BlockPadding::Edge)
    return IsRight ? Count - 1 : 0;
  unsigned Mirrored = Count - 1 - Index;
  if (How == BlockPadding::Mirror)
    return Mirrored;
  return IsRight ? Mirrored - 1 : Mirrored + 1;
}

void emu::padBlocks(unsigned ElementBytes, const ElementSelection &Elements,
                    const Strided &Dst, const Strided &Src, BlockPadding How,
                    bool IsRight) {
  unsigned PerBlock = DataBlockBytes / ElementBytes;
  forEachPart(Elements, 8 * ElementBytes, [&](const Repeats &Part) {
    // The mask chooses only among the results.
    Repeats Blocks = Repeats::leading(Part.First, Part.Count, Part.PerRepeat,
                                      alignTo(Part.end(), PerBlock));
    RepeatedOperand From, To;
    From.open({Src, 8 * ElementBytes}, Blocks, Access::Read);
    To.open({Dst, 8 * ElementBytes}, Part, Access::Write);
    for (uint64_t Repeat = 0; Repeat != Part.Count; ++Repeat) {
      RepeatBuffer Loaded, Padded{};
      const char *Source = From.load(Repeat, Loaded, /*Whole=*/false);
      for (size_t Element = 0; Element != Part.end(); ++Element) {
        unsigned Index = Element % PerBlock;
        if (unsigned Chosen = paddingSource(Index, PerBlock, How, IsRight);
            Chosen < PerBlock)
          std::memcpy(Padded.Bytes + (Element * ElementBytes),
                      Source + ((Element - Index + Chosen) * ElementBytes),
                      ElementBytes);
      }
      To.store(Repeat, Padded.Bytes);
    }
  });
}
