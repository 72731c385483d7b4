//===- ThreadLoops.cpp - The loops that run SIMT threads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SIMT/ThreadLoops.h"
#include "Annotations.h"
#include "DeviceCode.h"
#include "SIMT/Regions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace asc;
using namespace llvm;

/// Whether a thread may be interrupted in \p Object, or in what that calls.
static bool mayWait(const GlobalObject *Object) {
  const auto *F = dyn_cast<Function>(Object);
  return F && any_of(instructions(F), [](const Instruction &I) {
           return isa<CallBase>(I) && !isa<IntrinsicInst>(I) &&
                  (!calleeOf(I) || calleeOf(I)->isDeclaration());
         });
}

namespace {
/// Emits a loop that never exits: it asks the runtime for some neighbouring
/// threads of one row, runs them, and asks again.
class ThreadLoop {
public:
  ThreadLoop(IRBuilderBase &B, Emitter &Emit);

  Value *contextValue(size_t Offset) {
    return B.CreateLoad(B.getInt64Ty(), Emit.contextField(B, Offset));
  }

  /// Ends the current block with a loop over those threads, in which
  /// \p EmitThread calls the code of the one at a given x.
  void emitRow(function_ref<CallInst *(Value *X)> EmitThread);

private:
  IRBuilderBase &B;
  Emitter &Emit;
  BasicBlock *Row;
  Value *Index, *First, *End;
};
} // namespace

ThreadLoop::ThreadLoop(IRBuilderBase &B, Emitter &Emit)
    : B(B), Emit(Emit),
      Row(BasicBlock::Create(B.getContext(), "row",
                             B.GetInsertBlock()->getParent())) {
  B.CreateBr(Row);
  B.SetInsertPoint(Row);
  Value *Count = Emit.callRuntime(B, "__asc_next_threads", B.getInt32Ty(), {});
  GlobalVariable *Position = Emit.module().getOrInsertGlobal(
      ThreadIndex, ArrayType::get(B.getInt32Ty(), 3));
  Position->setThreadLocalMode(GlobalValue::GeneralDynamicTLSModel);
  Index = B.CreateThreadLocalAddress(Position);
  First = B.CreateLoad(B.getInt32Ty(), Index);
  End = B.CreateNUWAdd(First, Count);
}

void ThreadLoop::emitRow(function_ref<CallInst *(Value *X)> EmitThread) {
  BasicBlock *From = B.GetInsertBlock();
  BasicBlock *Thread =
      BasicBlock::Create(B.getContext(), "thread", From->getParent());
  B.CreateBr(Thread);

  B.SetInsertPoint(Thread);
  PHINode *X = B.CreatePHI(B.getInt32Ty(), 2);
  B.CreateStore(X, Index);
  Function *Body = EmitThread(X)->getCalledFunction();
  Value *Next = B.CreateNUWAdd(X, B.getInt32(1));
  Value *GoesOn = B.CreateICmpULT(Next, End);
  if (any_of(reachableFrom(Body), mayWait))
    GoesOn = B.CreateAnd(GoesOn, B.CreateIsNull(contextValue(
                                     offsetof(abi::Context, Interrupted))));
  B.CreateCondBr(GoesOn, Thread, Row);
  X->addIncoming(First, From);
  X->addIncoming(Next, Thread);
}

static void emitRegionLoops(IRBuilderBase &B, const Regions &Split,
                            Value *Closure, Emitter &Emit) {
  Value *Frames = Emit.callRuntime(B, "__asc_thread_frames", B.getPtrTy(),
                                   Emit.record(Split.Sites, "asc.barriers"));
  ThreadLoop Loop(B, Emit);
  Value *RowBase = Loop.contextValue(offsetof(abi::Context, RowBase));
  Value *Region = Loop.contextValue(offsetof(abi::Context, Region));
  SwitchInst *Switch = B.CreateSwitch(Region, B.GetInsertBlock());
  for (auto [Index, Code] : enumerate(Split.Code)) {
    if (Index != 0 && Code == Split.Code.front())
      continue;
    B.SetInsertPoint(
        BasicBlock::Create(B.getContext(), "region", Switch->getFunction()));
    if (Index == 0)
      Switch->setDefaultDest(B.GetInsertBlock());
    else
      Switch->addCase(B.getInt64(Index), B.GetInsertBlock());
    Loop.emitRow([&, Code = Code](Value *X) {
      Value *Rank = B.CreateNUWAdd(RowBase, B.CreateZExt(X, B.getInt64Ty()));
      return B.CreateCall(Code, {Closure, Frames, Rank, Region});
    });
  }
}

/// Adds the loads and stores through \p Pointer to \p Accesses. Fails if others
/// could get hold of it.
static bool findAccesses(Value &Pointer,
                         SmallPtrSetImpl<const User *> &Accesses) {
  return all_of(Pointer.users(), [&](User *U) {
    if (getLoadStorePointerOperand(U) == &Pointer) {
      Accesses.insert(U);
      return true;
    }
    const auto *Call = dyn_cast<IntrinsicInst>(U);
    if (isa<GEPOperator>(U) ||
        (Call &&
         Call->getIntrinsicID() == llvm::Intrinsic::threadlocal_address))
      return findAccesses(*U, Accesses);
    return isa<MemTransferInst>(U);
  });
}

/// Tells LLVM that no other access in \p Loops touches `threadIdx`. It can then
/// keep that in registers, and vectorise the loops.
static void setThreadIndexApart(Module &M, ArrayRef<Function *> Loops) {
  SmallPtrSet<const User *, 32> OfIndex;
  for (GlobalVariable &GV : M.globals())
    if (GV.getName().ltrim('\1') == ThreadIndex && !findAccesses(GV, OfIndex))
      return;
  for (GlobalObject *Object : reachableFrom(Loops))
    if (auto *F = dyn_cast<Function>(Object))
      for (Instruction &I : instructions(F))
        if (isa<LoadInst, StoreInst>(I) && !I.hasMetadata(LLVMContext::MD_tbaa))
          Emitter::markApart(I, OfIndex.contains(&I) ? ThreadIndex : "other");
}

void asc::expandThreadLoops(Emitter &Emit, FunctionAnalysisManager &Analyses) {
  Function *Marker = Emit.module().getFunction(RunThreads);
  if (!Marker)
    return;
  SmallVector<Function *> Loops;
  for (User *U : to_vector(Marker->users())) {
    auto *Call = cast<CallBase>(U);
    auto *Thread = cast<Function>(Call->getArgOperand(0));
    Value *Closure = Call->getArgOperand(1);
    BasicBlock *Block = Call->getParent();
    IRBuilder<> B(Call);
    changeToUnreachable(Call);
    Block->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Block);

    Regions Split = splitAtBarriers(*Thread, Emit, Analyses);
    if (Split.Code.empty())
      ThreadLoop(B, Emit).emitRow(
          [&](Value *) { return B.CreateCall(Thread, Closure); });
    else
      emitRegionLoops(B, Split, Closure, Emit);
    Loops.push_back(Block->getParent());
    Loops.back()->addFnAttr(ThreadLoopMark);
  }
  setThreadIndexApart(Emit.module(), Loops);
}
