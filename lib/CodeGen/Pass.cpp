//===- Pass.cpp - Turns device functions into emulated ones ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/CodeGen/Pass.h"
#include "Accesses.h"
#include "DeviceCode.h"
#include "Emitter.h"
#include "EntryPoints.h"
#include "Variables.h"

using namespace asc;
using namespace llvm;

PreservedAnalyses EmulationPass::run(Module &M, ModuleAnalysisManager &) {
  DeviceCode Code(M, std::move(Cores), Wide);
  Emitter Emit(M);
  Variables Statics(Code, Emit, Opts);
  for (const Root &R : Code.roots())
    emitEntryPoint(R, Statics.emitImage(R), Emit, Opts);
  removeDeadCode(M);

  Statics.placeOnChip();
  lowerAccesses(Code, Emit, Opts);
  return PreservedAnalyses::none();
}
