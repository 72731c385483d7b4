//===- Threads.cpp - What SIMT threads need -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SIMT/Threads.h"
#include "Annotations.h"
#include "Coverage.h"
#include "SIMT/LoopCounters.h"
#include "SIMT/Reconvergence.h"
#include "SIMT/ThreadStack.h"
#include "asc/Basic/Annotations.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace asc;
using namespace llvm;

/// A thread lets others run after so many iterations of a loop. Neighbouring
/// threads mostly share cache lines, which are gone if one runs far ahead.
static constexpr uint64_t IterationsPerSlice = 32;

/// Adds to \p Values the conditions and the results of \p Blocks.
template <typename Range>
static void addDecisions(Range &&Blocks, SetVector<Value *> &Values) {
  for (BasicBlock *Block : Blocks)
    if (Instruction *Last = Block->getTerminator();
        isa<BranchInst, SwitchInst, ReturnInst>(Last))
      Values.insert_range(Last->operand_values());
}

/// Makes the loads volatile from which \p L, or what it calls, decides how to
/// go on.
static void pollInDecisions(const Loop &L) {
  SetVector<Value *> Values;
  addDecisions(L.blocks(), Values);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Values.
  for (size_t Next = 0; Next != Values.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Values[Next]);
    if (auto *Load = dyn_cast_or_null<LoadInst>(I); Load && leavesFrame(*I)) {
      // The thread's position is nothing to wait for.
      const auto *Variable =
          dyn_cast<GlobalValue>(getUnderlyingObject(Load->getPointerOperand()));
      if (!Variable || !Variable->isThreadLocal())
        Load->setVolatile(true);
    } else if (isa_and_present<AllocaInst>(I)) {
      for (User *U : I->users())
        if (auto *Store = dyn_cast<StoreInst>(U))
          Values.insert(Store->getValueOperand());
    } else if (I) {
      Values.insert_range(I->operand_values());
      if (Function *Callee = calleeOf(*I); Callee && !isAPI(*Callee))
        addDecisions(make_pointer_range(*Callee), Values);
    }
  }
}

/// A loop that refreshes the cache does so to poll with plain loads.
static void findPolls(ArrayRef<Function *> ThreadCode, const Module &M) {
  auto Refreshing = functionsReaching(M, [](const Function &F) {
    return isAPI(F) && F.getName().contains("asc_dcci_");
  });
  for (Function *F : ThreadCode) {
    if (!Refreshing.contains(F))
      continue;
    LoopInfo Loops{DominatorTree(*F)};
    for (Instruction &I : instructions(F))
      if (const Loop *L = Loops.getLoopFor(I.getParent());
          L && Refreshing.contains(calleeOf(I)))
        pollInDecisions(*L);
  }
}

/// Whether \p L is a `while` loop whose second iteration could only repeat the
/// first, unless another thread changed what it reads with plain loads.
static bool isPlainSpin(const Loop &L) {
  BasicBlock *Body = L.getLoopLatch(), *Exit = L.getExitBlock();
  if (L.getNumBlocks() != 2 || !Body || !Body->getSingleSuccessor() || !Exit ||
      !Exit->phis().empty() || !isMustProgress(&L))
    return false;
  SmallPtrSet<const Value *, 4> Assigned;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      auto *Store = dyn_cast<StoreInst>(&I);
      auto *Local =
          Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
      if (Block == Body && Local && isAllocaPromotable(Local))
        Assigned.insert(Local);
      else if ((I.mayHaveSideEffects() && !isCoverageCount(I)) ||
               isa<CallBase, PHINode>(I) || I.isUsedOutsideOfBlock(Block))
        return false;
    }
  return none_of(*Body, [&](Instruction &I) {
    return isa<LoadInst>(I) && Assigned.contains(I.getOperand(0));
  });
}

/// C++ lets a compiler assume that such a loop ends, and an optimiser runs it
/// at most once. Checks and slices would keep it, and hang a working kernel.
static void endPlainSpins(const LoopInfo &Loops) {
  for (Loop *L : Loops.getLoopsInPreorder())
    if (isPlainSpin(*L))
      L->getLoopLatch()->getTerminator()->setSuccessor(0, L->getExitBlock());
}

static void sliceLoops(const LoopInfo &Loops, Emitter &Emit) {
  SmallVector<Value *> Counts;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (any_of(L->blocks(), [&](BasicBlock *Block) {
          return Loops.getLoopFor(Block) == L &&
                 any_of(*Block, [](const Instruction &I) {
                   return leavesFrame(I) ||
                          (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
                 });
        }))
      Counts.push_back(countIterations(*L));

  // This changes the blocks, and so comes last.
  for (Value *Count : Counts) {
    BasicBlock *Header = cast<Instruction>(Count)->getParent();
    IRBuilder<> B(Header, Header->getFirstInsertionPt());
    Value *IsDue =
        B.CreateICmpEQ(B.CreateURem(Count, B.getInt32(IterationsPerSlice)),
                       B.getInt32(IterationsPerSlice - 1));
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        IsDue, B.GetInsertPoint(), /*Unreachable=*/false,
        MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
    Emit.callRuntime(B, "__asc_slice", B.getVoidTy(), {});
  }
}

/// A launch cannot change these while a thread runs.
static void markShapesInvariant(Function &F) {
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
      if (is_contained({"__asc_blockIdx", "__asc_blockDim", "__asc_gridDim"},
                       getUnderlyingObject(Load->getPointerOperand())
                           ->getName()
                           .ltrim('\1')))
        Emitter::markInvariant(*Load);
}

/// LLVM takes `__restrict__` to mean that no call changes what a parameter
/// points to. But while a thread waits, others do so through their own copies.
static void dropRestrict(ArrayRef<Function *> ThreadCode, const Module &M) {
  auto Waiting = functionsReaching(M, [](const Function &F) {
    return F.hasFnAttribute(ReconvergenceMark) ||
           F.hasFnAttribute(BarrierMark) || runsUnseenCode(F);
  });
  for (Function *F : ThreadCode)
    if (Waiting.contains(F))
      for (Argument &Parameter : F->args())
        Parameter.removeAttr(Attribute::NoAlias);
}

void asc::lowerThreads(const DeviceCode &Code, Emitter &Emit,
                       const Options &Opts) {
  auto Entries = filter_to_vector(Code.functions(), [&](Function *F) {
    return Opts.PureSIMT ? isDeviceFunction(*F)
                         : F->hasFnAttribute(annotation::SIMTVF) ||
                               F->hasFnAttribute(annotation::SIMTCallee);
  });
  SmallVector<Function *> ThreadCode;
  for (GlobalObject *Object :
       reachableFrom(Entries, [](const GlobalObject &Object) {
         return !isa<Function>(Object) || !isAPI(cast<Function>(Object));
       }))
    if (auto *F = dyn_cast<Function>(Object); F && !F->isDeclaration())
      ThreadCode.push_back(F);

  for (Function *F : ThreadCode) {
    if (Opts.Sanitize)
      accountForFrame(*F, Emit);
    endPlainSpins(LoopInfo(DominatorTree(*F)));
  }
  findPolls(ThreadCode, Emit.module());
  lowerReconvergence(ThreadCode, Emit);
  dropRestrict(ThreadCode, Emit.module());
  for (Function *F : ThreadCode) {
    markShapesInvariant(*F);
    sliceLoops(LoopInfo(DominatorTree(*F)), Emit);
  }
}
