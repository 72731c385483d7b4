//===- Coverage.cpp - Counts lines and branches for gcov ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Coverage.h"
#include "Annotations.h"
#include "EntryPoints.h"
#include "asc/Basic/Annotations.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Instrumentation/GCOVProfiler.h"

using namespace asc;
using namespace llvm;

/// The device code that can run. A function that this file's kernels call on
/// one kind of core is taken to be for that kind alone.
static SetVector<GlobalObject *> liveDeviceCode(const DeviceCode &Code) {
  SmallVector<Function *> Entered;
  for (const Root &R : Code.roots())
    for (CoreKind Kind : {CoreKind::Cube, CoreKind::Vector})
      if (Function *F = R.Variants[abi::variantIndex(Kind, false)];
          F && R.IsKernel && mayRunOn(R, Kind))
        Entered.push_back(F);
  SetVector<GlobalObject *> FromKernels = reachableFrom(Entered);
  for (const Root &R : Code.roots())
    if (!R.IsKernel && none_of(R.Variants, [&](Function *F) {
          return FromKernels.contains(F);
        }))
      append_range(Entered, R.Variants);
  return reachableFrom(Entered);
}

/// The functions that would add lines or branches which never run: the API's,
/// those of a kind of core that has no use for them, and the host's originals
/// of device code.
static SmallVector<Function *> uncountedFunctions(const DeviceCode &Code,
                                                  Module &M) {
  SmallPtrSet<Function *, 32> Copies(from_range, Code.functions());
  auto IsForDevice = [](const GlobalObject &Object) {
    const auto *F = dyn_cast<Function>(&Object);
    return F && (isKernel(*F) || (isDeviceFunction(*F) &&
                                  !F->hasFnAttribute(annotation::Host)));
  };
  SmallVector<Function *> OfDevice, OfHost;
  for (Function &F : M)
    if (IsForDevice(F))
      OfDevice.push_back(&F);
  SetVector<GlobalObject *> FromDevice = reachableFrom(OfDevice);
  for (Function &F : M)
    if (!FromDevice.contains(&F) ||
        (!F.isDiscardableIfUnused() && !IsForDevice(F) && !Copies.contains(&F)))
      OfHost.push_back(&F);
  SetVector<GlobalObject *> FromHost = reachableFrom(
      OfHost, [&](const GlobalObject &Object) { return !IsForDevice(Object); });

  SetVector<GlobalObject *> UserCode = Code.userCode();
  SetVector<GlobalObject *> Live = liveDeviceCode(Code);
  UserCode.remove_if([&](GlobalObject *Each) { return !Live.contains(Each); });
  SmallVector<Function *> Uncounted;
  for (Function &F : M)
    if (!F.isDeclaration() &&
        !(Copies.contains(&F) ? UserCode : FromHost).contains(&F))
      Uncounted.push_back(&F);
  return Uncounted;
}

void asc::instrumentForCoverage(const DeviceCode &Code, Module &M,
                                ModuleAnalysisManager &Analyses,
                                const CoverageRequest &Request) {
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  if (!Units)
    return;
  for (Function *F : uncountedFunctions(Code, M))
    F->addFnAttr(Attribute::NoProfile);

  // LLVM would count all functions once for each view's unit.
  auto All = to_vector(Units->operands());
  Units->clearOperands();
  Units->addOperand(All.front());
  LLVMContext &Ctx = M.getContext();
  M.getOrInsertNamedMetadata("llvm.gcov")
      ->addOperand(MDNode::get(Ctx, {MDString::get(Ctx, Request.NotesFile),
                                     MDString::get(Ctx, Request.DataFile),
                                     All.front()}));
  Analyses.invalidate(M, GCOVProfilerPass(Request.Options).run(M, Analyses));
  for (MDNode *Unit : drop_begin(All))
    Units->addOperand(Unit);
}

bool asc::isCoverageCount(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update && Update->getPointerOperand()
                       ->stripInBoundsConstantOffsets()
                       ->getName()
                       .starts_with("__llvm_gcov_ctr");
}

void asc::countOnlyOnce(const DeviceCode &Code, Emitter &Emit) {
  for (Function *F : Code.functions())
    for (Instruction &I : instructions(*F)) {
      if (!isCoverageCount(I))
        continue;
      IRBuilder<> B(&I);
      Value *IsReal = B.CreateIsNull(B.CreateLoad(
          B.getInt64Ty(),
          Emit.contextField(B, offsetof(abi::Context, IsReplaying))));
      I.setOperand(1, B.CreateZExt(IsReal, I.getType()));
    }
}
