//===- TilingKey.cpp - Branches on the tiling key -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "asc/emu/ops/scalar/Tiling.h"

using namespace asc;
using namespace asc::runtime;

namespace {
struct KeyTests : State {
  void finish() override {
    if (!HasMatched)
      In->keep(0, {emu::Fault::ArgumentRange,
                   In->Kernel.Name,
                   "",
                   {In->Kernel.Definition},
                   {format("the tiling key is %lu, and no TILING_KEY_IS of the "
                           "kernel at %s names it",
                           In->Config.TilingKey,
                           toString(In->Kernel.Definition).c_str())}});
  }

  Launch *In = nullptr;
  bool HasMatched = false;
};

/// Those of one core, which takes the launch's lock only when it returns.
struct OwnKeyTests : State {
  void finish() override {
    Launch &Running = Core::current().TheLaunch;
    auto Lock = Running.lock();
    auto &All = Running.States.get<KeyTests>();
    All.In = &Running;
    All.HasMatched |= HasMatched;
  }

  bool HasMatched = false;
};
} // namespace

uint64_t emu::tilingKey() { return Core::current().TheLaunch.Config.TilingKey; }

void emu::noteKeyTest(bool Matches) {
  Core::current().States.get<OwnKeyTests>().HasMatched |= Matches;
}
