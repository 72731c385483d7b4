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

/// The local variable that \p I sets, if it is only ever loaded and stored.
static AllocaInst *variableSetBy(Instruction &I) {
  auto *Store = dyn_cast<StoreInst>(&I);
  auto *Variable =
      Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
  return Variable && isAllocaPromotable(Variable) ? Variable : nullptr;
}

/// Whether \p I only computes a value, and cannot fail.
static bool isArithmetic(const Instruction &I) {
  return isa<CastInst, BinaryOperator>(I) && !I.isIntDivRem();
}

/// The store that takes \p Result, if that is only computed with until then.
static StoreInst *finalStoreOf(Instruction &Result) {
  if (!Result.hasOneUse())
    return nullptr;
  Instruction &Next = *Result.user_back();
  return isArithmetic(Next) ? finalStoreOf(Next) : dyn_cast<StoreInst>(&Next);
}

/// Whether \p I sets a member that is wide enough to hold abi::Unset, of an
/// object of scalar code's that is no element of an array.
static bool setsMember(const Instruction &I) {
  const auto *Store = dyn_cast<StoreInst>(&I);
  if (!Store)
    return false;
  const auto *Member = dyn_cast<GetElementPtrInst>(Store->getPointerOperand());
  Type *Stored = Store->getValueOperand()->getType();
  return Member && Member->getAddressSpace() == 0 &&
         Member->getSourceElementType()->isStructTy() &&
         !isa<GetElementPtrInst>(Member->stripInBoundsConstantOffsets()) &&
         (Stored->isIntegerTy(32) || Stored->isIntegerTy(64));
}

namespace {
/// A store of a quotient into a member. Kernels work out members that only some
/// of their paths use, so a division by zero only leaves that one unset.
struct MemberStore {
  void unsetIfVoid(Emitter &Emit) const {
    Value *Stored = Store->getValueOperand();
    IRBuilder<> B(Store);
    Constant *Unset = B.getInt(APInt::getSplat(
        Stored->getType()->getIntegerBitWidth(), APInt(32, abi::Unset)));
    Store->setOperand(0, B.CreateSelect(IsVoid, Unset, Stored));
    B.SetInsertPoint(SplitBlockAndInsertIfThen(IsVoid, Store->getIterator(),
                                               /*Unreachable=*/false));
    B.SetCurrentDebugLocation(Division);
    Emit.callRuntime(B, "__asc_zero_divisor_for_member", B.getVoidTy(),
                     Emit.site(Division));
  }

  StoreInst *Store;
  Value *IsVoid;
  DebugLoc Division;
};

/// Follows the result of one division to where it matters.
class Guard {
public:
  Guard(Emitter &Emit, const Instruction &Division,
        SmallVectorImpl<MemberStore> &ToMembers)
      : Emit(Emit), ToMembers(ToMembers), Where(Division.getDebugLoc()) {}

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
      else if (AllocaInst *Variable = variableSetBy(User))
        followVariable(*Variable, User, IsVoid);
      else if (setsMember(User))
        ToMembers.push_back({cast<StoreInst>(&User), IsVoid, Where});
      else if (isArithmetic(User))
        follow(User, IsVoid);
      else
        check(User, IsVoid);
    }
  }

private:
  /// A second variable, which every other store of the first clears.
  static AllocaInst *addFlag(AllocaInst &Variable) {
    BasicBlock &Entry = Variable.getFunction()->getEntryBlock();
    IRBuilder<> B(&Entry, Entry.begin());
    AllocaInst *Flag = B.CreateAlloca(B.getInt1Ty());
    B.SetInsertPoint(Entry.getFirstNonPHIOrDbgOrAlloca());
    B.CreateStore(B.getFalse(), Flag);
    for (User *Each : Variable.users())
      if (auto *Store = dyn_cast<StoreInst>(Each))
        IRBuilder<>(Store).CreateStore(B.getFalse(), Flag);
    return Flag;
  }

  /// A flag holds \p IsVoid beside the variable.
  void followVariable(AllocaInst &Variable, Instruction &Store, Value *IsVoid) {
    auto [Entry, IsNew] = Flags.try_emplace(&Variable);
    if (IsNew)
      Entry->second = addFlag(Variable);
    AllocaInst *Flag = Entry->second;
    IRBuilder<>(&Store).CreateStore(IsVoid, Flag);
    if (!IsNew)
      return;
    for (User *Each : to_vector(Variable.users()))
      if (auto *Load = dyn_cast<LoadInst>(Each))
        follow(*Load, IRBuilder<>(Load).CreateLoad(IsVoid->getType(), Flag));
  }

  Emitter &Emit;
  SmallVectorImpl<MemberStore> &ToMembers;
  DebugLoc Where;
  SmallPtrSet<Instruction *, 8> Seen;
  DenseMap<AllocaInst *, AllocaInst *> Flags;
};
} // namespace

void asc::guardDivisions(Function &F, Emitter &Emit, bool Sanitizes) {
  SmallVector<MemberStore> ToMembers;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!I->isIntDivRem() || !I->getType()->isIntegerTy())
      continue;
    Value *Divisor = I->getOperand(1);
    if (const auto *Known = dyn_cast<ConstantInt>(Divisor);
        Known && !Known->isZero())
      continue;
    IRBuilder<> B(I);
    StoreInst *Store = finalStoreOf(*I);
    if (Store && (variableSetBy(*Store) || setsMember(*Store))) {
      Value *IsZero = B.CreateIsNull(Divisor);
      I->setOperand(1, B.CreateOr(Divisor, B.CreateZExt(IsZero, I->getType())));
      Guard(Emit, *I, ToMembers).follow(*I, IsZero);
    } else if (Sanitizes) {
      Guard(Emit, *I, ToMembers).check(*I, B.CreateIsNull(Divisor));
    }
  }
  // Last, since several divisions may lead to one store.
  for (const MemberStore &Each : ToMembers)
    Each.unsetIfVoid(Emit);
}
