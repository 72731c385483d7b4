//===- extern_math_util.h - Arithmetic that may overflow --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_EXTERN_MATH_UTIL_H
#define ASC_HEADERS_UTILS_EXTERN_MATH_UTIL_H

#include <cstdint>
#include <limits>

namespace ge {

template <typename Left, typename Right, typename Result>
bool MulOverflow(Left lhs, Right rhs, Result &ret) {
  return __builtin_mul_overflow(lhs, rhs, &ret);
}

template <typename Left, typename Right, typename Result>
bool AddOverflow(Left lhs, Right rhs, Result &ret) {
  return __builtin_add_overflow(lhs, rhs, &ret);
}

} // namespace ge

#endif // ASC_HEADERS_UTILS_EXTERN_MATH_UTIL_H
