//===- TranscendentalVectors.cpp - SLEEF on vectors -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For x86-64, this file is compiled with -mavx. A `target` attribute would not
// do: Clang would still pass the vectors on the stack, and SLEEF expects
// registers.
//
//===----------------------------------------------------------------------===//

#include "Ops/numeric/TranscendentalVectors.h"

#include <cstring>
#include <sleef.h>

using namespace asc;
using namespace asc::runtime;

template <typename Vector, typename... Vectors, typename... Arrays>
static size_t applyToVectors(Vector (*Function)(Vectors...), size_t Count,
                             float *Dst, Arrays... Sources) {
  constexpr unsigned Width = __builtin_vectorelements(Vector);
  using Floats = emu::Lanes<float, Width>;
  auto Load = [](const float *Array) {
    Floats Values;
    std::memcpy(&Values, Array, sizeof(Values));
    return __builtin_convertvector(Values, Vector);
  };
  size_t Index = 0;
  for (; Index + Width <= Count; Index += Width) {
    auto Values =
        __builtin_convertvector(Function(Load(Sources + Index)...), Floats);
    std::memcpy(Dst + Index, &Values, sizeof(Values));
  }
  return Index;
}

#ifdef __x86_64__
#define SLEEF_f(name, error) Sleef_cinz_##name##f8_##error##avx
#define SLEEF_d(name, error) Sleef_cinz_##name##d4_##error##avx
#else
#define SLEEF_f(name, error) Sleef_cinz_##name##f4_##error##advsimdnofma
#define SLEEF_d(name, error) Sleef_cinz_##name##d2_##error##advsimdnofma
#endif

#define UNARY(op, name, error, real)                                           \
  size_t vectors::apply##op(size_t Count, float *Dst, const float *Src) {      \
    return applyToVectors(SLEEF_##real(name, error), Count, Dst, Src);         \
  }
#define BINARY(op, name, error, real)                                          \
  size_t vectors::apply##op(size_t Count, float *Dst, const float *Left,       \
                            const float *Right) {                              \
    return applyToVectors(SLEEF_##real(name, error), Count, Dst, Left, Right); \
  }
__ASC_UNARY_TRANSCENDENTALS(UNARY)
__ASC_BINARY_TRANSCENDENTALS(BINARY)
