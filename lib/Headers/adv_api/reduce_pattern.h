//===- reduce_pattern.h - Which axes are reduced ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_REDUCE_PATTERN_H
#define ASC_HEADERS_ADV_API_REDUCE_PATTERN_H

#include <stdint.h>

// Each letter is an axis, the outermost first: `A` stays, and `R` is reduced.
#define __ASC_REDUCE_PATTERNS(X)                                               \
  X(AR)                                                                        \
  X(RA)                                                                        \
  X(R)                                                                         \
  X(ARA)                                                                       \
  X(ARAR)                                                                      \
  X(ARARA)                                                                     \
  X(ARARAR)                                                                    \
  X(ARARARA)                                                                   \
  X(ARARARAR)                                                                  \
  X(ARARARARA) X(RAR) X(RARA) X(RARAR) X(RARARA) X(RARARAR) X(RARARARA)

namespace AscendC {

#define __ASC_ENUMERATOR(name) name,
enum class ReducePattern : uint32_t { __ASC_REDUCE_PATTERNS(__ASC_ENUMERATOR) };
#undef __ASC_ENUMERATOR

/// The same as types. ReduceSum and its kin take `AR` and `RA`.
namespace Pattern::Reduce {
#define __ASC_TYPE(name)                                                       \
  struct name {};
__ASC_REDUCE_PATTERNS(__ASC_TYPE)
#undef __ASC_TYPE
} // namespace Pattern::Reduce

} // namespace AscendC

#undef __ASC_REDUCE_PATTERNS

#endif // ASC_HEADERS_ADV_API_REDUCE_PATTERN_H
