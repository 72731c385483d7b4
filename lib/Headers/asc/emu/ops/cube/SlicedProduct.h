//===- SlicedProduct.h - Whole products of factors in L1 --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For each slice along K, these load both factors to the start of L0A and of
// L0B, and multiply them. They order their own instructions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_CUBE_SLICEDPRODUCT_H
#define ASC_EMU_OPS_CUBE_SLICEDPRODUCT_H

#include "asc/emu/ops/cube/Unfold.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

struct SlicedProduct {
  Format Factors, Sums;
  /// In elements.
  uint32_t Rows, Depth, Columns;
  /// The depth of a slice, in fractals.
  uint32_t SliceDepth;
  bool Accumulates;
  /// A result for UB is not copied out of L0C.
  bool StaysInL0C = false;
};

/// \p Left, the transpose of \p Right and \p Dst are in the NZ layout. A \p Dst
/// in UB is computed at the start of L0C.
void multiplyInSlices(const Operand &Dst, const Operand &Left,
                      const Operand &Right, const SlicedProduct &Shape);

/// The same where the left factor is the feature map at \p Pixels, unfolded.
/// \p Filter need not say which part of that matrix to load.
void convolveInSlices(const Operand &Dst, const Operand &Pixels,
                      const Operand &Weights, const SlicedProduct &Shape,
                      const Unfolding &Filter);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_CUBE_SLICEDPRODUCT_H
