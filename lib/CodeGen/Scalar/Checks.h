//===- Checks.h - Checks of the user's own scalar code ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These see the code as Clang has emitted it, with each variable in memory.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_SCALAR_CHECKS_H
#define ASC_LIB_CODEGEN_SCALAR_CHECKS_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Tells the runtime which loops may be waiting for another core.
void markWaitLoops(const DeviceCode &Code, Emitter &Emit);

/// Counts the large arrays of scalar code against the core's stack.
void accountForArrays(const DeviceCode &Code, Emitter &Emit);
/// Has \p F take \p Bytes of the chip's stack while it runs.
void chargeFrame(llvm::Function &F, uint64_t Bytes, Emitter &Emit);
/// Whether its function only copies into \p Local as a whole, as for a table of
/// constants or an argument. A compiler can read the original instead.
bool isMereCopy(const llvm::AllocaInst &Local, uint64_t Bytes);

/// Whether \p Pointer leads into the stack, as far as can be told.
bool isLocal(const llvm::Value &Pointer, const Options &Opts);

/// Gives local variables the value abi::Unset, and reports a branch on it.
void checkUnsetVariables(llvm::Function &F, Emitter &Emit, const Options &Opts);

/// Reports a subscript that leaves a local array.
void checkLocalBounds(llvm::Function &F, Emitter &Emit, const Options &Opts);

/// Reports a product that overflows 32 bits, if it is an offset into GM.
void checkOffsets(llvm::Function &F, Emitter &Emit, const Options &Opts);

/// Describes the registers of each call in \p F, if it is a SIMD vector
/// function.
void noteRegisters(llvm::Function &F, Emitter &Emit);

} // namespace asc

#endif // ASC_LIB_CODEGEN_SCALAR_CHECKS_H
