//===- Workload.cpp - Work that footprints do not show --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Workload.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;

__thread emu::Work emu::DeclaredWork;
__thread bool __asc_counts_work;

void __asc_count_work(uint32_t Kind, uint32_t Count) {
  showWork([=] { return RegisterWork{emu::WorkKind(Kind), Count}; });
}

void emu::hintCache(uint64_t Address, bool Bypasses, bool OfReads,
                    bool OfWrites) {
  const Region *In = __asc_counts_work
                         ? Core::current().TheLaunch.findRegion(Address)
                         : nullptr;
  if (In && OfReads)
    showWork([&] { return CacheHint{*In, Access::Read, Bypasses}; });
  if (In && OfWrites)
    showWork([&] { return CacheHint{*In, Access::Write, Bypasses}; });
}
