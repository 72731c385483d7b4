//===- LocalWorkspace.cpp - Matmul's room in UB ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library/matmul/LocalWorkspace.h"
#include "Core/Core.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;
using namespace asc::runtime;

static bool hasFactorByRows(const Multiplier &Object) {
  return Object.Inputs[Left].Order == CubeFormat::ND ||
         Object.Inputs[Right].Order == CubeFormat::ND;
}

static bool isNeeded(const Multiplier &Object) {
  const Operand &Biases = Object.Inputs[Bias].Start;
  return Object.Result.Home == Space::Global ||
         Object.Result.Order == CubeFormat::ND || hasFactorByRows(Object) ||
         (Biases.Name && Biases.Memory != Space::Unified);
}

/// What the library is certain to use. Ragged edges take a little more.
static int64_t bytesNeeded(const Multiplier &Object) {
  const TCubeTiling &Tiling = Object.Tiling;
  const Matrix &Biases = Object.Inputs[Bias], &Result = Object.Result;
  bool EndsInGM = Result.Home == Space::Global;
  int64_t Row = Tiling.isBias != 0 && Biases.Home != Space::Unified
                    ? int64_t{Tiling.baseN} * bitsOf(Biases.Type) / 8
                    : 0;
  int64_t Sums =
      EndsInGM ? int64_t{Tiling.baseM} * Tiling.baseN * bitsOf(Result.Type) / 8
               : 0;
  if (Object.ConvertedTiles == 0)
    return Row + Sums;
  int64_t Converted = EndsInGM || hasFactorByRows(Object)
                          ? int64_t{Object.ConvertedTiles} * Tiling.transLength
                          : 0;
  return std::max({Row, Sums, Converted});
}

/// The chip goes by the tiling, so the rest of the tensor's buffer will do.
static int64_t bytesGiven(const Multiplier &Object) {
  const Operand &Start = Object.LocalWorkspace;
  return std::max<int64_t>(Object.LocalWorkspaceBytes,
                           Start.BufferEnd - int64_t(Start.Address));
}

void matmul::checkLocalWorkspace(const Multiplier &Object) {
  const Operand &Start = Object.LocalWorkspace;
  if (!isNeeded(Object))
    return;
  if (!Start.Name)
    report(Fault::Uninitialized,
           "SetLocalWorkspace has not been called\non %s, a matrix in the ND "
           "layout, a result in GM and a bias from GM pass through UB",
           runningChip().Name);
  else if (Start.Memory != Space::Unified)
    report(Fault::ArgumentRange, "%s is in %s; it must be in UB", Start.Name,
           describe(Start.Memory).Name);
  else if (bytesGiven(Object) < bytesNeeded(Object))
    report(Fault::Capacity,
           "needs %ld bytes of local workspace for tiles of %d by %d, but "
           "SetLocalWorkspace has given it %ld\nthe host's MatmulGetTmpBufSize "
           "gives the size, in 'ubSize'",
           bytesNeeded(Object), Object.Tiling.baseM, Object.Tiling.baseN,
           bytesGiven(Object));
}

void matmul::spoilLocalWorkspace(const Multiplier &Object) {
  Footprint Used{
      Object.LocalWorkspace,
      static_cast<uint64_t>(std::min(bytesNeeded(Object), bytesGiven(Object)))};
  Used.LeavesGarbage = true;
  // The library's copies into and out of it come before and after this.
  for (Pipe Copying : {Pipe::MTE2, Pipe::MTE3})
    order(Copying, Pipe::Vector);
  barrier(Pipe::Vector);
  runInstruction(Pipe::Vector,
                 [&] { std::memset(write(Used), UINT8_MAX, Used.PieceBytes); });
  barrier(Pipe::Vector);
  for (Pipe Copying : {Pipe::MTE2, Pipe::MTE3})
    order(Pipe::Vector, Copying);
}
