//===- Reconvergence.cpp - Where the lanes of a warp meet -----------------===//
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

#include "SIMT/Reconvergence.h"
#include "Annotations.h"
#include "DeviceCode.h"
#include "SIMT/LoopCounters.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;

/// Keeps lanes in step at volatile accesses, which is how they talk in code
/// that relies on it.
static void meetAtVolatileAccesses(Function &F, Emitter &Emit) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!I->isVolatile() || !leavesFrame(*I))
      continue;
    IRBuilder<> B(I);
    if (Constant *Site = Emit.site(I->getDebugLoc()); !Site->isNullValue())
      B.CreateStore(
          Site, Emit.contextField(B, offsetof(abi::Context, Current.Where)));
    auto Meet = [&] {
      Emit.callRuntime(B, "__asc_meet", B.getVoidTy(), {})
          ->getCalledFunction()
          ->addFnAttr(ReconvergenceMark);
    };
    Meet();
    if (isa<LoadInst>(I))
      continue;
    B.SetInsertPoint(I->getParent(), std::next(I->getIterator()));
    Meet();
  }
}

namespace {
/// Makes abi::Context::At describe each call of a function in which lanes may
/// meet, while that call runs.
class StepRecorder {
public:
  StepRecorder(Function &F,
               const SmallPtrSetImpl<const Function *> &Reconverging);

  void run(Emitter &Emit);

private:
  const Loop *loopAround(const BasicBlock &Block, const DILocation *Place,
                         const Loop *Except = nullptr) const;
  const Loop *loopAround(const Instruction &I) const {
    return loopAround(*I.getParent(), I.getDebugLoc());
  }
  const Loop *loopAround(const Loop &L) const {
    return loopAround(*L.getHeader(), L.getStartLoc(), &L);
  }
  unsigned depthOf(const Loop *L) const {
    return L ? 1 + depthOf(loopAround(*L)) : 0;
  }
  bool findUpdates(const Value &V, const Loop &L,
                   SmallPtrSetImpl<const StoreInst *> &Updates) const;
  bool isCounted(const Loop &L) const;

  Function &F;
  DominatorTree Dominators;
  LoopInfo Loops;
  SmallPtrSet<const Instruction *, 16> Calls;
};
} // namespace

StepRecorder::StepRecorder(
    Function &F, const SmallPtrSetImpl<const Function *> &Reconverging)
    : F(F), Dominators(F), Loops(Dominators) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Call->isIndirectCall() || Reconverging.contains(calleeOf(I)))
        Calls.insert(Call);
}

static bool isWithin(const DILocation *Place, const Loop::LocRange &Range) {
  auto Precedes = [](const DILocation *A, const DILocation *B) {
    return A && B && A->getFile() == B->getFile() &&
           std::pair(A->getLine(), A->getColumn()) <
               std::pair(B->getLine(), B->getColumn());
  };
  return Precedes(Range.getStart(), Place) && Precedes(Place, Range.getEnd());
}

/// The innermost loop in which \p Place is written. To LLVM, the way to a
/// `break` or a `return` is outside its loop, unless Clang happens to route it
/// through a clean-up, which depends on the level of optimisation.
const Loop *StepRecorder::loopAround(const BasicBlock &Block,
                                     const DILocation *Place,
                                     const Loop *Except) const {
  for (const DomTreeNode *Node = Dominators.getNode(&Block); Node;
       Node = Node->getIDom()) {
    const Loop *L = Loops.getLoopFor(Node->getBlock());
    if (L && L != Except && L->getHeader() == Node->getBlock() &&
        (L->contains(&Block) || isWithin(Place, L->getLocRange())))
      return L;
  }
  return nullptr;
}

/// Adds to \p Updates the stores in \p L to the variables from which \p V is
/// computed. Fails if \p V may also depend on what other threads do.
bool StepRecorder::findUpdates(
    const Value &V, const Loop &L,
    SmallPtrSetImpl<const StoreInst *> &Updates) const {
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || !L.contains(I))
    return true;
  if (I->isVolatile() || I->isAtomic() || isa<PHINode>(I) || Calls.contains(I))
    return false;
  if (const Value *Address = getLoadStorePointerOperand(I)) {
    if (!isa<AllocaInst>(Address)) {
      // Memory may serve as a bound, but a search through it may never end.
      SmallPtrSet<const StoreInst *, 2> Moves;
      return findUpdates(*Address, L, Moves) && Moves.empty();
    }
    for (const User *U : Address->users())
      if (isa<StoreInst>(U) && L.contains(cast<StoreInst>(U)))
        Updates.insert(cast<StoreInst>(U));
    return true;
  }
  return all_of(I->operands(), [&](const Value *Operand) {
    return findUpdates(*Operand, L, Updates);
  });
}

/// The `b` of `a && b` if \p Decides is true, or of `a || b` if it is false.
/// Any other \p Condition is itself.
static const Value *lastOperand(const Value *Condition, bool Decides) {
  const auto *Merge = dyn_cast<PHINode>(Condition);
  if (!Merge)
    return Condition;
  Value *Shortcut = ConstantInt::getBool(Merge->getType(), !Decides);
  auto Others = filter_to_vector(Merge->operand_values(),
                                 [&](const Value *V) { return V != Shortcut; });
  return Others.size() == 1 ? Others.front() : Condition;
}

/// Whether \p L has a test like `i < n`, and steps `i` once in each iteration.
bool StepRecorder::isCounted(const Loop &L) const {
  auto IsAlwaysRun = [&](const Instruction &I) {
    return L.getLoopLatch() &&
           Dominators.dominates(I.getParent(), L.getLoopLatch());
  };
  return any_of(L.blocks(), [&](const BasicBlock *Block) {
    const auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
    SmallPtrSet<const StoreInst *, 2> Updates, Inputs;
    if (!Test || !L.isLoopExiting(Block) || !IsAlwaysRun(*Test))
      return false;
    bool GoesOnIf = L.contains(Test->getSuccessor(0));
    if (!findUpdates(*lastOperand(Test->getCondition(), GoesOnIf), L,
                     Updates) ||
        Updates.size() != 1)
      return false;
    const StoreInst &Step = **Updates.begin();
    return IsAlwaysRun(Step) &&
           findUpdates(*Step.getValueOperand(), L, Inputs) && Inputs == Updates;
  });
}

void StepRecorder::run(Emitter &Emit) {
  if (Calls.empty())
    return;
  unsigned Depth = 0;
  SmallPtrSet<const Loop *, 8> Enclosing;
  for (const Instruction *Call : Calls) {
    Depth = std::max(Depth, depthOf(loopAround(*Call)));
    for (const Loop *L = loopAround(*Call); L; L = loopAround(*L))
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
  auto Record = [&](unsigned Level, Value *Iteration, bool IsFinite) {
    B.CreateStore(
        B.CreateOr(B.CreateZExt(Iteration, B.getInt64Ty()),
                   ++Ordinal << 32 | (IsFinite ? abi::Step::Finite : 0)),
        B.CreateStructGEP(Step, Steps[Level], 1));
  };
  bool Recurses = callsItself(F);
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    if (const Loop *L = Loops.getLoopFor(Block);
        Enclosing.contains(L) && L->getHeader() == Block) {
      Value *Iteration = countIterations(*L);
      B.SetInsertPoint(Block, Block->getFirstInsertionPt());
      Record(depthOf(L) - 1, Iteration, isCounted(*L));
    }
    for (Instruction &I : *Block) {
      B.SetInsertPoint(&I);
      if (Calls.contains(&I)) {
        unsigned Level = depthOf(loopAround(I));
        Record(Level, B.getInt32(0), !Recurses);
        B.CreateStore(Steps[Level], At);
      } else if (isa<ReturnInst>(I)) {
        B.CreateStore(Outer, At);
      }
    }
  }
}

void asc::lowerReconvergence(ArrayRef<Function *> ThreadCode, Emitter &Emit) {
  for (Function *F : ThreadCode)
    meetAtVolatileAccesses(*F, Emit);
  auto Reconverging = functionsReaching(Emit.module(), [](const Function &F) {
    return F.hasFnAttribute(ReconvergenceMark) || runsUnseenCode(F);
  });
  for (Function *F : ThreadCode)
    StepRecorder(*F, Reconverging).run(Emit);
}
