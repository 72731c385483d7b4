//===- Main.cpp - Runs the benchmarks, and prints their ratios ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "Rows.h"
#include "acl/acl.h"
#include "tikicpulib.h"

#include <benchmark/benchmark.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <sys/resource.h>

namespace {
struct Row {
  std::string Work, Baseline, Offset;
  double Bar;
};

/// Prints the table at the end.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &) override {}
  void Finalize() override;
};
} // namespace

static std::map<std::string, Row> &rows() {
  static std::map<std::string, Row> All;
  return All;
}

/// Of each benchmark's single runs. Whatever else the machine does can only add
/// to a run, and adds more to some kinds of work than to others.
static std::map<std::string, double> &leastSeconds() {
  static std::map<std::string, double> All;
  return All;
}

void RatioReporter::Finalize() {
  std::printf(
      "| Work | ms | Against, ms | Ratio | Bar |\n|---|---|---|---|---|\n");
  for (const auto &[Title, R] : rows()) {
    double Work = bench::secondsOf(R.Work) -
                  (R.Offset.empty() ? 0 : bench::secondsOf(R.Offset)),
           Against = bench::secondsOf(R.Baseline);
    if (!std::isnan(Work / Against))
      std::printf("| %s | %.3g | %.3g | %.3g | %g%s |\n", Title.c_str(),
                  Work * 1e3, Against * 1e3, Work / Against, R.Bar,
                  Work / Against > R.Bar ? ", missed" : "");
  }
  bench::printRows();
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
  auto Round = [Name, Run = std::move(Run)](benchmark::State &State) {
    double &Least = leastSeconds().try_emplace(Name, HUGE_VAL).first->second;
    while (State.KeepRunning()) {
      double Seconds = Run();
      State.SetIterationTime(Seconds);
      Least = std::min(Least, Seconds);
    }
  };
  // The library owns the benchmark.
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks)
  benchmark::RegisterBenchmark(Name.c_str(), Round)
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

double bench::secondsOf(const std::string &Name) {
  auto Found = leastSeconds().find(Name);
  return Found == leastSeconds().end() ? NAN : Found->second;
}

std::string bench::lineFrom(const std::string &Command) {
  // NOLINTNEXTLINE(bugprone-command-processor)
  FILE *Output = popen(Command.c_str(), "r");
  char Line[64] = "";
  require(Output && std::fgets(Line, sizeof(Line), Output) &&
              pclose(Output) == 0,
          Command);
  return Line;
}

double bench::secondsFrom(const std::string &Command) {
  return std::stod(lineFrom(Command));
}

void bench::require(bool Holds, const std::string &What) {
  if (Holds)
    return;
  std::fprintf(stderr, "asc-bench: failed: %s\n", What.c_str());
  std::exit(EXIT_FAILURE);
}

void *bench::allocate(size_t Bytes, Side For) {
  // The host may touch this, and it has the same kind of pages.
  if (For == Side::Host)
    return AscendC::GmAlloc(Bytes);
  void *Memory = nullptr;
  require(aclrtMalloc(&Memory, Bytes, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS,
          "aclrtMalloc");
  return Memory;
}

static void copy(void *To, const void *From, size_t Bytes,
                 aclrtMemcpyKind Kind) {
  bench::require(aclrtSynchronizeDevice() == ACL_SUCCESS &&
                     aclrtMemcpy(To, Bytes, From, Bytes, Kind) == ACL_SUCCESS,
                 "aclrtMemcpy");
}

void bench::upload(void *Array, const void *From, size_t Bytes) {
  copy(Array, From, Bytes, ACL_MEMCPY_HOST_TO_DEVICE);
}

void bench::download(void *To, const void *Array, size_t Bytes) {
  copy(To, Array, Bytes, ACL_MEMCPY_DEVICE_TO_HOST);
}

float *bench::sharedFloats(size_t Which, Side For) {
  static std::map<std::pair<size_t, Side>, float *> Made;
  float *&Array = Made[{Which, For}];
  return Array ? Array : Array = array<float>(SharedCount, For);
}

int main(int Argc, char **Argv) {
  setenv("ASC_OPTIONS", "threads=1", /*replace=*/0);
  aclrtSetDevice(0);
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
