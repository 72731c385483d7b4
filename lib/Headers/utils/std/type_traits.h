//===- type_traits.h - AscendC::Std's type traits ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Most are the standard library's own, which work in device code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_STD_TYPE_TRAITS_H
#define ASC_HEADERS_UTILS_STD_TYPE_TRAITS_H

#include <stddef.h>
#include <type_traits>

namespace AscendC::Std {

#define __ASC_PREDICATE(name) using std::name, std::name##_v;
__ASC_PREDICATE(conjunction)
__ASC_PREDICATE(disjunction)
__ASC_PREDICATE(is_array)
__ASC_PREDICATE(is_base_of)
__ASC_PREDICATE(is_class)
__ASC_PREDICATE(is_const)
__ASC_PREDICATE(is_convertible)
__ASC_PREDICATE(is_function)
__ASC_PREDICATE(is_lvalue_reference)
__ASC_PREDICATE(is_pointer)
__ASC_PREDICATE(is_reference)
__ASC_PREDICATE(is_rvalue_reference)
__ASC_PREDICATE(is_same)
__ASC_PREDICATE(is_union)
__ASC_PREDICATE(is_void)
#undef __ASC_PREDICATE

#define __ASC_TRANSFORMATION(name) using std::name, std::name##_t;
__ASC_TRANSFORMATION(add_const)
__ASC_TRANSFORMATION(add_cv)
__ASC_TRANSFORMATION(add_lvalue_reference)
__ASC_TRANSFORMATION(add_pointer)
__ASC_TRANSFORMATION(add_rvalue_reference)
__ASC_TRANSFORMATION(add_volatile)
__ASC_TRANSFORMATION(conditional)
__ASC_TRANSFORMATION(decay)
__ASC_TRANSFORMATION(enable_if)
__ASC_TRANSFORMATION(remove_const)
__ASC_TRANSFORMATION(remove_cv)
__ASC_TRANSFORMATION(remove_extent)
__ASC_TRANSFORMATION(remove_pointer)
__ASC_TRANSFORMATION(remove_reference)
__ASC_TRANSFORMATION(remove_volatile)
#undef __ASC_TRANSFORMATION

using std::void_t;

/// A class of this namespace, so that lookup finds the operators of Int.
template <typename T, T Value>
struct integral_constant : std::integral_constant<T, Value> {
  using type = integral_constant;

  constexpr integral_constant() {}
  constexpr integral_constant(std::integral_constant<T, Value>) {}
};

template <bool Holds> using bool_constant = integral_constant<bool, Holds>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

/// A number that is known at compile time. Arithmetic on two gives a third.
template <size_t Value> using Int = integral_constant<size_t, Value>;

#define __ASC_ARITHMETIC(op)                                                   \
  template <size_t Left, size_t Right>                                         \
  constexpr Int<(Left op Right)> operator op(Int<Left>, Int<Right>) {          \
    return {};                                                                 \
  }
__ASC_ARITHMETIC(+)
__ASC_ARITHMETIC(-)
__ASC_ARITHMETIC(*)
__ASC_ARITHMETIC(/)
__ASC_ARITHMETIC(%)
#undef __ASC_ARITHMETIC

template <typename T> using remove_cvref = remove_cv<remove_reference_t<T>>;
template <typename T> using remove_cvref_t = typename remove_cvref<T>::type;

/// Unlike the standard's, it holds for an integral_constant.
template <typename T>
struct is_integral : bool_constant<std::is_integral_v<T>> {};
template <typename T, T Value>
struct is_integral<integral_constant<T, Value>> : true_type {};
template <typename T>
inline constexpr bool is_integral_v = is_integral<T>::value;

/// Whether \p T is an integral_constant of \p Value.
template <auto Value, typename T>
struct is_constant
    : bool_constant<std::is_base_of_v<
          std::integral_constant<size_t, size_t(Value)>, remove_cvref_t<T>>> {};
template <auto Value, typename T, T Held>
struct is_constant<Value, integral_constant<T, Held>>
    : bool_constant<Held == Value> {};

template <typename T, typename U> using IsSame = bool_constant<is_same_v<T, U>>;
template <typename T, typename U>
using IsNotSame = bool_constant<!is_same_v<T, U>>;

template <typename T, typename... Others>
inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);
template <typename T, typename... Others>
struct is_one_of : bool_constant<is_one_of_v<T, Others...>> {};

template <typename T, T Value, T... Others>
inline constexpr bool is_one_of_value_v = ((Value == Others) || ...);
template <typename T, T Value, T... Others>
struct is_one_of_value : bool_constant<is_one_of_value_v<T, Value, Others...>> {
};

/// Unlike the standard's, it holds for `half`.
template <typename T>
inline constexpr bool is_floating_point_v =
    is_one_of_v<remove_cv_t<T>, _Float16, float, double, long double>;
template <typename T>
struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

} // namespace AscendC::Std

#endif // ASC_HEADERS_UTILS_STD_TYPE_TRAITS_H
