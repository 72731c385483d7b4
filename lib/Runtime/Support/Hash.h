//===- Hash.h - Hashes of one word ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The checkers hash on their fastest paths, so this takes one multiplication.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_HASH_H
#define ASC_LIB_RUNTIME_SUPPORT_HASH_H

#include <cstdint>

namespace asc::runtime {

/// Spreads \p Key over the high bits, by Fibonacci hashing.
constexpr uint64_t scramble(uint64_t Key) { return Key * 0x9E3779B97F4A7C15; }

/// An index for \p Key in a table of 2 to the power of \p Bits entries.
constexpr uint64_t hashInto(unsigned Bits, uint64_t Key) {
  return scramble(Key) >> (64 - Bits);
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_HASH_H
