//===- UnitFlags.h - The flags of the blocks of L0C -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_CUBE_UNITFLAGS_H
#define ASC_LIB_RUNTIME_OPS_CUBE_UNITFLAGS_H

#include "asc/emu/core/Memory.h"

#include <array>

namespace asc::runtime {

// A unit flag of 2 makes an instruction wait for the blocks of its operand, and
// one of 3 then hands them to the other pipe as well. Here instructions run in
// the order of their issue, so a wait that has not ended by then is reported.

void writeWithUnitFlag(const emu::Footprint &Result, unsigned UnitFlag);
/// \p Source is all that one copy reads. Its two parts may share a block.
void readWithUnitFlag(const std::array<emu::Footprint, 2> &Source,
                      unsigned UnitFlag);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_CUBE_UNITFLAGS_H
