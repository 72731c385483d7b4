//===- Arithmetic.h - What each operation computes --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An operation is a function of Clang vectors of any length, so that UB and
// register instructions share it and both compile to SIMD code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_ARITHMETIC_H
#define ASC_EMU_ARITHMETIC_H

#include "asc/emu/Types.h"

#include <type_traits>

// The user's -ffast-math must not change what the chip computes.
#pragma float_control(precise, on, push)
#pragma clang fp contract(off)

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T, unsigned Count>
using Lanes = T __attribute__((ext_vector_type(Count)));

/// The lanes of one 32-byte block.
template <typename T> using BlockOf = Lanes<T, DataBlockBytes / sizeof(T)>;

/// \p Values in a type whose arithmetic wraps, as the chip's does.
template <typename T, unsigned Count> auto wrapping(Lanes<T, Count> Values) {
  if constexpr (std::is_integral_v<T>)
    return __builtin_bit_cast(Lanes<std::make_unsigned_t<T>, Count>, Values);
  else
    return Values;
}

struct Add {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right) const {
    return __builtin_bit_cast(Vector, wrapping(Left) + wrapping(Right));
  }
};

} // namespace asc::emu

__ASC_END_EMULATION

#pragma float_control(pop)

#endif // ASC_EMU_ARITHMETIC_H
