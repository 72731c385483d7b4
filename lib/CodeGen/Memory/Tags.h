//===- Tags.h - The tags of on-chip pointers --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tag names the variable that a pointer comes from. It lets the sanitizer see
// an overrun, and tells the variable at offset 0 from a null pointer.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_MEMORY_TAGS_H
#define ASC_LIB_CODEGEN_MEMORY_TAGS_H

#include "llvm/IR/IRBuilder.h"

namespace asc {

class DeviceCode;
class Emitter;
struct Options;

bool isOnChipPointer(const llvm::Type &T);

/// Whether the on-chip pointers of \p Code must have tags. Without the checks,
/// that is so only if one may be compared with null, here or in another file.
bool needsTags(const DeviceCode &Code, const Options &Opts);

/// Gives the tag abi::NullTag to each null constant that \p I passes on or
/// compares.
void tagNullOperands(llvm::Instruction &I);

/// \p Pointer as an integer, without its tag.
llvm::Value *addressWithoutTag(llvm::IRBuilderBase &B, const Emitter &Emit,
                               llvm::Value *Pointer);

/// Whether two tagged pointers are equal: they have the same address, and it is
/// not so that one is null and the other comes from a variable.
llvm::Value *arePointersEqual(llvm::IRBuilderBase &B, const Emitter &Emit,
                              llvm::Value *Left, llvm::Value *Right);

} // namespace asc

#endif // ASC_LIB_CODEGEN_MEMORY_TAGS_H
