//===- RegisterCompute.h - Operations on registers --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each sets the elements that its mask leaves inactive to 0.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_REGISTERCOMPUTE_H
#define ASC_EMU_REGISTERCOMPUTE_H

#include "asc/emu/RegisterMasks.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Applies \p Operation to the registers' bits, taken as elements of \p As.
template <typename As, typename Op, typename T, typename... Registers>
void mapRegisters(const Op &Operation, Register<T> &Dst, Predicate Mask,
                  const Registers &...Sources) {
  Register<T> Result;
  for (unsigned Index = 0; Index != RegisterBlocks; ++Index)
    Result.Blocks[Index] = __builtin_bit_cast(
        registers::Block,
        compute<As>(Operation,
                    __builtin_bit_cast(BlockOf<As>, Sources.Blocks[Index])...));
  assignActive(Dst, Mask, Result);
}

template <typename Op, typename T, typename... Registers>
void registerArithmetic(Register<T> &Dst, Predicate Mask,
                        const Registers &...Sources) {
  mapRegisters<T>(Op(), Dst, Mask, Sources...);
}

template <typename Op, typename T, typename... Registers>
void registerLogic(Register<T> &Dst, Predicate Mask,
                   const Registers &...Sources) {
  mapRegisters<uint32_t>(Op(), Dst, Mask, Sources...);
}

template <typename Op, typename T>
void registerScalar(Register<T> &Dst, Predicate Mask, const Register<T> &Left,
                    T Right) {
  mapRegisters<T>(WithScalar<Op, T>(Right), Dst, Mask, Left);
}

/// \p Op is ShiftLeft or ShiftRight.
template <typename Op, typename T>
void registerShift(Register<T> &Dst, Predicate Mask, const Register<T> &Src,
                   uint32_t Distance) {
  mapRegisters<T>(Op{Distance}, Dst, Mask, Src);
}

template <typename T> Register<T> splat(Stored<T> Value) {
  Register<T> Result;
  for (registers::Block &Block : Result.Blocks)
    Block = __builtin_bit_cast(registers::Block, BlockOf<T>(Value));
  return Result;
}

template <typename T> void broadcast(Register<T> &Dst, T Value) {
  Dst = splat<T>(__builtin_bit_cast(Stored<T>, Value));
}

template <typename T>
void broadcast(Register<T> &Dst, T Value, Predicate Mask) {
  assignActive(Dst, Mask, splat<T>(__builtin_bit_cast(Stored<T>, Value)));
}

/// Broadcasts the first element of \p Src, whether it is active or not.
template <typename T>
void broadcast(Register<T> &Dst, const Register<T> &Src, Predicate Mask) {
  assignActive(Dst, Mask,
               splat<T>(__builtin_bit_cast(BlockOf<T>, Src.Blocks[0])[0]));
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_REGISTERCOMPUTE_H
