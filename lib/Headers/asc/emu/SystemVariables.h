//===- SystemVariables.h - What a core knows about itself -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_SYSTEMVARIABLES_H
#define ASC_EMU_SYSTEMVARIABLES_H

#include "asc/emu/Core.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

int64_t blockIndex();
int64_t blockCount();

/// The running core's index among its block's cores of the same kind.
int64_t subBlockIndex();
/// The number of those cores.
int64_t subBlockCount();

/// Puts the registers that configure instructions into their default state.
void resetState();

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_SYSTEMVARIABLES_H
