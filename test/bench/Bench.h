//===- Bench.h - Timed pieces of work, and the ratios between them --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel file is compiled twice, with and without run-time checks. It keeps
// its code in `namespace VARIANT`, which is `checked` or `unchecked`.
//
//===----------------------------------------------------------------------===//

#ifndef TEST_BENCH_BENCH_H
#define TEST_BENCH_BENCH_H

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#define BENCH_STRING_(Name) #Name
#define BENCH_STRING(Name) BENCH_STRING_(Name)
#define BENCH_VARIANT "/" BENCH_STRING(VARIANT)

namespace bench {

using Work = std::function<void()>;

/// Times what \p Prepare returns, by the processor time of this thread and of
/// the process's children. The fastest run counts.
struct Timed {
  Timed(const std::string &Name, std::function<Work()> Prepare);
};

/// The same for work that says itself how many seconds it has taken.
struct SelfTimed {
  SelfTimed(const std::string &Name, std::function<double()> Run);
};

/// A row of the final table: the time of \p Work, less that of \p Offset if
/// that is given, over the time of \p Baseline. It should be at most \p Bar.
struct Ratio {
  Ratio(const std::string &Title, const std::string &Work,
        const std::string &Baseline, double Bar,
        const std::string &Offset = "");
};

/// The fastest run of the benchmark \p Name, or a NaN if it has not run.
double secondsOf(const std::string &Name);

/// Runs \p Command, and returns the first line that it prints.
std::string lineFrom(const std::string &Command);
/// The same where that is a number of seconds.
double secondsFrom(const std::string &Command);

/// Ends the suite unless \p Holds: a wrong result has no speed.
void require(bool Holds, const std::string &What);

/// Who works on an array: kernels, or what they are compared with.
enum class Side : uint8_t { Device, Host };

/// The device's memory is from aclrtMalloc, as in a user's program. It is never
/// freed.
void *allocate(size_t Bytes, Side For = Side::Device);
template <typename T> T *array(size_t Count, Side For = Side::Device) {
  return static_cast<T *>(allocate(Count * sizeof(T), For));
}

/// These fill and read an array of either side, once all launches have ended.
void upload(void *Array, const void *From, size_t Bytes);
void download(void *To, const void *Array, size_t Bytes);

template <typename T> T *upload(T *Array, const std::vector<T> &Elements) {
  upload(Array, Elements.data(), Elements.size() * sizeof(T));
  return Array;
}
template <typename T> std::vector<T> download(const T *Array, size_t Count) {
  std::vector<T> Elements(Count);
  download(Elements.data(), Array, Count * sizeof(T));
  return Elements;
}

/// One of a side's three arrays for all benchmarks, so that where their pages
/// happen to lie is the same for all kernels.
/// They hold 4,096 rows of 2,048 floats, like the activations of one layer.
inline constexpr size_t SharedCount = size_t{1} << 23;
/// So many floats of each fit into the host's cache together.
inline constexpr size_t CachedCount = size_t{1} << 20;
float *sharedFloats(size_t Which, Side For);

} // namespace bench

#endif // TEST_BENCH_BENCH_H
