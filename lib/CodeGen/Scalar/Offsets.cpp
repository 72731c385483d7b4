//===- Offsets.cpp - Offsets into GM that overflow 32 bits ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Scalar/Checks.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;

/// Adds to \p Offsets those operands of \p I that say where in GM it goes.
static void addOffsets(Instruction &I, const Options &Opts,
                       SetVector<Value *> &Offsets) {
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
    if (Step->getAddressSpace() == static_cast<unsigned>(Space::Global) ||
        (Opts.PureSIMT && !isLocal(*Step, Opts)))
      Offsets.insert_range(Step->indices());
    return;
  }
  // The first integer of a subscript, GetValue or SetValue.
  const Function *Callee = calleeOf(I);
  if (!Callee || !isAPI(*Callee) ||
      !Callee->getName().contains("7AscendC12GlobalTensor") ||
      !is_contained({"operator[]", "operator()", "GetValue", "SetValue"},
                    StringRef(sourceName(Callee->getName()))))
    return;
  for (Value *Argument : cast<CallBase>(I).args())
    if (Argument->getType()->isIntegerTy())
      return void(Offsets.insert(Argument));
}

static void checkProduct(BinaryOperator &Product, Emitter &Emit) {
  IRBuilder<> B(&Product);
  Value *Left = B.CreateSExt(Product.getOperand(0), B.getInt64Ty());
  Value *Right = B.CreateSExt(Product.getOperand(1), B.getInt64Ty());
  Value *Exact = B.CreateMul(Left, Right);
  // An unsigned product with a factor that stands for a negative number is
  // meant to wrap around.
  Value *Overflows =
      Product.hasNoSignedWrap()
          ? B.CreateICmpNE(Exact,
                           B.CreateSExt(B.CreateTrunc(Exact, B.getInt32Ty()),
                                        B.getInt64Ty()))
          : B.CreateAnd(B.CreateICmpSGT(Exact, B.getInt64(UINT32_MAX)),
                        B.CreateIsNotNeg(Left));
  Product.dropPoisonGeneratingFlags();
  Emit.reportIf(Overflows, Product, "__asc_offset_overflow", Exact,
                Product.getDebugLoc());
}

void asc::checkOffsets(Function &F, Emitter &Emit, const Options &Opts) {
  SetVector<Value *> Offsets;
  for (Instruction &I : instructions(F))
    addOffsets(I, Opts, Offsets);

  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Offsets.
  for (size_t Next = 0; Next != Offsets.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Offsets[Next]);
    if (!I)
      continue;
    if (isa<AllocaInst>(I)) {
      for (User *U : I->users())
        if (isa<StoreInst>(U) && U->getOperand(0)->getType()->isIntegerTy())
          Offsets.insert(U->getOperand(0));
    } else if (isa<LoadInst, SExtInst, ZExtInst>(I) ||
               is_contained({Instruction::Add, Instruction::Mul},
                            I->getOpcode())) {
      Offsets.insert_range(I->operand_values());
    }
  }

  for (Value *Part : Offsets)
    if (auto *Product = dyn_cast<BinaryOperator>(Part);
        Product && Product->getOpcode() == Instruction::Mul &&
        Product->getType()->isIntegerTy(32))
      checkProduct(*Product, Emit);
}
