//===- AllocationUses.cpp - What a block does to allocations --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/AllocationUses.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;

AllocationUse &AllocationUses::useOf(const Region &In) {
  for (AllocationUse &Each : Uses)
    if (Each.In == &In)
      return Each;
  return Uses.emplace_back(
      AllocationUse{&In, Shadows ? Shadows->find(In.Begin) : nullptr});
}

GlobalShadow *AllocationUses::shadowOf(const Region &In) {
  return In.Use == Usage::Shared ? nullptr : useOf(In).Garbage.get();
}

GlobalShadow *AllocationUses::noteIn(const Region *In, const AccessEvent &T) {
  if (!In)
    In = TheLaunch.findRegion(T.Bytes.Begin);
  if (In->Use == Usage::Shared)
    return nullptr;
  AllocationUse &Use = useOf(*In);
  auto How = static_cast<size_t>(T.How);
  // A flag that is polled is meant to be changed from outside.
  bool Listens = !T.writes() && (T.isSignal() || T.polls());
  if (In->Use == Usage::Device && !Listens &&
      !(T.InThread && std::exchange(Use.HasThreadAccess[How], true)))
    Use.Touched[How].add(T.Bytes);
  return Use.Garbage.get();
}

void AllocationUses::finish() {
  if (Uses.empty())
    return;
  auto Lock = TheLaunch.lock();
  auto &All = TheLaunch.States.get<LaunchUses>().All;
  for (AllocationUse &Own : Uses) {
    AllocationUse &Total =
        All.try_emplace(Own.In->Number, AllocationUse{Own.In, nullptr})
            .first->second;
    for (size_t How = 0; How != std::size(Own.Touched); ++How)
      Total.Touched[How].add(Own.Touched[How]);
  }
}
