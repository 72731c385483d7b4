//===- AArch64.cpp - What x86-64 does by itself ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AArch64.h"
#include "Coverage.h"
#include "asc/CodeGen/Pass.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace asc;
using namespace llvm;

/// AArch64 gives every integer division a result.
static void stopBadDivision(Instruction &Division, Emitter &Emit) {
  auto *Integer = dyn_cast<IntegerType>(Division.getType());
  if (!Integer)
    return;
  IRBuilder<> B(&Division);
  Value *Dividend = Division.getOperand(0), *Divisor = Division.getOperand(1);
  if (const auto *Known = dyn_cast<ConstantInt>(Divisor);
      Known && !Known->isZero())
    return;
  Value *IsBad = B.CreateIsNull(Divisor);
  if (is_contained({Instruction::SDiv, Instruction::SRem},
                   Division.getOpcode())) {
    Value *IsLeast = B.CreateICmpEQ(
        Dividend, B.getInt(APInt::getSignMask(Integer->getBitWidth())));
    Value *Negates =
        B.CreateICmpEQ(Divisor, Constant::getAllOnesValue(Integer));
    IsBad = B.CreateOr(IsBad, B.CreateLogicalAnd(Negates, IsLeast));
  }
  B.SetInsertPoint(SplitBlockAndInsertIfThen(IsBad, Division.getIterator(),
                                             /*Unreachable=*/true));
  Emit.callRuntime(B, "__asc_division_fault", B.getVoidTy(), {});
}

/// A float that does not fit an integer of 8 or 16 bits leaves the low bits of
/// an int, or 0 if it does not fit that either.
static void wrapConversion(Instruction &Cast) {
  if (Cast.getType()->getScalarSizeInBits() >= 32)
    return;
  IRBuilder<> B(&Cast);
  Value *Number = Cast.getOperand(0);
  Type *Int = Cast.getType()->getWithNewBitWidth(32);
  Value *Fits =
      B.CreateFCmpOLT(B.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, Number),
                      ConstantFP::get(Number->getType(), 0x1p31));
  Value *Whole = B.CreateSelect(Fits, B.CreateFPToSI(Number, Int),
                                Constant::getNullValue(Int));
  Cast.replaceAllUsesWith(B.CreateTrunc(Whole, Cast.getType()));
}

/// Blocks on different host threads signal by volatile and atomic accesses. So
/// a store must follow the data that it announces, and a load precede it.
static void orderSignal(Instruction &Access) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  if (isCoverageCount(Access) ||
      (Pointer && isa<AllocaInst>(getUnderlyingObject(Pointer))))
    return;
  if (!isa<LoadInst>(Access))
    IRBuilder<>(&Access).CreateFence(AtomicOrdering::Release);
  if (!isa<StoreInst>(Access))
    IRBuilder<>(Access.getNextNode()).CreateFence(AtomicOrdering::Acquire);
}

void asc::adaptToAArch64(const DeviceCode &Code, Emitter &Emit) {
  SmallVector<Instruction *> All;
  for (GlobalObject *Object : Code.userCode())
    if (auto *F = dyn_cast<Function>(Object))
      append_range(All, make_pointer_range(instructions(F)));
  for (Instruction *I : All)
    if (I->isIntDivRem())
      stopBadDivision(*I, Emit);
    else if (isa<FPToSIInst, FPToUIInst>(I))
      wrapConversion(*I);
    else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
             (I->isVolatile() || I->isAtomic()))
      orderSignal(*I);
}

PreservedAnalyses WidenBFloat16Pass::run(Module &M, ModuleAnalysisManager &) {
  if (!M.getTargetTriple().isAArch64())
    return PreservedAnalyses::all();
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!isa<FPExtInst>(I) || !I.getType()->getScalarType()->isFP128Ty())
        continue;
      Value *Number = I.getOperand(0);
      Type *From = Number->getType();
      if (!From->getScalarType()->isBFloatTy())
        continue;
      // By its bits, since the back end would join two conversions again.
      IRBuilder<> B(&I);
      Value *Bits = B.CreateZExt(
          B.CreateBitCast(Number, From->getWithNewType(B.getInt16Ty())),
          From->getWithNewType(B.getInt32Ty()));
      I.setOperand(0, B.CreateBitCast(B.CreateShl(Bits, 16),
                                      From->getWithNewType(B.getFloatTy())));
    }
  return PreservedAnalyses::none();
}
