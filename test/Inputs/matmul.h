// What the tests of Matmul share.
#pragma once

#include "lib/matmul_intf.h"
#include "tiling/tiling_api.h"
#include "tensors.h"

namespace test {

template <typename T, CubeFormat Format = CubeFormat::ND, bool Transposed = false>
using InGM = AscendC::MatmulType<AscendC::TPosition::GM, Format, T, Transposed>;
template <typename T> using InUB = AscendC::MatmulType<AscendC::TPosition::VECOUT, CubeFormat::ND, T>;

// Small whole numbers, whose products and sums are exact in every type.
inline int left(size_t row, size_t k) { return int((row * 7 + k * 3) % 5) - 2; }
inline int right(size_t k, size_t column) { return int((k * 5 + column * 11 + k / 3) % 7) - 3; }
inline int product(size_t row, size_t column, size_t depth, size_t first = 0) {
  int sum = 0;
  for (size_t k = first; k < depth; ++k)
    sum += left(row, k) * right(k, column);
  return sum;
}

// A tiling for one core.
inline TCubeTiling tilingOf(int m, int n, int k, int baseM = 32, int baseN = 32, int baseK = 32) {
  TCubeTiling tiling;
  tiling.usedCoreNum = tiling.depthA1 = tiling.depthB1 = tiling.stepM = tiling.stepN = 1;
  tiling.stepKa = tiling.stepKb = tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 1;
  tiling.M = tiling.singleCoreM = m;
  tiling.N = tiling.singleCoreN = n;
  tiling.Ka = tiling.Kb = tiling.singleCoreK = k;
  tiling.baseM = baseM, tiling.baseN = baseN, tiling.baseK = baseK;
  return tiling;
}

template <typename T = half> struct Factors {
  Factors(size_t m, size_t n, size_t k)
      : a(m * k, [=](size_t i) { return T(left(i / k, i % k)); }),
        b(k * n, [=](size_t i) { return T(right(i / n, i % n)); }) {}
  Array<T> a, b;
};

constexpr size_t SystemBytes = 16 << 20;

} // namespace test
