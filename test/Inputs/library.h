// What the tests of the high-level API share.
#pragma once

#include "kernel_operator.h"
#include "numbers.h"
#include "chip.h"

#include <algorithm>

namespace test {

constexpr uint32_t Length = 640;
constexpr int Untouched = 99;

// Runs case `which` of `Cases`, which computes z from x and y.
template <typename Cases, typename T>
__global__ __vector__ void runCase(__gm__ T *z, __gm__ T *x, __gm__ T *y, int which) {
  using namespace AscendC;
  TPipe pipe;
  TBuf<> buffers[4];
  __gm__ T *arrays[] = {z, x, y};
  GlobalTensor<T> global[3];
  for (TBuf<> &buffer : buffers)
    pipe.InitBuffer(buffer, Length * sizeof(T));
  for (int i = 0; i < 3; ++i) {
    global[i].SetGlobalBuffer(arrays[i]);
    DataCopy(buffers[i].Get<T>(), global[i], Length);
  }
  PipeBarrier<PIPE_ALL>();
  Cases::run(which, buffers[0].Get<T>(), buffers[1].Get<T>(), buffers[2].Get<T>(),
             buffers[3].Get<uint8_t>());
  PipeBarrier<PIPE_ALL>();
  DataCopy(global[0], buffers[0].Get<T>(), Length);
}

// The first `count` results must be `expected(x, y, i)`, or for floats close to it.
template <typename Cases, typename T, typename Make, typename Expected>
void checkCase(int which, const char *name, size_t count, Make make, Expected expected) {
  Array<T> x(Length, make), y(Length, [&](size_t i) { return make(i * 7 + 3); }),
      z(Length, [](size_t) { return Untouched; });
  runCase<Cases><<<1, 0>>>(z.data(), x.data(), y.data(), which);
  z.expect(
      [&](size_t i) {
        if (i >= count)
          return T(Untouched);
        auto exact = expected(x, y, i);
        if constexpr (ON_310P && (std::is_same_v<T, half> || std::is_same_v<T, float>)) {
          double most = sizeof(T) == 2 ? 65504 : __FLT_MAX__;
          exact = exact != exact ? 0 : std::fmin(std::fmax(exact, -most), most);
        }
        if constexpr (!std::is_integral_v<T>) {
          double tolerance = sizeof(T) == 4 ? 2e-6 : std::is_same_v<T, half> ? 1e-3 : 8e-3;
          if (std::fabs(double(z[i]) - exact) <= tolerance * std::fmax(std::fabs(exact), 0.1) ||
              (exact != exact && z[i] != z[i]))
            return z[i];
        }
        return T(exact);
      },
      name);
}

} // namespace test

// Defines the struct `name` from a list of X(count, call, value). `value` is
// what element i should be, given the elements a and b or the arrays x and y.
#define RUN_CASE(count, call, ...)                                             \
  if (which-- == 0)                                                            \
    call;
#define CHECK_CASE(count, call, ...)                                           \
  test::checkCase<Self, T>(which++, #call, count, make, [](auto &x, auto &y, size_t i) { \
    [[maybe_unused]] test::Wide<T> a = x[i], b = y[i];                         \
    return test::Wide<T>(__VA_ARGS__);                                         \
  });
#define CASES(name, LIST)                                                      \
  struct name {                                                                \
    using Self = name;                                                         \
    template <typename T>                                                      \
    static __aicore__ void run(int which, LocalTensor<T> z, LocalTensor<T> x,  \
                               LocalTensor<T> y, LocalTensor<uint8_t> tmp) {   \
      LIST(RUN_CASE)                                                           \
    }                                                                          \
    template <typename T> static void check(double (*make)(size_t)) {          \
      int which = 0;                                                           \
      LIST(CHECK_CASE)                                                         \
    }                                                                          \
  }
