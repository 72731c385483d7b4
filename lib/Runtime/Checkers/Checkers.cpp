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
  ObserverSet &All = Watched.Observers;
  auto Accesses = {Topic::Elements, Topic::OnChipOperands,
                   Topic::GlobalOperands};
  auto Everything = {Topic::Elements, Topic::OnChipOperands,
                     Topic::GlobalOperands, Topic::LocalSyncs,
                     Topic::CrossCoreSyncs};
  if (settings().Trace)
    All.add(createTracer(), Everything);

  // An unchecked file does not show what its scalar code does.
  bool Checks = L.Statics.IsChecked;
  if (!L.isPureSIMT() && (Checks || !settings().TimelinePath.empty())) {
    auto Clocks = std::make_unique<Ordering>(Watched);
    Ordering &Order = *Clocks;
    All.add(std::move(Clocks),
            {Topic::Elements, Topic::LocalSyncs, Topic::CrossCoreSyncs});
    if (Checks) {
      All.add(createOverlapChecker(), {Topic::OnChipOperands});
      All.add(createPipeRaceChecker(Watched, Order), Accesses);
    }
    if (Checks && L.NumBlocks > 1)
      All.add(createBlockRaceChecker(Watched, Order),
              {Topic::Elements, Topic::GlobalOperands, Topic::CrossCoreSyncs});
    if (!settings().TimelinePath.empty())
      All.add(createTimeline(Watched, Order), Everything);
  }
  if (Checks)
    All.add(createInitializationChecker(Watched), Accesses);

  for (const std::unique_ptr<Core> &C : Watched.Cores) {
    if (!Checks || !L.Statics.StartsThreads || C->Kind != CoreKind::Vector)
      continue;
    std::unique_ptr<ThreadObserver> Races = createThreadRaceChecker(*C);
    if (L.isPureSIMT() && !settings().Trace)
      Watched.Shortcut = Races.get();
    All.add(std::move(Races), Everything);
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
