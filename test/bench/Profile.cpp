//===- Profile.cpp - What a profile adds to a checked run -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"

using namespace bench;

/// \p Work is the arguments of profile.asc.
static SelfTimed running(const std::string &Name, bool IsProfiled,
                         const std::string &Work) {
  return {"profile/" + Name + (IsProfiled ? "/on" : "/off"), [=] {
            return secondsFrom(std::string("cd '" BENCH_OUTPUT_DIR
                                           "' && ASC_OPTIONS=threads=1") +
                               (IsProfiled ? ":profile=profile.out" : "") +
                               " ./profile " + Work + " 2>/dev/null");
          }};
}

static const SelfTimed Runs[] = {
    running("2048", false, "48 2048 128"), running("2048", true, "48 2048 128"),
    running("64", false, "48 64 1024"),    running("64", true, "48 64 1024"),
    running("alone", false, "1 64 49152"), running("alone", true, "1 64 49152"),
};

static const Ratio Ratios[] = {
    {"Profile: 48 blocks, tiles of 2,048 floats, against checked",
     "profile/2048/on", "profile/2048/off", 2},
    {"Profile: 48 blocks, tiles of 64 floats, against checked", "profile/64/on",
     "profile/64/off", 2},
    {"Profile: one block, tiles of 64 floats, against checked",
     "profile/alone/on", "profile/alone/off", 2},
};
