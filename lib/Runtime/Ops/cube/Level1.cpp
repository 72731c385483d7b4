//===- Level1.cpp - Copies that lay data out in L1, or leave it -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/cube/Level1.h"
#include "Core/Core.h"
#include "Ops/cube/Tiles.h"
#include "asc/emu/ops/copy/AtomicMode.h"

#include <optional>

using namespace asc;
using namespace asc::runtime;
using emu::Footprint;

namespace {
struct Level1Registers : State {
  std::optional<emu::BlockLayout> Layout;
};
} // namespace

static Level1Registers &registers() {
  return Core::current().States.get<Level1Registers>();
}

/// A dimension whose stride may be any number that a kernel passes.
static Footprint::Dimension along(uint64_t Count, uint64_t Stride,
                                  uint64_t Unit = 1) {
  constexpr uint64_t BeyondAnyMemory = uint64_t{1} << 48;
  return {Count,
          static_cast<int64_t>(std::min(Stride, BeyondAnyMemory) * Unit)};
}

//===----------------------------------------------------------------------===//
// Between plain matrices and the NZ layout
//===----------------------------------------------------------------------===//

void emu::setBlockLayout(uint64_t Bits) {
  registers().Layout = {Bits & UINT16_MAX, Bits >> 16 & UINT16_MAX,
                        Bits >> 32 & UINT16_MAX, Bits >> 48};
}

emu::BlockLayout emu::blockLayout() {
  if (const std::optional<BlockLayout> &Layout = registers().Layout)
    return *Layout;
  fail(Fault::Uninitialized,
       "the layout of the result was never set; call asc_set_gm2l1_nz_para");
}

namespace {
/// One matrix on its way to the NZ layout. Every number counts bytes.
struct RowCutter {
  void run(char *__restrict To, const char *From) const;

  uint64_t Rows, RowBytes, ElementBytes, BlockBytes;
  uint64_t SrcRowStride, SrcElementStride, DstRowStride, DstBlockStride;
};
} // namespace

void RowCutter::run(char *__restrict To, const char *From) const {
  uint64_t Whole =
      SrcElementStride == ElementBytes ? RowBytes / DataBlockBytes : 0;
  copyRowsOfBlocks<8>(To, {DstRowStride, DstBlockStride}, From,
                      {SrcRowStride, DataBlockBytes}, Rows, Whole);

  uint64_t Rest = RowBytes - (Whole * DataBlockBytes);
  for (uint64_t Row = 0; Rest != 0 && Row != Rows; ++Row) {
    char *Block = To + (Row * DstRowStride) + (Whole * DstBlockStride);
    const char *Next = From + (Row * SrcRowStride) + (Whole * DataBlockBytes);
    for (uint64_t Left = Rest; Left != 0; Block += DstBlockStride) {
      uint64_t Used = std::min(Left, BlockBytes);
      for (uint64_t At = 0; At != Used; Next += SrcElementStride)
        for (uint64_t Byte = 0; Byte != ElementBytes; ++Byte)
          Block[At++] = Next[Byte];
      std::memset(Block + Used, 0, BlockBytes - Used);
      Left -= Used;
    }
  }
}

void emu::copyToBlocks(const Operand &Dst, const Operand &Src,
                       const PlainMatrices &From, const BlockLayout &To,
                       unsigned ElementBytes) {
  if (To.Matrices == 0 || From.Rows == 0 || From.Columns == 0)
    return;
  uint64_t RowBytes = From.Columns * ElementBytes;
  Footprint Reads{
      Src,
      From.IsByColumn ? From.Rows * ElementBytes : RowBytes,
      {along(From.IsByColumn ? From.Columns : From.Rows, From.LineStride),
       along(To.Matrices, From.MatrixStride)}};
  RowCutter Cutter{From.Rows,
                   RowBytes,
                   ElementBytes,
                   DataBlockBytes,
                   From.IsByColumn ? ElementBytes : From.LineStride,
                   From.IsByColumn ? From.LineStride : ElementBytes,
                   To.RowStride * DataBlockBytes,
                   To.ColumnStride * DataBlockBytes};

  // With no stride, the last matrix replaces the others.
  uint64_t First = To.MatrixStride == 0 ? To.Matrices - 1 : 0;
  auto Matrices = along(To.Matrices - First, To.MatrixStride, DataBlockBytes);
  auto Blocks = along(divideCeil(RowBytes, DataBlockBytes), To.ColumnStride,
                      DataBlockBytes);
  Footprint Writes{
      Dst,
      DataBlockBytes,
      {along(From.Rows, To.RowStride, DataBlockBytes), Blocks, Matrices}};
  bool Packs = From.PacksNarrowRows && From.Columns <= 4;
  if (Packs) {
    Cutter.DstRowStride = Cutter.BlockBytes = uint64_t{4} * ElementBytes;
    Writes = {Dst, roundUpToBlocks(From.Rows * Cutter.BlockBytes), {Matrices}};
  } else if (To.RowStride == 1) {
    Writes = {Dst, From.Rows * DataBlockBytes, {Blocks, Matrices}};
  }

  const char *Source = read(Reads);
  char *Target = write(Writes);
  requireDisjoint(Writes);
  for (uint64_t Index = First; Index != To.Matrices; ++Index) {
    char *Matrix = Target + (Index * Matrices.Stride);
    if (Packs)
      std::memset(Matrix, 0, Writes.PieceBytes);
    Cutter.run(Matrix, Source + (Index * From.MatrixStride));
  }
}

void emu::copyFromStrips(const Operand &Dst, const Operand &Src,
                         const StripMatrices &Shape, unsigned ElementBytes) {
  constexpr uint64_t Width = 16;
  uint64_t RowBytes = Width * ElementBytes;
  auto CopyStrips = [&](uint64_t First, uint64_t Count, uint64_t Columns) {
    if (Count == 0 || Columns == 0)
      return;
    auto Strips = along(Count, Shape.StripStride, ElementBytes);
    Footprint Reads{
        Src.advanced(static_cast<int64_t>(First) * Strips.Stride),
        Columns * ElementBytes,
        {along(Shape.Rows, RowBytes), Strips,
         along(Shape.Matrices, Shape.SrcMatrixStride, ElementBytes)}};
    Footprint Writes{
        Dst.advanced(static_cast<int64_t>(First * RowBytes)),
        Reads.PieceBytes,
        {along(Shape.Rows, Shape.DstRowStride, ElementBytes),
         along(Count, RowBytes),
         along(Shape.Matrices, Shape.DstMatrixStride, ElementBytes)}};
    Writes.IsUnrounded = true;
    const char *From = read(Reads);
    setSource(Writes, Reads, From);
    Destination To(Writes);
    requireDisjoint(Writes);
    forEachPiece(Writes, Reads, [&](int64_t Target, int64_t Source) {
      To.store(To.start() + Target, From + Source, Reads.PieceBytes);
    });
  };
  CopyStrips(0, Shape.Columns / Width, Width);
  CopyStrips(Shape.Columns / Width, 1, Shape.Columns % Width);
}

//===----------------------------------------------------------------------===//
// Padding
//===----------------------------------------------------------------------===//

void emu::copyChannels(const Operand &Dst, const Operand &Src, unsigned Mode,
                       uint64_t Count, uint64_t Length, uint64_t SrcStride,
                       uint64_t DstStride, uint32_t Pattern) {
  static constexpr uint64_t KeptByMode[] = {32, 1, 2, 4, 8, 16, 4, 8, 16};
  if (Mode >= std::size(KeptByMode))
    fail(Fault::ArgumentRange, "there is no padding mode %u", Mode);
  if (Count == 0 || Length == 0)
    return;

  uint64_t Kept = KeptByMode[Mode];
  bool Pads = Mode >= 1 && Mode <= 5, Trims = Mode > 5;
  auto Spread = [&](const Operand &Start, uint64_t Bytes, uint64_t Stride) {
    return Footprint{
        Start,
        Bytes,
        {along(Length, DataBlockBytes), along(Count, Stride, DataBlockBytes)}};
  };
  auto Packed = [&](const Operand &Start) {
    return Footprint{
        Start, Kept, {along(Length, Kept), along(Count, Length, Kept)}};
  };
  // Blocks that follow one another are shown to the checkers as one piece.
  auto Joined = [](const Footprint &Bytes) {
    const auto &[Blocks, Bursts, Unused] = Bytes.Dimensions;
    return static_cast<uint64_t>(Blocks.Stride) == Bytes.PieceBytes
               ? Footprint{Bytes.Start,
                           Bytes.PieceBytes * Blocks.Count,
                           {Bursts}}
               : Bytes;
  };
  Footprint Reads = Pads ? Packed(Src) : Spread(Src, Kept, SrcStride);
  Footprint Writes =
      Trims ? Packed(Dst) : Spread(Dst, DataBlockBytes, DstStride);

  const char *From = read(Joined(Reads));
  char *To = write(Joined(Writes));
  requireDisjoint(Writes);
  Pattern = Mode == 1 ? patternOf(static_cast<uint8_t>(Pattern))
                      : patternOf(static_cast<uint16_t>(Pattern));
  forEachPiece(Writes, Reads, [&](int64_t Target, int64_t Source) {
    if (Pads)
      fillWith(To + Target, DataBlockBytes, Pattern);
    std::memcpy(To + Target, From + Source, Kept);
  });
}

//===----------------------------------------------------------------------===//
// Out of L1
//===----------------------------------------------------------------------===//

unsigned emu::biasUnit() {
  return runningChip().path(Space::Level1, Space::Bias).Unit;
}

unsigned emu::fixpipeUnit() { return runningChip().FixpipeCopyUnit; }

void emu::copyConverting(const Operand &Dst, const Operand &Src, uint64_t Count,
                         uint64_t Bytes, int64_t SrcGap, int64_t DstGap,
                         Format To, Format From) {
  uint64_t Elements = Bytes * 8 / bitsOf(From);
  uint64_t Written = Elements * bitsOf(To) / 8;
  Footprint Reads{Src, Bytes, {along(Count, Bytes + SrcGap)}};
  Footprint Writes{Dst, Written, {along(Count, Written + DstGap)}};
  const char *Source = read(Reads);
  char *Target = write(Writes);
  forEachPiece(Writes, Reads, [&](int64_t DstOffset, int64_t SrcOffset) {
    if (To == From)
      std::memcpy(Target + DstOffset, Source + SrcOffset, Bytes);
    else
      convertArray(Target + DstOffset, Source + SrcOffset, Elements,
                   {To, From, Rounding::NearestEven, globalSaturation(To)});
  });
}
