//===- type_traits.h - AscendC::Std's type traits ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// They are the standard library's own, which work in device code.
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
__ASC_PREDICATE(is_integral)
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

using std::bool_constant, std::false_type, std::integral_constant,
    std::true_type, std::void_t;

template <size_t Value> using Int = integral_constant<size_t, Value>;

template <typename T> using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <typename T, typename... Others>
inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);

/// Unlike the standard's, it holds for `half`.
template <typename T>
inline constexpr bool is_floating_point_v =
    is_one_of_v<remove_cv_t<T>, _Float16, float, double, long double>;
template <typename T>
struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

} // namespace AscendC::Std

#endif // ASC_HEADERS_UTILS_STD_TYPE_TRAITS_H
