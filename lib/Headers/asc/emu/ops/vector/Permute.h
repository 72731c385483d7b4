//===- Permute.h - Rearranging elements in UB -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These operations move bits, so only the size of an element matters.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_VECTOR_PERMUTE_H
#define ASC_EMU_OPS_VECTOR_PERMUTE_H

#include "asc/emu/core/BuiltinTypes.h"
#include "asc/emu/ops/vector/Compute.h"

using namespace asc::builtin_types::address_registers;

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Copies \p Elements.
void copyElements(unsigned ElementBytes, const ElementSelection &Elements,
                  const Strided &Dst, const Strided &Src);

/// Copies the first \p Bytes of each repeat, which may take any number of
/// blocks.
void copyLeadingBytes(uint64_t Bytes, uint64_t Repeats, const Strided &Dst,
                      const Strided &Src);

/// Copies \p Repeats repeats under the core's mask. As a count, that is of the
/// elements of each repeat.
void copyRepeats(unsigned ElementBytes, uint64_t Repeats, const Strided &Dst,
                 const Strided &Src);

/// Fills the eight blocks of each repeat, each with the next element of \p Src.
void broadcastToBlocks(unsigned ElementBytes, const Operand &Dst,
                       const Operand &Src, uint64_t Repeats, uint32_t DstBlock,
                       uint32_t DstRepeat);

/// Reads each element from \p Base plus its 32-bit byte offset in \p Offsets,
/// past \p Src.
void gather(unsigned ElementBytes, const ElementSelection &Elements,
            const Operand &Dst, const Operand &Src, const Operand &Offsets,
            uint32_t Base = 0, uint32_t DstRepeat = Strided::Packed,
            bool Strict = Checked);

/// The inverse of gather().
void scatter(unsigned ElementBytes, const ElementSelection &Elements,
             const Operand &Dst, const Operand &Src, const Operand &Offsets,
             uint32_t Base, uint32_t SrcRepeat = Strided::Packed,
             bool Strict = Checked);

/// Like gather(), with an offset for each block.
void gatherBlocks(const Operand &Dst, const Operand &Src,
                  const Operand &Offsets, uint64_t Repeats, uint32_t DstBlock,
                  uint32_t DstRepeat, bool Strict = Checked);

/// Alternates \p Count elements of each source, first into \p Dst0.
void interleave(unsigned ElementBytes, const Operand &Dst0, const Operand &Dst1,
                const Operand &Src0, const Operand &Src1, uint64_t Count);

/// The inverse of interleave().
void deinterleave(unsigned ElementBytes, const Operand &Dst0,
                  const Operand &Dst1, const Operand &Src0, const Operand &Src1,
                  uint64_t Count);

/// The same for \p SrcCount elements of one source.
inline void deinterleave(unsigned ElementBytes, const Operand &Dst0,
                         const Operand &Dst1, const Operand &Src,
                         uint64_t SrcCount) {
  deinterleave(ElementBytes, Dst0, Dst1, Src,
               Src.advanced(SrcCount / 2 * ElementBytes), SrcCount / 2);
}

/// Transposes each of \p Matrices adjacent matrices, also in place.
void transpose(unsigned ElementBytes, const Operand &Dst, const Operand &Src,
               uint64_t Rows = 16, uint64_t Columns = 16,
               uint64_t Matrices = 1);

/// The sixteen blocks that are the rows of a matrix.
struct BlockList {
  Operand Blocks[16];
  /// Blocks from one repeat to the next.
  uint32_t RepeatStride;
  /// For 8-bit elements, a row is the upper half of its block, not the lower.
  bool UpperHalves;
};

/// Transposes a matrix in each repeat. A column of 32-bit elements takes two
/// blocks. A lone repeat is one stride past the listed blocks.
void transposeBlocks(unsigned ElementBytes, const BlockList &Dst,
                     const BlockList &Src, uint64_t Repeats,
                     bool Strict = Checked);

/// Loads a register from eight pointers to UB.
void setAddressRegister(ub_addr8_t Register, const void *Pointers);

/// transposeBlocks() on the blocks in two pairs of registers.
void transposeAddressed(unsigned ElementBytes, ub_addr8_t Dst, ub_addr8_t Src,
                        uint64_t Repeats, uint32_t DstRepeat,
                        uint32_t SrcRepeat, bool DstUpper = false,
                        bool SrcUpper = false, bool Strict = Checked);

/// What would lie beside a block, if it were padded.
enum class BlockPadding : uint8_t {
  /// Copies of its nearest element.
  Edge,
  /// Its mirror image.
  Mirror,
  /// The same without its nearest element, and with a 0 at the far end.
  ShiftedMirror,
};

/// Replaces each block of \p Src by the block that pads it on the left, or if
/// \p IsRight on the right.
void padBlocks(unsigned ElementBytes, const ElementSelection &Elements,
               const Strided &Dst, const Strided &Src, BlockPadding How,
               bool IsRight);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_VECTOR_PERMUTE_H
