//===- LocalWorkspace.h - Matmul's room in UB -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On a chip without a fixpipe, the vendor's library passes operands and results
// through the tensor that SetLocalWorkspace gives it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_LIBRARY_MATMUL_LOCALWORKSPACE_H
#define ASC_LIB_RUNTIME_LIBRARY_MATMUL_LOCALWORKSPACE_H

#include "Library/matmul/Tile.h"

namespace asc::runtime::matmul {

/// Reports a local workspace that is missing or too small.
void checkLocalWorkspace(const Multiplier &Object);

/// Overwrites the part that a result has passed through on its way to GM, so
/// that a kernel cannot keep data there.
void spoilLocalWorkspace(const Multiplier &Object);

} // namespace asc::runtime::matmul

#endif // ASC_LIB_RUNTIME_LIBRARY_MATMUL_LOCALWORKSPACE_H
