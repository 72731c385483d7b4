//===- Pass.cpp - Turns device functions into emulated ones ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/CodeGen/Pass.h"
#include "AArch64.h"
#include "Annotations.h"
#include "CallStacks.h"
#include "Coverage.h"
#include "DebugInfo.h"
#include "DeviceCode.h"
#include "Emitter.h"
#include "EntryPoints.h"
#include "InlineAPI.h"
#include "Instructions.h"
#include "LongFunctions.h"
#include "Memory/Accesses.h"
#include "Memory/NarrowVectorAccess.h"
#include "Memory/StoredPointers.h"
#include "Memory/Tags.h"
#include "Memory/Variables.h"
#include "SIMT/LoopCounters.h"
#include "SIMT/ThreadLoops.h"
#include "SIMT/Threads.h"
#include "Scalar/Checks.h"
#include "VectorFunctions.h"
#include "WorkCounts.h"
#include "asc/Basic/Annotations.h"

using namespace asc;
using namespace llvm;

/// A call would pass each register through memory. The chip has no such calls.
static void inlineRegisterHelpers(const DeviceCode &Code) {
  for (Function *F : Code.functions())
    if (F->hasFnAttribute(annotation::SIMDCallee) && !isAPI(*F) &&
        !F->hasFnAttribute(Attribute::NoInline))
      F->addFnAttr(Attribute::AlwaysInline);
}

PreservedAnalyses EmulationPass::run(Module &M, ModuleAnalysisManager &AM) {
  // A variant that never runs would count as code that no test reaches.
  DeviceCode Code(M, std::move(Cores), *Opts.Target, Wide && !Coverage);
  if (Coverage)
    instrumentForCoverage(Code, M, AM, *Coverage);
  FunctionAnalysisManager &Analyses =
      AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  outlineVectorScopes(Code);
  lowerInlineAPI(Code, Analyses);
  narrowMemberAccesses(Code);
  Emitter Emit(M);
  Variables Statics(Code, Emit, Opts);
  bool HasTags = needsTags(Code, Opts);
  if (HasTags)
    hideStoredTags(Code);
  lowerThreads(Code, Emit, Opts);
  if (Opts.Sanitize && !Opts.PureSIMT) {
    markWaitLoops(Code, Emit);
    accountForArrays(Code, Emit);
    flattenVectorFunctions(Code);
  }
  for (const Root &R : Code.roots())
    emitEntryPoint(R, Statics.emitImage(R), Emit, Opts);
  removeDeadCode(M);

  Statics.placeOnChip(HasTags);
  lowerAccesses(Code, Emit, Opts, HasTags);
  if (M.getTargetTriple().isAArch64())
    adaptToAArch64(Code, Emit);
  if (Opts.Sanitize) {
    addCallStacks(Code, Emit, Opts);
    markInstructions(Code, Emit);
    countWork(Code, Emit);
  }
  removeWorkMarks(M);
  if (Coverage)
    countOnlyOnce(Code, Emit);
  lowerLoopCounters(M);
  expandThreadLoops(Emit, Analyses);
  inlineRegisterHelpers(Code);
  if (!Opts.PureSIMT)
    keepLongFunctionsSmall(Code);
  keepDebugInfo(Code);
  nameAddressSpaces(M);
  return PreservedAnalyses::none();
}
