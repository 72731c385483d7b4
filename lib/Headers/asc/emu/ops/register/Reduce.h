//===- Reduce.h - Reductions of registers -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Results start the destination, and the rest of it becomes 0.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_REGISTER_REDUCE_H
#define ASC_EMU_OPS_REGISTER_REDUCE_H

#include "asc/emu/ops/register/Compute.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// What an inactive element counts as. \p Op is Add, Max or Min.
template <typename Op, typename T> constexpr T neutralElement() {
  if constexpr (std::is_same_v<Op, Add>) {
    return 0;
  } else if constexpr (std::is_integral_v<T>) {
    using Range = conversion::IntegerRange<T>;
    return std::is_same_v<Op, Max> ? T(Range::Least) : T(Range::Greatest);
  } else {
    return T(std::is_same_v<Op, Max> ? -__builtin_inff() : __builtin_inff());
  }
}

template <typename Op, typename T>
Register<T> neutralized(const Register<T> &Src, Predicate Mask) {
  if (allActive<sizeof(T)>(Mask))
    return Src;
  Register<T> Result;
  select(Result, Mask, Src, splat(neutralElement<Op, T>()));
  return Result;
}

/// Combines neighbours, as a binary tree, until \p Results elements are left.
template <typename Op, typename T, unsigned Results, unsigned Count>
Lanes<Stored<T>, Results> foldPairs(Lanes<Stored<T>, Count> Values) {
  if constexpr (Count == Results) {
    return Values;
  } else {
    using Half = Lanes<Stored<T>, Count / 2>;
    return foldPairs<Op, T, Results, Count / 2>(foldLevel<Op, T>(
        Half(Values.even), Half(Values.odd), Count / 2 == Results));
  }
}

/// Reduces each of \p Results equal parts of \p Src. \p T may be wider than
/// \p From.
template <typename Op, unsigned Results, typename T, typename From>
void reduceParts(Register<T> &Dst, Predicate Mask, const Register<From> &Src) {
  const Register<From> Active = neutralized<Op>(Src, Mask);
  auto Folded = foldPairs<Op, T, Results, LaneCount<From>>(
      conversion::cast<Stored<T>>(lanesOf(Active)));
  Register<T> Result{};
  __builtin_memcpy(&Result, &Folded, Results * sizeof(T));
  if constexpr (std::is_same_v<Op, Add>) {
    showNumbers<From>(ValueRole::Register, Active);
    showNumbers<T>(ValueRole::Result, Result, Results);
  }
  Dst = Result;
}

template <typename T>
void sumPairs(Register<T> &Dst, Predicate Mask, const Register<T> &Src) {
  reduceParts<Add, LaneCount<T> / 2>(Dst, Mask, Src);
}

/// The extreme, and after it the first index at which it occurs, as an integer.
template <typename Op, typename T>
void reduceWithIndex(Register<T> &Dst, Predicate Mask, const Register<T> &Src) {
  using Word = UnsignedOfSize<sizeof(T)>;
  Register<T> Values = neutralized<Op>(Src, Mask), Result, Extreme;
  constexpr Predicate All = {UINT32_MAX};
  reduceParts<Op, 1>(Result, All, Values);
  broadcast(Extreme, Result, All);

  // By their bits, since the sign of 0 counts. Any NaN is the extreme.
  Predicate Equal, NaNs;
  compareRegisters<Relation::EQ>(Equal, All, Register<Word>(Values),
                                 Register<Word>(Extreme));
  compareRegisters<Relation::NE>(NaNs, All, Values, Values);
  auto Start = __builtin_bit_cast(BlockOf<Word>, Result.Blocks[0]);
  Start[1] = firstActiveByte({Equal.Words | NaNs.Words}) / sizeof(T);
  Result.Blocks[0] = __builtin_bit_cast(registers::Block, Start);
  Dst = Result;
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_REGISTER_REDUCE_H
