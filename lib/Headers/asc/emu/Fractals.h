//===- Fractals.h - Copies of 512-byte tiles --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FRACTALS_H
#define ASC_EMU_FRACTALS_H

#include "asc/emu/DataMove.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Copies \p Count fractals as they are. The other numbers count fractals too.
inline void copyFractals(const Operand &Dst, const Operand &Src, int64_t First,
                         uint64_t Count, int64_t SrcStride, int64_t DstGap) {
  constexpr int64_t Bytes = 512;
  copyBursts(Dst, Src.advanced(First * Bytes), Count, Bytes, SrcStride * Bytes,
             (DstGap + 1) * Bytes);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FRACTALS_H
