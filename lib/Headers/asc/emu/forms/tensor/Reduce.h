//===- Reduce.h - Reductions of tensors -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in ops/vector/Reduce.h.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_REDUCE_H
#define ASC_EMU_FORMS_TENSOR_REDUCE_H

#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/ops/vector/Reduce.h"

namespace AscendC {

/// What is stored of a greatest or least element.
enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX,
  ORDER_INDEX_VALUE,
  ORDER_ONLY_VALUE,
  ORDER_ONLY_INDEX,
};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <AscendC::ReduceType Which, typename T, typename U = T>
Reduction tensorReduction() {
  using AscendC::ReduceType;
  if constexpr (Which == ReduceType::SUM)
    return reduction<Add, T, U>();
  if (sizeof(T) != sizeof(U))
    fail(Fault::ArgumentRange, "only a sum can be wider than its operands");
  return Which == ReduceType::MAX ? reduction<Max, U>() : reduction<Min, U>();
}

/// Leaves the mask and the pipes as those rounds do, after a first one of
/// \p Repeats.
template <typename T>
void finishRounds(const Reduction &How, bool StoresIndex, uint64_t Repeats) {
  constexpr uint64_t PerRepeat = VectorBytes / sizeof(T);
  if (Repeats == 1) {
    if (!StoresIndex)
      awaitPipe(Pipe::Vector);
    return;
  }

  if (How.Seeks == Reduction::Sum) {
    if (Repeats > PerRepeat)
      return leaveMaskOfLastStep<T>((Repeats - 1) / PerRepeat + 1, PerRepeat);
    leaveMask(0, Repeats);
    return awaitPipe(Pipe::Vector);
  }

  // A search has an index after each value, which the mask skips.
  constexpr uint64_t Pairs = PerRepeat / 2, EvenBits = UINT64_MAX / 3;
  uint64_t Values = (Repeats - 1) / Pairs + 1;
  if (StoresIndex && Values == 1)
    Values = Repeats;
  if (!StoresIndex && Values > Pairs)
    Values = (Values - 1) / Pairs + 1;
  setLeadingMask<T>(2 * (Values < Pairs ? Values : Pairs),
                    /*CountsElements=*/false);
  ElementSelection Leading = ElementSelection::repeats(0);
  if (!Leading.CountsElements)
    setVectorMask(Leading.Mask[1] & EvenBits, Leading.Mask[0] & EvenBits);
  awaitPipe(Pipe::Vector);
}

template <typename T>
void tensorReduceAll(const Reduction &How, bool StoresIndex,
                     const ElementSelection &Elements, Ref<T> Dst, Ref<T> Src,
                     Ref<T> Scratch, uint32_t SrcRepeat) {
  reduceAll(How, StoresIndex, Elements, Dst, Src, Scratch, SrcRepeat);
  if (ThisChip.ReducesInRounds && Elements.Count != 0)
    finishRounds<T>(How, StoresIndex,
                    Elements.CountsElements ? 1 : Elements.Count);
}

template <typename T>
void tensorSearch(const Reduction &How, bool StoresIndex, uint64_t Count,
                  Ref<T> Dst, Ref<T> Src, Ref<T> Scratch) {
  constexpr uint64_t PerRepeat = VectorBytes / sizeof(T);
  reduceAll(How, StoresIndex, ElementSelection::first(Count), Dst, Src,
            Scratch);
  if (!ThisChip.ReducesInRounds || Count == 0)
    return;
  leaveMaskOfLastStep<T>(Count, PerRepeat);
  if (Count <= PerRepeat || Count % PerRepeat == 0)
    return finishRounds<T>(How, StoresIndex, (Count - 1) / PerRepeat + 1);
  // The last round is between the whole repeats' result and the rest's.
  leaveMaskOfLastStep<T>(2, PerRepeat);
  awaitPipe(Pipe::Vector);
}

/// Scalar code fetches a floating-point sum, for GetReduceRepeatSumSpr.
template <bool SetsMask, typename T>
void tensorSum(Ref<T> Dst, Ref<T> Src, const AscendC::LocalTensor<T> &Scratch,
               uint64_t Count) {
  if (Count == 0 && SetsMask)
    return;
  if constexpr (ThisChip.SumsCountsPairwise)
    return tensorSearch(reduction<Add, T, T>(), /*StoresIndex=*/false, Count,
                        Dst, Src, operand(Scratch, "sharedTmpBuffer"));
  accumulate(reduction<Add, T, T>(), leadingElements<SetsMask>(Count), Dst,
             Src);
  if (!std::is_integral_v<T>)
    awaitPipe(Pipe::Vector);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_REDUCE_H
