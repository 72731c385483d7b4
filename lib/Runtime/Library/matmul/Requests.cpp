//===- Requests.cpp - The calls of a Matmul object ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "Library/matmul/LocalWorkspace.h"
#include "Library/matmul/Service.h"
#include "Library/matmul/Setup.h"
#include "Ops/cube/Tiles.h"

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;
using namespace asc::runtime::matmul;

//===----------------------------------------------------------------------===//
// The order of tiles
//===----------------------------------------------------------------------===//

static int64_t countSlices(const Multiplier &Object) {
  return Object.YieldsSlices ? divideCeil(Object.K, Object.Tiling.baseK) : 1;
}

static int64_t countSteps(const Multiplier &Object) {
  return countSlices(Object) * divideCeil(Object.M, Object.Tiling.baseM) *
         divideCeil(Object.N, Object.Tiling.baseN);
}

/// With ORDER_M, the tiles come in groups of `stepN` columns: each row of one
/// group, before the next group. With ORDER_N, rows and columns change places.
static Tile tileAt(const Multiplier &Object, int64_t Step) {
  const TCubeTiling &Tiling = Object.Tiling;
  int64_t Slice = Step % countSlices(Object);
  Step /= countSlices(Object);
  bool ByColumns = Object.Order == IterateOrder::UNDEF
                       ? Tiling.iterateOrder == 0
                       : Object.Order == IterateOrder::ORDER_M;
  int64_t Across = divideCeil(Object.M, Tiling.baseM),
          Grouped = divideCeil(Object.N, Tiling.baseN);
  if (!ByColumns)
    std::swap(Across, Grouped);
  int64_t Size = std::max(ByColumns ? Tiling.stepN : Tiling.stepM, 1);
  int64_t First = Step / (Size * Across) * Size,
          Within = Step % (Size * Across);
  Size = std::min(Size, Grouped - First);
  int64_t Row = Within / Size, Column = First + (Within % Size);
  if (!ByColumns)
    std::swap(Row, Column);

  Tile Part{
      Row * Tiling.baseM, Column * Tiling.baseN, Slice * Tiling.baseK, 0, 0, 0};
  Part.Rows = std::min<int64_t>(Tiling.baseM, Object.M - Part.Row);
  Part.Columns = std::min<int64_t>(Tiling.baseN, Object.N - Part.Column);
  Part.Depth = Object.YieldsSlices
                   ? std::min<int64_t>(Tiling.baseK, Object.K - Part.First)
                   : Object.K;
  return Part;
}

static bool isComputed(const Multiplier &Object, const Tile &Part) {
  int64_t Row = Part.Row / Object.Tiling.baseM,
          Column = Part.Column / Object.Tiling.baseN;
  return Object.Computes == Coverage::UpperTriangle
             ? Row <= Column
             : Object.Computes == Coverage::Whole || Row >= Column;
}

static Operand sumsOf(const Multiplier &Object) {
  return {Object.Accumulator, "the sums", Space::Level0C};
}

/// Computes and writes every tile, each \p Spacing bytes further than the last.
static void writeAllTiles(const Multiplier &Object, const Copies &Copied,
                          Delivery How, int64_t Spacing = 0) {
  for (int64_t Step = 0; Step != countSteps(Object); ++Step) {
    Tile Part = tileAt(Object, Step);
    if (!isComputed(Object, Part))
      continue;
    computeTile(Object, Copied, Part, sumsOf(Object), /*Accumulates=*/false);
    writeTile(Object, Copied, Part, How);
    How.To = How.To.advanced(Spacing);
  }
  if (Object.Runs != Role::Direct)
    saveSums(Object, 0);
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

void library::copyToClient(const Operand &To, const Operand &From,
                           uint64_t Bytes) {
  runInstruction(Pipe::MTE2, [&] {
    const char *Source = read({From, Bytes});
    std::memcpy(write({To, Bytes}), Source, Bytes);
  });
}

void library::awaitCopy() { order(Pipe::MTE2, Pipe::Vector); }

/// Has the cube core run \p Write. Without a direct path, a client's result in
/// UB comes by way of L1, which stands in for the library's workspace, and
/// fills the whole tensor.
static void
deliver(Multiplier &Object, const Delivery &How, Waiting When,
        const std::function<void(const Copies &, const Delivery &)> &Write) {
  // A server ends each whole product by itself.
  if (Object.Runs == Role::Direct)
    hold(Object);
  bool IsForClient =
      Object.Runs != Role::Direct && How.To.Memory == Space::Unified;
  if (IsForClient && Object.Runs != Role::Client &&
      !runningChip().HasGeneralFixpipe)
    fail(Fault::ArgumentRange,
         "on %s, the result of an object that both vector cores share must be "
         "in GM",
         runningChip().Name);
  if (IsForClient && (Object.HasDirectPath || Object.Runs != Role::Client)) {
    order(Pipe::Vector, Pipe::MTE3);
    IsForClient = false;
  }
  if (!IsForClient) {
    serve(Object, When, How.To.Memory,
          [&](const Copies &Copied) { Write(Copied, How); });
    if (Object.LocalWorkspace.Name && How.To.Memory == Space::Global)
      spoilLocalWorkspace(Object);
    return;
  }

  uint64_t Bytes = std::min<uint64_t>(
      How.Bytes,
      Core::current().size(Space::Unified) -
          std::min(How.To.Address, Core::current().size(Space::Unified)));
  const char *Before = Core::current().base(Space::Unified) + How.To.Address;
  std::vector<char> Result(Before, Before + Bytes);
  serve(Object, Waiting::Now, Space::Global, [&](const Copies &Copied) {
    char *Staged = Core::current().base(Space::Level1);
    std::swap_ranges(Result.begin(), Result.end(), Staged);
    Write(Copied, {{0, How.To.Name, Space::Level1, true,
                    uint32_t(roundUp(How.Bytes, DataBlockBytes))},
                   How.Bytes,
                   0,
                   How.IsSequential});
    std::swap_ranges(Result.begin(), Result.end(), Staged);
  });
  runInstruction(Pipe::MTE2, [&] {
    std::copy(Result.begin(), Result.end(), write({How.To, How.Bytes}));
  });
  order(Pipe::MTE2, Pipe::Vector);
}

bool library::iterate(Multiplier &Object, bool Accumulates,
                      const Operand *Into) {
  if (!takesPart(Object))
    return false;
  if (Object.Runs == Role::DualMaster)
    fail(Fault::ArgumentRange,
         "with 'enableMixDualMaster' only IterateAll is allowed");
  if (Accumulates && countSteps(Object) > 1)
    fail(Fault::ArgumentRange,
         "'enPartialSum' needs a product of one tile; this is %d by %d, and a "
         "tile is %d by %d",
         Object.M, Object.N, Object.Tiling.baseM, Object.Tiling.baseN);
  Tile Part;
  do {
    if (Object.Steps >= countSteps(Object)) {
      Object.Steps = 0;
      return false;
    }
    Part = tileAt(Object, Object.Steps++);
  } while (!isComputed(Object, Part));

  hold(Object);
  serve(Object, Waiting::Never, Space::Level0C, [&](const Copies &Copied) {
    if (Object.Runs != Role::Direct && Accumulates)
      restoreSums(Object);
    computeTile(Object, Copied, Part, Into ? *Into : sumsOf(Object),
                Accumulates);
    if (Object.Runs != Role::Direct)
      saveSums(Object, accumulatorBytes(Part));
  });
  Object.Last = Object.Steps - 1;
  return true;
}

void library::getTile(Multiplier &Object, const Delivery &How, Waiting When) {
  if (!takesPart(Object))
    return;
  if (Object.Last < 0 || Object.Last >= countSteps(Object))
    fail(Fault::Uninitialized, "there is no tile to get; call Iterate first");
  deliver(Object, How, When, [&](const Copies &Copied, const Delivery &Way) {
    if (Object.Runs != Role::Direct)
      restoreSums(Object);
    writeTile(Object, Copied, tileAt(Object, Object.Last), Way);
  });
}

void library::iterateAll(Multiplier &Object, const Delivery &How, Waiting When,
                         bool IsEmpty) {
  if (IsEmpty)
    serve(Object, When, Space::Global, [](const Copies &) {});
  else if (takesPart(Object))
    deliver(Object, How, When, [&](const Copies &Copied, const Delivery &Way) {
      writeAllTiles(Object, Copied, Way);
    });
}

static const Operand &workspaceOf(const Multiplier &Object) {
  if (!Object.Workspace.Name)
    fail(Fault::Uninitialized,
         "the results need a workspace; call SetWorkspace first");
  return Object.Workspace;
}

static int64_t tileBytes(const Multiplier &Object) {
  return int64_t{Object.Tiling.baseM} * Object.Tiling.baseN *
         bitsOf(Object.Result.Type) / 8;
}

bool library::iterateToWorkspace(Multiplier &Object) {
  if (Object.Steps == 0 && takesPart(Object)) {
    Delivery How{workspaceOf(Object), 0, 0, /*IsSequential=*/true};
    Object.Fetched = 0;
    serve(Object, Waiting::Later, Space::Global, [&](const Copies &Copied) {
      writeAllTiles(Object, Copied, How, tileBytes(Object));
    });
  }
  Object.Steps = Object.Steps < countSteps(Object) ? Object.Steps + 1 : 0;
  return Object.Steps != 0;
}

Operand library::fetchTile(Multiplier &Object) {
  if (!Object.HasTiling)
    takesPart(Object);
  if (Object.Fetched >= countSteps(Object))
    fail(Fault::Deadlock,
         "waits for another tile, but the product has only %ld",
         countSteps(Object));
  if (Object.Fetched == 0)
    awaitAnswer(Object);
  return workspaceOf(Object).advanced(Object.Fetched++ * tileBytes(Object));
}

//===----------------------------------------------------------------------===//
// Batches
//===----------------------------------------------------------------------===//

namespace {
/// How the matrices of a batch lie in memory, in elements.
struct BatchLayout {
  /// \p Sizes are B, S, N, G and D, and \p Plain is the size of one matrix.
  BatchLayout(LayoutMode Mode, std::array<int64_t, 5> Sizes, int64_t Plain)
      : Next(Plain) {
    auto [B, S, N, G, D] = Sizes;
    if (Mode != LayoutMode::BSNGD && Mode != LayoutMode::SBNGD)
      return;
    Next = D;
    Group = std::max<int64_t>(N * G * (Mode == LayoutMode::SBNGD ? B : 1), 1);
    Pitch = Group * D;
    NextGroup = S * Pitch;
  }

  int64_t offsetOf(int64_t Index) const {
    return (Index / Group * NextGroup) + (Index % Group * Next);
  }

  /// The rows of \p Group matrices are interleaved, and so are \p Pitch apart.
  int64_t Next, Group = INT64_MAX, NextGroup = 0, Pitch = 0;
};
} // namespace

/// The elements of one matrix of \p Of that has \p Rows by \p Columns.
static int64_t elementsOf(const Matrix &Of, int64_t Rows, int64_t Columns) {
  int64_t PerBlock = DataBlockBytes * 8 / bitsOf(Of.Type);
  if (Of.IsTransposed)
    std::swap(Rows, Columns);
  if (Of.Order == CubeFormat::NZ)
    return roundUp(Rows, FractalRows) * roundUp(Columns, PerBlock);
  return Rows * (Of.Order == CubeFormat::ND_ALIGN ? roundUp(Columns, PerBlock)
                                                  : Columns);
}

static BatchLayout layoutOfResults(const Multiplier &Object,
                                   bool IsSequential) {
  const TCubeTiling &T = Object.Tiling;
  return {IsSequential ? LayoutMode::NORMAL : Object.Result.Batches,
          {T.CLayoutInfoB, T.CLayoutInfoS1, T.CLayoutInfoN, T.CLayoutInfoG,
           T.CLayoutInfoS2},
          elementsOf(Object.Result, Object.M, Object.N)};
}

static Operand advance(const Operand &Start, Format Type, int64_t Elements) {
  return Start.advanced(Elements * bitsOf(Type) / 8);
}

static void writeBatch(const Multiplier &Object, const Copies &Copied,
                       const Delivery &How, const BatchRequest &Batch) {
  const TCubeTiling &T = Object.Tiling;
  const Matrix &A = Object.Inputs[Left], &B = Object.Inputs[Right],
               &Biases = Object.Inputs[Bias];
  BatchLayout OfA(A.Batches,
                  {T.ALayoutInfoB, T.ALayoutInfoS, T.ALayoutInfoN,
                   T.ALayoutInfoG, T.ALayoutInfoD},
                  Batch.StrideA ? Batch.StrideA
                                : elementsOf(A, Object.M, Object.K));
  BatchLayout OfB(B.Batches,
                  {T.BLayoutInfoB, T.BLayoutInfoS, T.BLayoutInfoN,
                   T.BLayoutInfoG, T.BLayoutInfoD},
                  Batch.StrideB ? Batch.StrideB
                                : elementsOf(B, Object.K, Object.N));
  BatchLayout OfC = layoutOfResults(Object, How.IsSequential);

  // Each product is that of an object with its own operands and row lengths.
  Multiplier One = Object;
  One.OrgM = Object.M;
  One.OrgN = One.OrgKc = Object.N;
  One.OrgKa = One.OrgKb = Object.K;
  for (auto [Pitch, Length] :
       {std::pair(OfA.Pitch, A.IsTransposed ? &One.OrgM : &One.OrgKa),
        std::pair(OfB.Pitch, B.IsTransposed ? &One.OrgKb : &One.OrgN),
        std::pair(OfC.Pitch, &One.OrgKc)})
    if (Pitch != 0)
      *Length = static_cast<int32_t>(Pitch);

  // Where C has no G axis, the products along it are added up.
  int64_t Count = std::max(Batch.CountA, Batch.CountB);
  bool SumsGroups =
      Object.Result.Batches != LayoutMode::NORMAL && T.CLayoutInfoG == 1;
  int64_t Terms =
      SumsGroups ? std::max({T.ALayoutInfoG, T.BLayoutInfoG, 1}) : 1;
  Copies Own;
  auto ChooseProduct = [&](int64_t Index) {
    Own = Copied;
    auto Choose = [&](Input Which, int64_t Elements) {
      Matrix &Chosen = One.Inputs[Which];
      int64_t Bytes = Elements * bitsOf(Chosen.Type) / 8;
      Chosen.Start = Object.Inputs[Which].Start.advanced(Bytes);
      if (Own[Which]) {
        Own[Which] += Bytes;
        Chosen.Bytes = std::max<int64_t>(Object.Inputs[Which].Bytes - Bytes, 0);
      }
    };
    Choose(Left, OfA.offsetOf(Index * Batch.CountA / Count));
    Choose(Right, OfB.offsetOf(Index * Batch.CountB / Count));
    if (Biases.Start.Name && Object.HasBiasForEachBatch)
      Choose(Bias, Index / Terms * Object.N);
  };
  for (int64_t Index = 0; Index != Batch.Rounds * Count / Terms; ++Index)
    for (int64_t Step = 0; Step != countSteps(One); ++Step) {
      Tile Part = tileAt(One, Step);
      for (int64_t Term = 0; Term != Terms; ++Term) {
        ChooseProduct((Index * Terms) + Term);
        computeTile(One, Own, Part, sumsOf(One), /*Accumulates=*/Term != 0);
      }
      writeTile(One, Own, Part,
                {advance(How.To, Object.Result.Type, OfC.offsetOf(Index)),
                 How.Bytes, How.Atomic});
    }
  if (Object.Runs != Role::Direct)
    saveSums(Object, 0);
}

void library::iterateBatch(Multiplier &Object, const Delivery &How,
                           const BatchRequest &Batch, Waiting When) {
  if (!takesPart(Object))
    return;
  uint32_t Fewer = std::min(Batch.CountA, Batch.CountB);
  if (Fewer == 0 || std::max(Batch.CountA, Batch.CountB) % Fewer != 0)
    fail(Fault::ArgumentRange,
         "the batches have %u and %u matrices; one number must be a multiple "
         "of the other",
         Batch.CountA, Batch.CountB);
  if (Batch.Accumulates)
    fail(Fault::ArgumentRange, "'enPartialSum' is not emulated for a batch");
  Delivery Way = How;
  if (!Way.To.Name)
    Way.To = workspaceOf(Object);
  Object.Fetched = 0;
  deliver(Object, Way, When, [&](const Copies &Copied, const Delivery &Final) {
    writeBatch(Object, Copied, Final, Batch);
  });
}

Operand library::fetchBatch(Multiplier &Object, uint32_t Count,
                            bool IsSequential) {
  if (Object.Fetched == 0 && Object.Owed != 0)
    awaitAnswer(Object);
  int64_t First = std::exchange(Object.Fetched, Object.Fetched + Count);
  return advance(workspaceOf(Object), Object.Result.Type,
                 layoutOfResults(Object, IsSequential).offsetOf(First));
}

void library::copyBatchToClient(Multiplier &Object, const Operand &To,
                                uint32_t Count, bool IsSequential) {
  const Matrix &Of = Object.Result;
  int64_t Bytes = elementsOf(Of, Object.M, Object.N) * bitsOf(Of.Type) / 8;
  int64_t Pitch =
      layoutOfResults(Object, IsSequential).Pitch * bitsOf(Of.Type) / 8;
  int64_t Rows = Pitch != 0 ? Object.M : 1;
  for (uint32_t Index = 0; Index != Count; ++Index) {
    Operand From = fetchBatch(Object, 1, IsSequential);
    for (int64_t Row = 0; Row != Rows; ++Row)
      copyToClient(To.advanced((Index * Bytes) + (Row * Bytes / Rows)),
                   From.advanced(Row * Pitch), Bytes / Rows);
  }
  awaitCopy();
}
