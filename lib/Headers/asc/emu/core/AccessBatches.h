//===- AccessBatches.h - Series of register accesses ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_ACCESSBATCHES_H
#define ASC_EMU_CORE_ACCESSBATCHES_H

#include "asc/emu/core/Memory.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The series of loads or stores that the checkers have allowed in advance. See
/// lib/Runtime/Core/Registers/AccessBatching.h.
struct AccessBatches {
  static constexpr unsigned Count = 8;
  using Each = int32_t __attribute__((ext_vector_type(Count)));
  using Bits = bool __attribute__((ext_vector_type(Count)));

  /// Tells the accesses of one line, kind, size and array from others. Never 0.
  static uint32_t keyOf(const Operand &Start, uint32_t Bytes, Access How) {
    auto Line =
        static_cast<uint32_t>(reinterpret_cast<uint64_t>(instruction().Where));
    uint32_t Manner = Start.Tag << 12 | Bytes << 1 | (How == Access::Write);
    return (Line + Manner * 0x9E3779B2U) | 1;
  }

  /// Whether the access is the next of a batch, which it then advances.
  bool take(const Operand &Start, uint32_t Bytes, Access How) {
    auto Address = static_cast<int32_t>(Start.Address);
    Each Matches = (Key == static_cast<int32_t>(keyOf(Start, Bytes, How))) &
                   (Next == Address) & (Next <= Last);
    if (Start.Address > INT32_MAX ||
        __builtin_bit_cast(uint8_t, __builtin_convertvector(Matches, Bits)) ==
            0)
      return false;
    Next += Stride & Matches;
    return true;
  }

  /// Of each batch: where its next access starts, and the last that it may.
  Each Key, Stride, Next, Last;
};
extern __thread AccessBatches OpenBatches;

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_ACCESSBATCHES_H
