//===- RegisterBlocks.h - Moves of parts of registers -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_REGISTERBLOCKS_H
#define ASC_EMU_REGISTERBLOCKS_H

#include "asc/emu/Memory.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

inline constexpr unsigned RegisterBlocks = VectorBytes / DataBlockBytes;

/// Reads each block that has an \p Active byte, and clears the other blocks.
void loadBlocks(void *Values, const Operand &Src, uint32_t BlockStride,
                const ByteMask &Active);

/// Writes the \p Active bytes of a register.
void storeBlocks(const Operand &Dst, const void *Values, uint32_t BlockStride,
                 const ByteMask &Active);

/// A vector function that is called by name has not been issued, so its
/// accesses wait for whatever the vector pipe must follow.
inline void awaitTurn() {
  if (__builtin_expect(Current.Steps <= 0, false))
    schedule();
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_REGISTERBLOCKS_H
