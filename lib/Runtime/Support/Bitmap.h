//===- Bitmap.h - A bit for each byte of a memory ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_BITMAP_H
#define ASC_LIB_RUNTIME_SUPPORT_BITMAP_H

#include "Support/Pattern.h"

#include <algorithm>

namespace asc::runtime {

/// The bits of \p Bytes, which are all among the same aligned 64.
inline uint64_t bitsOf(Range Bytes) {
  return UINT64_MAX >> (64 - Bytes.size()) << Bytes.Begin % 64;
}

/// Calls \p Visit with each part of \p Bytes whose bits are in one word.
template <typename Function> void forEach64(Range Bytes, Function Visit) {
  for (uint64_t Next = Bytes.Begin; Next < Bytes.End; Next = (Next | 63) + 1)
    Visit(Range{Next, std::min(Bytes.End, (Next | 63) + 1)});
}

/// Calls \p Visit with the bytes of each run of ones in \p Bits, whose lowest
/// bit stands for the byte at \p Start.
template <typename Function>
void forEachRun(uint64_t Start, uint64_t Bits, Function Visit) {
  while (Bits != 0) {
    uint64_t Carried = Bits + (Bits & -Bits);
    Visit(Range{Start + __builtin_ctzll(Bits),
                Start + (Carried ? __builtin_ctzll(Carried) : 64)});
    Bits &= Carried;
  }
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_BITMAP_H
