//===- Workload.cpp - Work that footprints do not show --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Workload.h"
#include "Core/Launch.h"
#include "asc/emu/core/Work.h"

using namespace asc;
using namespace asc::runtime;

__thread emu::Work emu::DeclaredWork;

namespace {
struct Audience : State {
  WorkListener *Listener = nullptr;
};
} // namespace

void runtime::listenToWork(Block &Watched, WorkListener &Listener) {
  Watched.States.get<Audience>().Listener = &Listener;
}

WorkListener *runtime::workListener() {
  Block &Running = Core::current().TheBlock;
  return Running.isReplaying() ? nullptr
                               : Running.States.get<Audience>().Listener;
}

void emu::hintCache(uint64_t Address, bool Bypasses, bool OfReads,
                    bool OfWrites) {
  Core &C = Core::current();
  WorkListener *Listener = workListener();
  const Region *In = Listener ? C.TheLaunch.findRegion(Address) : nullptr;
  if (In && OfReads)
    Listener->onCacheHint(C, *In, Access::Read, Bypasses);
  if (In && OfWrites)
    Listener->onCacheHint(C, *In, Access::Write, Bypasses);
}
