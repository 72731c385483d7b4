//===- Sizes.h - The scratch and the tiling of softmax ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_SOFTMAX_SIZES_H
#define ASC_EMU_LIBRARY_SOFTMAX_SIZES_H

#include "adv_api/softmax_types.h"
#include "asc/emu/library/common/ScratchNeed.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

enum class SoftmaxForm : uint8_t {
  Plain,
  Flash,
  FlashV2,
  FlashV3,
  Gradient,
  GradientSums
};

/// What the scratch memory of a softmax depends on.
struct SoftmaxProblem {
  /// The floats that one row takes on a chip without registers.
  constexpr uint64_t floatsPerRow() const {
    uint64_t Block = figureWidth(), Row = Columns;
    bool IsHalf = Bytes == 2;
    switch (Form) {
    case SoftmaxForm::Flash:
      return Updates ? 4 * Block + 2 * Row : Block + Row + Repeat;
    case SoftmaxForm::FlashV2:
      return Block + Repeat + (!IsHalf ? 0 : IsBasicBlock ? Row : Row + Block);
    case SoftmaxForm::FlashV3:
      return 5 * Block + 2 * Row + Repeat;
    case SoftmaxForm::Gradient:
    case SoftmaxForm::GradientSums:
      return (IsHalf || Form == SoftmaxForm::Gradient ? 2 : 1) * Block +
             (IsHalf ? 3 : 1) * Row + Repeat;
    default:
      return Block + Row + Repeat;
    }
  }

  /// The floats that all rows take on a chip with registers.
  constexpr uint64_t floatsWithRegisters() const {
    uint64_t Block = figureWidth(), All = uint64_t{Rows} * Columns;
    if (Form == SoftmaxForm::Gradient || Form == SoftmaxForm::GradientSums)
      return roundUpTo(Rows, Repeat) * (Form == SoftmaxForm::Gradient ? 2 : 1);
    if (Form == SoftmaxForm::FlashV3)
      return All + Rows * (Repeat + (Updates ? Block : 0));
    if (Updates && Form == SoftmaxForm::FlashV2)
      return Bytes == 2 ? 2 * roundUpTo(Rows, Repeat) + All +
                              Rows * Block * (FigureBytes == 2 ? 2 : 3)
                        : roundUpTo(Rows, Repeat) + 2 * Rows * Block;
    uint64_t ByBlocks = All + Rows * Block,
             ByRepeats = All + uint64_t{Rows} * (IsBasicBlock ? 4 : 8) +
                         4 * Repeat + roundUpTo(Rows, 8);
    return Updates || ByBlocks > ByRepeats ? ByBlocks : ByRepeats;
  }

  constexpr ScratchNeed need(bool HasRegisters) const {
    if (HasRegisters)
      return {floatsWithRegisters() * sizeof(float), 0, Rows};
    return {0, floatsPerRow() * sizeof(float), Rows};
  }

  /// As many rows at a time as fit into \p ScratchBytes, in whole eights.
  constexpr AscendC::tiling::SoftMaxTiling tiling(uint64_t ScratchBytes) const {
    uint32_t Step = need(false).rowsWithin(ScratchBytes), Block = figureWidth();
    if (Step < Rows && Step > 8)
      Step -= Step % 8;
    // A basic block leaves no rows over.
    while (Step > 8 && Rows % 8 == 0 && Columns % Repeat == 0 &&
           Rows % Step != 0)
      Step -= 8;
    uint32_t Rounds = Step == 0 ? 0 : Rows / Step,
             Rest = Step == 0 ? 0 : Rows % Step;
    return {Rows,   Columns, Rows * Columns, Rows,        Block, Rows * Block,
            Step,   Columns, Step * Columns, Step,        Block, Step * Block,
            Rounds, Rest,    Rest * Columns, Rest * Block};
  }

  constexpr uint32_t figureWidth() const { return FigureBytes == 2 ? 16 : 8; }

  static constexpr uint64_t Repeat = VectorBytes / sizeof(float);

  SoftmaxForm Form;
  uint32_t Rows, Columns;
  /// The size of an element, and of a row's figure.
  uint32_t Bytes, FigureBytes;
  bool Updates = false, IsBasicBlock = false;
};

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_SOFTMAX_SIZES_H
