//===- NarrowVectorAccess.cpp - One member of a short vector --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory/NarrowVectorAccess.h"
#include "DeviceCode.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;

/// If \p Whole is loaded only to read or replace one member, drops it for an
/// access to that member.
static void narrow(LoadInst &Whole) {
  auto *Member = cast<Instruction>(Whole.user_back());
  Instruction *Last = Member;
  if (isa<InsertElementInst>(Member) && Member->hasOneUse()) {
    Last = cast<Instruction>(Member->user_back());
    if (getLoadStorePointerOperand(Last) != Whole.getPointerOperand())
      return;
  } else if (!isa<ExtractElementInst>(Member)) {
    return;
  }
  if (Last->getParent() != Whole.getParent() ||
      std::any_of(std::next(Whole.getIterator()), Last->getIterator(),
                  [](const Instruction &I) { return I.mayWriteToMemory(); }))
    return;

  IRBuilder<> B(Last);
  Type *Element = Whole.getType()->getScalarType();
  Value *Index = Member->getOperand(Member->getNumOperands() - 1);
  Value *Address = B.CreateGEP(Element, Whole.getPointerOperand(),
                               B.CreateZExtOrTrunc(Index, B.getInt64Ty()));
  Align Alignment = commonAlignment(
      Whole.getAlign(), Whole.getDataLayout().getTypeStoreSize(Element));
  if (Last == Member) {
    Member->replaceAllUsesWith(
        B.CreateAlignedLoad(Element, Address, Alignment, Whole.isVolatile()));
  } else {
    B.CreateAlignedStore(Member->getOperand(1), Address, Alignment,
                         Whole.isVolatile());
    Last->eraseFromParent();
  }
  Member->eraseFromParent();
  Whole.eraseFromParent();
}

void asc::narrowMemberAccesses(const DeviceCode &Code) {
  SmallVector<LoadInst *> Loads;
  for (GlobalObject *Object : Code.userCode())
    if (auto *F = dyn_cast<Function>(Object))
      for (Instruction &I : instructions(F))
        if (isa<LoadInst>(I) && I.getType()->isVectorTy() && I.hasOneUse() &&
            leavesFrame(I))
          Loads.push_back(cast<LoadInst>(&I));
  for (LoadInst *Whole : Loads)
    narrow(*Whole);
}
