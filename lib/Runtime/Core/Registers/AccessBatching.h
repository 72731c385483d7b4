//===- AccessBatching.h - Series of register accesses -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Showing the observers each register that a vector function moves would cost
// several times the function. But a loop's loads, or its stores, mostly advance
// through memory with one stride. Such a series is a batch. Once the stride is
// known, the observers say how far the batch can go before they need to look,
// and are shown all of it as one access when it ends.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_REGISTERS_ACCESSBATCHING_H
#define ASC_LIB_RUNTIME_CORE_REGISTERS_ACCESSBATCHING_H

#include "asc/emu/core/Memory.h"

namespace asc::runtime {

class Core;

/// Starts a batch with this access if it can, and then returns true.
bool beginBatch(Core &C, const emu::Operand &Start, uint32_t Bytes,
                emu::Access How);

/// \p Instr of a vector function, as it stands for all iterations of that
/// function's loops.
abi::Instruction inAnyIteration(abi::Instruction Instr);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_REGISTERS_ACCESSBATCHING_H
