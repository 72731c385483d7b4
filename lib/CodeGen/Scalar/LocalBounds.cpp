//===- LocalBounds.cpp - Subscripts of local arrays -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scalar/Checks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;

bool asc::isLocal(const Value &Pointer, const Options &Opts) {
  const Value *Object = getUnderlyingObject(&Pointer, /*MaxLookup=*/0);
  // In pure SIMT, any plain pointer may lead into GM or UB.
  return Pointer.getType()->getPointerAddressSpace() == 0 &&
         Object->getType()->getPointerAddressSpace() == 0 &&
         (!Opts.PureSIMT || isa<AllocaInst>(Object));
}

/// The array of which \p Element is a subscript, as in `array[index]`, or null.
static ArrayType *arrayOf(const Value &Element) {
  const auto *Step = dyn_cast<GetElementPtrInst>(&Element);
  return Step && Step->getNumIndices() == 2
             ? dyn_cast<ArrayType>(Step->getSourceElementType())
             : nullptr;
}

/// Whether \p Element walks all rows of a matrix, as `matrix[0][index]` may.
static bool isFlattened(const GetElementPtrInst &Element) {
  const Value &Row = *Element.getPointerOperand();
  return arrayOf(Row) && cast<GetElementPtrInst>(Row).hasAllZeroIndices();
}

static void checkAccess(Instruction &Access, Emitter &Emit) {
  Value *Pointer = getLoadStorePointerOperand(&Access);
  for (Value *Next = Pointer; auto *Step = dyn_cast<GetElementPtrInst>(Next);
       Next = Step->getPointerOperand()) {
    IRBuilder<> B(&Access);
    Value *Last = Step->getOperand(Step->getNumOperands() - 1);
    auto Report = [&](Value *IsOutside, int64_t Count) {
      Emit.reportIf(IsOutside, Access, "__asc_bad_index",
                    {B.CreateSExt(Last, B.getInt64Ty()), B.getInt64(Count),
                     B.getInt32(isa<StoreInst>(Access))},
                    Access.getDebugLoc());
    };
    if (ArrayType *Array = arrayOf(*Step)) {
      // An array of one element may stand for a longer one.
      uint64_t Count = Array->getNumElements();
      Value *IsOutside = B.CreateICmpUGE(B.CreateSExt(Last, B.getInt64Ty()),
                                         B.getInt64(Count));
      if (Count > 1 && IsOutside != B.getFalse() && !isFlattened(*Step))
        Report(IsOutside, static_cast<int64_t>(Count));
    } else if (Step->getNumIndices() == 1) {
      // What a pointer points into is known only once its function is inlined.
      if (!isa<Constant>(Last))
        Report(B.CreateIsNull(B.CreateIntrinsic(
                   B.getInt64Ty(), llvm::Intrinsic::objectsize,
                   {Step, /*Min=*/B.getFalse(), /*NullIsUnknown=*/B.getTrue(),
                    /*Dynamic=*/B.getTrue()})),
               -1);
      return;
    }
  }
}

void asc::checkLocalBounds(Function &F, Emitter &Emit, const Options &Opts) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
    if (Value *Pointer = getLoadStorePointerOperand(I);
        Pointer && I->getDebugLoc() && isa<GetElementPtrInst>(Pointer) &&
        isLocal(*Pointer, Opts))
      checkAccess(*I, Emit);
}
