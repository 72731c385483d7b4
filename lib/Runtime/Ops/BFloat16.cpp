//===- BFloat16.cpp - Scalar conversions to bfloat16_t --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler calls these for a scalar conversion. libgcc has them only from
// version 13 on.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/Arithmetic.h"

#include <cmath>

using namespace asc::emu;

static bfloat16_t roundToBFloat16(float Value) {
  return __builtin_bit_cast(bfloat16_t,
                            narrow<bfloat16_t>(Lanes<float, 1>(Value)));
}

/// \p Value truncated, with the last bit set if that loses anything. A second
/// rounding then gives what a single one would.
template <typename Wide> static float roundToOdd(Wide Value) {
  auto Nearest = static_cast<float>(Value);
  if (Nearest == Value || std::isnan(Value))
    return Nearest;
  uint32_t Truncated = __builtin_bit_cast(uint32_t, Nearest) -
                       (std::abs(Nearest) > std::abs(Value));
  return __builtin_bit_cast(float, Truncated | 1);
}

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" {
bfloat16_t __truncsfbf2(float Value) { return roundToBFloat16(Value); }

bfloat16_t __truncdfbf2(double Value) {
  return roundToBFloat16(roundToOdd(Value));
}

bfloat16_t __truncxfbf2(long double Value) {
  return roundToBFloat16(roundToOdd(Value));
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
