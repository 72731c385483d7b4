//===- Service.h - Which core computes, and who waits -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_LIBRARY_MATMUL_SERVICE_H
#define ASC_LIB_RUNTIME_LIBRARY_MATMUL_SERVICE_H

#include "Library/matmul/Tile.h"

#include <functional>

namespace asc::runtime::matmul {

/// Has the cube core do \p Work for \p Object, whatever its Role is. \p Result
/// is the memory that the work writes.
void serve(Multiplier &Object, emu::library::Waiting When, Space Result,
           const std::function<void(const Copies &)> &Work);

/// Keeps a copy of a client's input \p Which, from its tensor in UB.
void copyFromClient(const Multiplier &Object, emu::library::Input Which);

/// The clients of a cube core share its L0C, so each object keeps its last
/// tile.
void saveSums(const Multiplier &Object, uint64_t Bytes);
void restoreSums(const Multiplier &Object);

} // namespace asc::runtime::matmul

#endif // ASC_LIB_RUNTIME_LIBRARY_MATMUL_SERVICE_H
