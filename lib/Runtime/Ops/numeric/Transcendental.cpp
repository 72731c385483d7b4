//===- Transcendental.cpp - Calls into SLEEF ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SLEEF's `cinz` functions use no fused multiply-add, and agree bit for bit
// across instruction sets.
//
//===----------------------------------------------------------------------===//

#include "asc/emu/numeric/Transcendental.h"
#include "Ops/numeric/TranscendentalVectors.h"

#include <sleef.h>

using namespace asc;
using namespace asc::emu;

template <typename Real, typename... Reals, typename... Arrays>
static void applyToScalars(Real (*Function)(Reals...), size_t Start, size_t End,
                           float *Dst, Arrays... Sources) {
  for (size_t Index = Start; Index != End; ++Index)
    Dst[Index] = static_cast<float>(Function(Sources[Index]...));
}

static bool hasVectors() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx");
#else
  return true;
#endif
}

#define APPLY_TO_VECTORS(op, ...)                                              \
  (Count >= 4 && hasVectors()                                                  \
       ? runtime::vectors::apply##op(Count, __VA_ARGS__)                       \
       : 0)

#define APPLY(op, name, error, real, ...)                                      \
  applyToScalars(Sleef_cinz_##name##real##1_##error##purec,                    \
                 APPLY_TO_VECTORS(op, __VA_ARGS__), Count, __VA_ARGS__)

#define UNARY(op, name, error, real)                                           \
  void op::apply(float *Dst, const float *Src, size_t Count) {                 \
    APPLY(op, name, error, real, Dst, Src);                                    \
  }
#define BINARY(op, name, error, real)                                          \
  void op::apply(float *Dst, const float *Left, const float *Right,            \
                 size_t Count) {                                               \
    APPLY(op, name, error, real, Dst, Left, Right);                            \
  }
__ASC_UNARY_TRANSCENDENTALS(UNARY)
__ASC_BINARY_TRANSCENDENTALS(BINARY)
