//===- RowLoops.cpp - Hand-written loops to compare kernels with ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rows.h"

#include <cmath>
#include <immintrin.h>
#include <sleef.h>

using namespace bench;

// NOLINTBEGIN(portability-simd-intrinsics)

template <RowElement Element> static __m256 load(void *Array, uint32_t Index) {
  if (Element == RowElement::Float)
    return _mm256_loadu_ps(static_cast<float *>(Array) + Index);
  __m128i Bits = _mm_loadu_si128(static_cast<__m128i *>(Array) + Index / 8);
  return Element == RowElement::Half
             ? _mm256_cvtph_ps(Bits)
             : __m256(_mm256_slli_epi32(_mm256_cvtepu16_epi32(Bits), 16));
}

template <RowElement Element>
static void store(void *Array, uint32_t Index, __m256 Values) {
  if (Element == RowElement::Float)
    return _mm256_storeu_ps(static_cast<float *>(Array) + Index, Values);
  auto Bits = __v8su(Values);
  auto Rounded = __m256i((Bits + 0x7FFF + (Bits >> 16 & 1)) >> 16);
  _mm_storeu_si128(
      static_cast<__m128i *>(Array) + Index / 8,
      Element == RowElement::Half
          ? _mm256_cvtps_ph(Values, _MM_FROUND_TO_NEAREST_INT)
          : _mm_packus_epi32(_mm256_castsi256_si128(Rounded),
                             _mm256_extracti128_si256(Rounded, 1)));
}

static float sumOf(__m256 V) {
  return ((V[0] + V[1]) + (V[2] + V[3])) + ((V[4] + V[5]) + (V[6] + V[7]));
}

template <RowElement E>
static void add(void *X, void *Y, void *Z, uint32_t, uint32_t Count) {
  for (uint32_t At = 0; At != Count; At += 8)
    store<E>(Z, At, load<E>(X, At) + load<E>(Y, At));
}

template <RowElement E>
static void softmax(void *X, void *, void *Z, uint32_t Length, uint32_t Count) {
  __m256 Powers[LongestRow / 8];
  for (uint32_t Row = 0; Row != Count; Row += Length) {
    __m256 Most = load<E>(X, Row), Sum{};
    for (uint32_t At = 8; At != Length; At += 8)
      Most = _mm256_max_ps(Most, load<E>(X, Row + At));
    float Greatest = __builtin_reduce_max(Most);
    for (uint32_t At = 0; At != Length; At += 8)
      Sum += Powers[At / 8] =
          Sleef_expf8_u10avx2(load<E>(X, Row + At) - Greatest);
    float Scale = 1 / sumOf(Sum);
    for (uint32_t At = 0; At != Length; At += 8)
      store<E>(Z, Row + At, Powers[At / 8] * Scale);
  }
}

template <RowElement E>
static void norm(void *X, void *Y, void *Z, uint32_t Length, uint32_t Count) {
  for (uint32_t Row = 0; Row != Count; Row += Length) {
    __m256 Sums[4] = {};
    for (uint32_t At = 0; At != Length; At += 32)
      for (uint32_t Part = 0; Part != 4; ++Part) {
        __m256 Values = load<E>(X, Row + At + 8 * Part);
        Sums[Part] += Values * Values;
      }
    float Sum = sumOf(Sums[0] + Sums[1] + Sums[2] + Sums[3]);
    float Scale = 1 / std::sqrt(Sum / static_cast<float>(Length) + NormEpsilon);
    for (uint32_t At = 0; At != Length; At += 8)
      store<E>(Z, Row + At, load<E>(X, Row + At) * Scale * load<E>(Y, At));
  }
}

template <RowElement E>
static void cast(void *X, void *, void *Z, uint32_t, uint32_t Count) {
  constexpr auto To =
      E == RowElement::Float ? RowElement::Half : RowElement::Float;
  for (uint32_t At = 0; At != Count; At += 8)
    store<To>(Z, At, load<E>(X, At));
}

// NOLINTEND(portability-simd-intrinsics)

template <RowElement E>
static constexpr RowFunction Loops[] = {add<E>, softmax<E>, norm<E>, cast<E>};

RowFunction bench::loopFor(RowOperation Operation, RowElement Element) {
  const RowFunction *ByElement[] = {Loops<RowElement::Float>,
                                    Loops<RowElement::Half>,
                                    Loops<RowElement::BFloat16>};
  return ByElement[static_cast<size_t>(Element)]
                  [static_cast<size_t>(Operation)];
}
