//===- Regions.cpp - The code between a thread's barriers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A thread that waits at a barrier would need a stack of its own. Instead it
// saves what it still needs in its block's frames, and returns; a loop over the
// threads then runs the next region. Each thread notes where it has stopped, so
// nothing is assumed about whether all take the same path.
//
//===----------------------------------------------------------------------===//

#include "SIMT/Regions.h"
#include "Annotations.h"
#include "CallStacks.h"
#include "DeviceCode.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/StackLifetime.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace asc;
using namespace llvm;

/// Regions overlap where barriers are conditional. If together they are so many
/// times as large as the thread, they share one function.
static constexpr unsigned MaxGrowth = 4;

/// The parameters of a region.
enum Parameter : uint8_t { Closure, Frames, Rank, Region };

/// For the parts of the frames to which the thread's own code has no pointer.
static Instruction *markSaved(Instruction *Access) {
  return Emitter::markApart(*Access, "saved");
}

/// Whether \p F is the runtime's barrier, or an intrinsic that is only that.
static bool isBarrier(const Function &F) {
  return F.hasFnAttribute(BarrierMark) ||
         (intrinsicOf(F) && F.arg_empty() && F.getReturnType()->isVoidTy() &&
          any_of(instructions(F), [](const Instruction &I) {
            return calleeOf(I) && calleeOf(I)->hasFnAttribute(BarrierMark);
          }));
}

/// Whether \p F may have a barrier that is out of sight, or asks where the
/// thread's stack is.
static bool needsStack(const Function &F) {
  return runsUnseenCode(F) || F.hasFnAttribute(StackMark);
}

static bool canBeInlined(Function &F) {
  return !F.hasOptNone() && isInlineViable(F).isSuccess() && !callsItself(F) &&
         all_of(instructions(F), [](const Instruction &I) {
           return !isa<AllocaInst>(I) || cast<AllocaInst>(I).isStaticAlloca();
         });
}

/// Lets code that is inlined into \p F keep its lines.
static void describeAsArtificial(Function &F, DICompileUnit &Unit) {
  DIBuilder Debug(*F.getParent(), /*AllowUnresolved=*/false, &Unit);
  F.setSubprogram(Debug.createFunction(
      Unit.getFile(), "SIMT thread", "", Unit.getFile(), 0,
      Debug.createSubroutineType(Debug.getOrCreateTypeArray({})), 0,
      DINode::FlagArtificial,
      DISubprogram::toSPFlags(/*IsLocalToUnit=*/true, /*IsDefinition=*/true,
                              /*IsOptimized=*/true)));
  Debug.finalizeSubprogram(F.getSubprogram());
}

namespace {
class Splitter {
public:
  Splitter(Function &Thread, Emitter &Emit, FunctionAnalysisManager &Analyses)
      : Thread(Thread), Emit(Emit), Analyses(Analyses) {}

  Regions run();

private:
  /// A barrier, as the block that leaves one region and the block that enters
  /// the next.
  struct Cut {
    BasicBlock *Leave, *Enter;
  };

  CallInst *createCaller(const Function &Model);
  bool inlineBarriers(CallBase &Start,
                      const SmallPtrSetImpl<const Function *> &Waiting);
  void dropSlices();
  void keepSteps();
  bool isRepeatable(const Instruction &I) const;
  void hoistRepeatable();
  Value *reserve(IRBuilderBase &B, uint64_t Bytes, Align Alignment);
  void moveLocals();
  SmallVector<Cut> cutsCrossedBy(Instruction &I) const;
  void cut();
  void save(Instruction &I, ArrayRef<Cut> Across);
  SmallVector<Function *> specialize();

  Function &Thread;
  Emitter &Emit;
  FunctionAnalysisManager &Analyses;

  /// The thread with its barriers inlined. Every region runs its entry block.
  Function *F = nullptr;
  SmallVector<CallBase *> Barriers;
  SmallVector<Cut> Cuts;
  /// The frames begin with a byte for each thread, which is its next region.
  uint64_t FrameBytes = MaxThreadsPerBlock;
};
} // namespace

/// Creates F, with the attributes of \p Model, as a call of the thread.
CallInst *Splitter::createCaller(const Function &Model) {
  IRBuilder<> B(Thread.getContext());
  Type *Pointer = B.getPtrTy();
  F = Function::Create(
      FunctionType::get(B.getVoidTy(),
                        {Pointer, Pointer, B.getInt64Ty(), B.getInt64Ty()},
                        false),
      GlobalValue::InternalLinkage, Model.getName() + ".region", Emit.module());
  for (Attribute A : Model.getAttributes().getFnAttrs())
    if (A.isStringAttribute())
      F->addFnAttr(A);
  F->setUWTableKind(Model.getUWTableKind());
  if (DISubprogram *Info = Model.getSubprogram()) {
    describeAsArtificial(*F, *Info->getUnit());
    B.SetCurrentDebugLocation(
        DILocation::get(B.getContext(), 0, 0, F->getSubprogram()));
  }
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
  CallInst *Call = B.CreateCall(&Thread, F->getArg(Closure));
  B.CreateRetVoid();
  return Call;
}

/// Inlines the functions in \p Waiting, unless that makes too many barriers.
bool Splitter::inlineBarriers(
    CallBase &Start, const SmallPtrSetImpl<const Function *> &Waiting) {
  unsigned Found = 0;
  for (SmallVector<CallBase *> Calls{&Start}; !Calls.empty();) {
    CallBase &Call = *Calls.pop_back_val();
    Function *Callee = Call.getCalledFunction();
    if (!Waiting.contains(Callee))
      continue;
    if (isBarrier(*Callee)) {
      if (++Found > UINT8_MAX)
        return false;
      continue;
    }
    InlineFunctionInfo Info;
    if (!InlineFunction(Call, Info, /*MergeAttributes=*/true).isSuccess())
      return false;
    append_range(Calls, Info.InlinedCallSites);
  }

  removeUnreachableBlocks(*F);
  for (Instruction &I : instructions(F))
    if (calleeOf(I) && isBarrier(*calleeOf(I)))
      Barriers.push_back(cast<CallBase>(&I));
  return true;
}

/// In a loop that always passes a barrier, no thread runs ahead anyway.
void Splitter::dropSlices() {
  DominatorTree Dominators(*F);
  LoopInfo Loops(Dominators);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Loop *L = Loops.getLoopFor(I.getParent());
    if (!L || !L->getLoopLatch() || !calleeOf(I) ||
        calleeOf(I)->getName() != "__asc_slice")
      continue;
    if (any_of(Barriers, [&](CallBase *Barrier) {
          return L->contains(Barrier) &&
                 Dominators.dominates(Barrier->getParent(), L->getLoopLatch());
        }))
      I.eraseFromParent();
  }
}

/// Makes abi::Context::At a value of the thread's own across each barrier.
void Splitter::keepSteps() {
  for (CallBase *Barrier : Barriers) {
    IRBuilder<> B(Barrier);
    auto Field = [&] {
      return Emit.contextField(B, offsetof(abi::Context, At));
    };
    Value *Own = B.CreateLoad(B.getPtrTy(), Field());
    B.CreateStore(Emit.null(), Field());
    B.SetInsertPoint(Barrier->getNextNode());
    B.CreateStore(Own, Field());
  }
}

/// Whether \p I gives the same result wherever in the thread it is run.
bool Splitter::isRepeatable(const Instruction &I) const {
  if (isa<PHINode, AllocaInst, FreezeInst>(I) ||
      any_of(I.operands(), [&](const Value *Operand) {
        const auto *From = dyn_cast<Instruction>(Operand);
        return From &&
               (!From->getParent()->isEntryBlock() || isa<AllocaInst>(From));
      }))
    return false;
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return !I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I);

  const Value *Base = Load->getPointerOperand()->stripInBoundsConstantOffsets();
  if (const auto *Local = dyn_cast<IntrinsicInst>(Base);
      Local && Local->getIntrinsicID() == llvm::Intrinsic::threadlocal_address)
    Base = Local->getArgOperand(0);
  return Load->isSimple() &&
         (Base == F->getArg(Closure) ||
          Base->getName().ltrim('\1') == ThreadIndex ||
          Load->hasMetadata(LLVMContext::MD_invariant_load));
}

/// What depends only on the arguments and on the thread's position is computed
/// again in each region, where it need not be saved and can be vectorised.
void Splitter::hoistRepeatable() {
  BasicBlock &Entry = F->getEntryBlock();
  Entry.splitBasicBlock(Entry.begin());
  ReversePostOrderTraversal<Function *> Order(F);
  for (BasicBlock *Block : drop_begin(Order))
    for (Instruction &I : make_early_inc_range(*Block)) {
      if (!isa<AllocaInst>(I) && !isRepeatable(I))
        continue;
      I.moveBefore(Entry.getTerminator()->getIterator());
      I.dropUBImplyingAttrsAndMetadata({LLVMContext::MD_invariant_load});
      I.dropLocation();
    }
}

/// Adds an array to the frames, and returns the thread's element of it.
Value *Splitter::reserve(IRBuilderBase &B, uint64_t Bytes, Align Alignment) {
  // The gap keeps the arrays from sharing cache sets.
  constexpr Align CacheLine = Align::Constant<64>();
  uint64_t Begin = alignTo(FrameBytes + 1, std::max(Alignment, CacheLine));
  Bytes = alignTo(Bytes, Alignment);
  FrameBytes = Begin + Bytes * MaxThreadsPerBlock;
  return B.CreateInBoundsGEP(
      ArrayType::get(B.getInt8Ty(), Bytes),
      B.CreateInBoundsPtrAdd(F->getArg(Frames), B.getInt64(Begin)),
      F->getArg(Rank));
}

/// Moves each variable that is in memory, and lives across a barrier, into the
/// frames. Its address then holds in every region.
void Splitter::moveLocals() {
  SmallVector<AllocaInst *> All;
  for (Instruction &I : F->getEntryBlock())
    if (auto *Local = dyn_cast<AllocaInst>(&I))
      All.push_back(Local);
  SmallVector<const AllocaInst *> Watched(All.begin(), All.end());
  StackLifetime Lifetimes(*F, Watched, StackLifetime::LivenessType::May);
  Lifetimes.run();
  erase_if(All, [&](AllocaInst *Local) {
    return none_of(Barriers, [&](CallBase *Barrier) {
      return Lifetimes.isAliveAfter(Local, Barrier);
    });
  });

  for (AllocaInst *Local : All) {
    for (User *U : make_early_inc_range(Local->users()))
      if (isa<LifetimeIntrinsic>(U))
        cast<Instruction>(U)->eraseFromParent();
    IRBuilder<> B(Local);
    Local->replaceAllUsesWith(
        reserve(B,
                Local->getAllocationSize(F->getDataLayout())
                    .value_or(TypeSize::getZero()),
                Local->getAlign()));
    Local->eraseFromParent();
  }
}

/// The barriers after which \p I is still needed.
SmallVector<Splitter::Cut> Splitter::cutsCrossedBy(Instruction &I) const {
  SmallVector<BasicBlock *> Work;
  for (Use &U : I.uses()) {
    auto *User = cast<Instruction>(U.getUser());
    auto *Merge = dyn_cast<PHINode>(User);
    Work.push_back(Merge ? Merge->getIncomingBlock(U) : User->getParent());
  }
  SmallPtrSet<BasicBlock *, 16> LiveIn;
  while (!Work.empty())
    if (BasicBlock *Block = Work.pop_back_val();
        Block != I.getParent() && LiveIn.insert(Block).second)
      append_range(Work, predecessors(Block));
  return filter_to_vector(Cuts,
                          [&](Cut C) { return LiveIn.contains(C.Enter); });
}

void Splitter::save(Instruction &I, ArrayRef<Cut> Across) {
  const DataLayout &DL = F->getDataLayout();
  IRBuilder<> B(F->getEntryBlock().getTerminator());
  Value *Slot = reserve(B, DL.getTypeAllocSize(I.getType()),
                        DL.getABITypeAlign(I.getType()));
  SSAUpdater Updater;
  Updater.Initialize(I.getType(), I.getName());
  Updater.AddAvailableValue(I.getParent(), &I);
  for (Cut C : Across) {
    B.SetInsertPoint(C.Leave->getTerminator());
    markSaved(B.CreateStore(&I, Slot));
    B.SetInsertPoint(C.Enter->getTerminator());
    Updater.AddAvailableValue(C.Enter,
                              markSaved(B.CreateLoad(I.getType(), Slot)));
  }
  for (Use *U : to_vector(make_pointer_range(I.uses())))
    Updater.RewriteUseAfterInsertions(*U);
  Updater.UpdateDebugValues(&I);
}

/// Turns each barrier into a return, and what follows it into an entry.
void Splitter::cut() {
  for (CallBase *Barrier : Barriers) {
    BasicBlock *Leave = Barrier->getParent()->splitBasicBlock(Barrier);
    BasicBlock *Enter = Leave->splitBasicBlock(Barrier);
    Enter->splitBasicBlock(Barrier);
    Barrier->eraseFromParent();
    Cuts.push_back({Leave, Enter});
  }
  SmallVector<std::pair<Instruction *, SmallVector<Cut>>> Live;
  for (BasicBlock &Block : drop_begin(*F))
    for (Instruction &I : Block)
      if (SmallVector<Cut> Across = cutsCrossedBy(I); !Across.empty())
        Live.emplace_back(&I, std::move(Across));

  IRBuilder<> B(F->getContext());
  auto StopAt = [&](uint8_t Next, BasicBlock &Block) {
    Block.getTerminator()->eraseFromParent();
    B.SetInsertPoint(&Block);
    markSaved(B.CreateStore(
        B.getInt8(Next),
        B.CreateInBoundsPtrAdd(F->getArg(Frames), F->getArg(Rank))));
    B.CreateRetVoid();
  };
  for (BasicBlock &Block : *F)
    if (isa<ReturnInst>(Block.getTerminator()))
      StopAt(0, Block);
  BasicBlock &Entry = F->getEntryBlock(), *Start = Entry.getSingleSuccessor();
  Entry.getTerminator()->eraseFromParent();
  auto *Switch =
      SwitchInst::Create(F->getArg(Region), Start, Cuts.size(), &Entry);
  for (auto [Index, C] : enumerate(Cuts)) {
    StopAt(Index + 1, *C.Leave);
    Switch->addCase(B.getInt64(Index + 1), C.Enter);
  }
  for (auto &[I, Across] : Live)
    save(*I, Across);
}

/// A copy of F for each region, with only the code that the region can reach.
SmallVector<Function *> Splitter::specialize() {
  BasicBlock &Entry = F->getEntryBlock();
  size_t Total = 0;
  for (BasicBlock *Start : successors(&Entry))
    for (BasicBlock *Block : post_order(Start))
      Total += Block->size();
  SmallVector<Function *> Code(Cuts.size() + 1, F);
  if (Total > size_t{MaxGrowth} * F->getInstructionCount())
    return Code;

  for (auto [Index, Copy] : enumerate(Code)) {
    ValueToValueMapTy Map;
    Copy = CloneFunction(F, Map);
    Copy->getArg(Region)->replaceAllUsesWith(Emit.integer(Index));
    removeUnreachableBlocks(*Copy);
  }
  F->eraseFromParent();
  return Code;
}

Regions Splitter::run() {
  SmallPtrSet<const Function *, 16> Waiting =
      functionsReaching(Emit.module(), isBarrier);
  if (!Waiting.contains(&Thread))
    return {};
  const Function *Model = &Thread;
  bool Meets = false;
  for (GlobalObject *Object : reachableFrom(&Thread)) {
    auto *Callee = dyn_cast<Function>(Object);
    if (!Callee)
      continue;
    if (needsStack(*Callee) || (Waiting.contains(Callee) &&
                                !isBarrier(*Callee) && !canBeInlined(*Callee)))
      return {};
    if (!Model->getSubprogram() && Callee->getSubprogram())
      Model = Callee;
    Meets |= Callee->hasFnAttribute(ReconvergenceMark);
  }

  if (!inlineBarriers(*createCaller(*Model), Waiting)) {
    F->eraseFromParent();
    return {};
  }
  Regions Result;
  Result.Sites.push_back(Emit.null());
  for (CallBase *Barrier : Barriers) {
    Result.Sites.push_back(inlinedSite(Barrier->getDebugLoc(), Emit));
    // The runtime has the line from that list instead.
    if (auto *Where = dyn_cast_or_null<StoreInst>(Barrier->getPrevNode());
        Where &&
        Where->getValueOperand() == Emit.site(Barrier->getDebugLoc()) &&
        !Result.Sites.back()->isNullValue())
      Where->eraseFromParent();
  }
  dropSlices();
  if (Meets)
    keepSteps();
  Analyses.invalidate(*F, SROAPass(SROAOptions::PreserveCFG).run(*F, Analyses));
  ADCEPass().run(*F, Analyses);
  Analyses.clear(*F, F->getName());

  // Locals go first, since what is computed from their addresses can then be
  // repeated.
  moveLocals();
  hoistRepeatable();
  cut();
  if (FrameBytes > abi::FrameBytesPerBlock) {
    F->eraseFromParent();
    return {};
  }
  Result.Code = specialize();
  return Result;
}

Regions asc::splitAtBarriers(Function &Thread, Emitter &Emit,
                             FunctionAnalysisManager &Analyses) {
  return Splitter(Thread, Emit, Analyses).run();
}
