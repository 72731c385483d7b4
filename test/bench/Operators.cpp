//===- Operators.cpp - Whole operators from Python, against PyTorch -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"

#include <array>
#include <memory>
#include <sstream>

using namespace bench;

/// \p Name is a function of operators/run.py.
static bool compare(const std::string &Name, const std::string &Title,
                    double Bar) {
  // The script makes its own rounds of both sides, and starting it takes long.
  auto Measure = [Name, Seconds = std::make_shared<std::array<double, 2>>()](
                     size_t Side) {
    if ((*Seconds)[Side] == 0)
      std::istringstream(lineFrom("PYTHONPATH='" BENCH_BINARY_DIR
                                  "/../lib/asc/python' '" BENCH_BINARY_DIR
                                  "/../pytorch/bin/python' '" BENCH_SOURCE_DIR
                                  "/operators/run.py' " +
                                  Name + " 7")) >>
          (*Seconds)[0] >> (*Seconds)[1];
    return (*Seconds)[Side];
  };
  std::string Kernel = "operators/" + Name + "/kernel",
              Eager = "operators/" + Name + "/pytorch";
  SelfTimed Ours(Kernel, [=] { return Measure(0); });
  SelfTimed Theirs(Eager, [=] { return Measure(1); });
  Ratio Row("Operators: " + Title, Kernel, Eager, Bar);
  return true;
}

[[maybe_unused]] static const bool Compared[] = {
    compare("add_norm_quant",
            "add, RMS norm and int8 quantisation of 4096×7168 halves, against "
            "eager PyTorch",
            0.5),
    compare("linear_gelu",
            "a 512×4096×7168 multiply with bias and GELU, against PyTorch in "
            "float",
            1),
    compare("attention",
            "flash attention, 8 heads of 2048×128, against PyTorch's fused "
            "attention in float",
            2)};
