//===- Calls.h - The calls of reductions ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_REDUCE_CALLS_H
#define ASC_EMU_LIBRARY_REDUCE_CALLS_H

#include "asc/emu/library/common/Scratch.h"
#include "asc/emu/library/reduce/Reduce.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// A row of more than one repeat leaves partial results in the scratch.
constexpr uint64_t foldingScratch(uint64_t RowBytes) {
  return RowBytes > VectorBytes ? DataBlockBytes : 0;
}

template <typename Accumulator, typename T, typename Params>
void foldRows(Folding How, Scratch Memory, Ref<T> Dst, Ref<T> Src,
              const Params &Shape) {
  Memory.use(foldingScratch(uint64_t{Shape.n} * sizeof(T)));
  fold(How, /*EachRow=*/true, {Shape.outter, Shape.n}, Dst,
       term(Src, Shape.inner), FormatOf<Accumulator>);

  // After rows of several repeats, the vendor leaves its last count in the
  // mask: that of the partial sums, or of the means that it has divided.
  constexpr uint64_t PerRepeat = VectorBytes / sizeof(T);
  if (Shape.n <= PerRepeat || !std::is_same_v<Accumulator, T>)
    return;
  uint64_t Sums = Shape.n;
  while (Sums > PerRepeat)
    Sums = (Sums + PerRepeat - 1) / PerRepeat;
  leaveMask(0, How == Folding::Mean ? Shape.outter : Sums);
}

/// The first step of a fold puts the upper part of an axis onto the lower, in
/// the scratch. This is no more than the vendor's Get...MaxMinTmpSize functions
/// ask.
constexpr uint64_t halvingScratch(Folding How, bool EachRow, Grid Size,
                                  uint64_t RowBytes, uint64_t ElementBytes) {
  auto Lower = [](uint64_t Count) {
    return Count < 2 ? 0 : uint64_t{1} << (63 - __builtin_clzll(Count - 1));
  };
  if (!EachRow)
    return Size.Rows > 2 ? Lower(Size.Rows) * RowBytes : 0;
  bool Adds = How == Folding::Sum || How == Folding::Mean;
  return Adds && RowBytes > 2 * VectorBytes
             ? Size.Rows * Lower(Size.Columns) * ElementBytes
             : 0;
}

template <typename Axes, bool ReusesSource, typename T>
void foldAxis(Folding How, Scratch Memory, Ref<T> Dst, Ref<T> Src,
              const uint32_t *Shape) {
  constexpr bool EachRow = std::is_same_v<Axes, AscendC::Pattern::Reduce::AR>;
  static_assert(
      EachRow || std::is_same_v<Axes, AscendC::Pattern::Reduce::RA>,
      "the pattern must be Pattern::Reduce::AR or Pattern::Reduce::RA");
  Grid Size;
  __builtin_memcpy(&Size, read({operand(Shape, "srcShape"), sizeof(Size)}),
                   sizeof(Size));
  Term Rows = term(Src, Size.Columns);
  if (!ThisChip.HasRegisters)
    Rows.Pitch =
        (Rows.Pitch + DataBlockBytes - 1) / DataBlockBytes * DataBlockBytes;
  if (!ReusesSource && !ThisChip.HasRegisters)
    Memory.reach(halvingScratch(How, EachRow, Size, Rows.Pitch, sizeof(T)));
  Memory.use(ReusesSource    ? 0
             : EachRow       ? foldingScratch(Rows.Pitch)
             : Size.Rows > 2 ? Rows.Pitch
                             : 0);
  fold(How, EachRow, Size, Dst, Rows, FormatOf<T>);
}

inline void sumOfXor(Scratch Memory, const Operand &Dst, const Operand &Left,
                     const Operand &Right, uint32_t Count) {
  Memory.use(uint64_t{Count} * sizeof(int16_t));
  sumOfXor(Dst, Left, Right, Count);
}

template <typename T>
void runningSums(const AscendC::CumSumConfig &Config, Scratch Memory,
                 Ref<T> Dst, const AscendC::LocalTensor<T> *LastRow, Ref<T> Src,
                 const AscendC::CumSumInfo &Shape) {
  Memory.use(Config.isLastAxis ? uint64_t{Shape.inner} * sizeof(T) : 0);
  Operand Last =
      Config.outputLastRow ? operand(*LastRow, "lastRowTensor") : Operand();
  runningSums(Config.isLastAxis, {Shape.outter, Shape.inner}, Dst,
              Config.outputLastRow ? &Last : nullptr, term(Src, Shape.inner));
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_REDUCE_CALLS_H
