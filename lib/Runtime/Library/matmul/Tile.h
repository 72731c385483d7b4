//===- Tile.h - One tile of a product ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_LIBRARY_MATMUL_TILE_H
#define ASC_LIB_RUNTIME_LIBRARY_MATMUL_TILE_H

#include "Ops/sync/Server.h"
#include "asc/emu/library/matmul/Matmul.h"
#include "asc/emu/ops/sync/Sync.h"

#include <array>

namespace asc::runtime::matmul {

using emu::library::Delivery;
using emu::library::Multiplier;

constexpr int64_t roundUp(int64_t Value, int64_t Step) {
  return (Value + Step - 1) / Step * Step;
}

/// A part of the product: \p Rows by \p Columns sums, over \p Depth terms.
struct Tile {
  int64_t Row, Column, First;
  int64_t Rows, Columns, Depth;
};

/// For each input, the copy of it that a client has made from UB, or null.
using Copies = std::array<const char *, emu::library::NumInputs>;

/// Runs on a cube core. Reads the operands on MTE2, and leaves the sums at \p
/// Into in L0C, or adds them to what is there.
void computeTile(const Multiplier &Object, const Copies &Copied,
                 const Tile &Part, const emu::Operand &Into, bool Accumulates);

/// Runs on a cube core. Copies the sums from the object's place in L0C, on FIX
/// if the chip has it.
void writeTile(const Multiplier &Object, const Copies &Copied, const Tile &Part,
               const Delivery &How);

/// The bytes that the sums of \p Part take in L0C.
uint64_t accumulatorBytes(const Tile &Part);

} // namespace asc::runtime::matmul

#endif // ASC_LIB_RUNTIME_LIBRARY_MATMUL_TILE_H
