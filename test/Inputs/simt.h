// Lets one test run its threads in both dialects.
#pragma once

#include "harness.h"

// Marks the function that each thread runs.
#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
#define THREADS __global__
#else
#define THREADS __simt_vf__ inline
#endif

namespace test {

#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
template <auto function, typename... Args> void runThreads(uint32_t blocks, dim3 threads, Args... args) {
  function<<<blocks, threads, 0, nullptr>>>(args...);
}
#else
template <typename T> struct OnDevice {
  using Type = T;
};
template <typename T> struct OnDevice<T *> {
  using Type = __gm__ T *;
};

template <auto function, typename... Args> __global__ __vector__ void startThreads(dim3 threads, Args... args) {
  asc_vf_call<function>(threads, args...);
}

template <auto function, typename... Args> void runThreads(uint32_t blocks, dim3 threads, Args... args) {
  startThreads<function, typename OnDevice<Args>::Type...><<<blocks, 0>>>(threads, args...);
}
#endif

} // namespace test
