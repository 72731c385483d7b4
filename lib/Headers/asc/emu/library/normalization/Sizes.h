//===- Sizes.h - The scratch memory of the norms ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_NORMALIZATION_SIZES_H
#define ASC_EMU_LIBRARY_NORMALIZATION_SIZES_H

#include "asc/emu/library/common/ScratchNeed.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

// In each of these, `Bytes` is the size of an element.

/// Also that of DeepNorm, and with a group as a row, of GroupNorm.
constexpr ScratchNeed layerNormNeed(uint64_t Rows, uint64_t Columns,
                                    uint32_t Bytes, bool ReusesSource) {
  return {2 * floatBytes(Rows),
          (ReusesSource && Bytes == 4 ? 2 : 3) * floatBytes(Columns), Rows};
}

constexpr ScratchNeed rmsNormNeed(uint64_t Rows, uint64_t Columns,
                                  uint32_t Bytes) {
  return {DataBlockBytes, (Bytes == 2 ? 2 : 1) * floatBytes(Columns), Rows};
}

/// It works on one block of each row at a time.
constexpr ScratchNeed batchNormNeed(uint64_t Rows, uint64_t Columns,
                                    uint32_t Bytes) {
  uint64_t PerBlock = Bytes == 2 ? 16 : 8;
  return {2 * floatBytes(Columns), 3 * floatBytes(Rows * PerBlock),
          roundUpTo(Columns, PerBlock) / PerBlock};
}

constexpr ScratchNeed normalizeNeed(uint64_t Rows, uint64_t Padded,
                                    uint32_t WeightBytes, bool HasRegisters) {
  if (HasRegisters)
    return {};
  return {WeightBytes == 4 ? 0 : 2 * floatBytes(Padded), 2 * floatBytes(Padded),
          roundUpTo(Rows, 8)};
}

/// The LayerNorm that has `outputRstd`.
constexpr ScratchNeed separateNormNeed(uint64_t Rows, uint64_t Padded,
                                       uint32_t Bytes, bool GivesRstd,
                                       bool HasRegisters) {
  if (HasRegisters)
    return {(roundUpTo(roundUpTo(Padded, 64) / 64, 128) +
             Rows * (GivesRstd ? 1 : 2)) *
            sizeof(float)};
  ScratchNeed Need = normalizeNeed(Rows, Padded, Bytes, false);
  Need.Fixed += floatBytes(Rows);
  return Need;
}

constexpr ScratchNeed normGradientNeed(uint64_t Rows, uint64_t Columns,
                                       uint32_t Bytes, bool ReusesSource,
                                       bool HasRegisters) {
  if (HasRegisters)
    return {ReusesSource && Bytes == 4 ? 0 : 2 * floatBytes(Columns)};
  uint64_t PerRow = Columns * Bytes * (Bytes == 2 ? 9 : ReusesSource ? 4 : 6);
  uint64_t Fewer = Rows < Columns ? Rows : Columns;
  return {Fewer == 0 ? 0 : (Fewer - 1) * PerRow, PerRow,
          Rows + Columns - 2 * Fewer + 1};
}

constexpr ScratchNeed weightGradientNeed(uint64_t Rows, uint64_t Columns,
                                         uint32_t Bytes) {
  return {0, (Bytes == 2 ? 4 : 2) * floatBytes(Columns), Rows};
}

/// It works on one repeat at a time.
constexpr ScratchNeed momentsNeed(uint64_t Count, uint32_t Bytes,
                                  bool ReusesSource, bool HasRegisters) {
  if (HasRegisters)
    return {};
  return {0,
          uint64_t{VectorBytes} * (Bytes == 2     ? 3
                                   : ReusesSource ? 1
                                                  : 2),
          roundUpTo(Count, 64) / 64};
}

constexpr ScratchNeed joinedMomentsNeed(uint64_t Count, bool HasRegisters) {
  if (HasRegisters)
    return {(Count + (Count < 64 ? 0 : 128)) * sizeof(float)};
  return {uint64_t{2} * VectorBytes, uint64_t{2} * VectorBytes,
          roundUpTo(Count, 64) / 64};
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_NORMALIZATION_SIZES_H
