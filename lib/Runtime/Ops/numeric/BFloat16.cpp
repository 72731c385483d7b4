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

#include "asc/emu/numeric/Conversion.h"

#include <cmath>

using namespace asc::emu;

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" {
bfloat16_t __truncsfbf2(float Value) { return convert<bfloat16_t>(Value); }

bfloat16_t __truncdfbf2(double Value) { return convert<bfloat16_t>(Value); }

#ifdef __x86_64__
bfloat16_t __truncxfbf2(long double Value) {
#else
bfloat16_t __trunctfbf2(long double Value) {
#endif
  // Rounded to odd, the double rounds as the long double would.
  auto Nearest = static_cast<double>(Value);
  auto Bits = __builtin_bit_cast(uint64_t, Nearest);
  if (Nearest != Value && !std::isnan(Value))
    Bits = (Bits - (std::abs(Nearest) > std::abs(Value))) | 1;
  return convert<bfloat16_t>(__builtin_bit_cast(double, Bits));
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
