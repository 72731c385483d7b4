//===- LongFunctions.cpp - Functions with very many calls of the API ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LongFunctions.h"
#include "Annotations.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;

/// Hand-written functions have fewer.
static constexpr size_t MaxInlinedCalls = 128;

void asc::keepLongFunctionsSmall(const DeviceCode &Code) {
  for (GlobalObject *Object : Code.userCode()) {
    auto *F = dyn_cast<Function>(Object);
    // Registers and threads are fast only once all is inlined.
    if (!F || isSIMDCode(*F) || isSIMTCode(*F))
      continue;
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(*F))
      if (const Function *Callee = calleeOf(I);
          Callee && isAPI(*Callee) && !Callee->isDeclaration())
        Calls.push_back(cast<CallBase>(&I));
    if (Calls.size() <= MaxInlinedCalls)
      continue;
    LoopInfo Loops{DominatorTree(*F)};
    erase_if(Calls, [&](CallBase *Call) {
      return Loops.getLoopFor(Call->getParent());
    });
    if (Calls.size() > MaxInlinedCalls)
      for (CallBase *Call : Calls)
        Call->setIsNoInline();
  }
}
