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

#include <functional>
#include <string>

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

/// Runs \p Command, which prints a number of seconds.
double secondsFrom(const std::string &Command);

/// Ends the suite unless \p Holds: a wrong result has no speed.
void require(bool Holds, const std::string &What);

/// Zeroed GM, which the host can use in place. It is never freed.
void *allocate(size_t Bytes);
template <typename T> T *array(size_t Count) {
  return static_cast<T *>(allocate(Count * sizeof(T)));
}

/// One of three arrays for all benchmarks, so that where their pages happen to
/// lie is the same on both sides of a ratio.
/// They hold 4,096 rows of 2,048 floats, like the activations of one layer.
inline constexpr size_t SharedCount = size_t{1} << 23;
/// So many floats of each fit into the host's cache together.
inline constexpr size_t CachedCount = size_t{1} << 20;
float *sharedFloats(size_t Which);

} // namespace bench

#endif // TEST_BENCH_BENCH_H
