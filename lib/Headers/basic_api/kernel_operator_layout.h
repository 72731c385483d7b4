//===- kernel_operator_layout.h - Shapes with strides -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LAYOUT_H
#define ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LAYOUT_H

#include "utils/std/algorithm.h"
#include "utils/std/tuple.h"

#include <stdint.h>

namespace asc::emu {

/// The elements of a dimension, which is a length or a tuple of dimensions.
template <size_t From = 0, typename Dimension>
constexpr auto lengthOf(const Dimension &Whole) {
  namespace Std = AscendC::Std;
  if constexpr (!Std::is_tuple_v<Dimension>)
    return Whole;
  else if constexpr (From == Std::tuple_size_v<Dimension>)
    return Std::Int<1>();
  else
    return lengthOf(Std::get<From>(Whole)) * lengthOf<From + 1>(Whole);
}

/// The offset of \p Place in the dimensions from \p From on. A single number
/// counts through a tuple of dimensions, of which the first varies fastest.
template <size_t From = 0, typename Coord, typename Shape, typename Stride>
constexpr auto offsetOf(const Coord &Place, const Shape &Lengths,
                        const Stride &Steps) {
  namespace Std = AscendC::Std;
  if constexpr (!Std::is_tuple_v<Shape>) {
    return Place * Steps;
  } else {
    constexpr size_t Rank = Std::tuple_size_v<Shape>;
    static_assert(Std::tuple_size_v<Stride> == Rank,
                  "a stride needs as many dimensions as its shape");
    auto Within = [&](auto Part) {
      return offsetOf(Part, Std::get<From>(Lengths), Std::get<From>(Steps));
    };
    if constexpr (Std::is_tuple_v<Coord>) {
      static_assert(Std::tuple_size_v<Coord> == Rank,
                    "a coordinate needs as many dimensions as its shape");
      if constexpr (From + 1 == Rank)
        return Within(Std::get<From>(Place));
      else
        return Within(Std::get<From>(Place)) +
               offsetOf<From + 1>(Place, Lengths, Steps);
    } else if constexpr (From + 1 == Rank) {
      return Within(Place);
    } else {
      auto Length = lengthOf(Std::get<From>(Lengths));
      return Within(Place % Length) +
             offsetOf<From + 1>(Place / Length, Lengths, Steps);
    }
  }
}

/// The elements that a layout reserves: the most that a dimension strides over.
template <size_t From = 0, typename Shape, typename Stride>
constexpr size_t spanOf(const Shape &Lengths, const Stride &Steps) {
  namespace Std = AscendC::Std;
  if constexpr (!Std::is_tuple_v<Shape>)
    return Lengths * Steps;
  else if constexpr (From == Std::tuple_size_v<Shape>)
    return 0;
  else
    return Std::max(spanOf(Std::get<From>(Lengths), Std::get<From>(Steps)),
                    spanOf<From + 1>(Lengths, Steps));
}

/// Whether every number of a shape or a stride is an Int.
template <typename T> inline constexpr bool IsStatic = std::is_empty_v<T>;
template <typename... Ts>
inline constexpr bool IsStatic<AscendC::Std::tuple<Ts...>> =
    (IsStatic<Ts> && ...);

} // namespace asc::emu

namespace AscendC {

// Each element is a number, a Std::Int, or again such a tuple.
template <typename... Ts> using Shape = Std::tuple<Ts...>;
template <typename... Ts> using Stride = Std::tuple<Ts...>;
template <typename... Ts> using Coord = Std::tuple<Ts...>;

template <typename... Ts>
constexpr Shape<Ts...> MakeShape(const Ts &...lengths) {
  return {lengths...};
}
template <typename... Ts>
constexpr Stride<Ts...> MakeStride(const Ts &...steps) {
  return {steps...};
}
template <typename... Ts>
constexpr Coord<Ts...> MakeCoord(const Ts &...places) {
  return {places...};
}

/// Maps coordinates to the offsets of elements.
template <typename ShapeType, typename StrideType> class Layout {
public:
  /// What GetSize returns, or 0 if that is known only at run time.
  static constexpr size_t size =
      asc::emu::IsStatic<Std::tuple<ShapeType, StrideType>>
          ? asc::emu::spanOf(ShapeType(), StrideType())
          : 0;

  constexpr Layout(const ShapeType &shape = {}, const StrideType &stride = {})
      : Lengths(shape), Steps(stride) {}

  constexpr Layout layout() const { return *this; }
  constexpr uint32_t GetSize() const {
    return asc::emu::spanOf(Lengths, Steps);
  }

  /// The whole tuple, or a tuple of its elements \p I.
  template <size_t... I> constexpr auto GetShape() const {
    return choose<I...>(Lengths);
  }
  template <size_t... I> constexpr auto GetStride() const {
    return choose<I...>(Steps);
  }

  template <typename CoordType>
  constexpr auto operator()(const CoordType &coord) const {
    return asc::emu::offsetOf(coord, Lengths, Steps);
  }

private:
  template <size_t... I, typename Tuple>
  static constexpr auto choose(const Tuple &All) {
    if constexpr (sizeof...(I) == 0)
      return All;
    else
      return Std::make_tuple(Std::get<I>(All)...);
  }

  ShapeType Lengths;
  StrideType Steps;
};

template <typename ShapeType, typename StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType &shape,
                                                   const StrideType &stride) {
  return {shape, stride};
}

template <typename T> inline constexpr bool is_layout_v = false;
template <typename ShapeType, typename StrideType>
inline constexpr bool is_layout_v<Layout<ShapeType, StrideType>> = true;
template <typename T> struct is_layout : Std::bool_constant<is_layout_v<T>> {};

template <typename CoordType, typename ShapeType, typename StrideType>
constexpr auto Crd2Idx(const CoordType &coord, const ShapeType &shape,
                       const StrideType &stride) {
  return asc::emu::offsetOf(coord, shape, stride);
}

template <typename CoordType, typename ShapeType, typename StrideType>
constexpr auto Crd2Idx(const CoordType &coord,
                       const Layout<ShapeType, StrideType> &layout) {
  return layout(coord);
}

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_LAYOUT_H
