//===- Control.h - The bits of the control register -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_CONTROL_H
#define ASC_EMU_CORE_CONTROL_H

#include "asc/emu/core/Core.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The values are the numbers of the bits.
enum class ControlBit : uint8_t {
  /// A `half` that overflows becomes infinite, and does not saturate.
  KeepsInfinities = 48,
  CachesUnified = 49,
  /// An 8-bit float that saturates keeps a NaN.
  KeepsNaN = 50,
  SaturatesIntegers = 53,
  MaskIsCount = 56,
  /// A conversion to an integer wraps, and does not saturate.
  ConversionsWrap = 59,
  /// These bits decide whether a conversion saturates, whatever its instruction
  /// asks for.
  SaturationIsGlobal = 60,
};

constexpr uint64_t maskOf(ControlBit Bit) {
  return uint64_t{1} << static_cast<unsigned>(Bit);
}

/// Whether \p Bit is set on the running core.
inline bool isSet(ControlBit Bit) { return Current.Control & maskOf(Bit); }

/// What a core of \p Target starts with.
constexpr uint64_t initialControl(const Chip &Target, bool SaturatesHalves) {
  return (SaturatesHalves ? 0 : maskOf(ControlBit::KeepsInfinities)) |
         (Target.InstructionsCanSaturate
              ? maskOf(ControlBit::SaturationIsGlobal)
              : 0);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_CONTROL_H
