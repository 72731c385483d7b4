//===- Compute.cpp - The sums of one tile ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The operands go straight from where the kernel has them to the multiplier.
// Nothing passes through L1, L0A or L0B, whose contents a kernel cannot rely on
// while it uses the library.
//
//===----------------------------------------------------------------------===//

#include "Core/Workload.h"
#include "Library/matmul/Tile.h"
#include "Ops/cube/Tiles.h"
#include "Support/Cloned.h"
#include "asc/emu/ops/cube/Multiply.h"

#include <optional>
#include <vector>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;
using namespace asc::runtime::matmul;

/// The elements along K that are put into fractals at a time.
static constexpr int64_t SliceDepth = 256;
static constexpr int64_t BlockBytes = DataBlockBytes;

/// Shows the observers \p Bytes of an input, unless they are in the client's \p
/// Copy.
static const char *readInput(const Matrix &Of, const char *Copy,
                             const Footprint &Bytes) {
  if (!Copy) {
    moveToPipe(Of.Start.Memory == Space::Level1    ? Pipe::MTE1
               : Of.Start.Memory == Space::Unified ? Pipe::MTE3
                                                   : Pipe::MTE2);
    return read(Bytes);
  }
  uint64_t Offset = Bytes.Start.Address - Of.Start.Address,
           End = Offset + Bytes.PieceBytes;
  for (const Footprint::Dimension &Along : Bytes.Dimensions)
    End += (Along.Count - 1) * Along.Stride;
  if (End > Of.Bytes)
    fail(Fault::OutOfBounds, "reads up to byte %lu of '%s', which holds %u",
         End, Of.Start.Name, Of.Bytes);
  return Copy + Offset;
}

/// The blocks along K that the vendor's library brings to L1 with one copy, and
/// those that L1 holds.
static std::pair<int64_t, int64_t> stagingOf(const Multiplier &Object,
                                             bool IsLeft) {
  const TCubeTiling &T = Object.Tiling;
  int64_t Step = std::max(IsLeft ? T.stepKa : T.stepKb, 1),
          Depth = std::max(IsLeft ? T.depthA1 : T.depthB1, 1);
  if (!Object.CopiesSeveralBlocks)
    return {1, Depth};
  if (Step != 1 || Depth != 2)
    return {Step, Depth};
  // That is what our tiling classes choose. The vendor's would fill more of L1.
  int64_t Bytes = std::max<int64_t>(
      int64_t{IsLeft ? T.baseM : T.baseN} * T.baseK *
          bitsOf(Object.Inputs[IsLeft ? Left : Right].Type) / 8,
      1);
  Step =
      std::clamp<int64_t>(runningChip().size(Space::Level1) / 4 / Bytes, 1, 4);
  return {Step, 2 * Step};
}

static FactorWork workOf(const Multiplier &Object, bool IsLeft,
                         const Tile &Part, bool CutsPieces) {
  int64_t Blocks = std::max<int64_t>(
      divideCeil<int64_t>(Part.Depth, Object.Tiling.baseK), 1);
  auto [Step, Depth] = stagingOf(Object, IsLeft);
  return {IsLeft, uint64_t(divideCeil(Blocks, Step)), CutsPieces,
          uint64_t(Depth / Blocks)};
}

static TileWork workOf(const Multiplier &Object, const Tile &Part) {
  const TCubeTiling &T = Object.Tiling;
  auto Prefetches = [&](bool IsLeft) {
    auto [Step, Depth] = stagingOf(Object, IsLeft);
    return Depth >= 2 * Step;
  };
  return {{uint64_t(Part.Rows),
           uint64_t(Part.Depth / (Object.IsSparse ? 2 : 1)),
           uint64_t(Part.Columns), bitsOf(Object.Inputs[Left].Type),
           Object.UsesHF32},
          uint64_t(divideCeil<int64_t>(Part.Depth, T.baseK)),
          Prefetches(true) || Prefetches(false),
          T.dbL0C == 2 || Object.UsesUnitFlag};
}

/// Transposes 16 lines of 16 elements of two bytes each.
CLONED static void transposeHalves(char *To, const char *From,
                                   int64_t LineStride) {
  char Square[FractalBytes];
  for (int64_t Line = 0; Line != FractalRows; ++Line)
    std::memcpy(Square + (Line * BlockBytes), From + (Line * LineStride),
                BlockBytes);
  transposeTile<uint16_t, 16, 256>(To, Square);
}

namespace {
/// The part of A, or of B, that a tile needs. Its memory is lines of adjacent
/// elements, each cut into 32-byte blocks. A line runs along K, or across it.
class Factor {
public:
  Factor(const Multiplier &Object, Input Which, const char *Copy,
         const Tile &Part);
  Factor(const Factor &) = delete;
  Factor &operator=(const Factor &) = delete;

  /// Puts \p Count elements from \p From on along K into fractals, as the cube
  /// core has them. The rest of the last fractals is zero.
  void stage(std::vector<char> &To, int64_t From, int64_t Count,
             int64_t Padded) const;

private:
  int64_t offsetOf(int64_t Line, int64_t Element) const {
    int64_t Byte = (Skipped + Element) * Bits / 8;
    return (Line * LineStride) + (Byte / BlockBytes * BlockStride) +
           (Byte % BlockBytes);
  }
  void copyElement(char *To, int64_t Outer, int64_t Deep, int64_t From) const;

  int64_t Bits;
  /// The rows of A or the columns of B, and that number in whole fractals.
  int64_t Outers, Height;
  bool RunsAlongDepth;
  int64_t LineStride, BlockStride = BlockBytes;
  /// The elements between Bytes and the first that is needed.
  int64_t Skipped;
  const char *Bytes;
  /// What Bytes points to if the operand is one number.
  std::array<char, BlockBytes> Repeated;
};
} // namespace

Factor::Factor(const Multiplier &Object, Input Which, const char *Copy,
               const Tile &Part) {
  const Matrix &Of = Object.Inputs[Which];
  bool IsLeft = Which == Left;
  Bits = bitsOf(Of.Type);
  Outers = IsLeft ? Part.Rows : Part.Columns;
  Height = roundUp(Outers, FractalRows);
  RunsAlongDepth =
      IsLeft != (Of.IsTransposed != (Of.Order == CubeFormat::COLUMN_MAJOR));

  if (Of.IsScalar) {
    for (int64_t At = 0; At != BlockBytes; At += Bits / 8)
      std::memcpy(&Repeated[At], &Of.Start.Address, Bits / 8);
    LineStride = BlockStride = Skipped = 0;
    Bytes = Repeated.data();
    return;
  }

  // A tensor on the chip holds only this core's part. A sparse B has half of K.
  int64_t Thinning = !IsLeft && Object.IsSparse ? 2 : 1;
  bool IsOwn = Of.Start.Memory != Space::Global;
  int64_t AllOuters = IsLeft ? (IsOwn ? Object.M : Object.OrgM)
                             : (IsOwn ? Object.N : Object.OrgN);
  int64_t AllDepth = (IsOwn    ? Object.K
                      : IsLeft ? Object.OrgKa
                               : Object.OrgKb) /
                     Thinning;
  struct Axis {
    int64_t All, First, Count;
  } Lines{AllOuters, IsLeft ? Part.Row : Part.Column, Outers},
      Elements{AllDepth, Part.First / Thinning,
               divideCeil(Part.Depth, Thinning)};
  if (Of.IsBlock)
    for (Axis *Along : {&Lines, &Elements})
      *Along = {Along->Count, 0, Along->Count};
  if (!RunsAlongDepth)
    std::swap(Lines, Elements);

  int64_t PerBlock = BlockBytes * 8 / Bits;
  Footprint Needed;
  if (Of.Order == CubeFormat::NZ) {
    LineStride = BlockBytes;
    BlockStride =
        BlockBytes * roundUp(Lines.All, RunsAlongDepth
                                            ? FractalRows
                                            : std::max(FractalRows, PerBlock));
    Skipped = Elements.First % PerBlock;
    Needed = {Of.Start.advanced((Elements.First / PerBlock * BlockStride) +
                                (Lines.First * BlockBytes)),
              uint64_t(Lines.Count * BlockBytes),
              {{uint64_t(divideCeil(Skipped + Elements.Count, PerBlock)),
                BlockStride}}};
  } else {
    LineStride =
        (IsOwn ? roundUp(Elements.All, PerBlock) : Elements.All) * Bits / 8;
    Skipped = 0;
    Needed = {Of.Start.advanced((Lines.First * LineStride) +
                                (Elements.First * Bits / 8)),
              uint64_t(divideCeil(Elements.Count * Bits, 8)),
              {{uint64_t(Lines.Count), LineStride}}};
    Needed.IsUnrounded = true;
  }
  showWork([&] {
    return workOf(Object, IsLeft, Part,
                  RunsAlongDepth && Of.Order != CubeFormat::NZ);
  });
  Bytes = readInput(Of, Copy, Needed);
}

void Factor::copyElement(char *To, int64_t Outer, int64_t Deep,
                         int64_t From) const {
  int64_t Element = RunsAlongDepth ? From + Deep : Outer;
  const char *Source =
      Bytes + offsetOf(RunsAlongDepth ? Outer : From + Deep, Element);
  int64_t Byte = Deep * Bits / 8;
  To += (((Byte / BlockBytes * Height) + Outer) * BlockBytes) +
        (Byte % BlockBytes);
  if (Bits == 4)
    *To = static_cast<char>(*To | (*Source >> (Skipped + Element) % 2 * 4 & 15)
                                      << Deep % 2 * 4);
  else if (Bits == 8)
    *To = *Source;
  else
    std::memcpy(To, Source, Bits / 8);
}

void Factor::stage(std::vector<char> &To, int64_t From, int64_t Count,
                   int64_t Padded) const {
  int64_t PerBlock = BlockBytes * 8 / Bits;
  To.assign(divideCeil(Padded, PerBlock) * Height * BlockBytes, 0);
  // Whole blocks and squares go at once, and what is left element by element.
  int64_t WholeDepth = Skipped == 0 ? Count / PerBlock * PerBlock : 0;
  int64_t WholeOuters = RunsAlongDepth ? Outers
                        : Bits == 16   ? Outers / FractalRows * FractalRows
                                       : 0;
  if (RunsAlongDepth)
    copyRowsOfBlocks<4>(To.data(), {BlockBytes, uint64_t(Height * BlockBytes)},
                        Bytes + offsetOf(0, From),
                        {uint64_t(LineStride), uint64_t(BlockStride)}, Outers,
                        WholeDepth / PerBlock);
  else
    for (int64_t Deep = 0; Deep != WholeDepth; Deep += PerBlock) {
      char *Column = To.data() + (Deep / PerBlock * Height * BlockBytes);
      for (int64_t Outer = 0; Outer != WholeOuters; Outer += FractalRows)
        transposeHalves(Column + (Outer * BlockBytes),
                        Bytes + offsetOf(From + Deep, Outer), LineStride);
    }
  for (int64_t Outer = 0; Outer != Outers; ++Outer)
    for (int64_t Deep = Outer < WholeOuters ? WholeDepth : 0; Deep != Count;
         ++Deep)
      copyElement(To.data(), Outer, Deep, From);
}

namespace {
/// The scales of A, or of B. Each pair serves 64 elements along K.
class Scales {
public:
  static constexpr int64_t Served = 64;

  Scales(const Multiplier &Object, Input Which, const char *Copy,
         const Tile &Part) {
    const Matrix &Of = Object.Inputs[Which];
    bool IsLeft = Which == LeftScales;
    Outers = IsLeft ? Part.Rows : Part.Columns;
    bool IsOwn = Of.Start.Memory != Space::Global;
    int64_t AllOuters = IsLeft ? (IsOwn ? Object.M : Object.OrgM)
                               : (IsOwn ? Object.N : Object.OrgN);
    int64_t AllPairs = divideCeil<int64_t>(IsOwn    ? Object.K
                                           : IsLeft ? Object.OrgKa
                                                    : Object.OrgKb,
                                           Served);
    uint64_t Pairs = divideCeil(Part.Depth, Served), Count = Outers;
    Footprint Needed;
    if (Of.Order == CubeFormat::NZ) {
      OuterStride = 2;
      PairStride = BlockBytes;
      GroupStride = AllPairs * BlockBytes;
      Needed = {{},
                Pairs * BlockBytes,
                {{divideCeil<uint64_t>(Count, FractalRows), GroupStride}}};
    } else if (IsLeft != Of.IsTransposed) {
      OuterStride = 2 * AllPairs;
      PairStride = 2;
      GroupStride = FractalRows * OuterStride;
      Needed = {{}, 2 * Pairs, {{Count, OuterStride}}};
    } else {
      OuterStride = 2;
      PairStride = 2 * AllOuters;
      GroupStride = BlockBytes;
      Needed = {{}, 2 * Count, {{Pairs, PairStride}}};
    }
    Needed.Start = Of.Start.advanced(
        offsetOf(IsLeft ? Part.Row : Part.Column, Part.First / Served));
    Bytes = readInput(Of, Copy, Needed);
  }

  /// Arranges those of \p Depth elements from \p From on, as beside L0.
  std::vector<uint8_t> stage(int64_t From, int64_t Depth) const {
    constexpr uint8_t One = 127;
    int64_t Pairs = Depth / Served;
    std::vector<uint8_t> Staged(roundUp(Outers, FractalRows) * Pairs * 2, One);
    for (int64_t Outer = 0; Outer != Outers; ++Outer)
      for (int64_t Pair = 0; Pair != Pairs; ++Pair)
        std::memcpy(
            &Staged[(((Outer / FractalRows * Pairs) + Pair) * BlockBytes) +
                    (Outer % FractalRows * 2)],
            Bytes + offsetOf(Outer, (From / Served) + Pair), 2);
    return Staged;
  }

private:
  int64_t offsetOf(int64_t Outer, int64_t Pair) const {
    return (Outer / FractalRows * GroupStride) +
           (Outer % FractalRows * OuterStride) + (Pair * PairStride);
  }

  /// A group is 16 rows of A, or 16 columns of B.
  int64_t Outers, OuterStride, GroupStride, PairStride;
  const char *Bytes;
};
} // namespace

/// The places of a sparse B's elements, for \p Depth elements from \p From on.
/// They are in the NZ layout, with 8 bytes in a row of each fractal.
static std::vector<uint8_t> readPlaces(const Multiplier &Object,
                                       const Tile &Part, int64_t From,
                                       int64_t Depth) {
  constexpr int64_t RowBytes = 8, Served = 64;
  int64_t Stride = roundUp(Object.OrgN, FractalRows) * RowBytes,
          Length = roundUp(Part.Columns, FractalRows) * RowBytes,
          Count = divideCeil(Depth, Served);
  moveToPipe(Pipe::MTE2);
  const char *Bytes = read(
      {Object.Inputs[Places].Start.advanced(
           ((Part.First + From) / Served * Stride) + (Part.Column * RowBytes)),
       uint64_t(Length),
       {{uint64_t(Count), Stride}}});
  std::vector<uint8_t> Staged(Count * Length);
  for (int64_t Column = 0; Column != Count; ++Column)
    std::memcpy(&Staged[Column * Length], Bytes + (Column * Stride), Length);
  return Staged;
}

/// The initial sums of a row: the bias as floats or as integers, or else zeros.
static std::vector<uint32_t> readBias(const Multiplier &Object,
                                      const char *Copy, const Tile &Part) {
  std::vector<uint32_t> Row(roundUp(Part.Columns, FractalRows));
  const Matrix &Of = Object.Inputs[Bias];
  if (!Of.Start.Name || Part.First != 0)
    return Row;
  int64_t Size = bitsOf(Of.Type) / 8;
  Footprint Needed{Of.Start.advanced(Part.Column * Size),
                   uint64_t(Part.Columns * Size)};
  copyConverting(Row.data(), readInput(Of, Copy, Needed), Part.Columns,
                 {isInteger(Of.Type) ? Format::Int32 : Format::Float, Of.Type});
  return Row;
}

/// The offset or the scale of each column of \p Part.
static std::vector<half> readWidening(const Matrix &Of, const Tile &Part) {
  std::vector<half> Values(
      Part.Columns,
      __builtin_bit_cast(half, static_cast<uint16_t>(Of.Start.Address)));
  uint64_t Bytes = Values.size() * sizeof(half);
  if (!Of.IsScalar)
    std::memcpy(
        Values.data(),
        readInput(Of, nullptr, {Of.Start.advanced(Part.Column * 2), Bytes}),
        Bytes);
  return Values;
}

/// Makes fractals of halves of the first \p Depth bytes of each column in
/// \p Staged.
static void widen(std::vector<char> &Staged, int64_t Depth,
                  const std::vector<half> &Offsets,
                  const std::vector<half> &Factors) {
  auto Columns = static_cast<int64_t>(Offsets.size());
  int64_t Height = roundUp(Columns, FractalRows);
  auto OffsetOf = [&](int64_t Column, int64_t Byte) {
    return (((Byte / BlockBytes * Height) + Column) * BlockBytes) +
           (Byte % BlockBytes);
  };
  std::vector<char> Halves(roundUp(2 * Depth, BlockBytes) * Height);
  for (int64_t Column = 0; Column != Columns; ++Column)
    for (int64_t Deep = 0; Deep != Depth; ++Deep) {
      half Value = static_cast<int8_t>(Staged[OffsetOf(Column, Deep)]);
      Value += Offsets[Column];
      Value *= Factors[Column];
      std::memcpy(&Halves[OffsetOf(Column, 2 * Deep)], &Value, sizeof(Value));
    }
  Staged = std::move(Halves);
}

uint64_t matmul::accumulatorBytes(const Tile &Part) {
  return roundUp(Part.Rows, FractalRows) * roundUp(Part.Columns, FractalRows) *
         sizeof(float);
}

static void addProducts(const Multiplier &Object, const Copies &Copied,
                        const Tile &Part, const Operand &Into,
                        bool Accumulates) {
  showWork([&] { return workOf(Object, Part); });
  Factor A(Object, Left, Copied[Left], Part),
      B(Object, Right, Copied[Right], Part);
  std::optional<Scales> OfA, OfB;
  if (Object.IsScaled) {
    OfA.emplace(Object, LeftScales, Copied[LeftScales], Part);
    OfB.emplace(Object, RightScales, Copied[RightScales], Part);
  }
  std::vector<uint32_t> Initial = Accumulates
                                      ? std::vector<uint32_t>()
                                      : readBias(Object, Copied[Bias], Part);
  Format RightType = Object.Inputs[Right].Type;
  std::vector<half> Offsets, Factors;
  if (Object.Inputs[Left].Type == Format::Half && RightType == Format::Int8) {
    Offsets = readWidening(Object.Inputs[WideningOffsets], Part);
    Factors = readWidening(Object.Inputs[WideningScales], Part);
    RightType = Format::Half;
  }

  moveToPipe(Pipe::Matrix);
  Footprint Whole{Into, accumulatorBytes(Part)};
  if (Accumulates)
    read(Whole);
  char *Sums = write(Whole), *Next = Sums;
  for (size_t Column = 0; Column != Initial.size(); Column += FractalRows)
    for (int64_t Row = 0; Row != roundUp(Part.Rows, FractalRows);
         ++Row, Next += 2 * BlockBytes)
      std::memcpy(Next, &Initial[Column], 2 * BlockBytes);

  static thread_local std::vector<char> StagedA, StagedB;
  for (int64_t From = 0; From < Part.Depth; From += SliceDepth) {
    int64_t Count = std::min(SliceDepth, Part.Depth - From);
    int64_t Depth = Object.IsScaled ? roundUp(Count, Scales::Served) : Count;
    int64_t Thinning = Object.IsSparse ? 2 : 1;
    A.stage(StagedA, From, Count, Depth);
    B.stage(StagedB, From / Thinning, divideCeil(Count, Thinning),
            divideCeil(Depth, Thinning));
    if (!Offsets.empty())
      widen(StagedB, Depth, Offsets, Factors);
    std::vector<uint8_t> BesideA, BesideB;
    if (OfA && OfB) {
      BesideA = OfA->stage(From, Depth);
      BesideB = OfB->stage(From, Depth);
    } else if (Object.IsSparse) {
      BesideB = readPlaces(Object, Part, From, Depth);
    }
    multiplyStaged(Sums,
                   {StagedA.data(), Object.Inputs[Left].Type, BesideA.data()},
                   {StagedB.data(), RightType, BesideB.data()}, Part.Rows,
                   Depth, Part.Columns,
                   Object.IsScaled   ? ProductKind::Scaled
                   : Object.IsSparse ? ProductKind::Sparse
                                     : ProductKind::Plain);
  }
}

static void runProducts(const Multiplier &Object, const Copies &Copied,
                        const Tile &Part, const Operand &Into,
                        bool Accumulates) {
  // A shared core fetches inputs from its own UB, with MTE3.
  bool ReadsUB = runningChip().SharesCore &&
                 std::any_of(std::begin(Object.Inputs), std::end(Object.Inputs),
                             [](const Matrix &Of) {
                               return Of.Start.Memory == Space::Unified;
                             });
  if (ReadsUB)
    order(Pipe::Vector, Pipe::MTE3);
  barrier(Pipe::Matrix);
  runInstruction(Pipe::MTE2,
                 [&] { addProducts(Object, Copied, Part, Into, Accumulates); });
  order(Pipe::MTE2, Pipe::Matrix);
  order(Pipe::MTE1, Pipe::Matrix);
  if (ReadsUB)
    order(Pipe::MTE3, Pipe::Vector);
}

/// Has the kernel's callbacks copy the blocks of each slice along K to L1.
static void runWithCallbacks(const Multiplier &Object, const Copies &Copied,
                             const Tile &Part, const Operand &Into,
                             bool Accumulates) {
  const TCubeTiling &Tiling = Object.Tiling;
  Multiplier Staged = Object;
  for (Tile Slice = Part; Slice.First < Part.First + Part.Depth;
       Slice.First += Tiling.baseK) {
    Slice.Depth =
        std::min<int64_t>(Tiling.baseK, Part.First + Part.Depth - Slice.First);
    int Step = int(Slice.First / Tiling.baseK), Depth = int(Slice.Depth);
    Instruction Caller = instruction();
    uint32_t Address = Object.Staging;
    order(Pipe::MTE1, Pipe::MTE2);
    for (Input Which : {Left, Right}) {
      Matrix &Of = Staged.Inputs[Which];
      if (!Object.Calls.CopyIn[Which])
        continue;
      auto Bytes =
          uint32_t(int64_t{Which == Left ? Tiling.baseM : Tiling.baseN} *
                   Tiling.baseK * bitsOf(Of.Type) / 8);
      if (Which == Left)
        Object.Calls.CopyIn[Left](Object, Address, Bytes,
                                  int(Part.Row / Tiling.baseM), Step,
                                  int(Part.Rows), Depth);
      else
        Object.Calls.CopyIn[Right](Object, Address, Bytes, Step,
                                   int(Part.Column / Tiling.baseN), Depth,
                                   int(Part.Columns));
      Of.Start = {Address, "the block that the callback has copied",
                  Space::Level1};
      Of.Order = CubeFormat::NZ;
      Of.IsBlock = true;
      Address += Bytes;
    }
    resumeInstruction(Caller);
    order(Pipe::MTE2, Pipe::MTE1);
    runProducts(Staged, Copied, Slice, Into,
                Accumulates || Slice.First != Part.First);
  }
}

void matmul::computeTile(const Multiplier &Object, const Copies &Copied,
                         const Tile &Part, const Operand &Into,
                         bool Accumulates) {
  if (Object.UsesHF32) {
    setMatrixMode(MatrixMode::HF32, true);
    setMatrixMode(MatrixMode::HF32TiesTowardZero, Object.HF32TiesTowardZero);
  }
  if (Object.Calls.CopyIn[Left] || Object.Calls.CopyIn[Right])
    runWithCallbacks(Object, Copied, Part, Into, Accumulates);
  else
    runProducts(Object, Copied, Part, Into, Accumulates);
  if (Object.UsesHF32)
    setMatrixMode(MatrixMode::HF32, false);
}
