//===- Registers.cpp - Which vector registers a line uses -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Scalar/Checks.h"
#include "asc/Basic/Annotations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace asc;
using namespace llvm;

namespace {
/// Gives each register of one function a bit.
class RegisterBits {
public:
  /// The bits of the registers that \p Argument is, or points to.
  uint64_t of(const Value &Argument, bool MayBeCopy = true);

private:
  DenseMap<const Value *, unsigned> Numbers;
};
} // namespace

uint64_t RegisterBits::of(const Value &Argument, bool MayBeCopy) {
  const Value *Pointer = &Argument;
  if (const auto *Load = dyn_cast<LoadInst>(Pointer);
      Load && !Load->getType()->isPointerTy() &&
      Load->getDataLayout().getTypeStoreSize(Load->getType()) >= VectorBytes)
    Pointer = Load->getPointerOperand();
  if (!Pointer->getType()->isPointerTy() ||
      Pointer->getType()->getPointerAddressSpace() != 0)
    return 0;

  // A reference may be to any register of a caller.
  const auto *Local = dyn_cast<AllocaInst>(getUnderlyingObject(Pointer, 0));
  if (!Local)
    return UINT64_MAX;
  std::optional<TypeSize> Size =
      Local->getAllocationSize(Local->getDataLayout());
  if (!Size || *Size < VectorBytes)
    return 0;

  // A compiler may keep a register and its copy in one.
  uint64_t Bits = uint64_t{1}
                  << Numbers.try_emplace(Local, Numbers.size()).first->second %
                         64;
  for (const User *U : Local->users())
    if (const auto *Copy = dyn_cast<MemTransferInst>(U); Copy && MayBeCopy)
      Bits |= Copy->getDest() == Local ? of(*Copy->getSource(), false) : 0;
    else if (isa<StoreInst>(U) && MayBeCopy && U->getOperand(1) == Local)
      Bits |= of(*U->getOperand(0), false);
  return Bits;
}

void asc::noteRegisters(Function &F, Emitter &Emit) {
  if (!isSIMDCode(F))
    return;
  RegisterBits Bits;
  for (Instruction &I : instructions(F)) {
    const Function *Callee = calleeOf(I);
    if (!Callee || !isAPI(*Callee))
      continue;
    uint64_t Used = 0;
    for (const Value *Argument : cast<CallBase>(I).args())
      Used |= Bits.of(*Argument);
    if (Constant *Site = Emit.site(I.getDebugLoc()); !Site->isNullValue())
      Emit.addRegisters(*Site, Used);
  }
}
