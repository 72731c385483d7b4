//===- VectorFunctions.h - Readies vector functions for checks --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_VECTORFUNCTIONS_H
#define ASC_LIB_CODEGEN_VECTORFUNCTIONS_H

#include "DeviceCode.h"

namespace asc {

/// Makes a SIMD vector function of each block after a `__VEC_SCOPE__`, as the
/// vendor's compiler does, so that it is checked and replayed as one.
void outlineVectorScopes(const DeviceCode &Code);

/// Inlines the user's helpers into each SIMD vector function, where it can then
/// be seen which registers they are given.
void flattenVectorFunctions(const DeviceCode &Code);

/// The size of what a parameter of such a function points to, if that counts as
/// part of the argument; or else 0.
uint64_t ownBytesOf(const llvm::Argument &Parameter);

/// Whether a flattened vector function may read other memory of scalar code's,
/// such as a member of a kernel's class; and whether it may change any.
bool readsOutside(const llvm::Function &F);
bool writesOutside(const llvm::Function &F);

/// What \p Pointer points into, also by way of references.
const llvm::Value *objectOf(const llvm::Value &Pointer);

} // namespace asc

#endif // ASC_LIB_CODEGEN_VECTORFUNCTIONS_H
