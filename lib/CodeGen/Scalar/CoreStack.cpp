//===- CoreStack.cpp - The stack that scalar code would take --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scalar/Checks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace asc;
using namespace llvm;

/// Smaller arrays are not worth counting.
static constexpr uint64_t MinArrayBytes = 4096;

bool asc::isMereCopy(const AllocaInst &Local, uint64_t Bytes) {
  bool IsCopy = false;
  for (const Instruction &I : instructions(Local.getFunction())) {
    const Value *Written = nullptr;
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      Written = Store->getPointerOperand();
    else if (const auto *Range = dyn_cast<MemIntrinsic>(&I))
      Written = Range->getRawDest();
    if (!Written || getUnderlyingObject(Written, 0) != &Local)
      continue;
    const auto *Copy = dyn_cast<MemTransferInst>(&I);
    if (!Copy || Copy->getLength() !=
                     ConstantInt::get(Copy->getLength()->getType(), Bytes))
      return false;
    IsCopy = true;
  }
  return IsCopy;
}

void asc::chargeFrame(Function &F, uint64_t Bytes, Emitter &Emit) {
  if (Bytes == 0)
    return;
  auto Grow = [&](Instruction &Before, uint64_t By) {
    IRBuilder<> B(&Before);
    Emit.callRuntime(B, "__asc_grow_stack", B.getVoidTy(),
                     {B.getInt64(By), Emit.site(F.getSubprogram())});
  };
  Grow(*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), Bytes);
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.getTerminator()))
      Grow(*Block.getTerminator(), -Bytes);
}

/// The bytes of the arrays of numbers in a \p T. The API's classes have other
/// sizes on the chip, so they do not count.
static uint64_t arrayBytes(Type *T, const DataLayout &Layout) {
  if (auto *Array = dyn_cast<ArrayType>(T))
    return Array->getElementType()->isAggregateType()
               ? Array->getNumElements() *
                     arrayBytes(Array->getElementType(), Layout)
               : Layout.getTypeAllocSize(T);
  auto *Record = dyn_cast<StructType>(T);
  if (!Record ||
      (Record->hasName() && (Record->getName().contains("AscendC::") ||
                             Record->getName().contains("asc::"))))
    return 0;
  uint64_t Bytes = 0;
  for (Type *Member : Record->elements())
    Bytes += arrayBytes(Member, Layout);
  return Bytes;
}

void asc::accountForArrays(const DeviceCode &Code, Emitter &Emit) {
  for (GlobalObject *Object : Code.userCode()) {
    auto *F = dyn_cast<Function>(Object);
    if (!F || F->isDeclaration())
      continue;
    // Variables may share a place, so only the largest is certain.
    uint64_t Largest = 0;
    bool IsOfThreads = false;
    for (Instruction &I : F->getEntryBlock()) {
      IsOfThreads |=
          calleeOf(I) && calleeOf(I)->getName() == "__asc_grow_stack";
      auto *Local = dyn_cast<AllocaInst>(&I);
      uint64_t Bytes =
          Local ? arrayBytes(Local->getAllocatedType(), F->getDataLayout()) : 0;
      if (Bytes >= MinArrayBytes && !isMereCopy(*Local, Bytes))
        Largest = std::max(Largest, Bytes);
    }
    if (!IsOfThreads)
      chargeFrame(*F, Largest, Emit);
  }
}
