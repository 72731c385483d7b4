//===- kernel_complex.h - Complex numbers -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_COMPLEX_H
#define ASC_HEADERS_BASIC_API_KERNEL_COMPLEX_H

#include "asc/emu/core/Types.h"

namespace AscendC {

template <typename T> struct Complex {
  using EleType = T;

  constexpr Complex() : real(0), imag(0) {}
  constexpr Complex(T real, T imag) : real(real), imag(imag) {}
  template <typename Real, typename = decltype(T(*(Real *)nullptr))>
  constexpr Complex(Real real) : real(T(real)), imag(0) {}

  constexpr bool operator==(const Complex &other) const {
    return real == other.real && imag == other.imag;
  }

  T real, imag;
};

} // namespace AscendC

// Elsewhere, operators give these names to types of their own.
#if __ASC_CHIP(HasRegisters)
using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;
#endif

#endif // ASC_HEADERS_BASIC_API_KERNEL_COMPLEX_H
