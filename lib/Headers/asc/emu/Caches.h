//===- Caches.h - The operands of cache hints -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CACHES_H
#define ASC_EMU_CACHES_H

#include <stdint.h>

namespace AscendC {

template <typename T> class LocalTensor;
template <typename T> class GlobalTensor;

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };

/// The lines of which memory are cleaned.
enum class DcciDst : uint64_t {
  CACHELINE_ALL,
  CACHELINE_UB,
  CACHELINE_OUT,
  CACHELINE_ATOMIC,
};

} // namespace AscendC

#endif // ASC_EMU_CACHES_H
