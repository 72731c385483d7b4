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

#include "asc/emu/Transcendental.h"

#include <cstring>
#include <sleef.h>

using namespace asc;
using namespace asc::emu;

template <typename Real, typename... Reals, typename... Arrays>
static void applyToScalars(Real (*Function)(Reals...), size_t Start, size_t End,
                           float *Dst, Arrays... Sources) {
  for (size_t Index = Start; Index != End; ++Index)
    Dst[Index] = static_cast<float>(Function(Sources[Index]...));
}

#ifdef __x86_64__
#define AVX __attribute__((target("avx")))

template <typename Real, unsigned Width>
AVX static Lanes<Real, Width> load(const float *Array) {
  Lanes<float, Width> Values;
  std::memcpy(&Values, Array, sizeof(Values));
  return __builtin_convertvector(Values, Lanes<Real, Width>);
}

/// Returns how many of the \p Count elements filled whole vectors.
template <typename Real, unsigned Width, typename... Vectors,
          typename... Arrays>
AVX static size_t applyToVectors(Lanes<Real, Width> (*Function)(Vectors...),
                                 size_t Count, float *Dst, Arrays... Sources) {
  size_t Index = 0;
  for (; Index + Width <= Count; Index += Width) {
    auto Values = __builtin_convertvector(
        Function(load<Real, Width>(Sources + Index)...), Lanes<float, Width>);
    std::memcpy(Dst + Index, &Values, sizeof(Values));
  }
  return Index;
}

// sleef.h declares these only if the whole file is compiled for AVX.
#define VECTOR_f Lanes<float, 8>
#define VECTOR_d Lanes<double, 4>
#define AVX_NAME_f(name, error) Sleef_cinz_##name##f8_##error##avx
#define AVX_NAME_d(name, error) Sleef_cinz_##name##d4_##error##avx
#define UNARY(op, name, error, real)                                           \
  AVX VECTOR_##real AVX_NAME_##real(name, error)(VECTOR_##real);
#define BINARY(op, name, error, real)                                          \
  AVX VECTOR_##real AVX_NAME_##real(name, error)(VECTOR_##real, VECTOR_##real);
#ifndef __AVX__
extern "C" {
__ASC_UNARY_TRANSCENDENTALS(UNARY)
__ASC_BINARY_TRANSCENDENTALS(BINARY)
}
#endif
#undef UNARY
#undef BINARY
#endif

#if defined(__x86_64__) && !defined(__AVX__)
#define APPLY_TO_VECTORS(name, error, real, ...)                               \
  (Count >= 4 && __builtin_cpu_supports("avx")                                 \
       ? applyToVectors(AVX_NAME_##real(name, error), Count, __VA_ARGS__)      \
       : 0)
#else
#define APPLY_TO_VECTORS(...) 0
#endif

#define APPLY(name, error, real, ...)                                          \
  applyToScalars(Sleef_cinz_##name##real##1_##error##purec,                    \
                 APPLY_TO_VECTORS(name, error, real, __VA_ARGS__), Count,      \
                 __VA_ARGS__)

#define UNARY(op, name, error, real)                                           \
  void op::apply(float *Dst, const float *Src, size_t Count) {                 \
    APPLY(name, error, real, Dst, Src);                                        \
  }
#define BINARY(op, name, error, real)                                          \
  void op::apply(float *Dst, const float *Left, const float *Right,            \
                 size_t Count) {                                               \
    APPLY(name, error, real, Dst, Left, Right);                                \
  }
__ASC_UNARY_TRANSCENDENTALS(UNARY)
__ASC_BINARY_TRANSCENDENTALS(BINARY)
