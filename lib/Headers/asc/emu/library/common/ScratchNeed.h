//===- ScratchNeed.h - How much scratch a function takes --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host's queries and the kernel's calls share these figures. They are the
// vendor's.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_COMMON_SCRATCHNEED_H
#define ASC_EMU_LIBRARY_COMMON_SCRATCHNEED_H

#include "asc/emu/core/Support.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

constexpr uint64_t roundUpTo(uint64_t Value, uint64_t Step) {
  return (Value + Step - 1) / Step * Step;
}

/// The bytes of \p Count floats, in whole blocks.
constexpr uint64_t floatBytes(uint64_t Count) {
  return roundUpTo(Count * sizeof(float), DataBlockBytes);
}

/// The bytes that a function needs if it works on some of its Rows at a time.
struct ScratchNeed {
  constexpr uint64_t least() const { return Fixed + PerRow; }
  constexpr uint64_t most() const {
    return Fixed + PerRow * (Rows != 0 ? Rows : 1);
  }

  /// The most rows at a time that \p Bytes are enough for.
  constexpr uint32_t rowsWithin(uint64_t Bytes) const {
    return Bytes < least()   ? 0
           : Bytes >= most() ? Rows
                             : (Bytes - Fixed) / PerRow;
  }

  uint64_t Fixed = 0, PerRow = 0, Rows = 1;
};

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_COMMON_SCRATCHNEED_H
