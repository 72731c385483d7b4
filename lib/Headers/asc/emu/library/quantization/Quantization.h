//===- Quantization.h - Scales and offsets ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_QUANTIZATION_QUANTIZATION_H
#define ASC_EMU_LIBRARY_QUANTIZATION_QUANTIZATION_H

#include "asc/emu/library/common/Terms.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// `Src * Scale + Offset`, or `(Src + Offset) * Scale` if it AddsFirst.
struct Rescaling {
  Term Dst, Src, Scale, Offset;
  Grid Size;
  /// The rows and the columns that share one scale and one offset. Those lie
  /// row by row, without gaps unless their terms have a pitch.
  Grid Sharing;
  bool AddsFirst = false;
  /// What each step is rounded to.
  Format Precision = Format::Float;
  Rounding Mode = Rounding::NearestEven;
};

void rescale(const Rescaling &How);

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_QUANTIZATION_QUANTIZATION_H
