//===- Compute.h - Operations on registers ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each sets the elements that its mask leaves inactive to 0.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_REGISTER_COMPUTE_H
#define ASC_EMU_OPS_REGISTER_COMPUTE_H

#include "asc/emu/core/Modes.h"
#include "asc/emu/core/Work.h"
#include "asc/emu/numeric/Transcendental.h"
#include "asc/emu/ops/register/Shuffles.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T>
inline constexpr unsigned LaneCount = VectorBytes / sizeof(T);

template <typename T> auto lanesOf(const Register<T> &Src) {
  return __builtin_bit_cast(Lanes<Stored<T>, LaneCount<T>>, Src);
}

template <typename As, typename Op, typename... Registers>
Untyped mapBlocks(const Op &Operation, const Registers &...Sources) {
  Untyped Result;
  for (unsigned Index = 0; Index != RegisterBlocks; ++Index)
    Result.Blocks[Index] = __builtin_bit_cast(
        registers::Block,
        compute<As>(Operation,
                    __builtin_bit_cast(BlockOf<As>, Sources.Blocks[Index])...));
  return Result;
}

/// Keeps the code for rare modes out of mapRegisters().
template <typename As, typename T, typename Op, typename... Registers>
__attribute__((noinline, cold)) Register<T>
mapRegistersApart(Op Operation, Predicate Mask, Registers... Sources) {
  (showNumbers<As>(ValueRole::Register, Sources), ...);
  Register<T> Result;
  assignActive(Result, Mask, {mapBlocks<As>(Operation, Sources...)});
  showNumbers<As>(ValueRole::Result, Result);
  return Result;
}

/// Counts what \p Op takes on elements of \p T beyond what it does on floats.
template <typename Op, typename T> void countSlowerType() {
  constexpr bool Carries = std::is_same_v<Op, Add> || std::is_same_v<Op, Sub> ||
                           std::is_same_v<Op, Mul>;
  if constexpr (std::is_integral_v<T> && Carries)
    countWork(WorkKind::SecondTurn);
  if constexpr (std::is_same_v<T, half> &&
                (std::is_same_v<Op, FlushingToZero<Div, T>> ||
                 std::is_same_v<Op, FlushingToZero<Sqrt, T>>))
    countWork(WorkKind::Transcendental);
}

/// Applies \p Operation to the registers' bits, taken as elements of \p As.
template <typename As, typename Op, typename T, typename... Registers>
void mapRegisters(const Op &Operation, Register<T> &Dst, Predicate Mask,
                  const Registers &...Sources) {
  countSlowerType<Op, As>();
  if constexpr (FloatTypeOf<As> != abi::FloatType::None)
    if (__builtin_expect(
            (std::is_same_v<As, half> && Current.SaturatesHalves) ||
                (Checked && __asc_shows_arithmetic),
            false)) {
      Dst = mapRegistersApart<As, T>(Operation, Mask, Sources...);
      return;
    }
  assignActive(Dst, Mask, {mapBlocks<As>(Operation, Sources...)});
}

template <typename Op, typename T, typename... Registers>
void registerArithmetic(Register<T> &Dst, Predicate Mask,
                        const Registers &...Sources) {
  if constexpr (std::is_integral_v<T> &&
                std::is_same_v<Op, FlushingToZero<Div, T>>)
    countWork(WorkKind::Library);
  mapRegisters<T>(Op(), Dst, Mask, Sources...);
}

/// For an \p Op that calls the runtime, which it then does only once.
template <typename Op, typename T>
void registerFunction(Register<T> &Dst, Predicate Mask,
                      const Register<T> &Src) {
  // The chip works on as many halves at a time as floats.
  if constexpr (std::is_same_v<T, half>)
    countWork(WorkKind::Transcendental);
  showNumbers<T>(ValueRole::Register, Src);
  assignActive(Dst, Mask,
               __builtin_bit_cast(Register<T>, compute<T>(Op(), lanesOf(Src))));
  showNumbers<T>(ValueRole::Result, Dst);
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

//===----------------------------------------------------------------------===//
// Filling
//===----------------------------------------------------------------------===//

template <typename T> Register<T> splat(T Value) {
  using Word = UnsignedOfSize<sizeof(T)>;
  return {filled(__builtin_bit_cast(
      registers::Block, BlockOf<Word>(__builtin_bit_cast(Word, Value))))};
}

template <typename T> void broadcast(Register<T> &Dst, T Value) {
  showNumbers<T>(ValueRole::Fill, Value);
  Dst = splat(Value);
}

template <typename T>
void broadcast(Register<T> &Dst, T Value, Predicate Mask) {
  showNumbers<T>(ValueRole::Fill, Value);
  assignActive(Dst, Mask, splat(Value));
}

/// Broadcasts the first element of \p Src, whether it is active or not.
template <typename T>
void broadcast(Register<T> &Dst, const Register<T> &Src, Predicate Mask) {
  using Words = BlockOf<UnsignedOfSize<sizeof(T)>>;
  assignActive(Dst, Mask, {splat(__builtin_bit_cast(Words, Src.Blocks[0])[0])});
}

/// Counts up from \p Least, or down to it.
template <bool Descending, typename T> void ramp(Register<T> &Dst, T Least) {
  struct Elements {
    T Values[LaneCount<T>];
  };
  constexpr Elements Steps = [] {
    Elements Result{};
    for (unsigned Lane = 0; Lane != LaneCount<T>; ++Lane)
      Result.Values[Lane] = T(Descending ? LaneCount<T> - 1 - Lane : Lane);
    return Result;
  }();
  registerScalar<WrappingAdd>(Dst, {UINT32_MAX},
                              __builtin_bit_cast(Register<T>, Steps), Least);
}

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

template <Relation How, typename T>
void compareRegisters(Predicate &Dst, Predicate Mask, const Register<T> &Left,
                      const Register<T> &Right) {
  registers::Block Words;
  for (unsigned Index = 0; Index != RegisterBlocks; ++Index) {
    auto Holds = conversion::cast<UnsignedOfSize<sizeof(T)>>(holds<How>(
        widen<T>(__builtin_bit_cast(BlockOf<T>, Left.Blocks[Index])),
        widen<T>(__builtin_bit_cast(BlockOf<T>, Right.Blocks[Index]))));
    Words[Index] = __builtin_bit_cast(
        uint32_t,
        __builtin_convertvector(__builtin_bit_cast(BlockOf<int8_t>, Holds) < 0,
                                Lanes<bool, DataBlockBytes>));
  }
  Dst = {Words & Mask.Words & ElementBits<sizeof(T)>};
}

template <Relation How, typename T>
void compareRegisters(Predicate &Dst, Predicate Mask, const Register<T> &Left,
                      T Right) {
  compareRegisters<How>(Dst, Mask, Left, splat(Right));
}

//===----------------------------------------------------------------------===//
// Compound operations
//===----------------------------------------------------------------------===//

/// `Dst += Src * Factor`.
template <typename T>
void accumulateScaled(Register<T> &Dst, Predicate Mask, const Register<T> &Src,
                      T Factor) {
  registerArithmetic<FusedMultiplyAdd<T>>(Dst, Mask, Src, splat(Factor), Dst);
}

template <typename T>
void multiplyLong(Register<T> &Low, Register<T> &High, Predicate Mask,
                  Register<T> Left, Register<T> Right) {
  registerArithmetic<WrappingMul>(Low, Mask, Left, Right);
  registerArithmetic<MulHigh>(High, Mask, Left, Right);
}

/// \p Op is Add, or Sub, which adds the complement of \p Right. Without a carry
/// to start from, they give the plain sum and difference.
template <typename Op, typename T>
void addWithCarry(Predicate &CarryOut, Register<T> &Dst, Predicate Mask,
                  const Register<T> &Left, const Register<T> &Right,
                  Predicate CarryIn = {std::is_same_v<Op, Sub> ? ~0U : 0U}) {
  Register<int32_t> Carries;
  Register<T> Sum;
  for (unsigned Index = 0; Index != RegisterBlocks; ++Index) {
    registers::Block First = Left.Blocks[Index], Second = Right.Blocks[Index];
    if constexpr (std::is_same_v<Op, Sub>)
      Second = ~Second;
    Sum.Blocks[Index] = First + Second - activeLanes<4>(CarryIn.Words[Index]);
    Carries.Blocks[Index] =
        (First & Second) | ((First | Second) & ~Sum.Blocks[Index]);
  }
  compareRegisters<Relation::LT>(CarryOut, Mask, Carries, 0);
  assignActive(Dst, Mask, Sum);
}

/// The exponential of a difference. Of halves, it takes every other one.
template <typename T>
void expOfDifference(Register<float> &Dst, Predicate Mask,
                     const Register<T> &Left, const Register<T> &Right,
                     bool Odd) {
  if constexpr (std::is_same_v<T, half>) {
    auto Widened = [Odd](const Register<half> &Src) {
      auto Halves = lanesOf(Src);
      return __builtin_bit_cast(Register<float>,
                                widen<half>(Odd ? Halves.odd : Halves.even));
    };
    expOfDifference(Dst, {Odd ? Mask.Words >> 2 : Mask.Words}, Widened(Left),
                    Widened(Right), false);
  } else {
    Register<float> Difference;
    registerArithmetic<Sub>(Difference, {UINT32_MAX}, Left, Right);
    registerFunction<FlushingToZero<Exp, float>>(Dst, Mask, Difference);
  }
}

/// Each product becomes the even or the odd half in the place of its float.
inline void scaleToHalf(Register<half> &Dst, Predicate Mask,
                        const Register<float> &Src, float Factor, bool Odd) {
  Register<float> Products;
  registerScalar<Mul>(Products, Mask, Src, Factor);
  HalfOf<Untyped> Halves, Zero{};
  convertArray(&Halves, &Products, LaneCount<float>,
               {Format::Half, Format::Float, Rounding::NearestAway,
                effectiveSaturation(Format::Half, Format::Float, false)});
  Dst = {Odd ? woven<2>(Zero, Halves) : woven<2>(Halves, Zero)};
  showNumbers<float>(ValueRole::Register, Products);
  showNumbers<half>(ValueRole::Result, Dst);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_REGISTER_COMPUTE_H
