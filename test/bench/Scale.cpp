//===- Scale.cpp - How time grows with work, and falls with host threads --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"

using namespace bench;

/// \p Work is the arguments of scale.asc.
static SelfTimed running(const std::string &Name, int Threads,
                         const std::string &Work) {
  return {"scale/" + Name, [=] {
            return secondsFrom(
                "ASC_OPTIONS=threads=" + std::to_string(Threads) +
                " '" BENCH_OUTPUT_DIR "/scale' " + Work);
          }};
}

static const SelfTimed Runs[] = {
    running("base", 1, "8 16 16"),     running("launches", 1, "80 16 16"),
    running("blocks", 1, "8 160 16"),  running("data", 1, "8 16 160"),
    running("threads", 2, "8 160 16"),
};

static const Ratio Ratios[] = {
    {"Scale: 10 times the launches, checked", "scale/launches", "scale/base",
     11},
    {"Scale: 10 times the blocks, checked", "scale/blocks", "scale/base", 11},
    {"Scale: 10 times the data, checked", "scale/data", "scale/base", 11},
    {"Scale: 160 blocks on two host threads, against one", "scale/threads",
     "scale/blocks", 0.588},
};
