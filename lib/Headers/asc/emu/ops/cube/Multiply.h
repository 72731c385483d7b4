//===- Multiply.h - The matrix multiplier -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_CUBE_MULTIPLY_H
#define ASC_EMU_OPS_CUBE_MULTIPLY_H

#include "asc/emu/ops/cube/Fractals.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The multiplier's bits in the control register, by their numbers.
enum class MatrixMode : uint8_t {
  /// Where both matrices hold fp8_e4m3fn_t, they are read as hifloat8_t.
  HiFloat8 = 45,
  /// Floats are rounded to HF32 first.
  HF32 = 46,
  HF32TiesTowardZero = 47,
  /// The order in which results appear, which changes none of them.
  RowsFirst = 51,
};

void setMatrixMode(MatrixMode Mode, bool IsOn);

/// C = A * B + initial values, where A is \p Rows by \p Depth.
struct Product {
  uint16_t Rows, Depth, Columns;
  uint8_t UnitFlag;
  /// Unless it starts from zero, each row starts from the bias, or else from C.
  bool StartsFromBias, StartsFromZero;
  /// A single row of A lies in fractals like any other, not in a line.
  bool DisablesVectorMode = false;
  /// In the ZZ layout, a row of A has room for a multiple of 16 floats.
  bool AlignsDepth = false;
  /// C has halves, which are rounded once, after the last product.
  bool SumsHalves = false;
};

enum class ProductKind : uint8_t {
  Plain,
  /// Each 32 elements along the depth share a power of two.
  Scaled,
  /// B holds two of each four elements along the depth.
  Sparse,
};

void multiply(const Operand &C, const Operand &A, const Operand &B,
              const Operand &Bias, const Product &Shape, ProductKind Kind,
              Format Left, Format Right);

/// A factor in the host's memory, whose fractals lie column by column.
struct StagedFactor {
  const char *Bytes;
  Format Type;
  /// Its scales, or the places of its elements.
  const uint8_t *Beside;
};

/// Adds a product to \p Sums, which lie as in L0C. No observer sees it.
void multiplyStaged(char *Sums, const StagedFactor &A, const StagedFactor &B,
                    int64_t Rows, int64_t Depth, int64_t Columns,
                    ProductKind Kind);

/// The instruction's own form, in which the upper half of C's address is that
/// of the bias.
template <ProductKind Kind = ProductKind::Plain, typename Left, typename Right>
void multiply(Operand C, const Ref<Left> &A, const Ref<Right> &B,
              const Product &Shape) {
  Operand Bias{C.Address >> 32, "bias", Space::Bias};
  C.Address &= UINT32_MAX;
  multiply(C, A, B, Bias, Shape, Kind, FormatOf<Left>, FormatOf<Right>);
}

template <typename T>
void multiplyWithOffsets(const Operand &C, const Ref<T> &A, const Ref<T> &B,
                         const Product &Shape, bool OffsetsWeights) {
  if (OffsetsWeights)
    fail(Fault::ArgumentRange, "'is_weight_offset' is not emulated, since its "
                               "effect is not documented; pass false");
  multiply(C, A, B, Shape);
}

/// Loads the scales of the matrix at 16 times \p Address in \p Memory. Here a
/// fractal is 32 bytes, two scales for each of 16 rows, and the layout is ZZ:
/// the strides of \p Shape are from one row to the next.
void loadScales(Space Memory, uint64_t Address, const Operand &Src,
                const FractalRectangle &Shape);

/// Copies fractals to L0B, each with 128 bytes that give its elements' places.
void loadSparse(const Operand &Dst, const Operand &Src, const Operand &Places,
                int64_t First, uint64_t Count);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_CUBE_MULTIPLY_H
