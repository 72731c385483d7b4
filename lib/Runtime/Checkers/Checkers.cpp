//===- Checkers.cpp - The observers that make up AscSanitizer -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Checkers/Ordering.h"
#include "Core/Launch.h"
#include "Core/Settings.h"

using namespace asc;
using namespace asc::runtime;

void runtime::addObservers(Block &Watched) {
  const Launch &L = Watched.TheLaunch;
  auto &All = Watched.Observers;
  if (settings().Trace)
    All.push_back(createTracer());

  // An unchecked file does not show what its scalar code does.
  bool Checks = L.Statics.IsChecked;
  if (!L.isPureSIMT() && (Checks || !settings().TimelinePath.empty())) {
    auto Clocks = std::make_unique<Ordering>();
    Ordering &Order = *Clocks;
    All.push_back(std::move(Clocks));
    if (Checks) {
      All.push_back(createOverlapChecker());
      All.push_back(createPipeRaceChecker(Watched, Order));
    }
    if (Checks && L.NumBlocks > 1)
      All.push_back(createBlockRaceChecker(Watched, Order));
    if (!settings().TimelinePath.empty())
      All.push_back(createTimeline(Watched, Order));
  }
  if (Checks)
    All.push_back(createInitializationChecker(Watched));

  for (const std::unique_ptr<Core> &C : Watched.Cores) {
    if (!Checks || !L.Statics.StartsThreads || C->Kind != CoreKind::Vector)
      continue;
    std::unique_ptr<ThreadObserver> Races = createThreadRaceChecker(*C);
    if (L.isPureSIMT() && !settings().Trace)
      Watched.Shortcut = Races.get();
    All.push_back(std::move(Races));
  }
}

std::string Actor::str() const {
  return format("%s at %s", Intrinsic, toString(Where).c_str());
}

const char *runtime::verbOf(emu::Access How, bool IsPast) {
  static constexpr const char *Verbs[][2] = {
      {"reads", "read"}, {"writes", "wrote"}, {"updates", "updated"}};
  return Verbs[static_cast<size_t>(How)][IsPast];
}
