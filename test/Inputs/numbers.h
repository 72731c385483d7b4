// Awkward operands, and scalar arithmetic to compare vector results with.
#pragma once

#include "harness.h"

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace test {

// A type in which an operation on two T neither overflows nor rounds visibly.
template <typename T>
using Wide = std::conditional_t<std::is_integral_v<T>, __int128, double>;

// The first few samples are special values, and the rest are scrambled bits.
constexpr size_t Specials = 12;

template <typename T> T sample(size_t i) {
  if (i < Specials) {
    if constexpr (std::is_integral_v<T>) {
      uint64_t sign = 1ull << (8 * sizeof(T) - 1);
      const uint64_t values[Specials] = {0, 1, ~0ull, sign, sign - 1, sign + 1,
                                         2, ~1ull, 3, 7, 100, ~99ull};
      return T(values[i]);
    } else {
      const double values[Specials] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY,
                                       NAN, 2048, 256, 65504, 0x1p-24, 0x1p-130};
      return T(values[i]);
    }
  }
  uint64_t bits = i * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  bits ^= bits >> 32;
  // Half of the floats are of like size, so that their sums round.
  if (!std::is_integral_v<T> && i % 2)
    return T(int32_t(bits) * 0x1p-27);
  T value;
  std::memcpy(&value, &bits, sizeof(T));
  return value;
}

// Side by side, these two start with every pair of special values.
template <typename T> T leftSample(size_t i) {
  return sample<T>(i < Specials * Specials ? i % Specials : i);
}
template <typename T> T rightSample(size_t i) {
  return sample<T>(i < Specials * Specials ? i / Specials : 3 * i);
}

template <typename W> W greater(W a, W b) {
  if (a != a || b != b)
    return a + b;
  return a > b || (a == b && std::signbit(double(b))) ? a : b;
}
template <typename W> W lesser(W a, W b) { return -greater(-a, -b); }

// Like Array::expect, but any NaN will do for a NaN. `name` names the case.
template <typename T, typename Expected>
void expectNumbers(const Array<T> &results, Expected expected, const char *name,
                   int line = __builtin_LINE()) {
  results.expect(
      [&](size_t i) {
        T wanted = expected(i);
        return wanted != wanted && results[i] != results[i] ? results[i] : wanted;
      },
      name, line);
}

} // namespace test
