//===- Sizes.h - The scratch memory of quantisation -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_QUANTIZATION_SIZES_H
#define ASC_EMU_LIBRARY_QUANTIZATION_SIZES_H

#include "asc/emu/library/common/ScratchNeed.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// It works on 256 halves at a time.
constexpr ScratchNeed quantNeed(uint64_t Count) {
  return {0, uint64_t{2} * VectorBytes,
          roundUpTo(Count, VectorBytes) / VectorBytes};
}

constexpr ScratchNeed dequantNeed(uint64_t Rows, uint64_t Columns) {
  return {VectorBytes + DataBlockBytes + Columns * sizeof(float),
          Columns * sizeof(float), Rows};
}

/// That of AscendAntiQuant to bfloat16_t, for a source of \p Rows by \p
/// Columns.
constexpr ScratchNeed antiQuantNeed(uint64_t Rows, uint64_t Columns,
                                    uint64_t Scales, bool IsTransposed) {
  if (Scales == 1)
    return {0, uint64_t{4} * VectorBytes,
            roundUpTo(Rows * Columns, VectorBytes) / VectorBytes};
  return {(IsTransposed ? 80 * Scales : 2 * Scales + 64 * Rows) *
          sizeof(float)};
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_QUANTIZATION_SIZES_H
