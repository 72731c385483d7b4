//===- TranscendentalVectors.h - SLEEF on vectors ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_NUMERIC_TRANSCENDENTALVECTORS_H
#define ASC_LIB_RUNTIME_OPS_NUMERIC_TRANSCENDENTALVECTORS_H

#include "asc/emu/numeric/Transcendental.h"

/// Each computes those of the \p Count elements that fill whole vectors, and
/// returns their number. On x86-64 it needs AVX.
namespace asc::runtime::vectors {

#define UNARY(op, ...)                                                         \
  size_t apply##op(size_t Count, float *Dst, const float *Src);
#define BINARY(op, ...)                                                        \
  size_t apply##op(size_t Count, float *Dst, const float *Left,                \
                   const float *Right);
__ASC_UNARY_TRANSCENDENTALS(UNARY)
__ASC_BINARY_TRANSCENDENTALS(BINARY)
#undef UNARY
#undef BINARY

} // namespace asc::runtime::vectors

#endif // ASC_LIB_RUNTIME_OPS_NUMERIC_TRANSCENDENTALVECTORS_H
