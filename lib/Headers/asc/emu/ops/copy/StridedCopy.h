//===- StridedCopy.h - Copies with up to five dimensions --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_COPY_STRIDEDCOPY_H
#define ASC_EMU_OPS_COPY_STRIDEDCOPY_H

#include "asc/emu/core/Memory.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// One dimension of a copy. Everything counts elements.
struct CopyAxis {
  uint64_t Count = 1;
  uint64_t SrcStride = 0, DstStride = 0;
  /// The padding before and after the elements.
  uint32_t Left = 0, Right = 0;
};

struct CopyAxes {
  /// Innermost first.
  CopyAxis Axes[5];
  /// What to pad with, unless it is the nearest element.
  uint64_t PadBits = 0;
};

/// Copies from GM to UB. \p ElementBytes is 1, 2, 4 or 8.
void copyAxes(const Operand &Dst, const Operand &Src, uint32_t ElementBytes,
              const CopyAxes &Shape, bool PadsWithNearest);

/// Empties the cache through which copyAxes() reads GM.
void clearAxisCache();

/// The core's registers, from which the C API's copy takes what it is not told.
CopyAxes &axisRegisters();

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_COPY_STRIDEDCOPY_H
