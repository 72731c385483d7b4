//===- Divisions.cpp - Integer division by zero ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Divisions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace asc;
using namespace llvm;

/// The local variable that \p I initialises, if nothing else can change it.
static AllocaInst *variableSetOnceBy(Instruction &I) {
  auto *Store = dyn_cast<StoreInst>(&I);
  auto *Variable =
      Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
  return Variable && isAllocaPromotable(Variable) &&
                 count_if(Variable->users(), IsaPred<StoreInst>) == 1
             ? Variable
             : nullptr;
}

/// Whether \p I only computes a value, and cannot fail.
static bool isArithmetic(const Instruction &I) {
  return isa<CastInst, BinaryOperator>(I) && !I.isIntDivRem();
}

/// Whether \p Result is only computed with, until a variable takes it.
static bool endsInVariable(Instruction &Result) {
  if (!Result.hasOneUse())
    return false;
  Instruction &Next = *Result.user_back();
  return variableSetOnceBy(Next) ||
         (isArithmetic(Next) && endsInVariable(Next));
}

namespace {
/// Follows the result of one division to where it matters.
class Guard {
public:
  Guard(Emitter &Emit, const Instruction &Division)
      : Emit(Emit), Where(Division.getDebugLoc()) {}

  /// Reports the division before \p User if \p IsVoid holds there.
  void check(Instruction &User, Value *IsVoid) {
    IRBuilder<> B(SplitBlockAndInsertIfThen(IsVoid, User.getIterator(),
                                            /*Unreachable=*/true));
    B.SetCurrentDebugLocation(Where);
    Emit.callRuntime(B, "__asc_zero_divisor", B.getVoidTy(), Emit.site(Where));
  }

  /// \p IsVoid says whether \p Result comes from a division by zero.
  void follow(Instruction &Result, Value *IsVoid) {
    for (Use *Operand : to_vector(make_pointer_range(Result.uses()))) {
      auto &User = *cast<Instruction>(Operand->getUser());
      if (auto *Merge = dyn_cast<PHINode>(&User))
        check(*Merge->getIncomingBlock(*Operand)->getTerminator(), IsVoid);
      else if (!Seen.insert(&User).second)
        continue;
      else if (AllocaInst *Variable = variableSetOnceBy(User))
        followVariable(*Variable, User, IsVoid);
      else if (isArithmetic(User))
        follow(User, IsVoid);
      else
        check(User, IsVoid);
    }
  }

private:
  /// A second variable holds \p IsVoid beside the first.
  void followVariable(AllocaInst &Variable, Instruction &Store, Value *IsVoid) {
    BasicBlock &Entry = Variable.getFunction()->getEntryBlock();
    IRBuilder<> B(&Entry, Entry.begin());
    AllocaInst *Flag = B.CreateAlloca(B.getInt1Ty());
    B.SetInsertPoint(Entry.getFirstNonPHIOrDbgOrAlloca());
    B.CreateStore(B.getFalse(), Flag);
    IRBuilder<>(&Store).CreateStore(IsVoid, Flag);
    for (User *Each : to_vector(Variable.users()))
      if (auto *Load = dyn_cast<LoadInst>(Each))
        follow(*Load, IRBuilder<>(Load).CreateLoad(B.getInt1Ty(), Flag));
  }

  Emitter &Emit;
  DebugLoc Where;
  SmallPtrSet<Instruction *, 8> Seen;
};
} // namespace

void asc::guardDivisions(Function &F, Emitter &Emit, bool Sanitizes) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!I->isIntDivRem() || !I->getType()->isIntegerTy())
      continue;
    Value *Divisor = I->getOperand(1);
    if (const auto *Known = dyn_cast<ConstantInt>(Divisor);
        Known && !Known->isZero())
      continue;
    IRBuilder<> B(I);
    if (endsInVariable(*I)) {
      Value *IsZero = B.CreateIsNull(Divisor);
      I->setOperand(1, B.CreateOr(Divisor, B.CreateZExt(IsZero, I->getType())));
      Guard(Emit, *I).follow(*I, IsZero);
    } else if (Sanitizes) {
      Guard(Emit, *I).check(*I, B.CreateIsNull(Divisor));
    }
  }
}
