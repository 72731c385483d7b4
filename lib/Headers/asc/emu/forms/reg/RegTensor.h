//===- RegTensor.h - RegTensor as registers ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The instruction layer works on single registers. A RegTensor of two keeps
// each element in halves, one in each register or `plane`. What only moves
// elements works plane by plane; arithmetic first puts the halves together.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_REG_REGTENSOR_H
#define ASC_EMU_FORMS_REG_REGTENSOR_H

#include "basic_api/kernel_compute_modes.h"
#include "basic_api/reg_compute/kernel_reg_compute_utils.h"
#include "asc/emu/ops/register/Shuffles.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

namespace Reg = AscendC::Reg;

template <typename Tensor> using LaneOf = typename Tensor::ActualT;

/// The bytes that an element has in each plane, and so its bits in a mask.
template <typename Tensor>
inline constexpr unsigned PlaneBytes = sizeof(LaneOf<Tensor>) / Tensor::REG_NUM;

/// The same for a mask that is made for \p T. Narrow types ignore \p Trait.
template <typename T, const Reg::RegTrait &Trait>
inline constexpr unsigned MaskBitsOf =
    sizeof(T) /
    (sizeof(T) == 8 || std::is_same_v<T, AscendC::Complex<half>> ? Trait.REG_NUM
                                                                 : 1);

template <typename Tensor> auto &plane(Tensor &Of, unsigned Index) {
  using Plane = Register<UnsignedOfSize<PlaneBytes<Tensor>>>;
  return reinterpret_cast<
      std::conditional_t<std::is_const_v<Tensor>, const Plane, Plane> &>(
      Of.reg[Index]);
}

/// Whole elements, as they lie in UB.
template <typename Tensor> struct InOrder {
  Register<LaneOf<Tensor>> Parts[Tensor::REG_NUM];
};

template <typename Tensor> InOrder<Tensor> inOrder(const Tensor &Src) {
  if constexpr (Tensor::REG_NUM == 1)
    return {{Src.reg[0]}};
  else
    return __builtin_bit_cast(
        InOrder<Tensor>,
        (interleaved<PlaneBytes<Tensor>, Untyped>(Src.reg[0], Src.reg[1])));
}

template <typename Tensor>
void assignInOrder(Tensor &Dst, const InOrder<Tensor> &Src) {
  if constexpr (Tensor::REG_NUM == 1)
    Dst.reg[0] = Src.Parts[0];
  else
    deinterleave<PlaneBytes<Tensor>>(Dst.reg[0], Dst.reg[1], Src.Parts[0],
                                     Src.Parts[1]);
}

/// The mask for one part of an InOrder.
template <typename Tensor> Predicate maskOfPart(Predicate Mask, unsigned Part) {
  return Tensor::REG_NUM == 1 ? Mask : unpacked<1>(Mask, Part);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_REG_REGTENSOR_H
