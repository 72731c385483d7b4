//===- DataMove.h - Copies between memories ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_DATAMOVE_H
#define ASC_EMU_DATAMOVE_H

#include "asc/emu/Memory.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Copies \p Count bursts of \p Bytes bytes. A stride is the bytes from the
/// start of one burst to the start of the next.
void copyBursts(const Operand &Dst, const Operand &Src, uint64_t Count,
                uint64_t Bytes, int64_t SrcStride, int64_t DstStride);

/// Copies the whole 32-byte blocks among \p Bytes bytes.
inline void copyBlocks(const Operand &Dst, const Operand &Src, uint64_t Bytes) {
  copyBursts(Dst, Src, 1, Bytes - Bytes % DataBlockBytes, 0, 0);
}

/// Lengths and gaps count 32-byte blocks.
inline void copyBlocksWithGaps(const Operand &Dst, const Operand &Src,
                               uint64_t Count, int64_t Length, int64_t SrcGap,
                               int64_t DstGap) {
  copyBursts(Dst, Src, Count, Length * DataBlockBytes,
             (Length + SrcGap) * DataBlockBytes,
             (Length + DstGap) * DataBlockBytes);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_DATAMOVE_H
