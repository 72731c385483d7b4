//===- cmath.h - AscendC::Std::abs and sqrt ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_STD_CMATH_H
#define ASC_HEADERS_UTILS_STD_CMATH_H

#include "utils/std/type_traits.h"

#include <stdint.h>

namespace AscendC::Std {

/// The most negative integer stays as it is.
template <typename T> __callee__ inline T abs(T src) {
  if constexpr (is_integral_v<T>)
    return src < 0 ? static_cast<T>(-static_cast<uint64_t>(src)) : src;
  else
    return __builtin_elementwise_abs(src);
}

/// The root of an integer is rounded down, and is 0 for a negative one.
template <typename T> __callee__ inline T sqrt(T src) {
  if constexpr (is_integral_v<T>) {
    if (src <= 0)
      return 0;
    // A double's root is at most one too large.
    auto Root = static_cast<T>(__builtin_elementwise_sqrt(double(src)));
    return Root > src / Root ? Root - 1 : Root;
  } else {
    return __builtin_elementwise_sqrt(src);
  }
}

template <typename T, typename U>
constexpr auto divide(const T &num1, const U &num2) {
  return num1 / num2;
}

template <typename T, typename U>
constexpr auto ceil_division(const T &num1, const U &num2) {
  return divide(num1 + num2 - 1, num2);
}

template <typename T, typename U>
constexpr auto ceil_align(const T &num1, const U &num2) {
  return num2 * ceil_division(num1, num2);
}

} // namespace AscendC::Std

#endif // ASC_HEADERS_UTILS_STD_CMATH_H
