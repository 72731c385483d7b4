//===- Threads.cpp - SIMT kernels against PoCL and Oclgrind ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "Bench.h"

using namespace bench;

/// Runs \p Kernel on a square of \p Side under \p Wrapper, and scales its time
/// to the square of threads.asc.
static void timeOpenCL(const std::string &Name, const std::string &Wrapper,
                       const std::string &Kernel, uint32_t Side, int Runs) {
  std::string Line = Wrapper + " '" BENCH_OPENCL "' " + Kernel + " " +
                     std::to_string(Side) + " " + std::to_string(Runs);
  double Scale = static_cast<double>(ThreadWork::FullSide) / Side;
  SelfTimed Registered(Name, [=, Seconds = 0.0]() mutable {
    // The program makes its own rounds, and starting it takes long.
    if (Seconds != 0)
      return Seconds;
    return Seconds = secondsFrom(Line) * Scale * Scale;
  });
}

static bool compare(const std::string &Kernel, bool HasBarriers) {
  std::string Name = "simt/" + Kernel;
  timeOpenCL(Name + "/pocl", "POCL_MAX_PTHREAD_COUNT=1", Kernel,
             ThreadWork::FullSide, 30);
  timeOpenCL(Name + "/oclgrind", "oclgrind --num-threads 1 --data-races",
             Kernel, 128, 2);
  Ratio Unchecked("SIMT: " + Kernel + ", unchecked, against PoCL",
                  Name + "/unchecked", Name + "/pocl", HasBarriers ? 5 : 1);
  Ratio Checked("SIMT: " + Kernel + ", checked, against oclgrind --data-races",
                Name + "/checked", Name + "/oclgrind", 0.01);
  return true;
}

[[maybe_unused]] static const bool Compared[] = {
    compare("add", false), compare("gather", false), compare("reduce", true),
    compare("transpose", true)};
