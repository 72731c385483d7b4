//===- short_float.h - What the host's 16-bit floats share ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ACLNN_OPDEV_SHORT_FLOAT_H
#define ASC_HEADERS_ACLNN_OPDEV_SHORT_FLOAT_H

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace asc {

/// The operators of \p Number, which has `toFloat` and converts from a float.
/// Each result is rounded once, to the nearest even.
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): an aggregate.
template <typename Number> struct ShortFloat {
  operator float() const {
    return static_cast<const Number *>(this)->toFloat();
  }

#define __ASC_ARITHMETIC(op)                                                   \
  friend Number operator op(Number X, Number Y) {                              \
    return X.toFloat() op Y.toFloat();                                         \
  }                                                                            \
  friend Number &operator op## = (Number & X, Number Y) { return X = X op Y; } \
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>  \
  friend Number operator op(Number X, T Y) {                                   \
    return X op Number(Y);                                                     \
  }                                                                            \
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>  \
  friend auto operator op(T X, Number Y) {                                     \
    return X op Y.toFloat();                                                   \
  }
  __ASC_ARITHMETIC(+)
  __ASC_ARITHMETIC(-)
  __ASC_ARITHMETIC(*)
  __ASC_ARITHMETIC(/)
#undef __ASC_ARITHMETIC

  friend Number operator-(Number X) { return -X.toFloat(); }
};

} // namespace asc

#endif // ASC_HEADERS_ACLNN_OPDEV_SHORT_FLOAT_H
