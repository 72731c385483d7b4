//===- Torch.cpp - Rebuilding an extension of PyTorch ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"

#include <cstdlib>

using namespace bench;

#define BENCH_TORCH_DIR BENCH_BINARY_DIR "/../pytorch"

static Timed compiling(const std::string &Name, const std::string &Command) {
  std::string Line =
      Command +
      " -std=c++17 -O2 -fPIC -w -c -o '" BENCH_OUTPUT_DIR "/extension.o'"
      " -I'" BENCH_TORCH_DIR "/include'"
      " -I'" BENCH_TORCH_DIR "/include/torch/csrc/api/include'"
      " -I '" BENCH_TORCH_DIR "'/include/python3*"
      " -I'" BENCH_BINARY_DIR "/../lib/asc/stand-ins/torch_npu/include'";
  return {"torch/" + Name, [=]() -> Work {
            // NOLINTNEXTLINE(bugprone-command-processor)
            return [=] { require(std::system(Line.c_str()) == 0, Line); };
          }};
}

static const Timed Compiles[] = {
    compiling("extension",
              "'" BENCH_BINARY_DIR "/asc-clang' --npu-arch=dav-2201 "
              "'" BENCH_SOURCE_DIR "/extension.asc'"),
    compiling("header",
              "'" BENCH_LLVM_DIR "/clang++' -include torch/extension.h "
              "-x c++ /dev/null"),
};

static const Ratio Rebuild("Compiler: a PyTorch extension again, against "
                           "clang++ on torch/extension.h alone",
                           "torch/extension", "torch/header", 1.3);
