//===- SlicedProduct.cpp - Whole products of factors in L1 ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/cube/SlicedProduct.h"
#include "Ops/cube/Tiles.h"
#include "Ops/sync/Server.h"
#include "asc/emu/ops/cube/Multiply.h"
#include "asc/emu/ops/cube/VectorPath.h"
#include "asc/emu/ops/sync/Sync.h"

using namespace asc;
using namespace asc::emu;
using namespace asc::runtime;

static constexpr Operand LeftSlice{0, "the left slice", Space::Level0A};
static constexpr Operand RightSlice{0, "the right slice", Space::Level0B};

static int64_t elementsPerBlock(const SlicedProduct &Shape) {
  return DataBlockBytes * 8 / bitsOf(Shape.Factors);
}

static void checkShape(const SlicedProduct &Shape) {
  constexpr int64_t MostRows = 4096, MostFractals = 1024;
  int64_t MostDepth = MostFractals * elementsPerBlock(Shape);
  if (Shape.Rows == 0 || Shape.Rows > MostRows || Shape.Columns == 0 ||
      Shape.Columns > MostRows || Shape.Depth == 0 || Shape.Depth > MostDepth)
    fail(Fault::ArgumentRange,
         "the tiling has an M of %u, a K of %u and an N of %u\nM and N must be "
         "1 to %ld, and K 1 to %ld",
         Shape.Rows, Shape.Depth, Shape.Columns, MostRows, MostDepth);
  if (Shape.SliceDepth == 0)
    fail(Fault::ArgumentRange, "the tiling's 'kTileBlock' is 0");
}

/// \p LoadLeft is given the first column of fractals of a slice, and their
/// number.
template <typename Loader>
static void computeSlices(const Operand &Dst, const Operand &Right,
                          const SlicedProduct &Shape, Loader LoadLeft) {
  checkShape(Shape);
  int64_t Width = elementsPerBlock(Shape);
  int64_t Down = divideCeil<int64_t>(Shape.Rows, FractalRows);
  int64_t Across = divideCeil<int64_t>(Shape.Columns, FractalRows);
  int64_t Deep = divideCeil<int64_t>(Shape.Depth, Width);
  FractalBursts All{1, static_cast<uint64_t>(Down * Across), 0, 0};

  bool EndsInUB = Dst.Memory == Space::Unified;
  Operand Sums = EndsInUB ? Operand{0, "the sums", Space::Level0C} : Dst;
  if (EndsInUB) {
    if (Shape.Accumulates)
      runInstruction(Pipe::Vector, [&] {
        moveSumsToL0C(Sums, Dst, All, Shape.Sums, /*Repeats=*/false);
      });
    order(Pipe::Vector, Pipe::Matrix);
  }

  order(Pipe::Matrix, Pipe::MTE1);
  for (int64_t First = 0; First < Deep; First += Shape.SliceDepth) {
    int64_t Count = std::min<int64_t>(Shape.SliceDepth, Deep - First);
    runInstruction(Pipe::MTE1, [&] { LoadLeft(First, Count); });
    runInstruction(Pipe::MTE1, [&] {
      copyFractals(RightSlice, Right, First * Across, Count * Across, 1, 0);
    });
    order(Pipe::MTE1, Pipe::Matrix);
    barrier(Pipe::Matrix);
    Product Slice{};
    Slice.Rows = Down * FractalRows;
    Slice.Depth = std::min(Count * Width, Shape.Depth - (First * Width));
    Slice.Columns = Across * FractalRows;
    Slice.StartsFromZero = First == 0 && !Shape.Accumulates;
    Slice.SumsHalves = Shape.Sums == Format::Half;
    runInstruction(Pipe::Matrix, [&] {
      multiply(Sums, LeftSlice, RightSlice, {}, Slice, ProductKind::Plain,
               Shape.Factors, Shape.Factors);
    });
    order(Pipe::Matrix, Pipe::MTE1);
  }

  if (!EndsInUB || Shape.StaysInL0C)
    return;
  barrier(Pipe::All);
  runInstruction(Pipe::Vector, [&] {
    moveSumsToUB(Dst, Sums, All,
                 {Shape.Sums, Shape.Sums, false, Dequantization::None, 0, 0});
  });
}

void emu::multiplyInSlices(const Operand &Dst, const Operand &Left,
                           const Operand &Right, const SlicedProduct &Shape) {
  int64_t Down = divideCeil<int64_t>(Shape.Rows, FractalRows);
  computeSlices(Dst, Right, Shape, [&](int64_t First, int64_t Count) {
    for (int64_t Row = 0; Row != Down; ++Row)
      copyFractals(LeftSlice.advanced(Row * Count * FractalBytes), Left,
                   (First * Down) + Row, Count, Down, 0);
  });
}

void emu::convolveInSlices(const Operand &Dst, const Operand &Pixels,
                           const Operand &Weights, const SlicedProduct &Shape,
                           const Unfolding &Filter) {
  computeSlices(Dst, Weights, Shape, [&](int64_t First, int64_t Count) {
    Unfolding Slice = Filter;
    Slice.Rows = Shape.Rows;
    Slice.FirstColumn = First * elementsPerBlock(Shape);
    Slice.Columns = Count * elementsPerBlock(Shape);
    unfold(LeftSlice, Pixels, Slice, bitsOf(Shape.Factors));
  });
}
