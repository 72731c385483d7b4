//===- Unfold.cpp - Loads that unfold a feature map -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/cube/Unfold.h"
#include "Core/Core.h"
#include "Ops/cube/Tiles.h"

#include <optional>
#include <vector>

using namespace asc;
using namespace asc::runtime;
using emu::Fault;
using emu::FractalRows;

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

namespace {
struct RegisterSet {
  std::optional<emu::FeatureMap> Map;
  /// Like fresh memory, it starts as NaN or -1.
  uint32_t Padding = UINT32_MAX;
  emu::Repetition Repeats;
};

struct UnfoldRegisters : State {
  RegisterSet Sets[2];
  uint64_t Boundary = 0;
};
} // namespace

static UnfoldRegisters &registers() {
  return Core::current().States.get<UnfoldRegisters>();
}

void emu::setFeatureMap(bool IsRight, const FeatureMap &Map) {
  registers().Sets[IsRight].Map = Map;
}

static const emu::FeatureMap &featureMap(bool IsRight) {
  const std::optional<emu::FeatureMap> &Map = registers().Sets[IsRight].Map;
  if (!Map)
    emu::fail(Fault::Uninitialized,
              "the size of the %s feature map was never set",
              IsRight ? "right" : "left");
  return *Map;
}

void emu::setFeaturePadding(bool IsRight, uint64_t Bits) {
  if ((Bits >> 32 & 3) != 0)
    fail(Fault::ArgumentRange,
         "padding by channel is not emulated, since its source is not "
         "documented; clear bits 32 and 33");
  registers().Sets[IsRight].Padding = static_cast<uint32_t>(Bits);
}

uint32_t emu::featurePadding() { return registers().Sets[0].Padding; }

void emu::setRepetition(bool IsRight, const Repetition &Repeats) {
  registers().Sets[IsRight].Repeats = Repeats;
}

void emu::setFeatureBoundary(uint64_t Bytes) {
  if (Bytes != 0 && Bytes < 1024)
    fail(Fault::ArgumentRange,
         "the boundary is %lu; it must be 0, or at least 1024", Bytes);
  registers().Boundary = Bytes;
}

//===----------------------------------------------------------------------===//
// The unfolded matrix
//===----------------------------------------------------------------------===//

namespace {
/// Copies pixels to successive rows, and reads those that are evenly spaced
/// through one footprint.
class PixelRun {
public:
  PixelRun(const emu::Operand &Src, uint64_t PixelBytes)
      : Src(Src), PixelBytes(PixelBytes), Boundary(registers().Boundary) {}

  void add(char *Target, uint64_t Offset);
  void flush();

private:
  const emu::Operand &Src;
  const uint64_t PixelBytes, Boundary;
  char *To = nullptr;
  int64_t First = 0, Stride = 0, Count = 0;
};

/// The filter's movement along one axis of the map.
struct Axis {
  Axis(int64_t Size, int64_t Before, int64_t After, int64_t Filter,
       int64_t Stride, int64_t Dilation)
      : Size(Size), Before(Before), Filter(Filter),
        Stride(std::max<int64_t>(Stride, 1)),
        Dilation(std::max<int64_t>(Dilation, 1)),
        Slack(Size + Before + After - ((Filter - 1) * this->Dilation) - 1) {}

  int64_t places() const { return (Slack / Stride) + 1; }

  /// The pixel under \p Tap of the filter at \p Place, unless it is padding.
  std::optional<int64_t> pixel(int64_t Place, int64_t Tap) const {
    int64_t Pixel = (Place * Stride) + (Tap * Dilation) - Before;
    return Pixel >= 0 && Pixel < Size ? std::optional(Pixel) : std::nullopt;
  }

  const int64_t Size, Before, Filter, Stride, Dilation;
  /// By how much the padded map exceeds the filter.
  const int64_t Slack;
};

struct UnfoldedMatrix {
  /// Writes \p Rows rows of the 32 bytes from \p Column times 32 on. What lies
  /// beyond the matrix is left as it is.
  void copyColumn(char *To, int64_t Column, int64_t FirstRow,
                  int64_t Rows) const;

  /// Writes what one tap of the filter sees of the plane at \p Plane.
  void copyTap(char *To, int64_t Plane, int64_t PixelBytes, int64_t Tap,
               int64_t FirstRow, int64_t Rows) const;

  const emu::Operand &Src;
  Axis X, Y;
  int64_t WholePlanes;
  /// The size of a pixel in the last plane, if that is not whole.
  int64_t LastPixelBytes;
  uint32_t Padding;
};
} // namespace

void PixelRun::add(char *Target, uint64_t Offset) {
  if (Boundary != 0)
    Offset = ((Src.Address + Offset) % Boundary) - Src.Address;
  auto Next = static_cast<int64_t>(Offset);
  if (Count == 1)
    Stride = Next - First;
  if (Next != First + (Count * Stride) ||
      Target != To + (Count * DataBlockBytes))
    flush();
  if (Count++ == 0) {
    To = Target;
    First = Next;
  }
}

void PixelRun::flush() {
  if (Count == 0)
    return;
  auto Pixels = static_cast<uint64_t>(Count);
  const char *From =
      emu::read(static_cast<uint64_t>(Stride) == PixelBytes
                    ? emu::Footprint{Src.advanced(First), Pixels * PixelBytes}
                    : emu::Footprint{
                          Src.advanced(First), PixelBytes, {{Pixels, Stride}}});
  if (PixelBytes == DataBlockBytes && Stride == DataBlockBytes)
    std::memcpy(To, From, Pixels * PixelBytes);
  else
    for (int64_t Index = 0; Index != Count; ++Index)
      std::memcpy(To + (Index * DataBlockBytes), From + (Index * Stride),
                  PixelBytes);
  Count = 0;
}

void UnfoldedMatrix::copyTap(char *To, int64_t Plane, int64_t PixelBytes,
                             int64_t Tap, int64_t FirstRow,
                             int64_t Rows) const {
  PixelRun Run(Src, PixelBytes);
  int64_t Places = X.places(), TapX = Tap % X.Filter, TapY = Tap / X.Filter;
  int64_t PlaceX = FirstRow % Places, PlaceY = FirstRow / Places;
  for (; Rows != 0; --Rows, To += DataBlockBytes) {
    std::optional<int64_t> AtX = X.pixel(PlaceX, TapX);
    std::optional<int64_t> AtY = Y.pixel(PlaceY, TapY);
    if (AtX && AtY)
      Run.add(To, Plane + (((*AtY * X.Size) + *AtX) * PixelBytes));
    else
      fillWith(To, PixelBytes, Padding);
    if (++PlaceX == Places) {
      PlaceX = 0;
      ++PlaceY;
    }
  }
  Run.flush();
}

void UnfoldedMatrix::copyColumn(char *To, int64_t Column, int64_t FirstRow,
                                int64_t Rows) const {
  int64_t Taps = X.Filter * Y.Filter;
  int64_t PlaneBytes = X.Size * Y.Size * DataBlockBytes;
  if (Column < WholePlanes * Taps)
    return copyTap(To, Column / Taps * PlaneBytes, DataBlockBytes,
                   Column % Taps, FirstRow, Rows);
  if (LastPixelBytes == 0)
    return;
  int64_t PerBlock = DataBlockBytes / LastPixelBytes;
  int64_t FirstTap = (Column - (WholePlanes * Taps)) * PerBlock;
  for (int64_t Index = 0; Index != PerBlock && FirstTap + Index < Taps; ++Index)
    copyTap(To + (Index * LastPixelBytes), WholePlanes * PlaneBytes,
            LastPixelBytes, FirstTap + Index, FirstRow, Rows);
}

static UnfoldedMatrix describeMatrix(const emu::Operand &Src,
                                     const emu::Unfolding &Shape,
                                     const emu::FeatureMap &Map,
                                     uint32_t Padding, unsigned Bits) {
  unsigned Width = DataBlockBytes * 8 / Bits;
  unsigned Rest = Shape.Channels % Width;
  if ((Rest & (Rest - 1)) != 0 || (Rest != 0 && Rest < (Bits == 4 ? 8 : 4)))
    emu::fail(Fault::ArgumentRange,
              "there are %u channels; beyond a multiple of %u there may only "
              "be a power of two, from %u",
              Shape.Channels, Width, Bits == 4 ? 8 : 4);
  if (Shape.FirstColumn % Width != 0)
    emu::fail(Fault::ArgumentRange,
              "the start along K is %u; it must be a multiple of %u",
              Shape.FirstColumn, Width);

  UnfoldedMatrix Matrix{
      Src,
      Axis(Map.Width, Map.Left, Map.Right,
           Shape.FilterWidth + (Shape.IsWide ? 256 : 0), Shape.StrideX,
           Shape.DilationX),
      Axis(Map.Height, Map.Top, Map.Bottom,
           Shape.FilterHeight + (Shape.IsTall ? 256 : 0), Shape.StrideY,
           Shape.DilationY),
      Shape.Channels / Width,
      Rest * Bits / 8,
      Bits == 32 ? Padding : emu::patternOf(static_cast<uint16_t>(Padding))};
  if (Matrix.X.Slack < 0 || Matrix.Y.Slack < 0)
    emu::fail(Fault::ArgumentRange,
              "the filter is larger than the padded feature map");
  return Matrix;
}

/// A load may end within a fractal only if that is the last along its axis.
/// That has \p Size elements, of which a fractal holds \p Unit.
static void requireWholeFractals(const char *Name, int64_t First,
                                 int64_t Length, int64_t Size, int64_t Unit) {
  if (Length % Unit != 0 && First + Length <= (Size - 1) / Unit * Unit)
    emu::report(Fault::ArgumentRange,
                "the length along %s is %ld; it must be a multiple of %ld, "
                "unless it reaches the last fractal of all %ld",
                Name, Length, Unit, Size);
}

/// Where the \p Rows by \p Columns elements that a load selects are put.
static FractalGrid describeResult(Space Memory, const emu::Unfolding &Shape,
                                  int64_t Rows, int64_t Columns, int64_t Width,
                                  int64_t SetStride) {
  bool Transposes = Shape.Transposes || Memory == Space::Level0B;
  if (Transposes)
    std::swap(Rows, Columns);
  FractalGrid Result{divideCeil(Rows, FractalRows), divideCeil(Columns, Width),
                     1, SetStride};
  if (runningChip().HasUnfoldLayout) {
    if (Shape.IsDense)
      Result.ColumnStride = divideCeil<int64_t>(
          Transposes ? Shape.Columns : Shape.Rows, FractalRows);
    if (Result.ColumnStride == 0 && Result.Columns > 1)
      emu::fail(Fault::Uninitialized,
                "the stride between the result's columns of fractals is 0\n"
                "set it in bits 32 to 47 of the repeat register, or with "
                "AscendC::SetLoadDataRepeatWithStride");
  } else if (Memory == Space::Level0B) {
    Result.ColumnStride = Result.Rows;
  } else {
    // A transposed row holds whole squares, which for floats are two fractals.
    Result.RowStride =
        Result.Columns + (Transposes && Width == 8 ? Result.Columns % 2 : 0);
    Result.ColumnStride = 1;
  }
  return Result;
}

void emu::unfold(const Operand &Dst, const Operand &Src, const Unfolding &Shape,
                 unsigned Bits) {
  const FeatureMap &Map = featureMap(Shape.UsesRightRegisters);
  // Without HasUnfoldLayout there is a second register only for the map.
  const RegisterSet &Set =
      registers()
          .Sets[Shape.UsesRightRegisters && runningChip().HasUnfoldLayout];
  const Repetition &Repeats = Set.Repeats;
  if (Map.Height == 0 || Map.Width == 0 || Shape.Channels == 0 ||
      Shape.Rows == 0 || Shape.Columns == 0 || Repeats.Count == 0 ||
      (Shape.FilterWidth == 0 && !Shape.IsWide) ||
      (Shape.FilterHeight == 0 && !Shape.IsTall))
    return;
  UnfoldedMatrix Matrix = describeMatrix(Src, Shape, Map, Set.Padding, Bits);

  // The repeats lie below or beside one another, and form one matrix.
  int64_t Width = DataBlockBytes * 8 / Bits;
  int64_t RowsEach = divideCeil<int64_t>(Shape.Rows, FractalRows);
  int64_t ColumnsEach = divideCeil<int64_t>(Shape.Columns, Width);
  int64_t Across = Repeats.IsAlongColumns & 1, Down = 1 - Across;
  int64_t Later = Repeats.Count - 1;
  int64_t Rows = (Down * Later * RowsEach * FractalRows) + Shape.Rows;
  int64_t Columns = (Across * Later * ColumnsEach * Width) + Shape.Columns;
  int64_t LastStep = Later * Repeats.Stride;
  requireWholeFractals(
      "K", Shape.FirstColumn + (Across * LastStep * Width), Shape.Columns,
      Matrix.X.Filter * Matrix.Y.Filter * Shape.Channels, Width);
  if (Bits != 32)
    requireWholeFractals("M", Shape.FirstRow + (Down * LastStep * FractalRows),
                         Shape.Rows, Matrix.X.places() * Matrix.Y.places(),
                         FractalRows);
  FractalGrid Result = describeResult(Dst.Memory, Shape, Rows, Columns, Width,
                                      Repeats.DstStride);
  char *To = write(Result.at(Dst.advanced(
      runningChip().HasUnfoldLayout ? Repeats.FirstDstRow * FractalBytes : 0)));

  // It is put together in the NZ layout, with room for whole squares.
  int64_t Side = std::max(Width, FractalRows);
  int64_t Height = divideCeil(Rows, Side) * Side / FractalRows;
  FractalGrid Whole{Height, divideCeil(Columns, Side) * Side / Width, 1,
                    Height};
  std::vector<char> Selected(Whole.offsetOf(0, Whole.Columns));
  for (int64_t Repeat = 0; Repeat != Repeats.Count; ++Repeat) {
    int64_t Step = Repeat * Repeats.Stride;
    for (int64_t Column = 0; Column != ColumnsEach; ++Column)
      Matrix.copyColumn(
          &Selected[Whole.offsetOf(Down * Repeat * RowsEach,
                                   (Across * Repeat * ColumnsEach) + Column)],
          (Shape.FirstColumn / Width) + (Across * Step) + Column,
          Shape.FirstRow + (Down * Step * FractalRows), Shape.Rows);
  }
  if (Shape.Transposes || Dst.Memory == Space::Level0B)
    transposeGrid(To, Result, Selected.data(), Whole, Bits);
  else
    copyGrid(To, Result, Selected.data(), Whole);
}

//===----------------------------------------------------------------------===//
// One fractal at a time
//===----------------------------------------------------------------------===//

namespace {
/// The filter's top left corner, as it slides over a map row by row.
struct Window {
  void advance(const emu::FeatureMap &Map, const emu::FractalUnfolding &Shape) {
    X += Shape.StrideX;
    if (X + ((Shape.FilterWidth - 1) * Shape.DilationX) >=
        Map.Width + Map.Right) {
      X = -Map.Left;
      Y += Shape.StrideY;
    }
  }

  int64_t X, Y;
};
} // namespace

/// Writes what one tap sees at 16 places from \p At on, and returns the next
/// place. \p Tap counts on from one plane into the next.
static Window copyTapOfFractal(char *To, const emu::Operand &Src,
                               const emu::FractalUnfolding &Shape,
                               int64_t PixelBytes, int64_t Tap, Window At) {
  const emu::FeatureMap &Map = featureMap(/*IsRight=*/false);
  int64_t Line = Tap / Shape.FilterWidth;
  int64_t Plane = Shape.Plane + (Line / Shape.FilterHeight);
  PixelRun Run(Src, PixelBytes);
  for (int64_t Row = 0; Row != FractalRows; ++Row, To += DataBlockBytes) {
    int64_t X = At.X + (Tap % Shape.FilterWidth * Shape.DilationX);
    int64_t Y = At.Y + (Line % Shape.FilterHeight * Shape.DilationY);
    if (X >= 0 && X < Map.Width && Y >= 0 && Y < Map.Height)
      Run.add(To, ((((Plane * Map.Height) + Y) * Map.Width) + X) * PixelBytes);
    else
      fillWith(To, PixelBytes,
               emu::patternOf(static_cast<uint16_t>(emu::featurePadding())));
    At.advance(Map, Shape);
  }
  Run.flush();
  return At;
}

void emu::unfoldFractals(const Operand &Dst, const Operand &Src,
                         const FractalUnfolding &Shape) {
  if (Shape.TapX >= Shape.FilterWidth || Shape.TapY >= Shape.FilterHeight)
    fail(
        Fault::ArgumentRange,
        "the first tap is in row %ld and column %ld of a filter that is %ld by "
        "%ld",
        Shape.TapY, Shape.TapX, Shape.FilterHeight, Shape.FilterWidth);
  int64_t PixelBytes = Shape.IsNarrow ? 8 : DataBlockBytes;
  int64_t TapsEach = DataBlockBytes / PixelBytes;
  int64_t FirstTap = (Shape.TapY * Shape.FilterWidth) + Shape.TapX;
  // Narrow pixels lie in one plane, after whose last tap a fractal has zeros.
  int64_t EndOfTaps =
      Shape.IsNarrow ? Shape.FilterWidth * Shape.FilterHeight : INT64_MAX;

  std::vector<char> Selected(Shape.Count * FractalBytes);
  Window At{Shape.X, Shape.Y};
  for (int64_t Repeat = 0; Repeat != Shape.Count; ++Repeat) {
    Window Next = At;
    for (int64_t Index = 0; Index != TapsEach && FirstTap + Index < EndOfTaps;
         ++Index)
      Next = copyTapOfFractal(
          &Selected[(Repeat * FractalBytes) + (Index * PixelBytes)], Src, Shape,
          PixelBytes, FirstTap + Index, At);
    if (Shape.RepeatsDown)
      At = Next;
    else
      FirstTap += TapsEach;
  }

  int64_t Step = Shape.DstStride * FractalBytes;
  char *To = write({Dst, FractalBytes, {{Shape.Count, Step}}});
  for (int64_t Repeat = 0; Repeat != Shape.Count; ++Repeat, To += Step)
    if (Dst.Memory == Space::Level0B)
      transposeTile<uint16_t, FractalRows, FractalBytes / 2>(
          To, &Selected[Repeat * FractalBytes]);
    else
      std::memcpy(To, &Selected[Repeat * FractalBytes], FractalBytes);
}
