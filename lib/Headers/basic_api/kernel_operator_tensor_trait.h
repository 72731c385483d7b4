//===- kernel_operator_tensor_trait.h - Tensors typed by a trait ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_TENSOR_TRAIT_H
#define ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_TENSOR_TRAIT_H

#include "basic_api/kernel_operator_layout.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

/// An element type with a position and a layout.
template <typename T, TPosition pos = TPosition::GM,
          typename LayoutType = Layout<Shape<>, Stride<>>>
class TensorTrait {
public:
  static_assert(is_layout_v<LayoutType>, "the third argument must be a Layout");
  using LiteType = T;
  using LiteLayoutType = LayoutType;
  static constexpr TPosition tPos = pos;

  constexpr TensorTrait(const LayoutType &t = {}) : Held(t) {}

  constexpr LayoutType &GetLayout() { return Held; }
  constexpr const LayoutType &GetLayout() const { return Held; }
  constexpr void SetLayout(const LayoutType &t) { Held = t; }
  constexpr auto GetShape() const { return Held.GetShape(); }
  constexpr auto GetStride() const { return Held.GetStride(); }

private:
  LayoutType Held;
};

template <typename T, TPosition pos, typename LayoutType>
constexpr TensorTrait<T, pos, LayoutType> MakeTensorTrait(const LayoutType &t) {
  return t;
}

template <typename T>
inline constexpr bool is_tensorTrait_v = !Std::is_same_v<PrimT<T>, T>;
template <typename T>
struct is_tensorTrait : Std::bool_constant<is_tensorTrait_v<T>> {};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T, AscendC::TPosition Position, typename Layout>
struct Primitive<AscendC::TensorTrait<T, Position, Layout>> {
  using Type = T;
};

/// The part of a tensor that holds its \p Trait.
template <typename Trait> class TraitHolder {
public:
  TraitHolder(const Trait &Given = {}) : Held(Given) {}

  Trait &GetTensorTrait() { return Held; }
  const Trait &GetTensorTrait() const { return Held; }
  void SetTensorTrait(const Trait &newTrait) { Held = newTrait; }
  auto GetLayout() const { return Held.GetLayout(); }
  auto GetShape() const { return Held.GetShape(); }
  auto GetStride() const { return Held.GetStride(); }

private:
  Trait Held;
};

/// The type in which the functions of plain tensors take an \p Argument.
template <typename Argument,
          typename Class = AscendC::Std::remove_cvref_t<Argument>>
struct WithoutTrait {
  using Type = Argument &&;
};
template <typename Argument, template <typename> class Tensor, typename T,
          AscendC::TPosition Position, typename Layout>
struct WithoutTrait<Argument,
                    Tensor<AscendC::TensorTrait<T, Position, Layout>>> {
  using Type = const Tensor<T> &;
};

/// A type if \p First is a tensor with a trait.
template <typename First>
using IfHasTrait = std::enable_if_t<
    !std::is_same_v<typename WithoutTrait<First>::Type, First &&>>;

} // namespace asc::emu

__ASC_END_EMULATION

namespace AscendC {

template <typename T, TPosition pos, typename LayoutType>
class LocalTensor<TensorTrait<T, pos, LayoutType>>
    : public LocalTensor<T>,
      public asc::emu::TraitHolder<TensorTrait<T, pos, LayoutType>> {
  using Plain = LocalTensor<T>;

public:
  using Plain::Plain;
  LocalTensor() = default;

  /// Views the elements of \p layout at the byte \p addr of the trait's
  /// position.
  __asc_api __aicore__ LocalTensor(uint32_t addr, const LayoutType &layout = {})
      : Plain(pos, addr, layout.GetSize()), LocalTensor::TraitHolder(layout) {
    static_assert(asc::isOnChip(asc::emu::memoryOf(pos)),
                  "the trait's position must be on the chip");
  }

  /// The elements from \p offset on.
  __asc_api __aicore__ LocalTensor operator[](uint32_t offset) const {
    LocalTensor Rest = *this;
    Rest.__view = Plain::operator[](offset).__view;
    return Rest;
  }
};

template <typename T, TPosition pos, typename LayoutType>
class GlobalTensor<TensorTrait<T, pos, LayoutType>>
    : public GlobalTensor<T>,
      public asc::emu::TraitHolder<TensorTrait<T, pos, LayoutType>> {
public:
  /// The elements from \p offset on.
  __asc_api __aicore__ GlobalTensor operator[](uint64_t offset) const {
    return {GlobalTensor<T>::operator[](offset), *this};
  }
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_TENSOR_TRAIT_H
