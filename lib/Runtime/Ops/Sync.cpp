//===- Sync.cpp - Ordering within and between cores -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/Sync.h"
#include "Core/Core.h"

using namespace asc;
using namespace asc::runtime;

void emu::barrier(Pipe Which) {
  Core &C = Core::current();
  if (Which == Pipe::All)
    C.joinThreads();
  C.notify({SyncEvent::Barrier, Which, Which});
}
