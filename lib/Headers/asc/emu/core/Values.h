//===- Values.h - Numbers that are not in memory ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Observers see what an instruction reads and writes in memory. To follow a NaN
// they must also be shown its scalar operands and its registers.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_VALUES_H
#define ASC_EMU_CORE_VALUES_H

#include "asc/emu/core/Core.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T>
inline constexpr abi::FloatType FloatTypeOf =
    __is_same(const volatile T, const volatile float) ? abi::FloatType::Float
    : __is_same(const volatile T, const volatile _Float16)
        ? abi::FloatType::Half
    : __is_same(const volatile T, const volatile __bf16)
        ? abi::FloatType::BFloat16
        : abi::FloatType::None;

enum class ValueRole : uint8_t {
  /// The first two are operands.
  Scalar,
  Register,
  Result,
  /// A scalar that fills a register.
  Fill,
  /// A constant in scalar code or a thread.
  Constant,
  /// There are no numbers: the instruction only puts elements in another order,
  /// beside indices that may look like NaNs.
  Reordering
};

/// Shows the observers \p Count numbers of the current instruction. Its result
/// comes last.
void showValues(ValueRole Role, abi::FloatType Type, const void *Values,
                unsigned Count) __attribute__((cold));

/// The same for elements of \p T in an \p Object, if any observer asks.
template <typename T, typename Object>
__attribute__((always_inline)) inline void
showNumbers(ValueRole Role, const Object &Values,
            unsigned Count = sizeof(Object) / sizeof(T)) {
  if constexpr (Checked && FloatTypeOf<T> != abi::FloatType::None)
    if (__builtin_expect(__asc_shows_arithmetic, false)) {
      // With a copy, the original need not live in memory.
      Object Copy = Values;
      showValues(Role, FloatTypeOf<T>, &Copy, Count);
    }
}

inline void showReordering() {
  if (__asc_shows_arithmetic)
    showValues(ValueRole::Reordering, abi::FloatType::None, nullptr, 0);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_VALUES_H
