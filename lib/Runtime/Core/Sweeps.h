//===- Sweeps.h - Series of register loads or stores ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Showing the observers each register that a vector function moves would cost
// several times the function. But a loop's loads, or its stores, sweep through
// memory with one stride. Once that is known, the observers say how far it can
// go before they need to look, and are shown the whole sweep when it ends.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_SWEEPS_H
#define ASC_LIB_RUNTIME_CORE_SWEEPS_H

#include "asc/emu/Memory.h"

namespace asc::runtime {

class Core;

/// Starts a sweep with this access if it can, and then returns true.
bool beginSweep(Core &C, const emu::Operand &Start, uint32_t Bytes,
                emu::Access How);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_SWEEPS_H
