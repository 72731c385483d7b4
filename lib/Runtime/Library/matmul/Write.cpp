//===- Write.cpp - A tile on its way out of L0C ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "Library/matmul/Tile.h"
#include "Ops/cube/Tiles.h"
#include "asc/emu/ops/copy/AtomicMode.h"
#include "asc/emu/ops/cube/Fixpipe.h"

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;
using namespace asc::runtime::matmul;

/// The fixpipe's conversion from sums of the type \p From to the result.
static QuantMode_t conversionOf(const Multiplier &Object, Format From) {
  struct Choice {
    Format From, To;
    QuantMode_t Plain, Scalar, PerColumn;
  };
  // Where there is no plain conversion, the kernel must give a scale.
  static constexpr Choice Choices[] = {
      {Format::Int32, Format::Int32, NoQuant, NoQuant, NoQuant},
      {Format::Int32, Format::Half, DEQF16, DEQF16, VDEQF16},
      {Format::Int32, Format::BFloat16, QS322BF16_PRE, QS322BF16_PRE,
       VQS322BF16_PRE},
      {Format::Int32, Format::Int8, REQ8, REQ8, VREQ8},
      {Format::Int32, Format::Int4, REQ4, REQ4, VREQ4},
      {Format::Float, Format::Float, NoQuant, QF322F32_PRE, VQF322F32_PRE},
      {Format::Float, Format::Half, F322F16, QF322F16_PRE, VQF322F16_PRE},
      {Format::Float, Format::BFloat16, F322BF16, QF322BF16_PRE,
       VQF322BF16_PRE},
      {Format::Float, Format::Int8, QF322B8_PRE, QF322B8_PRE, VQF322B8_PRE},
      {Format::Float, Format::E4M3, QF322FP8_PRE, QF322FP8_PRE, VQF322FP8_PRE},
      {Format::Float, Format::HiFloat8, QF322HIF8_PRE, QF322HIF8_PRE,
       VQF322HIF8_PRE},
  };
  Format To =
      Object.Result.Type == Format::UInt8 ? Format::Int8 : Object.Result.Type;
  for (const Choice &Each : Choices) {
    if (Each.From != From || Each.To != To)
      continue;
    if (Object.Quantizes != Quantization::None)
      return Object.Quantizes == Quantization::Scalar ? Each.Scalar
                                                      : Each.PerColumn;
    if (Each.Plain == Each.Scalar && Each.Scalar != NoQuant)
      fail(Fault::ArgumentRange,
           "a result of this type needs SetQuantScalar or SetQuantVector");
    return Each.Plain;
  }
  fail(Fault::ArgumentRange,
       "the sums cannot be converted to the result's type");
}

static AtomicMode atomicModeOf(Format Type, uint8_t Code) {
  constexpr std::pair<Format, AtomicType> Types[] = {
      {Format::Float, AtomicType::Float},
      {Format::Half, AtomicType::Half},
      {Format::BFloat16, AtomicType::BFloat16},
      {Format::Int32, AtomicType::Int32},
      {Format::Int8, AtomicType::Int8}};
  for (auto [Known, Atomic] : Types)
    if (Known == Type && Code <= 3)
      return {Atomic, static_cast<AtomicOperation>(Code - 1)};
  fail(Fault::ArgumentRange,
       "'enAtomic' is %u; it must be 0, or from 1 to 3 for a result of float, "
       "half, bfloat16_t, int32_t or int8_t",
       Code);
}

/// Fills in where \p Part goes, and returns the elements before its first.
static int64_t place(const Multiplier &Object, const Tile &Part,
                     bool IsSequential, ResultCopy &Shape) {
  const Matrix &Of = Object.Result;
  int64_t PerBlock = DataBlockBytes * 8 / bitsOf(Of.Type);
  int64_t Row = IsSequential ? 0 : Part.Row,
          Column = IsSequential ? 0 : Part.Column;
  if (Of.Order == CubeFormat::NZ) {
    int64_t Width =
        Object.SplitsChannels ? PerBlock : std::max(PerBlock, FractalRows);
    int64_t Height =
        IsSequential ? roundUp(Part.Rows, FractalRows) : Object.OrgM;
    Shape.Layout = ResultLayout::NZ;
    Shape.Columns = roundUp(Part.Columns, std::min(Width, FractalRows));
    Shape.DstStride = Height * Width;
    return (Column * Height) + (Row * Width);
  }
  if (Of.Order == CubeFormat::COLUMN_MAJOR) {
    Shape.Layout = ResultLayout::ByColumn;
    Shape.DstStride = IsSequential ? Part.Rows : Object.OrgM;
    return (Column * int64_t(Shape.DstStride)) + Row;
  }
  int64_t Step = Of.Order == CubeFormat::ND_ALIGN ? PerBlock : 1;
  Shape.Columns =
      std::min(roundUp(Part.Columns, Step), roundUp(Part.Columns, FractalRows));
  Shape.DstStride = roundUp(IsSequential        ? Part.Columns
                            : Object.OrgKc != 0 ? Object.OrgKc
                                                : Object.OrgN,
                            Step);
  return (Row * int64_t(Shape.DstStride)) + Column;
}

/// Where the fixpipe finds the scale of each column of \p Part.
static Operand findQuantizers(const Multiplier &Object, const char *Copy,
                              const Tile &Part, uint64_t Columns) {
  const Matrix &Of = Object.Inputs[Quantizers];
  int64_t Offset = Part.Column * int64_t(sizeof(uint64_t));
  if (!Copy)
    return Of.Start.advanced(Offset);
  // The library has all of L0A, and the emulation uses none of it.
  uint64_t Bytes = Columns * sizeof(uint64_t);
  if (Offset + Bytes > Of.Bytes)
    fail(Fault::OutOfBounds, "reads up to byte %lu of '%s', which holds %u",
         Offset + Bytes, Of.Start.Name, Of.Bytes);
  Operand Staged{0, Of.Start.Name, Space::Level0A};
  runInstruction(Pipe::Fixpipe, [&] {
    std::memcpy(write({Staged, Bytes}), Copy + Offset, Bytes);
  });
  barrier(Pipe::Fixpipe);
  return Staged;
}

/// Leaves the copy to the kernel's callback.
static void callCopyOut(const Multiplier &Object, const Tile &Part,
                        const Operand &Dst, const ResultCopy &Shape) {
  bool IsNZ = Shape.Layout == ResultLayout::NZ;
  AscendC::DataCopyOutParams Given;
  Given.quantMode = Object.Quantizes == Quantization::None ? 0 : Shape.Mode;
  Given.quantScalar = Object.Quantizer;
  Given.cBurstNum = divideCeil(Part.Columns, FractalRows);
  Given.burstLen = Part.Rows * FractalRows * sizeof(float) / DataBlockBytes;
  // In the NZ layout, the stride is a gap in blocks.
  Given.dstStride = IsNZ ? (Shape.DstStride - (Part.Rows * FractalRows)) *
                               bitsOf(Object.Result.Type) / 8 / DataBlockBytes
                         : Shape.DstStride;
  Given.oriNSize = IsNZ ? 0 : Part.Columns;
  Given.curM = int(Part.Row / Object.Tiling.baseM);
  Given.curN = int(Part.Column / Object.Tiling.baseN);
  if (Object.Quantizes == Quantization::PerColumn)
    fail(
        Fault::ArgumentRange,
        "SetQuantVector is not emulated for a callback that copies the result");
  Instruction Caller = instruction();
  Object.Calls.CopyOut(Object, Dst.Address, accumulatorBytes(Part), Given);
  resumeInstruction(Caller);
}

/// Cuts \p Part down to the half that the object's vector core gets. Returns
/// the bytes of L0C before that half.
static int64_t takeHalf(const Multiplier &Object, Tile &Part) {
  bool IsFirst = Object.SubBlock == 0;
  if (Object.Halves == Split::Rows) {
    int64_t Half = divideCeil<int64_t>(Part.Rows, 2);
    Part.Row /= 2;
    Part.Rows = IsFirst ? Half : Part.Rows - Half;
    return IsFirst ? 0 : Half * FractalRows * int64_t(sizeof(float));
  }
  int64_t Half = std::min(
      roundUp(divideCeil<int64_t>(Part.Columns, 2), FractalRows), Part.Columns);
  Part.Column /= 2;
  Part.Columns = IsFirst ? Half : Part.Columns - Half;
  return IsFirst
             ? 0
             : Half * roundUp(Part.Rows, FractalRows) * int64_t(sizeof(float));
}

void matmul::writeTile(const Multiplier &Object, const Copies &Copied,
                       const Tile &Whole, const Delivery &How) {
  Format To = Object.Result.Type, From = isInteger(Object.Inputs[Left].Type)
                                             ? Format::Int32
                                             : Format::Float;
  Tile Part = Whole;
  Operand Sums{Object.Accumulator, "the sums", Space::Level0C};
  if (Object.Halves != Split::None && How.To.Memory == Space::Unified)
    Sums = Sums.advanced(takeHalf(Object, Part));
  if (Part.Rows == 0 || Part.Columns == 0)
    return;
  ResultCopy Shape{};
  Shape.Columns = Part.Columns;
  Shape.Rows = Part.Rows;
  Shape.SrcStride = roundUp(Whole.Rows, FractalRows);
  Shape.Mode = conversionOf(Object, From);
  Shape.ReLU = Object.AppliesReLU;
  Shape.SplitsStrips = Object.SplitsChannels;
  Shape.Layout = ResultLayout::ByRow;
  Shape.ToSecondCore = Object.SubBlock != 0;
  Operand Dst = How.To.advanced(place(Object, Part, How.IsSequential, Shape) *
                                bitsOf(To) / 8);

  const Chip &Target = runningChip();
  bool StaysInCore = Target.SharesCore && Dst.Memory == Space::Unified;
  Pipe Writer = Target.HasFixpipe ? Pipe::Fixpipe
                : StaysInCore     ? Pipe::Vector
                                  : Pipe::MTE3;
  order(Pipe::Matrix, Writer);
  if (StaysInCore && Writer != Pipe::Vector)
    order(Pipe::Vector, Writer);
  barrier(Writer);
  Operand Scales{};
  if (Object.Quantizes == Quantization::PerColumn) {
    Scales = findQuantizers(Object, Copied[Quantizers], Part, Shape.Columns);
    Shape.Scales = &Scales;
  }
  setQuantization(Object.Quantizer);
  setResultBatch(1, 0, 0);
  setResultRowStep(1);
  if (How.Atomic != 0)
    atomicMode() = atomicModeOf(To, How.Atomic);
  if (Object.Calls.CopyOut)
    callCopyOut(Object, Part, Dst, Shape);
  else
    runInstruction(Writer, [&] { copyResult(Dst, Sums, Shape, To, From); });
  if (How.Atomic != 0)
    clearAtomicMode();
  order(Writer, Pipe::Matrix);
  if (StaysInCore && Writer != Pipe::Vector)
    order(Writer, Pipe::Vector);
}
