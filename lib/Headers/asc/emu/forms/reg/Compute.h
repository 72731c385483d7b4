//===- Compute.h - AscendC::Reg's computations ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_REG_COMPUTE_H
#define ASC_EMU_FORMS_REG_COMPUTE_H

#include "basic_api/kernel_complex.h"
#include "asc/emu/core/Work.h"
#include "asc/emu/forms/reg/RegTensor.h"
#include "asc/emu/ops/register/Reduce.h"
#include "asc/emu/ops/vector/Complex.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

//===----------------------------------------------------------------------===//
// Modes. One is a MaskMergeMode, or points to a struct with one and an
// algorithm.
//===----------------------------------------------------------------------===//

template <auto Mode> constexpr bool merges() {
  if constexpr (std::is_pointer_v<decltype(Mode)>)
    return Mode->mrgMode == Reg::MaskMergeMode::MERGING;
  else
    return Mode == Reg::MaskMergeMode::MERGING;
}

/// A record's constraint on a mode applies to the MaskMergeMode in its struct.
template <int64_t... Allowed, typename Options>
void requireOneOf(const Options *Mode, const char *Name,
                  const char *Requirement) {
  requireOneOf<Allowed...>(Mode->mrgMode, Name, Requirement);
}

template <auto Mode> constexpr bool flushes() {
  if constexpr (std::is_pointer_v<decltype(Mode)>)
    return !keepsSubnormals(Mode->algo);
  else
    return true;
}

inline constexpr auto Zeroing = Reg::MaskMergeMode::ZEROING;

//===----------------------------------------------------------------------===//
// Choosing and filling
//===----------------------------------------------------------------------===//

template <typename Tensor>
void regSelect(Tensor &Dst, Predicate Mask, const Tensor &Active,
               const Tensor &Inactive) {
  for (unsigned Index = 0; Index != Tensor::REG_NUM; ++Index)
    select(plane(Dst, Index), Mask, plane(Active, Index),
           plane(Inactive, Index));
}

template <auto Mode, typename Tensor>
void regMove(Tensor &Dst, Predicate Mask, const Tensor &Src) {
  regSelect(Dst, Mask, Src, merges<Mode>() ? Dst : Tensor());
}

template <typename Tensor> void regMove(Tensor &Dst, const Tensor &Src) {
  Dst = Src;
}

/// Runs `Zeroes(Result, Mask, Sources...)` on each register of whole elements.
template <auto Mode, typename Function, typename Tensor, typename... Tensors>
void eachRegister(Function Zeroes, Tensor &Dst, Predicate Mask,
                  const Tensors &...Sources) {
  // The chip works on the low and the high halves of 64-bit elements apart. If
  // they share a register, it first separates them, and in the end joins them.
  if constexpr (sizeof(LaneOf<Tensor>) == 8 && !merges<Mode>()) {
    countWork(WorkKind::Plain);
    countWork<WorkKind::Slow,
              Tensor::REG_NUM == 1 ? sizeof...(Sources) + 1 : 0>();
  }
  if constexpr (merges<Mode>()) {
    Tensor Values;
    eachRegister<Zeroing>(Zeroes, Values, Mask, Sources...);
    countWork(WorkKind::Merge);
    regMove<Mode>(Dst, Mask, Values);
  } else if constexpr (Tensor::REG_NUM == 1) {
    Zeroes(Dst.reg[0], Mask, Sources.reg[0]...);
  } else {
    InOrder<Tensor> Result;
    for (unsigned Part = 0; Part != Tensor::REG_NUM; ++Part)
      Zeroes(Result.Parts[Part], maskOfPart<Tensor>(Mask, Part),
             inOrder(Sources).Parts[Part]...);
    assignInOrder(Dst, Result);
  }
}

template <typename Tensor, typename Scalar> Tensor regSplat(Scalar Value) {
  InOrder<Tensor> Values;
  for (auto &Part : Values.Parts)
    Part = splat(static_cast<LaneOf<Tensor>>(Value));
  Tensor Result;
  assignInOrder(Result, Values);
  return Result;
}

template <auto Mode, typename Tensor, typename Scalar>
void regSpread(Tensor &Dst, Scalar Value, Predicate Mask) {
  Tensor Values = regSplat<Tensor>(Value);
  if (allActive<PlaneBytes<Tensor>>(Mask))
    Dst = Values;
  else
    regMove<Mode>(Dst, Mask, Values);
}

template <auto Mode = Zeroing, typename Tensor, typename Scalar>
void regFill(Tensor &Dst, Scalar Value, Predicate Mask = {UINT32_MAX}) {
  showNumbers<Scalar>(ValueRole::Fill, Value);
  regSpread<Mode>(Dst, Value, Mask);
}

/// Fills with the first element of \p Src, or with its last.
template <auto Mode, Reg::HighLowPart Which, typename Tensor>
void regFillFrom(Tensor &Dst, const Tensor &Src, Predicate Mask) {
  using T = LaneOf<Tensor>;
  constexpr unsigned Last = sizeof(Src) / sizeof(T) - 1;
  struct Elements {
    T Values[Last + 1];
  };
  regSpread<Mode>(Dst,
                  __builtin_bit_cast(Elements, inOrder(Src))
                      .Values[Which == Reg::HighLowPart::LOWEST ? 0 : Last],
                  Mask);
}

template <Reg::IndexOrder Order, typename Tensor, typename Scalar>
void regRamp(Tensor &Dst, Scalar Least) {
  using T = LaneOf<Tensor>;
  constexpr bool Descending = Order == Reg::IndexOrder::DECREASE_ORDER;
  InOrder<Tensor> Result;
  ramp<Descending>(Result.Parts[0], static_cast<T>(Least));
  if constexpr (Tensor::REG_NUM == 2) {
    Result.Parts[1] = Result.Parts[0];
    Register<T> &Greater = Result.Parts[Descending ? 0 : 1];
    registerScalar<WrappingAdd>(Greater, {UINT32_MAX}, Greater,
                                T(LaneCount<T>));
  }
  assignInOrder(Dst, Result);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

template <typename T> struct RealOf {
  using Type = T;
};
template <typename T> struct RealOf<AscendC::Complex<T>> {
  using Type = T;
};

/// \p Op as it applies to elements of \p T.
template <typename Op, typename T, bool Flushes> auto operationFor() {
  using Real = typename RealOf<T>::Type;
  using Exact = std::conditional_t<std::is_same_v<Real, T>, Op, OnComplex<Op>>;
  return std::conditional_t<Flushes, FlushingToZero<Exact, Real>, Exact>();
}

template <typename Op, auto Mode, bool Flushes = false, typename Tensor,
          typename... Tensors>
void regArithmetic(Tensor &Dst, Predicate Mask, const Tensors &...Sources) {
  using T = LaneOf<Tensor>;
  eachRegister<Mode>(
      [](auto &&...Operands) {
        mapRegisters<typename RealOf<T>::Type>(operationFor<Op, T, Flushes>(),
                                               Operands...);
      },
      Dst, Mask, Sources...);
}

template <typename Op, auto Mode, typename Tensor>
void regFunction(Tensor &Dst, Predicate Mask, const Tensor &Src) {
  using Applied = decltype(operationFor<Op, LaneOf<Tensor>, flushes<Mode>()>());
  eachRegister<Mode>(
      [](auto &&...Operands) { registerFunction<Applied>(Operands...); }, Dst,
      Mask, Src);
}

template <auto Mode, typename Tensor>
void regDivide(Tensor &Dst, Predicate Mask, const Tensor &Left,
               const Tensor &Right) {
  // In units of a 32-bit division, as measured.
  constexpr unsigned Length = sizeof(LaneOf<Tensor>) < 8 ? 1
                              : Tensor::REG_NUM == 2     ? 4
                                                         : 6;
  if constexpr (std::is_integral_v<LaneOf<Tensor>>)
    countWork<WorkKind::Library, Length>();
  regArithmetic<Div, Mode, flushes<Mode>()>(Dst, Mask, Left, Right);
}

template <typename Op, auto Mode, typename Tensor, typename Scalar>
void regScalar(Tensor &Dst, Predicate Mask, const Tensor &Left, Scalar Right) {
  regArithmetic<Op, Mode>(Dst, Mask, Left, regSplat<Tensor>(Right));
}

template <auto Mode, typename Tensor>
void regMultiplyAdd(Tensor &Dst, Predicate Mask, const Tensor &Left,
                    const Tensor &Right, const Tensor &Addend) {
  regArithmetic<FusedMultiplyAdd<LaneOf<Tensor>>, Mode>(Dst, Mask, Left, Right,
                                                        Addend);
}

template <auto Mode, typename Tensor, typename Scalar>
void regAccumulateScaled(Tensor &Dst, Predicate Mask, const Tensor &Src,
                         Scalar Factor) {
  regMultiplyAdd<Mode>(Dst, Mask, Src, regSplat<Tensor>(Factor), Dst);
}

template <typename Op, auto Mode, typename Tensor, typename... Tensors>
void regLogic(Tensor &Dst, Predicate Mask, const Tensors &...Sources) {
  eachRegister<Mode>([](auto &&...Operands) { registerLogic<Op>(Operands...); },
                     Dst, Mask, Sources...);
}

template <typename Op, auto Mode, typename Tensor>
void regShift(Tensor &Dst, Predicate Mask, const Tensor &Src,
              uint32_t Distance) {
  eachRegister<Mode>(
      [=](auto &&...Operands) { registerShift<Op>(Operands..., Distance); },
      Dst, Mask, Src);
}

/// The magnitudes of complex numbers, one after another.
template <typename Reals, typename Tensor>
void regMagnitude(Reals &Dst, Predicate Mask, const Tensor &Src) {
  constexpr unsigned Width = sizeof(LaneOf<Reals>);
  if constexpr (Tensor::REG_NUM == 2)
    registerArithmetic<Hypot>(Dst.reg[0], Mask, Src.reg[0], Src.reg[1]);
  else
    registerArithmetic<Hypot>(
        Dst.reg[0], packed<1>(Mask),
        everyOtherOfBoth<Width, Untyped>(Src.reg[0], {}, false),
        everyOtherOfBoth<Width, Untyped>(Src.reg[0], {}, true));
}

template <Relation How, typename Tensor>
void regCompare(Predicate &Dst, Predicate Mask, const Tensor &Left,
                const Tensor &Right) {
  Predicate Holds[Tensor::REG_NUM];
  for (unsigned Part = 0; Part != Tensor::REG_NUM; ++Part)
    compareRegisters<How>(Holds[Part], maskOfPart<Tensor>(Mask, Part),
                          inOrder(Left).Parts[Part],
                          inOrder(Right).Parts[Part]);
  if constexpr (Tensor::REG_NUM == 1)
    Dst = Holds[0];
  else
    Dst = everyOtherOfBoth<1>(Holds[0], Holds[1], false);
}

template <Relation How, typename Tensor, typename Scalar>
void regCompareScalar(Predicate &Dst, Predicate Mask, const Tensor &Left,
                      Scalar Right) {
  regCompare<How>(Dst, Mask, Left, regSplat<Tensor>(Right));
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

using AscendC::ReduceType;

template <ReduceType Kind>
using Reducer =
    std::conditional_t<Kind == ReduceType::SUM, Add,
                       std::conditional_t<Kind == ReduceType::MAX, Max, Min>>;

template <ReduceType Kind, typename Results, typename Tensor>
void regReduce(Results &Dst, Predicate Mask, const Tensor &Src) {
  using T = LaneOf<Results>;
  InOrder<Results> Result{};
  Register<T> Parts[Tensor::REG_NUM];
  for (unsigned Part = 0; Part != Tensor::REG_NUM; ++Part) {
    Predicate Active = maskOfPart<Tensor>(Mask, Part);
    if constexpr (Kind == ReduceType::SUM)
      reduceParts<Add, 1>(Parts[Part], Active, inOrder(Src).Parts[Part]);
    else
      reduceWithIndex<Reducer<Kind>>(Parts[Part], Active,
                                     inOrder(Src).Parts[Part]);
  }
  Result.Parts[0] = Parts[0];

  if constexpr (Tensor::REG_NUM == 2) {
    auto First = lanesOf(Parts[0]), Second = lanesOf(Parts[1]);
    auto Both = Reducer<Kind>()(First, Second);
    if (Kind != ReduceType::SUM)
      Both[1] = Both[0] == First[0] ? First[1] : LaneCount<T> + Second[1];
    Result.Parts[0] = __builtin_bit_cast(Register<T>, Both);
  }
  assignInOrder(Dst, Result);
}

//===----------------------------------------------------------------------===//
// Rearranging
//===----------------------------------------------------------------------===//

template <typename Tensor>
void requireTwoResults(const Tensor &First, const Tensor &Second) {
  if (Checked && &First == &Second)
    report(Fault::Overlap, "'dstReg0' and 'dstReg1' are the same register");
}

template <typename Tensor>
void regInterleave(Tensor &Low, Tensor &High, const Tensor &Even,
                   const Tensor &Odd) {
  requireTwoResults(Low, High);
  for (unsigned Index = 0; Index != Tensor::REG_NUM; ++Index)
    interleave<PlaneBytes<Tensor>>(Low.reg[Index], High.reg[Index],
                                   Even.reg[Index], Odd.reg[Index]);
}

template <typename Tensor>
void regDeinterleave(Tensor &Even, Tensor &Odd, const Tensor &Low,
                     const Tensor &High) {
  requireTwoResults(Even, Odd);
  for (unsigned Index = 0; Index != Tensor::REG_NUM; ++Index)
    deinterleave<PlaneBytes<Tensor>>(Even.reg[Index], Odd.reg[Index],
                                     Low.reg[Index], High.reg[Index]);
}

template <typename Narrow, typename Wide>
void regPack(Narrow &Dst, const Wide &Src, bool Upper) {
  if constexpr (Wide::REG_NUM == 1)
    pack(Dst.reg[0], Src.reg[0], Upper);
  else
    Dst.reg[0] = {Src.reg[0]};
}

template <typename Wide, typename Narrow>
void regUnpack(Wide &Dst, const Narrow &Src, bool Upper) {
  InOrder<Wide> Result;
  for (unsigned Part = 0; Part != Wide::REG_NUM; ++Part)
    unpack(Result.Parts[Part], Src.reg[0], Wide::REG_NUM == 1 ? Upper : Part);
  assignInOrder(Dst, Result);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_REG_COMPUTE_H
