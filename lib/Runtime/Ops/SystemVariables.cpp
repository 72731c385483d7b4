//===- SystemVariables.cpp - What a core knows about itself ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/SystemVariables.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;

int64_t emu::blockIndex() {
  return static_cast<int64_t>(Core::current().TheBlock.Index);
}

int64_t emu::blockCount() {
  return static_cast<int64_t>(Core::current().TheLaunch.NumBlocks);
}

int64_t emu::subBlockIndex() { return Core::current().SubIndex; }

int64_t emu::subBlockCount() {
  const abi::Kernel &Kernel = Core::current().TheLaunch.Kernel;
  return static_cast<int64_t>(runsOn(CoreKind::Cube) ? Kernel.CubeCores
                                                     : Kernel.VectorCores);
}

void emu::resetState() {}
