//===- Threads.h - The data of the SIMT benchmarks --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_BENCH_THREADS_H
#define TEST_BENCH_THREADS_H

#include <cstdint>
#include <string>

namespace bench {

/// One of the kernels of threads.asc, on a square of threads.
struct ThreadWork {
  static constexpr uint32_t FullSide = 512;

  static float input(uint32_t Index) { return static_cast<float>(Index % 251); }

  uint32_t count() const { return Side * Side; }
  uint32_t source(uint32_t Index) const { return Index * 7919 % count(); }
  bool isSquare() const { return Kernel == "transpose"; }

  /// \p In has twice as many elements as there are threads.
  void fill(float *In, uint32_t *Sources) const {
    for (uint32_t Index = 0; Index != 2 * count(); ++Index)
      In[Index] = input(Index);
    for (uint32_t Index = 0; Index != count(); ++Index)
      Sources[Index] = source(Index);
  }

  float expected(uint32_t Index) const {
    if (Kernel == "add")
      return input(Index) + input(count() + Index);
    if (Kernel == "gather")
      return input(source(Index));
    if (Kernel == "transpose")
      return input(Index % Side * Side + Index / Side);
    float Sum = 0;
    for (uint32_t Part = 0; Part != 1024; ++Part)
      Sum += input(Index * 1024 + Part);
    return Sum;
  }

  uint32_t numResults() const {
    return Kernel == "reduce" ? count() / 1024 : count();
  }

  bool isRight(const float *Out) const {
    for (uint32_t Index = 0; Index != numResults(); ++Index)
      if (Out[Index] != expected(Index))
        return false;
    return true;
  }

  std::string Kernel;
  uint32_t Side;
};

} // namespace bench

#endif // TEST_BENCH_THREADS_H
