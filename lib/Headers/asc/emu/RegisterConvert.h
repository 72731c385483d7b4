//===- RegisterConvert.h - Conversions of registers -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A conversion sees a register as groups that have the size of its wider
// element. The narrower element is one part of its group; the other parts are
// ignored in a source, and become 0 in a result. A pair of 4-bit elements
// counts as one, and goes with a pair of wide ones. The mask is that of the
// source.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_REGISTERCONVERT_H
#define ASC_EMU_REGISTERCONVERT_H

#include "asc/emu/RegisterMasks.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Any conversion. \p Dst may be \p Src.
void convertGroups(registers::Block *Dst, const registers::Block *Src,
                   const ByteMask &Mask, Conversion How, unsigned Part);

template <typename To, typename From>
void convertRegister(Register<To> &Dst, const Register<From> &Src,
                     Predicate Mask, Rounding Mode, bool Saturates,
                     unsigned Part) {
  using Words = registers::Block;
  Register<uint32_t> Result;
  // The commonest conversions are inline, so that registers stay out of memory.
  if constexpr (std::is_same_v<To, float> && IsNarrowFloat<From>) {
    for (unsigned Index = 0; Index != RegisterBlocks; ++Index)
      Result.Blocks[Index] = conversion::bits<uint32_t>(widen<From>(
          conversion::cast<uint16_t>(Src.Blocks[Index] >> 16 * Part)));
    assignActive(Result, {Mask.Words >> 2 * Part}, Result);
  } else {
    Saturation Limit =
        effectiveSaturation(FormatOf<To>, FormatOf<From>, Saturates);
    if constexpr (IsNarrowFloat<To> && std::is_same_v<From, float>) {
      if (Mode == Rounding::NearestEven) {
        for (unsigned Index = 0; Index != RegisterBlocks; ++Index) {
          Words Narrow = conversion::cast<uint32_t>(narrow<To>(
              saturate<To>(conversion::bits<float>(Src.Blocks[Index]), Limit)));
          Result.Blocks[Index] = Narrow << 16 * Part;
        }
        assignActive(Result, Mask, Result);
        Dst = Register<To>(Result);
        return;
      }
    }
    Register<From> Copy = Src;
    convertGroups(Result.Blocks, Copy.Blocks,
                  __builtin_bit_cast(ByteMask, Mask),
                  {FormatOf<To>, FormatOf<From>, Mode, Limit}, Part);
  }
  Dst = Register<To>(Result);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_REGISTERCONVERT_H
