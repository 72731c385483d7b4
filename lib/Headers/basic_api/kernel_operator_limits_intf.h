//===- kernel_operator_limits_intf.h - NumericLimits ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LIMITS_INTF_H
#define ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LIMITS_INTF_H

#include "basic_api/kernel_vec_intf.h"

namespace asc::emu {

/// The limits of a number, as its bits.
template <typename T> struct LimitBits {
  using Word = std::conditional_t<
      sizeof(T) == 1, uint8_t,
      std::conditional_t<
          sizeof(T) == 2, uint16_t,
          std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;

  static constexpr bool IsFloat = !std::is_integral_v<T>;
  static constexpr unsigned Fraction = std::is_same_v<T, half> ? 10
                                       : sizeof(T) == 2        ? 7
                                       : sizeof(T) == 4        ? 23
                                                               : 52;
  static constexpr uint64_t Sign =
      std::is_unsigned_v<T> ? 0 : uint64_t{1} << (8 * sizeof(T) - 1);

  static constexpr uint64_t DeNormMin = 1, Unit = DeNormMin << Fraction;
  static constexpr uint64_t Infinity = Sign - Unit;
  static constexpr uint64_t NegativeInfinity = Sign | Infinity;
  static constexpr uint64_t QuietNaN = Infinity | Unit / 2;
  static constexpr uint64_t SignalingNaN = Infinity | Unit / 4;
  static constexpr uint64_t Max = (IsFloat ? Infinity : Sign) - 1;
  static constexpr uint64_t Lowest = IsFloat ? Sign | Max : Sign;
  static constexpr uint64_t Min = IsFloat ? Unit : Sign;
};

} // namespace asc::emu

namespace AscendC {

/// Like `std::numeric_limits`. Each limit can also fill the first elements of a
/// tensor.
template <typename T> struct NumericLimits {
#define __ASC_LIMIT(name, onlyFloats)                                          \
  static constexpr T name() {                                                  \
    using Bits = asc::emu::LimitBits<T>;                                       \
    static_assert(Bits::IsFloat || !(onlyFloats), "an integer has no " #name); \
    return __builtin_bit_cast(T, typename Bits::Word(Bits::name));             \
  }                                                                            \
  __asc_api __aicore__ static void name(const LocalTensor<T> &dst,             \
                                        uint32_t count) {                      \
    Duplicate(dst, name(), count);                                             \
  }
  __ASC_LIMIT(Max, false)
  __ASC_LIMIT(Lowest, false)
  __ASC_LIMIT(Min, false)
  __ASC_LIMIT(Infinity, true)
  __ASC_LIMIT(NegativeInfinity, true)
  __ASC_LIMIT(QuietNaN, true)
  __ASC_LIMIT(SignalingNaN, true)
  __ASC_LIMIT(DeNormMin, true)
#undef __ASC_LIMIT
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LIMITS_INTF_H
