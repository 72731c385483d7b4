//===- Harness.cpp - The memory of tests on a CPU -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/GlobalMemory.h"
#include "Core/Report.h"
#include "tikicpulib.h"

using namespace asc::runtime;

void *AscendC::GmAlloc(size_t Size) {
  void *Memory = allocateGlobal(Size);
  if (!Memory)
    fatal("GmAlloc: " + whyNotAllocated(Size));
  return Memory;
}

void AscendC::GmFree(void *Pointer) {
  if (Pointer && !freeGlobal(Pointer))
    fatal("GmFree: the pointer is not the start of a live allocation from "
          "GmAlloc");
}
