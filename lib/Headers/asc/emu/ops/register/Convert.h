//===- Convert.h - Conversions of registers ---------------------*- C++ -*-===//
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

#ifndef ASC_EMU_OPS_REGISTER_CONVERT_H
#define ASC_EMU_OPS_REGISTER_CONVERT_H

#include "asc/emu/core/Work.h"
#include "asc/emu/ops/register/Masks.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Any conversion. \p Dst may be \p Src.
void convertGroups(registers::Block *Dst, const registers::Block *Src,
                   const ByteMask &Mask, Conversion How, unsigned Part);

template <typename T>
inline constexpr bool IsCommonFloat =
    IsNarrowFloat<T> || std::is_same_v<T, float>;
template <typename T>
inline constexpr bool IsCommonNumber =
    IsCommonFloat<T> || std::is_same_v<T, int32_t>;

template <typename To, typename From>
void convertRegister(Register<To> &Dst, const Register<From> &Src,
                     Predicate Mask, Rounding Mode, bool Saturates,
                     unsigned Part) {
  using namespace conversion;
  // Only those between floats of 16 and 32 bits go at the full rate.
  if constexpr (!IsCommonFloat<To> || !IsCommonFloat<From>)
    countWork(WorkKind::SecondTurn);
  Saturation Limit =
      std::is_same_v<To, float>
          ? Saturation::Off
          : effectiveSaturation(FormatOf<To>, FormatOf<From>, Saturates);
  // Only a narrower type can overflow.
  constexpr bool Narrows = IsNarrowFloat<To> && !std::is_same_v<From, half>;
  if constexpr (Narrows)
    showNumbers<From>(ValueRole::Register, Src);
  Register<uint32_t> Result;
  if constexpr (IsCommonNumber<To> && IsCommonNumber<From> &&
                sizeof(To) + sizeof(From) > 4) {
    // These are inline, so that registers stay out of memory.
    for (unsigned Index = 0; Index != RegisterBlocks; ++Index) {
      Lanes<Stored<From>, RegisterBlocks> Values;
      if constexpr (sizeof(From) == 2)
        Values = cast<uint16_t>(Src.Blocks[Index] >> 16 * Part);
      else
        Values = bits<From>(Src.Blocks[Index]);
      if constexpr (std::is_same_v<To, From>)
        Values = makeWhole(Values, Mode);
      auto Converted = convertLanes<To, From>(Values, Mode, Limit);
      if constexpr (sizeof(To) == 2)
        Result.Blocks[Index] = cast<uint32_t>(Converted) << 16 * Part;
      else
        Result.Blocks[Index] = bits<uint32_t>(Converted);
    }
    assignActive(Result, {Mask.Words >> (sizeof(From) == 2 ? 2 * Part : 0)},
                 Result);
  } else {
    Register<From> Copy = Src;
    convertGroups(Result.Blocks, Copy.Blocks,
                  __builtin_bit_cast(ByteMask, Mask),
                  {FormatOf<To>, FormatOf<From>, Mode, Limit}, Part);
  }
  Dst = Register<To>(Result);
  if constexpr (Narrows)
    showNumbers<To>(ValueRole::Result, Dst);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_REGISTER_CONVERT_H
