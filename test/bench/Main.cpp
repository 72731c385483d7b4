//===- Main.cpp - Runs the benchmarks, and prints their ratios ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "acl/acl.h"

#include <benchmark/benchmark.h>
#include <cstdlib>
#include <map>
#include <memory>
#include <sys/resource.h>

namespace {
struct Row {
  std::string Work, Baseline, Offset;
  double Bar;
};

/// Keeps the least time of each benchmark, and prints the table at the end.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &Runs) override;
  void Finalize() override;

private:
  std::map<std::string, double> Seconds;
};
} // namespace

static std::map<std::string, Row> &rows() {
  static std::map<std::string, Row> All;
  return All;
}

void RatioReporter::ReportRuns(const std::vector<Run> &Runs) {
  for (const Run &R : Runs) {
    if (R.run_type != Run::RT_Iteration)
      continue;
    double Each = R.real_accumulated_time / static_cast<double>(R.iterations);
    double &Least =
        Seconds.try_emplace(R.run_name.function_name, Each).first->second;
    Least = std::min(Least, Each);
  }
}

void RatioReporter::Finalize() {
  std::printf(
      "| Work | ms | Against, ms | Ratio | Bar |\n|---|---|---|---|---|\n");
  for (const auto &[Title, R] : rows()) {
    if (!Seconds.count(R.Work) || !Seconds.count(R.Baseline))
      continue;
    double Work = Seconds[R.Work] - Seconds[R.Offset],
           Against = Seconds[R.Baseline];
    std::printf("| %s | %.3g | %.3g | %.3g | %g%s |\n", Title.c_str(),
                Work * 1e3, Against * 1e3, Work / Against, R.Bar,
                Work / Against > R.Bar ? ", missed" : "");
  }
}

/// Not of the whole process, where OpenBLAS's idle threads spin.
static double processorSeconds() {
  timespec Own{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Own);
  rusage Children{};
  getrusage(RUSAGE_CHILDREN, &Children);
  return static_cast<double>(Own.tv_sec + Children.ru_utime.tv_sec +
                             Children.ru_stime.tv_sec) +
         1e-9 * static_cast<double>(Own.tv_nsec +
                                    1000 * (Children.ru_utime.tv_usec +
                                            Children.ru_stime.tv_usec));
}

bench::SelfTimed::SelfTimed(const std::string &Name,
                            std::function<double()> Run) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns
  // it.
  benchmark::RegisterBenchmark(Name.c_str(),
                               [Run = std::move(Run)](benchmark::State &State) {
                                 while (State.KeepRunning())
                                   State.SetIterationTime(Run());
                               })
      ->UseManualTime()
      ->MinTime(0.05);
}

bench::Timed::Timed(const std::string &Name, std::function<Work()> Prepare) {
  SelfTimed Registered(
      Name, [Prepare = std::move(Prepare), Ready = std::make_shared<Work>()] {
        // The first run fills the caches.
        if (!*Ready)
          (*Ready = Prepare())();
        double Start = processorSeconds();
        (*Ready)();
        return processorSeconds() - Start;
      });
}

bench::Ratio::Ratio(const std::string &Title, const std::string &Work,
                    const std::string &Baseline, double Bar,
                    const std::string &Offset) {
  rows()[Title] = {Work, Baseline, Offset, Bar};
}

void bench::require(bool Holds, const std::string &What) {
  if (Holds)
    return;
  std::fprintf(stderr, "asc-bench: failed: %s\n", What.c_str());
  std::exit(EXIT_FAILURE);
}

void *bench::allocate(size_t Bytes) {
  void *Memory = nullptr;
  require(aclrtMalloc(&Memory, Bytes, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS,
          "aclrtMalloc");
  return Memory;
}

float *bench::sharedFloats(size_t Which) {
  static float *const Arrays[] = {array<float>(SharedCount),
                                  array<float>(SharedCount),
                                  array<float>(SharedCount)};
  return Arrays[Which];
}

int main(int Argc, char **Argv) {
  setenv("ASC_OPTIONS", "threads=1", /*replace=*/0);
  // Interleaved rounds give both sides of a ratio the same noise.
  std::string Defaults[] = {"--benchmark_repetitions=7",
                            "--benchmark_enable_random_interleaving=true"};
  std::vector<char *> Arguments{Argv[0], Defaults[0].data(),
                                Defaults[1].data()};
  Arguments.insert(Arguments.end(), Argv + 1, Argv + Argc);
  int Count = static_cast<int>(Arguments.size());
  benchmark::Initialize(&Count, Arguments.data());
  if (benchmark::ReportUnrecognizedArguments(Count, Arguments.data()))
    return EXIT_FAILURE;
  RatioReporter Reporter;
  benchmark::RunSpecifiedBenchmarks(&Reporter);
}
