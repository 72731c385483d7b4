//===- Setup.h - Whether an object is ready to compute ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_LIBRARY_MATMUL_SETUP_H
#define ASC_LIB_RUNTIME_LIBRARY_MATMUL_SETUP_H

#include "Library/matmul/Tile.h"

namespace asc::runtime::matmul {

/// Whether the running core has any part in the object's products. Reports what
/// the object lacks, and another object that still has the buffers.
bool takesPart(const Multiplier &Object);

/// Notes that \p Object has the buffers until its End.
void hold(const Multiplier &Object);

} // namespace asc::runtime::matmul

#endif // ASC_LIB_RUNTIME_LIBRARY_MATMUL_SETUP_H
