//===- FastPath.cpp - The commonest accesses of SIMT threads --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Threads/FastPath.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;

std::unique_ptr<FastPath> FastPath::create(Block &Watched) {
  const std::vector<Observer *> &All = Watched.Observers.of(Topic::Elements);
  if (!Watched.TheLaunch.isPureSIMT() || All.size() != 2)
    return nullptr;
  auto *Model = dynamic_cast<FastPathModel *>(All.front());
  auto *Checker = dynamic_cast<FastPathChecker *>(All.back());
  if (!Model || !Checker)
    return nullptr;
  return std::make_unique<FastPath>(*Watched.Cores.front(), *Model, *Checker);
}

FastPath::FastPath(Core &Watched, FastPathModel &Model,
                   FastPathChecker &Checker)
    : TheLaunch(Watched.TheLaunch), Model(Model), Checker(Checker),
      UnifiedBase(reinterpret_cast<uint64_t>(Watched.base(Space::Unified))),
      UnifiedBytes(Watched.size(Space::Unified)),
      Variables(TheLaunch.Statics.OnChip) {}

void FastPath::learn(uint64_t Address, bool Writes) {
  auto &Recent = RecentAllocations[Writes];
  if (isInUnified(Address))
    Defined = Model.definedBytesOfUB();
  else if (const Region *R = TheLaunch.findRegion(Address))
    Recent[NextAllocation[Writes]++ % std::size(Recent)] = {
        R->Begin, R->Size, Model.definedBytesOf(*R),
        Model.touchedBytesOf(*R,
                             Writes ? emu::Access::Write : emu::Access::Read)};
}
