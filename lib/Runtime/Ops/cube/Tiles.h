//===- Tiles.h - What the cube core's instructions share --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_CUBE_TILES_H
#define ASC_LIB_RUNTIME_OPS_CUBE_TILES_H

#include "asc/emu/ops/cube/Fractals.h"

#include <algorithm>
#include <cstring>

namespace asc::runtime {

template <typename T> constexpr T divideCeil(T Value, int64_t Divisor) {
  return (Value + Divisor - 1) / Divisor;
}

/// Reports pieces that must overlap, as they hold more than the bytes they
/// span.
void requireDisjoint(const emu::Footprint &Writes);

/// Calls \p Body with the offsets of each piece of \p Dst and of its like in
/// \p Src, whose dimensions have the same counts.
template <typename Function>
void forEachPiece(const emu::Footprint &Dst, const emu::Footprint &Src,
                  Function Body) {
  auto OffsetIn = [](const emu::Footprint &Bytes, int64_t I, int64_t J,
                     int64_t K) {
    const auto &[Inner, Middle, Outer] = Bytes.Dimensions;
    return (I * Inner.Stride) + (J * Middle.Stride) + (K * Outer.Stride);
  };
  for (uint64_t K = 0; K != Dst.Dimensions[2].Count; ++K)
    for (uint64_t J = 0; J != Dst.Dimensions[1].Count; ++J)
      for (uint64_t I = 0; I != Dst.Dimensions[0].Count; ++I)
        Body(OffsetIn(Dst, I, J, K), OffsetIn(Src, I, J, K));
}

/// Repeats the four bytes of \p Pattern over \p Bytes bytes, a multiple of 4.
inline void fillWith(char *To, uint64_t Bytes, uint32_t Pattern) {
  for (uint64_t Offset = 0; Offset != Bytes; Offset += sizeof(Pattern))
    std::memcpy(To + Offset, &Pattern, sizeof(Pattern));
}

/// The bytes from one row of data blocks to the next, and from one block.
struct BlockStrides {
  uint64_t Row, Block;
};

/// Copies so many \p Blocks of each of the \p Rows, for \p Together rows at a
/// time. The strides tend to be powers of two, so more rows than that would
/// evict each other from the host's caches.
template <uint64_t Together>
void copyRowsOfBlocks(char *__restrict To, BlockStrides Dst, const char *From,
                      BlockStrides Src, uint64_t Rows, uint64_t Blocks) {
  constexpr uint64_t RowsAhead = 8;
  for (uint64_t First = 0; First < Rows; First += Together)
    for (uint64_t Block = 0; Block != Blocks; ++Block)
      for (uint64_t Row = First; Row != std::min(First + Together, Rows);
           ++Row) {
        const char *Next = From + (Row * Src.Row) + (Block * Src.Block);
        __builtin_prefetch(Next + (RowsAhead * Src.Row));
        std::memcpy(To + (Row * Dst.Row) + (Block * Dst.Block), Next,
                    DataBlockBytes);
      }
}

/// Transposes a matrix of \p Rows rows and \p Count elements of the size of
/// \p T. Interleaving its two halves rotates the bits of every index by one.
template <typename T, unsigned Rows, unsigned Count>
__attribute__((always_inline)) inline void transposeTile(void *To,
                                                         const void *From) {
  const auto *__restrict Source = static_cast<const T *>(From);
  alignas(64) T Interleaved[Count];
  T *__restrict Target = Rows == 2 ? static_cast<T *>(To) : Interleaved;
  for (size_t Index = 0; Index != Count / 2; ++Index) {
    Target[2 * Index] = Source[Index];
    Target[(2 * Index) + 1] = Source[Index + (Count / 2)];
  }
  if constexpr (Rows > 2)
    transposeTile<T, Rows / 2, Count>(To, Interleaved);
}

/// A matrix of fractals.
struct FractalGrid {
  int64_t Rows, Columns;
  /// The fractals from one row to the next, and from one column.
  int64_t RowStride, ColumnStride;

  int64_t offsetOf(int64_t Row, int64_t Column) const {
    return ((Row * RowStride) + (Column * ColumnStride)) * emu::FractalBytes;
  }

  emu::Footprint at(const emu::Operand &Start) const;
};

void copyGrid(char *To, const FractalGrid &Dst, const char *From,
              const FractalGrid &Src);

/// Fills \p Dst with the transpose of \p Src, which consists of whole squares.
void transposeGrid(char *To, const FractalGrid &Dst, const char *From,
                   const FractalGrid &Src, unsigned Bits);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_CUBE_TILES_H
