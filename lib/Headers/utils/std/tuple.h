//===- tuple.h - AscendC::Std::tuple ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tuple of our own, since <tuple> would slow down every compilation.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_STD_TUPLE_H
#define ASC_HEADERS_UTILS_STD_TUPLE_H

#include "utils/std/utility.h"

namespace asc::emu {

template <size_t Index, typename T> struct TupleLeaf {
  T Value;
};

/// How an element is initialised from a parameter of the type `const T &`.
template <typename T>
using Passed = std::conditional_t<std::is_rvalue_reference_v<T>, T, const T &>;

template <typename Indices, typename... Ts> struct TupleLeaves;
template <size_t... Indices, typename... Ts>
struct TupleLeaves<std::index_sequence<Indices...>, Ts...>
    : TupleLeaf<Indices, Ts>... {
  constexpr TupleLeaves() : TupleLeaf<Indices, Ts>()... {}
  constexpr TupleLeaves(int, const Ts &...Values)
      : TupleLeaf<Indices, Ts>{static_cast<Passed<Ts>>(Values)}... {}

  template <typename... Us>
  constexpr void
  assign(const TupleLeaves<std::index_sequence<Indices...>, Us...> &Other) {
    ((TupleLeaf<Indices, Ts>::Value =
          static_cast<const TupleLeaf<Indices, Us> &>(Other).Value),
     ...);
  }
};

} // namespace asc::emu

namespace AscendC::Std {

template <typename... Ts>
class tuple : public asc::emu::TupleLeaves<index_sequence_for<Ts...>, Ts...> {
public:
  constexpr tuple() = default;

  template <bool HasElements = sizeof...(Ts) != 0,
            typename = enable_if_t<HasElements>>
  constexpr tuple(const Ts &...values) : tuple::TupleLeaves(0, values...) {}

  template <typename... Us>
  constexpr tuple &operator=(const tuple<Us...> &other) {
    this->assign(other);
    return *this;
  }
};

template <typename... Ts> struct tuple_size {};
template <typename... Ts>
struct tuple_size<tuple<Ts...>> : Int<sizeof...(Ts)> {};
template <typename T> struct tuple_size<const T> : tuple_size<T> {};
template <typename T>
inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t Index, typename T> struct tuple_element;
template <size_t Index, typename... Ts>
struct tuple_element<Index, tuple<Ts...>> {
  using type = __type_pack_element<Index, Ts...>;
};
template <size_t Index, typename T>
struct tuple_element<Index, const T>
    : add_const<typename tuple_element<Index, T>::type> {};

/// Whether \p T has a tuple_size, as a class of the user's may.
template <typename T, typename = void> inline constexpr bool is_tuple_v = false;
template <typename T>
inline constexpr bool is_tuple_v<T, void_t<decltype(tuple_size<T>::value)>> =
    true;
template <typename T> struct is_tuple : bool_constant<is_tuple_v<T>> {};

template <size_t Index, typename T>
constexpr T &get(asc::emu::TupleLeaf<Index, T> &t) {
  return t.Value;
}
template <size_t Index, typename T>
constexpr const T &get(const asc::emu::TupleLeaf<Index, T> &t) {
  return t.Value;
}

template <typename... Ts> constexpr tuple<Ts...> make_tuple(Ts... values) {
  return {values...};
}

template <typename... Ts> constexpr tuple<Ts &...> tie(Ts &...variables) {
  return {variables...};
}

template <typename... Ts>
constexpr tuple<Ts &&...> forward_as_tuple(Ts &&...values) {
  return {values...};
}

/// Takes any value, and drops it.
struct ignore_t {
  constexpr ignore_t() {}
  template <typename... Ts> constexpr ignore_t(const Ts &...) {}
  template <typename T> constexpr const ignore_t &operator=(const T &) const {
    return *this;
  }
};
inline constexpr ignore_t ignore;

} // namespace AscendC::Std

#endif // ASC_HEADERS_UTILS_STD_TUPLE_H
