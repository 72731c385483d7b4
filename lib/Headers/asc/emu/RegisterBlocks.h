//===- RegisterBlocks.h - Moves of parts of registers -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_REGISTERBLOCKS_H
#define ASC_EMU_REGISTERBLOCKS_H

#include "asc/emu/Memory.h"
#include "asc/emu/RegisterTypes.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

using registers::Unaligned;
using registers::Untyped;

inline constexpr unsigned RegisterBlocks = VectorBytes / DataBlockBytes;

/// Reads each block that has an \p Active byte, and clears the other blocks.
void loadBlocks(void *Values, const Operand &Src, uint32_t BlockStride,
                const ByteMask &Active);

/// Writes the \p Active bytes of a register.
void storeBlocks(const Operand &Dst, const void *Values, uint32_t BlockStride,
                 const ByteMask &Active);

/// Writes the tail in \p State, if \p Dst continues it, and then \p Values. The
/// bytes that do not reach the end of a block become the new tail.
void appendUnaligned(const Operand &Dst, Unaligned &State, const void *Values,
                     uint32_t Bytes);

/// Writes the tail in \p State. \p Dst only names the operand.
void finishStores(const Operand &Dst, Unaligned &State);

/// Where in UB the lanes of a gather or a scatter are.
struct IndexedLanes {
  Untyped Indices;
  ByteMask Mask;
  /// The size of an index, of which only the low 32 bits count.
  unsigned IndexBytes;
  /// The bytes of UB that an index counts, and that a lane moves.
  unsigned Scale, MovedBytes;
  /// The bytes of the register, and the bits of the mask, that a lane has.
  unsigned LaneBytes, MaskBits;
};

/// Bytes of \p Dst that nothing is moved to become 0.
void gatherLanes(Untyped &Dst, const Operand &Base, const IndexedLanes &Where);

/// Of several lanes with one index, the last is kept.
void scatterLanes(const Operand &Base, const Untyped &Src,
                  const IndexedLanes &Where);

/// A vector function that is called by name has not been issued, so its
/// accesses wait for whatever the vector pipe must follow.
inline void awaitTurn() {
  if (__builtin_expect(Current.Steps <= 0, false))
    schedule();
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_REGISTERBLOCKS_H
