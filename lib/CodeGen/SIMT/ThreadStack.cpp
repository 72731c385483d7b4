//===- ThreadStack.cpp - The stack that a thread has on the chip ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SIMT/ThreadStack.h"
#include "DeviceCode.h"
#include "Scalar/Checks.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Scalar/TailRecursionElimination.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace asc;
using namespace llvm;

/// A smaller variable may fit in a thread's registers.
static constexpr uint64_t RegisterFileBytes = MaxRegistersPerThread * 4;

/// The least that a call which cannot be inlined puts on the stack.
static constexpr uint64_t CallFrameBytes = 16;

static uint64_t largestLocal(const Function &F) {
  uint64_t Bytes = 0;
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Local = dyn_cast<AllocaInst>(&I))
      if (auto Size = Local->getAllocationSize(F.getDataLayout());
          Size && *Size > RegisterFileBytes && !isMereCopy(*Local, *Size))
        Bytes = std::max<uint64_t>(Bytes, *Size);
  return Bytes;
}

/// A lower bound on the stack that \p F takes on the chip: what is left of its
/// large variables and its recursion once a compiler has done the obvious.
static uint64_t chipFrameBytes(Function &F) {
  if (largestLocal(F) == 0 && !callsItself(F))
    return 0;
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  F.replaceUsesWithIf(Copy, [&](Use &U) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    return I && I->getFunction() == Copy;
  });
  {
    FunctionAnalysisManager Analyses;
    Analyses.registerPass([] { return AAManager(); });
    PassBuilder().registerFunctionAnalyses(Analyses);
    FunctionPassManager Passes;
    Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
    Passes.addPass(SimplifyCFGPass());
    Passes.addPass(TailCallElimPass());
    Passes.run(*Copy, Analyses);
  }
  Copy->replaceAllUsesWith(&F);
  bool Recurses = any_of(instructions(Copy), [&](Instruction &I) {
    return calleeOf(I) && reachableFrom(calleeOf(I)).contains(&F);
  });
  uint64_t Bytes = largestLocal(*Copy) + (Recurses ? CallFrameBytes : 0);
  Copy->eraseFromParent();
  return Bytes;
}

void asc::accountForFrame(Function &F, Emitter &Emit) {
  chargeFrame(F, chipFrameBytes(F), Emit);
}
