//===- Tags.cpp - The tags of on-chip pointers ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory/Tags.h"
#include "Annotations.h"
#include "DeviceCode.h"
#include "Emitter.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;

static constexpr uint64_t TaggedNull = uint64_t{abi::NullTag} << abi::TagShift;

bool asc::isOnChipPointer(const Type &T) {
  return T.isPointerTy() && T.getPointerAddressSpace() < NumSpaces &&
         isOnChip(static_cast<Space>(T.getPointerAddressSpace()));
}

bool asc::needsTags(const DeviceCode &Code, const Options &Opts) {
  if (Opts.Sanitize ||
      any_of(Code.roots(), [](const Root &R) { return !R.IsKernel; }))
    return true;

  bool Compares = false, HasNull = false;
  for (Function *F : Code.functions())
    for (Instruction &I : instructions(*F)) {
      const Function *Callee = calleeOf(I);
      if (Callee && Callee->isDeclaration() && isDeviceFunction(*Callee))
        return true;
      for (const Value *Operand : I.operands()) {
        if (!isOnChipPointer(*Operand->getType()))
          continue;
        Compares |= isa<ICmpInst>(I) && cast<ICmpInst>(I).isEquality();
        HasNull |= isa<ConstantPointerNull>(Operand);
      }
    }
  return Compares && HasNull;
}

void asc::tagNullOperands(Instruction &I) {
  if (!isa<StoreInst, CallBase, ReturnInst, PHINode, SelectInst, ICmpInst>(I))
    return;
  for (Use &Operand : I.operands())
    if (isa<ConstantPointerNull>(Operand) &&
        isOnChipPointer(*Operand->getType()))
      Operand = ConstantExpr::getIntToPtr(
          ConstantInt::get(Type::getInt64Ty(I.getContext()), TaggedNull),
          Operand->getType());
}

Value *asc::addressWithoutTag(IRBuilderBase &B, const Emitter &Emit,
                              Value *Pointer) {
  // The tag comes off before any index is added, which a loop over the index
  // needs if it is to be vectorised.
  Value *Base = Pointer;
  while (auto *Element = dyn_cast<GetElementPtrInst>(Base))
    Base = Element->getPointerOperand();
  Value *BaseBits = B.CreatePtrToInt(Base, B.getInt64Ty());
  Value *Address = Emit.offsetOf(B, BaseBits);
  if (Base == Pointer)
    return Address;
  return B.CreateAdd(
      Address,
      B.CreateSub(B.CreatePtrToInt(Pointer, B.getInt64Ty()), BaseBits));
}

// A 0 without a tag may be a null pointer that memset() made, or the first
// variable's address after a cast to an integer. So it equals both.
Value *asc::arePointersEqual(IRBuilderBase &B, const Emitter &Emit, Value *Left,
                             Value *Right) {
  auto Is = [&](Value *Pointer, uint64_t Bits) {
    return B.CreateICmpEQ(B.CreatePtrToInt(Pointer, B.getInt64Ty()),
                          B.getInt64(Bits));
  };
  auto MayBeNull = [&](Value *Pointer) {
    return B.CreateOr(Is(Pointer, TaggedNull), Is(Pointer, 0));
  };
  Value *HasNull = B.CreateOr(Is(Left, TaggedNull), Is(Right, TaggedNull));
  Value *AreNull = B.CreateAnd(MayBeNull(Left), MayBeNull(Right));
  Value *From = addressWithoutTag(B, Emit, Left);
  return B.CreateSelect(
      HasNull, AreNull,
      B.CreateICmpEQ(From, addressWithoutTag(B, Emit, Right)));
}
