// Evaluates a list of expressions on many operands in SIMT threads, and compares each with a reference on the host.
//
// A test defines CASES(X) as a list of X(expression, expectation), and then says TEST_CASES. Both parts see the
// variables of OPERANDS.
#pragma once

#include "simt_api/asc_simt.h"
#include "simt.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <type_traits>

#define DEVICE __SIMT_DEVICE_FUNCTIONS_DECL__ inline

namespace test {

using Real = long double;

// A binary float format.
struct Format {
  int digits, leastExponent;
  Real greatest;

  Real ulp(Real v) const {
    return ldexpl(1, (v == 0 ? leastExponent : std::max(ilogbl(v), leastExponent)) - digits + 1);
  }
};
template <typename T> constexpr Format formatOf = {24, -126, 0x1.fffffep127};
template <> constexpr Format formatOf<half> = {11, -14, 65504};
template <> constexpr Format formatOf<bfloat16_t> = {8, -126, 0x1.fep127};

// Each way to round to a whole number, named for its suffix.
inline Real rn(Real v) { return nearbyintl(v); }
inline Real rna(Real v) { return roundl(v); }
inline Real rd(Real v) { return floorl(v); }
inline Real ru(Real v) { return ceill(v); }
inline Real rz(Real v) { return truncl(v); }
inline Real ro(Real v) { return rz(v) == v || fmodl(rz(v), 2) != 0 ? rz(v) : rz(v) + copysignl(1, v); }

inline Real roundTo(Format to, Real v, Real (*mode)(Real) = rn) {
  if (!std::isfinite(v))
    return v;
  v = mode(v / to.ulp(v)) * to.ulp(v);
  return fabsl(v) > to.greatest ? copysignl(INFINITY, v) : v;
}

template <typename T> Real clampTo(Real v) {
  return v != v ? 0 : fminl(fmaxl(v, std::numeric_limits<T>::min()), std::numeric_limits<T>::max()) + 0;
}

inline bool subnormal(Real v) { return v != 0 && fabsl(v) < 0x1p-126; }
inline Real flush(Real v) { return subnormal(v) ? copysignl(0, v) : v; }

// What an expression yields: an integer, or one or two floats.
struct Result {
  float low, high;
  uint64_t integer;
  enum : uint32_t { Signed, Unsigned, One, Two } kind;
};

template <typename T> DEVICE void record(__gm__ Result *out, T value) {
  if constexpr (std::is_integral_v<T>) {
    out->integer = value;
    out->kind = std::is_signed_v<T> ? Result::Signed : Result::Unsigned;
  } else if constexpr (std::is_same_v<T, float2> || std::is_same_v<T, half2> || std::is_same_v<T, bfloat16x2_t>) {
    out->low = value.x;
    out->high = value.y;
    out->kind = Result::Two;
  } else {
    out->low = value;
    out->kind = Result::One;
  }
}

// A value, and how far a result may be from it.
struct Expected {
  template <typename T> Expected(T value, Real tolerance = 0) : value(value), tolerance(tolerance) {}

  bool admits(Real result) const {
    if (value != value)
      return result != result;
    if (value == 0 || std::isinf(value))
      return result == value && std::signbit(result) == std::signbit(value);
    return fabsl(result - value) <= tolerance;
  }

  Real value, tolerance;
};

// Within one unit in the last place of a T.
template <typename T = float> Expected near(Real v) {
  Real rounded = roundTo(formatOf<T>, v);
  return std::isfinite(rounded) ? Expected(v, formatOf<T>.ulp(v)) : rounded;
}
// The same, for a result that also has the error of a float near 1, and is never -0.
template <typename T = float> Expected nearBesideOne(Real v) {
  Expected plain = near<T>(v + 0);
  return {plain.value, plain.tolerance + 0x1p-22L};
}
template <typename T = float> Real nearest(Real v) { return roundTo(formatOf<T>, v); }

inline int failures = 0;

inline void compare(const char *text, size_t row, const Result &got, Expected low, Expected high = 0) {
  Real first = got.kind == Result::Signed     ? Real(int64_t(got.integer))
               : got.kind == Result::Unsigned ? Real(got.integer)
                                              : got.low;
  // An integer has no -0.
  if (got.kind < Result::One)
    low.value += 0;
  if (low.admits(first) && high.admits(got.kind == Result::Two ? got.high : 0))
    return;
  if (++failures <= 20)
    std::fprintf(stderr, "%s, row %zu: %.21Lg and %.9g, not %.21Lg and %.21Lg\n", text, row, first, got.high, low.value,
                 high.value);
}

inline uint64_t scramble(uint64_t i) {
  i = (i + 1) * 0x9e3779b97f4a7c15;
  i = (i ^ i >> 30) * 0xbf58476d1ce4e5b9;
  i = (i ^ i >> 27) * 0x94d049bb133111eb;
  return i ^ i >> 31;
}

constexpr float SpecialFloats[] = {
    0,     -0.0F, 1,        -1,        2,          0.5,             -1.5,    INFINITY, -INFINITY, NAN,
    65504, 65520, 0x1p-24F, 0x1p-130F, -0x1p-149F, 0x1.fffffep127F, 0x1p31F, -0x1p31F, 0x1p63F,   0x1p64F};
constexpr int64_t SpecialIntegers[] = {
    0,     1,      -1,        2,        128,       -149,      257,        -259,      2049,      65519,
    65520, -65536, 0x1000001, 0x800000, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN, 0x10100000001};
constexpr size_t SpecialCount = std::size(SpecialFloats), Rows = 2048;

// The first rows have every pair of special values as operands 0 and 1.
inline size_t specialIndex(size_t row, int operand) {
  size_t turns = row / SpecialCount;
  if (turns >= SpecialCount)
    return SpecialCount;
  return (operand == 1 ? turns : row + operand * turns) % SpecialCount;
}

inline float floatOperand(size_t row, int operand) {
  if (size_t index = specialIndex(row, operand); index < SpecialCount)
    return SpecialFloats[index];
  uint64_t bits = scramble(4 * row + operand);
  switch (row % 6) {
  case 0:
    return __builtin_bit_cast(float, uint32_t(bits));
  case 1:
    return int32_t(bits) * 0x1p-30F;
  case 2:
    return int32_t(bits) * 0x1p-27F;
  case 3:
    return int32_t(bits) * 0x1p-24F;
  case 4: // Ties of 16-bit floats, and their subnormals.
    return ldexpf(int16_t(bits) >> (bits >> 16) % 8, int((bits >> 32) % 40) - 32);
  default:
    return int8_t(bits) / 4.0F;
  }
}

inline int64_t integerOperand(size_t row, int operand) {
  if (size_t index = specialIndex(row, operand); index < SpecialCount)
    return SpecialIntegers[index];
  uint64_t bits = scramble(~(4 * row + operand));
  return int64_t(scramble(bits)) >> bits % 64;
}

template <typename T> T narrowed(float v) { return T(float(nearest<T>(v))); }

struct Operands {
  float f[4];
  half h[6];
  bfloat16_t b[6];
  int64_t n[3];
};

inline Operands operandsOf(size_t row) {
  Operands made;
  for (int i = 0; i < 6; ++i) {
    // Elements 3 to 5 are the high sides of pairs.
    float v = floatOperand(i < 3 ? row : row * 7 % Rows, i % 3);
    made.h[i] = narrowed<half>(v);
    made.b[i] = narrowed<bfloat16_t>(v);
    made.f[i % 4] = floatOperand(row, i % 4);
    made.n[i % 3] = integerOperand(row, i % 3);
  }
  return made;
}

} // namespace test

#define OPERANDS(from)                                                                                                 \
  [[maybe_unused]] float x = from.f[0], y = from.f[1], z = from.f[2], w = from.f[3];                                   \
  [[maybe_unused]] int64_t n = from.n[0], m = from.n[1], k = from.n[2];                                                \
  [[maybe_unused]] half hx = from.h[0], hy = from.h[1], hz = from.h[2];                                                \
  [[maybe_unused]] half2 hx2 = {hx, from.h[3]}, hy2 = {hy, from.h[4]}, hz2 = {hz, from.h[5]};                          \
  [[maybe_unused]] bfloat16_t bx = from.b[0], by = from.b[1], bz = from.b[2];                                          \
  [[maybe_unused]] bfloat16x2_t bx2 = {bx, from.b[3]}, by2 = {by, from.b[4]}, bz2 = {bz, from.b[5]};

#define COUNT_CASE(...) +1
#define EVALUATE_CASE(expression, ...) test::record(out++, expression);
#define COMPARE_CASE(expression, ...) test::compare(#expression, row, *result++, __VA_ARGS__);

#define TEST_CASES                                                                                                     \
  constexpr size_t CaseCount = 0 CASES(COUNT_CASE);                                                                    \
  THREADS void evaluate(__gm__ test::Result *out, __gm__ test::Operands *in) {                                         \
    size_t row = blockIdx.x * blockDim.x + threadIdx.x;                                                                \
    OPERANDS(in[row])                                                                                                  \
    out += row * CaseCount;                                                                                            \
    CASES(EVALUATE_CASE)                                                                                               \
  }                                                                                                                    \
  __attribute__((optnone)) int main() {                                                                                \
    test::Array<test::Operands> in(test::Rows, test::operandsOf);                                                      \
    test::Array<test::Result> out(test::Rows * CaseCount);                                                             \
    test::runThreads<evaluate>(test::Rows / 256, 256, out.data(), in.data());                                          \
    EXPECT(aclrtSynchronizeDevice() == ACL_SUCCESS);                                                                   \
    const test::Result *result = out.data();                                                                           \
    for (size_t row = 0; row < test::Rows; ++row) {                                                                    \
      OPERANDS(in[row])                                                                                                \
      CASES(COMPARE_CASE)                                                                                              \
    }                                                                                                                  \
    return test::failures != 0;                                                                                        \
  }
