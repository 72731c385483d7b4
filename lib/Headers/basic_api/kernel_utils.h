//===- kernel_utils.h - Small helpers of the tensor API ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_UTILS_H
#define ASC_HEADERS_BASIC_API_KERNEL_UTILS_H

#include "utils/std/type_traits.h"
#include "asc/emu/core/Types.h"

#include <stdint.h>

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

#ifndef ASCENDC_HOST_AICORE
#define ASCENDC_HOST __host__
#define ASCENDC_AICORE __aicore__
#define ASCENDC_HOST_AICORE __host_aicore__
#endif

/// Loads code ahead of its use, which cannot change a result.
#define PRELOAD(len) ((void)0)

using float16_t = half;
using float32_t = float;
using float_t = float;

namespace AscendC {

/// \p a divided by \p b, rounded up. It goes by three names.
constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
constexpr uint32_t ConstCeil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }

/// The same for positive numbers, and 0 if \p num2 is 0.
constexpr int32_t CeilDivision(int32_t num1, int32_t num2) {
  return num2 == 0 ? 0 : (int64_t{num1} + num2 - 1) / num2;
}

/// \p a, rounded up to a multiple of \p b.
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }

template <typename T, typename U> using IsSameType = Std::is_same<T, U>;
template <bool Holds, typename T, typename U>
using Conditional = Std::conditional<Holds, T, U>;

/// Whether \p T is one of \p Others.
template <typename T, typename... Others> constexpr bool SupportType() {
  return Std::is_one_of_v<T, Others...>;
}

/// The element types of an MX matrix in L0A or L0B, where it has its scales.
struct mx_fp8_e4m3_t {};
struct mx_fp8_e5m2_t {};
struct mx_fp8_e8m0_t {};

/// The number format of \p T, which is \p T itself unless that is an MX type.
template <typename T> struct GetDstType {
  using Type = T;
};
template <> struct GetDstType<mx_fp8_e4m3_t> {
  using Type = fp8_e4m3fn_t;
};
template <> struct GetDstType<mx_fp8_e5m2_t> {
  using Type = fp8_e5m2_t;
};
template <> struct GetDstType<mx_fp8_e8m0_t> {
  using Type = fp8_e8m0_t;
};

/// Whether a byte holds two elements of \p T.
template <typename T> constexpr bool IsHalfByteDataType() {
  return SupportType<T, int4b_t, fp4x2_e2m1_t, fp4x2_e1m2_t>();
}

/// The bits of one element.
template <typename T> struct SizeOfBits {
  static constexpr uint32_t value = IsHalfByteDataType<T>() ? 4 : sizeof(T) * 8;
};

/// The bits of \p scalarValue, as the low bits of a \p U.
template <typename T, typename U = uint64_t>
__asc_api __callee__ inline U GetScalarBitcodeValue(T scalarValue) {
  U Bits{};
  __builtin_memcpy(&Bits, &scalarValue,
                   sizeof(T) < sizeof(U) ? sizeof(T) : sizeof(U));
  return Bits;
}

/// Kernels name it in `using` directives.
namespace Impl {}

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_UTILS_H
