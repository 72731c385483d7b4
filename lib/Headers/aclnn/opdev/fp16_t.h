//===- fp16_t.h - The host's half -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ACLNN_OPDEV_FP16_T_H
#define ASC_HEADERS_ACLNN_OPDEV_FP16_T_H

#include "acl/acl.h"
#include "aclnn/opdev/bfloat16.h"

namespace op {

struct fp16_t : asc::ShortFloat<fp16_t> {
  constexpr fp16_t() : val(0) {}
  /// Unlike any other number, a `uint16_t` gives the bits.
  constexpr fp16_t(uint16_t bits) : val(bits) {}

  template <typename T, typename = decltype(float(std::declval<const T &>()))>
  fp16_t(const T &number) : val(aclFloatToFloat16(float(number))) {}

  float toFloat() const { return aclFloat16ToFloat(val); }
  double toDouble() const { return toFloat(); }

  uint16_t val;
};

} // namespace op

#endif // ASC_HEADERS_ACLNN_OPDEV_FP16_T_H
