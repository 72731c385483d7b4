//===- Threads.cpp - What SIMT threads need -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The runtime runs the lanes of a warp one after another. To tell which of them
// would run a call together on the chip, it must know how far along each one
// is. So a function in which lanes may meet keeps a chain of abi::Step: one for
// each enclosing loop, and one for the call.
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "Marks.h"
#include "asc/Basic/Annotations.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Scalar/TailRecursionElimination.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace asc;
using namespace llvm;

/// A thread lets others run after so many iterations of a loop. Neighbouring
/// threads mostly share cache lines, which are gone if one runs far ahead.
static constexpr uint64_t IterationsPerSlice = 32;

/// A smaller variable may fit in a thread's registers.
static constexpr uint64_t RegisterFileBytes = MaxRegistersPerThread * 4;

/// The least that a call which cannot be inlined puts on the stack.
static constexpr uint64_t CallFrameBytes = 16;

/// Whether \p I loads or stores something other than a local variable.
static bool leavesFrame(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  return Pointer ? !isa<AllocaInst>(getUnderlyingObject(Pointer, 0))
                 : isa<MemIntrinsic>(I);
}

/// Keeps lanes in step at volatile accesses, which is how they talk in code
/// that relies on it.
static void meetAtVolatileAccesses(Function &F, const LoopInfo &Loops,
                                   Emitter &Emit) {
  for (Instruction &I : instructions(F)) {
    // A loop that refreshes the cache does so to poll with plain loads.
    auto *Call = dyn_cast<CallBase>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    Loop *L = Loops.getLoopFor(I.getParent());
    if (!L || !Callee || !isAPI(*Callee) ||
        !StringRef(sourceName(Callee->getName())).starts_with("asc_dcci_"))
      continue;
    for (BasicBlock *Block : L->blocks())
      for (Instruction &Other : *Block)
        if (auto *Load = dyn_cast<LoadInst>(&Other);
            Load && leavesFrame(*Load) && L->isLoopExiting(Block))
          Load->setVolatile(true);
  }

  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!I->isVolatile() || !leavesFrame(*I))
      continue;
    IRBuilder<> B(I);
    if (Constant *Site = Emit.site(I->getDebugLoc()); !Site->isNullValue())
      B.CreateStore(Site, Emit.contextField(B, offsetof(abi::Context, Where)));
    auto Meet = [&] {
      Emit.callRuntime(B, "__asc_meet", B.getVoidTy(), {})
          ->getCalledFunction()
          ->addFnAttr(MeetingMark);
    };
    Meet();
    if (isa<LoadInst>(I))
      continue;
    B.SetInsertPoint(I->getParent(), std::next(I->getIterator()));
    Meet();
  }
}

/// A value in the header of \p L that counts its iterations from 0.
static Value *countIterations(const Loop &L) {
  BasicBlock *Header = L.getHeader();
  IRBuilder<> B(Header, Header->begin());
  B.SetCurrentDebugLocation(DebugLoc());
  PHINode *Count = B.CreatePHI(B.getInt32Ty(), 2);
  B.SetInsertPoint(Header, Header->getFirstInsertionPt());
  Value *Next = B.CreateAdd(Count, B.getInt32(1));
  for (BasicBlock *From : predecessors(Header))
    Count->addIncoming(L.contains(From) ? Next : B.getInt32(0), From);
  return Count;
}

/// Makes abi::Context::At describe each of \p Calls while it runs.
static void recordSteps(Function &F, const LoopInfo &Loops,
                        const SmallPtrSetImpl<const Instruction *> &Calls,
                        Emitter &Emit) {
  unsigned Depth = 0;
  SmallPtrSet<const Loop *, 8> Enclosing;
  for (const Instruction *Call : Calls) {
    Depth = std::max(Depth, Loops.getLoopDepth(Call->getParent()));
    for (Loop *L = Loops.getLoopFor(Call->getParent()); L;
         L = L->getParentLoop())
      Enclosing.insert(L);
  }

  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  B.SetCurrentDebugLocation(DebugLoc());
  Type *Step = StructType::get(B.getPtrTy(), B.getInt64Ty());
  Value *Storage = B.CreateAlloca(ArrayType::get(Step, Depth + 1));
  Value *At = Emit.contextField(B, offsetof(abi::Context, At));
  Value *Outer = B.CreateLoad(B.getPtrTy(), At);
  SmallVector<Value *> Steps;
  for (unsigned Level = 0; Level <= Depth; ++Level) {
    Value *Own = B.CreateConstGEP1_32(Step, Storage, Level);
    B.CreateStore(Level == 0 ? Outer : Steps.back(), Own);
    Steps.push_back(Own);
  }

  // In this order, code comes before whatever follows it on any path.
  uint64_t Ordinal = 0;
  auto Record = [&](unsigned Level, Value *Iteration) {
    B.CreateStore(
        B.CreateOr(B.CreateZExt(Iteration, B.getInt64Ty()), ++Ordinal << 32),
        B.CreateStructGEP(Step, Steps[Level], 1));
  };
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    unsigned Level = Loops.getLoopDepth(Block);
    if (Loops.isLoopHeader(Block) &&
        Enclosing.contains(Loops.getLoopFor(Block))) {
      Value *Iteration = countIterations(*Loops.getLoopFor(Block));
      B.SetInsertPoint(Block, Block->getFirstInsertionPt());
      Record(Level - 1, Iteration);
    }
    for (Instruction &I : *Block) {
      B.SetInsertPoint(&I);
      if (Calls.contains(&I)) {
        Record(Level, B.getInt32(0));
        B.CreateStore(Steps[Level], At);
      } else if (isa<ReturnInst>(I)) {
        B.CreateStore(Outer, At);
      }
    }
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
      else if (I.mayHaveSideEffects() || isa<CallBase, PHINode>(I) ||
               I.isUsedOutsideOfBlock(Block))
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

static uint64_t largestLocal(const Function &F) {
  uint64_t Bytes = 0;
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Local = dyn_cast<AllocaInst>(&I))
      if (auto Size = Local->getAllocationSize(F.getDataLayout()))
        Bytes = std::max<uint64_t>(Bytes, *Size);
  return Bytes > RegisterFileBytes ? Bytes : 0;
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
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && reachableFrom(Call->getCalledFunction()).contains(&F);
  });
  uint64_t Bytes = largestLocal(*Copy) + (Recurses ? CallFrameBytes : 0);
  Copy->eraseFromParent();
  return Bytes;
}

static void accountForFrame(Function &F, Emitter &Emit) {
  auto Bytes = static_cast<int64_t>(chipFrameBytes(F));
  if (Bytes == 0)
    return;
  auto Grow = [&](Instruction &Before, int64_t By) {
    IRBuilder<> B(&Before);
    Emit.callRuntime(B, "__asc_grow_stack", B.getVoidTy(),
                     {B.getInt64(By), Emit.site(F.getSubprogram())});
  };
  Grow(*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), Bytes);
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.getTerminator()))
      Grow(*Block.getTerminator(), -Bytes);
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

void asc::lowerThreads(const DeviceCode &Code, Emitter &Emit,
                       const Options &Opts) {
  auto Entries = filter_to_vector(Code.functions(), [&](Function *F) {
    return Opts.PureSIMT ? isDeviceFunction(*F)
                         : F->hasFnAttribute(annotation::SIMTVF) ||
                               F->hasFnAttribute(annotation::SIMTCallee);
  });
  SmallVector<Function *> UserCode;
  for (GlobalObject *Object :
       reachableFrom(Entries, [](const GlobalObject &Object) {
         return !isa<Function>(Object) || !isAPI(cast<Function>(Object));
       }))
    if (auto *F = dyn_cast<Function>(Object); F && !F->isDeclaration())
      UserCode.push_back(F);

  for (Function *F : UserCode) {
    if (Opts.Sanitize)
      accountForFrame(*F, Emit);
    endPlainSpins(LoopInfo(DominatorTree(*F)));
    meetAtVolatileAccesses(*F, LoopInfo(DominatorTree(*F)), Emit);
  }

  auto Meeting = functionsReaching(Emit.module(), [](const Function &F) {
    return F.hasFnAttribute(MeetingMark) ||
           (F.isDeclaration() && isDeviceFunction(F));
  });
  for (Function *F : UserCode) {
    LoopInfo Loops{DominatorTree(*F)};
    SmallPtrSet<const Instruction *, 16> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Call->isIndirectCall() ||
            Meeting.contains(Call->getCalledFunction()))
          Calls.insert(Call);
    markShapesInvariant(*F);
    if (!Calls.empty())
      recordSteps(*F, Loops, Calls, Emit);
    sliceLoops(Loops, Emit);
  }
}
