//===- Fixpipe.cpp - Copies out of L0C ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/cube/Fixpipe.h"
#include "Core/Core.h"
#include "Ops/cube/Tiles.h"
#include "Ops/cube/UnitFlags.h"
#include "asc/emu/ops/copy/AtomicMode.h"

#include <cmath>
#include <optional>
#include <vector>

using namespace asc;
using namespace asc::runtime;
using emu::Fault;
using emu::Footprint;
using emu::Format;
using emu::Operand;
using emu::ResultCopy;
using emu::ResultLayout;
using emu::Rounding;

/// The columns of a strip in L0C, and the bytes that a row of it takes.
static constexpr uint64_t StripWidth = 16;
static constexpr int64_t RowBytes = StripWidth * 4;

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

namespace {
struct Batch {
  uint64_t Count = 1, SrcStride = 0, DstStride = 0;
};

struct FixpipeRegisters : State {
  std::optional<Batch> Matrices;
  std::optional<uint64_t> RowStep, Parameter;
  std::optional<float> Leak, Clip;
  std::optional<std::pair<Operand, uint16_t>> Addends;
  emu::FixpipeConfiguration Configuration{};
};
} // namespace

static FixpipeRegisters &registers() {
  return Core::current().States.get<FixpipeRegisters>();
}

template <typename T>
static T valueOf(const std::optional<T> &Register, const char *Meaning) {
  if (!Register)
    emu::fail(Fault::Uninitialized, "%s was never set on this core", Meaning);
  return *Register;
}

void emu::setResultBatch(uint64_t Count, uint64_t SrcStride,
                         uint64_t DstStride) {
  registers().Matrices = {Count & UINT16_MAX, SrcStride & UINT32_MAX,
                          DstStride & UINT32_MAX};
}

void emu::setResultRowStep(uint64_t Step) { registers().RowStep = Step; }

void emu::setQuantization(uint64_t Parameter) {
  registers().Parameter = Parameter;
}

void emu::setLeak(float Slope) { registers().Leak = Slope; }

void emu::setClippingValue(uint64_t Bits) {
  registers().Clip = __builtin_bit_cast(half, static_cast<uint16_t>(Bits));
}

void emu::setAddends(const Operand &Start, uint16_t StripStride) {
  registers().Addends = {Start, StripStride};
}

emu::FixpipeConfiguration &emu::fixpipeConfiguration() {
  return registers().Configuration;
}

//===----------------------------------------------------------------------===//
// Conversion
//===----------------------------------------------------------------------===//

namespace {
/// A scaling mode, and its twin with a parameter for each column.
struct ModePair {
  QuantMode_t Shared, PerColumn;
  const char *Name;
  Format From, To;
  /// It needs no general fixpipe.
  bool IsBasic;
  Rounding Mode = Rounding::NearestEven;

  bool scales() const { return Shared != PerColumn; }
};

/// Converts rows of one matrix.
class RowConverter {
public:
  RowConverter(const ResultCopy &Shape, Format To, Format From);

  /// Converts \p Row, which it may change, and returns where the result is.
  const char *convert(uint32_t *Row);

private:
  void readParameters(const ResultCopy &Shape);
  void scale(uint32_t *Row);
  void addOffsets(int32_t *Row) const;

  const ModePair &Info;
  const Format From;
  const size_t Columns;
  const bool Rectifies;
  const emu::Saturation Limit;
  /// What negative values are multiplied by instead of their scale.
  std::optional<float> Leak;
  std::vector<uint64_t> Parameters;
  std::vector<int32_t> Converted;
};
} // namespace

#define CAST(name, to) {name, name, #name, Format::Float, Format::to, true}
#define SCALING(name, from, to, ...)                                           \
  {name, V##name, #name, Format::from, Format::to, __VA_ARGS__}
static constexpr ModePair Modes[] = {
    {NoQuant, NoQuant, "NoQuant", Format::None, Format::None, true},
    CAST(F322F16, Half),
    CAST(F322BF16, BFloat16),
    SCALING(DEQF16, Int32, Half, true),
    SCALING(REQ8, Int32, Int8, true),
    SCALING(REQ4, Int32, Int4, true),
    SCALING(QF322B8_PRE, Float, Int8, true),
    SCALING(QF322S4_PRE, Float, Int4, true),
    SCALING(QS322BF16_PRE, Int32, BFloat16, false),
    SCALING(QF322F16_PRE, Float, Half, false),
    SCALING(QF322BF16_PRE, Float, BFloat16, false),
    SCALING(QF322F32_PRE, Float, Float, false),
    SCALING(QF322FP8_PRE, Float, E4M3, false),
    SCALING(QF322HIF8_PRE, Float, HiFloat8, false, Rounding::NearestAway),
    SCALING(QF322HIF8_PRE_HYBRID, Float, HiFloat8, false, Rounding::Hybrid),
};
#undef CAST
#undef SCALING

static const ModePair &findMode(uint64_t Mode, Format To, Format From) {
  // Whether bytes are signed is for the parameter to say.
  To = To == Format::UInt8 ? Format::Int8 : To;
  std::string Suitable;
  for (const ModePair &Pair : Modes) {
    bool Suits = Pair.Shared == NoQuant ? To == From
                                        : To == Pair.To && From == Pair.From;
    if (!Suits || !(Pair.IsBasic || runningChip().HasGeneralFixpipe))
      continue;
    if (Mode == static_cast<uint64_t>(Pair.Shared) ||
        Mode == static_cast<uint64_t>(Pair.PerColumn))
      return Pair;
    Suitable += (Suitable.empty() ? "" : ", ") + std::string(Pair.Name);
    if (Pair.scales())
      Suitable += ", V" + std::string(Pair.Name);
  }
  emu::fail(Fault::ArgumentRange,
            "quantisation mode %lu does not convert between these element "
            "types; the modes that do: %s",
            Mode, Suitable.empty() ? "none" : Suitable.c_str());
}

/// The fixpipe's multipliers have 10 bits of mantissa.
static float multiplierIn(uint64_t Parameter) {
  return __builtin_bit_cast(float,
                            static_cast<uint32_t>(Parameter) >> 13 << 13);
}

static void requireNormal(float Multiplier, const char *Meaning) {
  if (Multiplier != 0 && !std::isnormal(Multiplier))
    emu::report(Fault::ArgumentRange,
                "%s is %g; it must not be infinite, a NaN or subnormal",
                Meaning, Multiplier);
}

RowConverter::RowConverter(const ResultCopy &Shape, Format To, Format From)
    : Info(findMode(Shape.Mode, To, From)), From(From), Columns(Shape.Columns),
      Rectifies(Shape.ReLU == 1), Limit(emu::globalSaturation(To)),
      Converted(Columns + 1) {
  if (Shape.ReLU > 2 ||
      (Shape.ReLU == 2 && From == Format::Int32 && !Info.scales()))
    emu::fail(Fault::ArgumentRange,
              "ReLU mode %u is not emulated here, since its effect is not "
              "documented",
              Shape.ReLU);
  if (Shape.ReLU == 2)
    Leak = multiplierIn(__builtin_bit_cast(
        uint32_t, valueOf(registers().Leak, "the slope of the leaky ReLU")));
  if (Leak)
    requireNormal(*Leak, "the slope of the leaky ReLU");
  if (Info.scales())
    readParameters(Shape);
}

void RowConverter::readParameters(const ResultCopy &Shape) {
  if (Shape.Mode == static_cast<uint64_t>(Info.Shared)) {
    Parameters.assign(
        Columns, valueOf(registers().Parameter, "the quantisation parameter"));
    return requireNormal(multiplierIn(Parameters.front()), "the scale");
  }
  Operand InBuffer{uint64_t{registers().Configuration.Scales} * 128,
                   "the quantisation parameters", Space::Fixpipe};
  uint64_t Bytes = Columns * sizeof(uint64_t);
  Parameters.resize(Columns);
  std::memcpy(Parameters.data(),
              emu::read({Shape.Scales ? *Shape.Scales : InBuffer, Bytes}),
              Bytes);
  // The last strip of the NZ layout may be padding, with any scales. Those that
  // were never written are left to the check for that.
  size_t Padding = Shape.Layout == ResultLayout::NZ ? StripWidth - 1 : 0;
  for (size_t Column = 0; Column + Padding < Columns; ++Column)
    if (Parameters[Column] != UINT64_MAX)
      requireNormal(multiplierIn(Parameters[Column]), "the scale of a column");
}

/// Leaves floats in \p Row.
void RowConverter::scale(uint32_t *Row) {
  bool MayShift = runningChip().FixpipeShiftsIntegers;
  for (size_t Column = 0; Column != Columns; ++Column) {
    uint64_t Parameter = Parameters[Column];
    auto Value = __builtin_bit_cast(float, Row[Column]);
    if (From == Format::Int32) {
      auto Integer = static_cast<int32_t>(Row[Column]);
      if (MayShift && (Parameter >> 36 & 1) != 0)
        Integer = std::clamp<int32_t>(Integer >> ((Parameter >> 32 & 15) + 1),
                                      INT16_MIN, INT16_MAX);
      Value = static_cast<float>(Integer);
    }
    if (Value < 0 && Rectifies)
      Value = 0;
    else
      Value *= Value < 0 && Leak ? *Leak : multiplierIn(Parameter);
    Row[Column] = __builtin_bit_cast(uint32_t, Value);
  }
}

/// An offset has one bit more than the result, as has what it is added to.
void RowConverter::addOffsets(int32_t *Row) const {
  int Bits = Info.To == Format::Int4 ? 4 : 8, Range = 1 << Bits;
  for (size_t Column = 0; Column != Columns; ++Column) {
    uint64_t Parameter = Parameters[Column];
    auto Offset = static_cast<int32_t>(
        static_cast<int64_t>(Parameter << (26 - Bits)) >> (63 - Bits));
    int Least = Bits == 4 || (Parameter >> 46 & 1) != 0 ? -Range / 2 : 0;
    Row[Column] =
        std::clamp(std::clamp(Row[Column], -Range, Range - 1) + Offset, Least,
                   Least + Range - 1);
  }
}

const char *RowConverter::convert(uint32_t *Row) {
  auto *Floats = reinterpret_cast<float *>(Row);
  auto *Integers = reinterpret_cast<int32_t *>(Row);
  if (Info.scales())
    scale(Row);
  else if (Rectifies && From == Format::Int32)
    for (size_t Column = 0; Column != Columns; ++Column)
      Integers[Column] = std::max(Integers[Column], 0);
  else if (Rectifies || Leak)
    for (float *Value = Floats; Value != Floats + Columns; ++Value)
      if (*Value < 0)
        *Value = Leak ? *Value * *Leak : 0;

  if (Info.To == Format::None || Info.To == Format::Float)
    return reinterpret_cast<const char *>(Row);
  if (!emu::isInteger(Info.To)) {
    emu::convertArray(Converted.data(), Row, Columns,
                      {Info.To, Format::Float, Info.Mode, Limit});
    return reinterpret_cast<const char *>(Converted.data());
  }
  emu::convertArray(
      Converted.data(), Row, Columns,
      {Format::Int32, Format::Float, Info.Mode, emu::Saturation::On});
  addOffsets(Converted.data());
  emu::convertArray(Row, Converted.data(), Columns, {Info.To, Format::Int32});
  return reinterpret_cast<const char *>(Row);
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

/// The elements of L0C that a copy reads: the whole strips, and the rest.
static std::array<Footprint, 2> sourceOf(const Operand &Src,
                                         const ResultCopy &Shape,
                                         const Batch &Matrices,
                                         uint64_t RowStep) {
  auto InRows = [](uint64_t Count, uint64_t Stride) {
    return Footprint::Dimension{Count, static_cast<int64_t>(Stride) * RowBytes};
  };
  auto Rows = InRows(Shape.Rows, RowStep);
  auto Strips = InRows(Shape.Columns / StripWidth, Shape.SrcStride);
  auto Each = InRows(Matrices.Count, Matrices.SrcStride);
  Footprint Whole = RowStep == 1
                        ? Footprint{Src, Shape.Rows * RowBytes, {Strips, Each}}
                        : Footprint{Src, RowBytes, {Rows, Strips, Each}};
  Footprint Rest{
      Src.advanced(static_cast<int64_t>(Strips.Count) * Strips.Stride),
      Shape.Columns % StripWidth * 4,
      {Rows, Each}};
  return {Whole, Rest};
}

namespace {
/// Puts converted rows in their places. A row is cut into pieces: one for each
/// strip of the NZ layout, each element of the DN layout, or the whole of it.
class RowWriter {
public:
  RowWriter(const Operand &Dst, const ResultCopy &Shape, const Batch &Matrices,
            unsigned Bits);

  void store(uint64_t Matrix, uint64_t Row, const char *From) const;

private:
  /// The running core, if an observer asks what is written.
  Core *Shown = nullptr;
  uint64_t PieceBytes, Pieces, PieceStride, RowStride, MatrixStride;
  /// The last strip may be narrower than the others, and so have closer rows.
  uint64_t RestBytes;
  std::optional<emu::Destination> To;
};
} // namespace

RowWriter::RowWriter(const Operand &Dst, const ResultCopy &Shape,
                     const Batch &Matrices, unsigned Bits)
    : MatrixStride(Matrices.DstStride * Bits / 8) {
  if (Core &C = Core::current();
      Dst.Memory == Space::Global &&
      !C.TheBlock.Observers.of(Topic::Results).empty())
    Shown = &C;
  uint64_t Bytes = Shape.Columns * Bits / 8;
  uint64_t Stride = Shape.DstStride * Bits / 8;
  if (Shape.Layout == ResultLayout::ByRow) {
    PieceBytes = Bytes;
    PieceStride = 0;
    RowStride = Stride;
  } else {
    bool IsNZ = Shape.Layout == ResultLayout::NZ;
    bool IsWide = Bits == 32 && !Shape.SplitsStrips;
    RowStride = PieceBytes =
        IsNZ ? DataBlockBytes * (IsWide ? 2 : 1) : Bits / 8;
    PieceStride = IsNZ && Shape.StrideIsInBlocks
                      ? Shape.DstStride * DataBlockBytes
                      : Stride;
  }
  Pieces = Bytes / PieceBytes;
  RestBytes = Bytes % PieceBytes;

  auto Along = [](uint64_t Count, uint64_t Step) {
    return Footprint::Dimension{Count, static_cast<int64_t>(Step)};
  };
  auto Each = Along(Matrices.Count, MatrixStride);
  Footprint Writes =
      Shape.Layout == ResultLayout::ByRow
          ? Footprint{Dst, Bytes, {Along(Shape.Rows, RowStride), Each}}
          : Footprint{Dst,
                      Shape.Rows * PieceBytes,
                      {Along(Pieces, PieceStride), Each}};
  Writes.IsUnrounded = true;
  To.emplace(Writes);
  requireDisjoint(Writes);
  if (RestBytes != 0)
    emu::Destination({Dst.advanced(static_cast<int64_t>(Pieces * PieceStride)),
                      Shape.Rows * RestBytes});
}

void RowWriter::store(uint64_t Matrix, uint64_t Row, const char *From) const {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is always set.
  const emu::Destination &Target = *To;
  auto Store = [&](char *Place, uint64_t Bytes) {
    if (auto Address = reinterpret_cast<uint64_t>(Place); Shown)
      Shown->notify(ResultEvent{{Address, Address + Bytes}, From});
    Target.store(Place, From, Bytes);
  };
  char *Piece = Target.start() + (Matrix * MatrixStride);
  for (uint64_t Left = Pieces; Left != 0; --Left) {
    Store(Piece + (Row * RowStride), PieceBytes);
    Piece += PieceStride;
    From += PieceBytes;
  }
  if (RestBytes != 0)
    Store(Piece + (Row * RestBytes), RestBytes);
}

//===----------------------------------------------------------------------===//
// The instruction
//===----------------------------------------------------------------------===//

static void requireMultiple(uint64_t Size, const char *Name, uint64_t Factor,
                            const char *When) {
  if (Size % Factor != 0)
    emu::fail(Fault::ArgumentRange,
              "the size along %s is %lu; %s it must be a multiple of %lu", Name,
              Size, When, Factor);
}

static void checkShape(const ResultCopy &Shape, Format To, Format From) {
  if (Shape.SplitsStrips && (To != Format::Float || From != Format::Float ||
                             Shape.Layout != ResultLayout::NZ))
    emu::fail(Fault::ArgumentRange,
              "channels can be split only from float to float, and only in the "
              "NZ layout");
  if (Shape.Layout == ResultLayout::NZ)
    requireMultiple(Shape.Columns, "N", Shape.SplitsStrips ? 8 : StripWidth,
                    "in the NZ layout");
  if (To != Format::Int4)
    return;
  requireMultiple(Shape.Columns, "N", 2, "for 4-bit elements");
  if (Shape.Layout == ResultLayout::ByColumn)
    emu::fail(Fault::ArgumentRange,
              "4-bit elements in the DN layout are not emulated");
}

/// Clips the converted row \p Halves, or combines it with that row of the
/// addends. Returns where the result is.
static const char *finishRow(const char *Halves, uint64_t Row,
                             const ResultCopy &Shape,
                             std::vector<uint32_t> &Room) {
  std::vector<float> Values(Shape.Columns), Addends(StripWidth);
  emu::convertArray(Values.data(), Halves, Shape.Columns,
                    {Format::Float, Format::Half});
  if (Shape.Clips) {
    float Clip = valueOf(registers().Clip, "the clipping value");
    for (float &Value : Values)
      Value = std::min(Value, Clip);
  } else {
    auto [Start, Stride] =
        valueOf(registers().Addends, "the operand of 'eltWiseOp'");
    for (uint64_t First = 0; First < Shape.Columns; First += StripWidth) {
      uint64_t Count = std::min(StripWidth, Shape.Columns - First);
      auto Block = static_cast<int64_t>((First / StripWidth * Stride) + Row);
      emu::convertArray(Addends.data(),
                        emu::read({Start.advanced(Block * DataBlockBytes),
                                   Count * sizeof(half)}),
                        Count, {Format::Float, Format::Half});
      for (uint64_t Index = 0; Index != Count; ++Index)
        Values[First + Index] +=
            Shape.Combines == 1 ? Addends[Index] : -Addends[Index];
    }
  }
  emu::convertArray(Room.data(), Values.data(), Shape.Columns,
                    {Format::Half, Format::Float, Rounding::NearestEven,
                     emu::globalSaturation(Format::Half)});
  return reinterpret_cast<const char *>(Room.data());
}

static void copyMatrices(const Operand &Dst, const Operand &Src,
                         const ResultCopy &Shape, const Batch &Matrices,
                         uint64_t RowStep, Format To, Format From) {
  bool Finishes = Shape.Clips || Shape.Combines != 0;
  if (Finishes && (To != Format::Half || Matrices.Count != 1 ||
                   Shape.Combines > (Shape.Clips ? 0 : 2)))
    emu::fail(Fault::ArgumentRange,
              "'clipReluPre' and 'eltWiseOp' are emulated only one at a time, "
              "for one matrix of half; the rest is not documented");
  RowConverter Converter(Shape, To, From);
  auto [Whole, Rest] = sourceOf(Src, Shape, Matrices, RowStep);
  uint8_t Traits = Shape.UnitFlag >= 2 ? abi::UsesUnitFlag : 0;
  const char *Source = emu::accessAs(Traits, Whole, emu::Access::Read);
  if (Rest.PieceBytes != 0)
    emu::accessAs(Traits, Rest, emu::Access::Read);
  RowWriter Writer(Dst, Shape, Matrices, emu::bitsOf(To));
  uint64_t Strips = divideCeil(Shape.Columns, StripWidth);
  std::vector<uint32_t> Line(Strips * StripWidth);
  for (uint64_t Matrix = 0; Matrix != Matrices.Count; ++Matrix) {
    for (uint64_t Row = 0; Row != Shape.Rows; ++Row) {
      uint64_t First = (Matrix * Matrices.SrcStride) + (Row * RowStep);
      for (uint64_t Strip = 0; Strip != Strips; ++Strip)
        std::memcpy(&Line[Strip * StripWidth],
                    Source + ((First + (Strip * Shape.SrcStride)) * RowBytes),
                    RowBytes);
      const char *Converted = Converter.convert(Line.data());
      Writer.store(Matrix, Row,
                   Finishes ? finishRow(Converted, Row, Shape, Line)
                            : Converted);
    }
  }
}

/// What each core gets of a copy to both vector cores.
static ResultCopy halfOf(ResultCopy Shape) {
  if (Shape.Halves > 2 || Shape.Layout == ResultLayout::ByColumn ||
      Shape.Mode != NoQuant || Shape.ReLU != 0)
    emu::fail(
        Fault::ArgumentRange,
        "a copy to both vector cores needs a control of 1 or 2, and allows no "
        "conversion, no ReLU and no DN layout");
  if (Shape.Halves == 1) {
    requireMultiple(Shape.Rows, "M", 2, "to be halved");
    Shape.Rows /= 2;
  } else {
    requireMultiple(Shape.Columns, "N", 2 * StripWidth, "to be halved");
    Shape.Columns /= 2;
  }
  return Shape;
}

void emu::copyResult(const Operand &Dst, const Operand &Src,
                     const ResultCopy &Shape, Format To, Format From) {
  if (Shape.Rows == 0 || Shape.Columns == 0)
    return;
  if (Shape.Columns > 4095)
    fail(Fault::ArgumentRange,
         "the size along N is %lu; it must be at most 4095", Shape.Columns);
  bool IsHalved = Dst.Memory == Space::Unified && Shape.Halves != 0;
  ResultCopy Part = IsHalved ? halfOf(Shape) : Shape;
  checkShape(Part, To, From);
  Batch Matrices;
  uint64_t RowStep = 1;
  if (Shape.Layout != ResultLayout::NZ)
    Matrices = valueOf(registers().Matrices,
                       "the number of matrices that leave the NZ layout");
  if (Shape.Layout == ResultLayout::ByColumn)
    RowStep = valueOf(registers().RowStep, "the stride between source rows");
  if (RowStep == 0)
    fail(Fault::ArgumentRange,
         "the stride between source rows is 0; it must be at least 1");
  if (RowStep != 1 && Shape.UnitFlag >= 2)
    emu::report(Fault::ArgumentRange,
                "the stride between source rows is %lu; with a unit flag it "
                "must be 1",
                RowStep);
  if (Matrices.Count == 0)
    return;

  readWithUnitFlag(sourceOf(Src, Shape, Matrices, RowStep), Shape.UnitFlag);
  auto Copy = [&](const Operand &Into, uint64_t SkippedRows) {
    copyMatrices(Into,
                 Src.advanced(static_cast<int64_t>(SkippedRows) * RowBytes),
                 Part, Matrices, RowStep, To, From);
  };
  if (Dst.Memory != Space::Unified)
    return Copy(Dst, 0);
  Copy(inVectorCore(Dst, !IsHalved && Shape.ToSecondCore), 0);
  if (IsHalved)
    Copy(inVectorCore(Dst, 1),
         Shape.Halves == 1 ? Part.Rows
                           : Part.Columns / StripWidth * Shape.SrcStride);
}
