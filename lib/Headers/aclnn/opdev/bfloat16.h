//===- bfloat16.h - The host's bfloat16 -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ACLNN_OPDEV_BFLOAT16_H
#define ASC_HEADERS_ACLNN_OPDEV_BFLOAT16_H

#include "aclnn/opdev/short_float.h"

#include <cstring>

namespace op {

struct bfloat16 : asc::ShortFloat<bfloat16> {
  struct from_bits_t {};
  static constexpr from_bits_t from_bits() { return {}; }

  constexpr bfloat16() : value(0) {}
  constexpr bfloat16(uint16_t bits, from_bits_t) : value(bits) {}

  template <typename T, typename = decltype(float(std::declval<const T &>()))>
  bfloat16(const T &number) {
    float Wide = float(number);
    uint32_t Bits;
    std::memcpy(&Bits, &Wide, sizeof(Bits));
    value =
        std::isnan(Wide) ? 0x7FC0 : (Bits + 0x7FFF + (Bits >> 16 & 1)) >> 16;
  }

  float toFloat() const {
    uint32_t Bits = uint32_t{value} << 16;
    float Wide;
    std::memcpy(&Wide, &Bits, sizeof(Wide));
    return Wide;
  }

  uint16_t value;
};

} // namespace op

#endif // ASC_HEADERS_ACLNN_OPDEV_BFLOAT16_H
