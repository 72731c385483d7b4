//===- StoredPointers.h - Keeps tags out of visible bytes -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_MEMORY_STOREDPOINTERS_H
#define ASC_LIB_CODEGEN_MEMORY_STOREDPOINTERS_H

namespace llvm {
class Module;
} // namespace llvm

namespace asc {

class DeviceCode;

/// Prepares \p M for hideStoredTags(). It must not have been linked yet, since
/// that merges a union with any class of the same layout.
void markUnionMoves(llvm::Module &M);

/// Drops the tag of an on-chip pointer wherever the program could see it in the
/// pointer's bytes: through a union, `memcpy` or a cast, or in GM or UB. This
/// only adds casts to integers, which lowerAccesses() then gives their meaning.
void hideStoredTags(const DeviceCode &Code);

} // namespace asc

#endif // ASC_LIB_CODEGEN_MEMORY_STOREDPOINTERS_H
