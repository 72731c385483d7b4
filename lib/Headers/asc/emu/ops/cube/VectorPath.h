//===- VectorPath.h - Between L0C and UB on the vector pipe -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A chip without a fixpipe moves its results, and its bias, this way.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_CUBE_VECTORPATH_H
#define ASC_EMU_OPS_CUBE_VECTORPATH_H

#include "asc/emu/core/Memory.h"
#include "asc/emu/numeric/Conversion.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// How integer sums are scaled. Each mode is followed by its twin that takes a
/// parameter for each of 16 columns. The values are the vendor's.
enum class Dequantization : uint8_t {
  None,
  /// By a `half`.
  ByHalf,
  ByHalves,
  /// By a float, to bytes with an offset.
  ToByte,
  ToBytes,
  /// By a float to a `half`, or by a shift to an `int16_t`.
  ToShort,
  ToShorts,
};

struct FractalBursts {
  /// So many bursts, of so many fractals.
  uint64_t Count, Length;
  /// Between bursts: fractals in L0C, and 32-byte blocks in UB.
  int64_t FractalGap, BlockGap;
  /// Of each fractal, UB has only the first row.
  bool FirstRowsOnly = false;
};

struct SumConversion {
  Format To, From;
  bool Rectifies;
  Dequantization Mode;
  /// The parameter, or the address in UB of those of the columns.
  uint64_t Parameter;
  /// A row of bytes takes the first half of a block if this is 0, and the
  /// second if it is 1. With 2, rows follow one another.
  uint8_t ByteHalf;
};

void moveSumsToUB(const Operand &Dst, const Operand &Src,
                  const FractalBursts &Shape, const SumConversion &How);

/// If \p Repeats, each row of \p Src becomes all rows of a fractal.
void moveSumsToL0C(const Operand &Dst, const Operand &Src,
                   const FractalBursts &Shape, Format Type, bool Repeats);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_CUBE_VECTORPATH_H
