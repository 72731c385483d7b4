//===- UnsetVariables.cpp - Branches on what was never set ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To shadow every variable, as MemorySanitizer does, would slow all scalar
// code. Instead a variable starts as a value that no program computes. Copies
// carry it along by themselves, and only conditions and the API's arguments are
// compared with it.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Scalar/Checks.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace asc;
using namespace llvm;

/// The rest of a larger variable keeps what the stack held.
static constexpr uint64_t MaxFilledBytes = 8192;

/// Whether \p I gives all \p Bytes of \p Local a value.
static bool initializes(const Instruction &I, const AllocaInst &Local,
                        uint64_t Bytes) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getPointerOperand() == &Local &&
           I.getDataLayout().getTypeStoreSize(
               Store->getValueOperand()->getType()) == Bytes;
  if (const auto *Range = dyn_cast<MemIntrinsic>(&I))
    return Range->getRawDest() == &Local &&
           Range->getLengthInBytes() == std::optional(APInt(64, Bytes));
  return false;
}

/// The API's classes see to their own members.
static bool isOfAPI(const Type &T) {
  return T.isStructTy() && cast<StructType>(T).hasName() &&
         T.getStructName().split('.').second.starts_with("AscendC::");
}

static Constant *unsetBytes(Module &M) {
  constexpr StringLiteral Name = "asc.unset";
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return Known;
  Constant *Words = ConstantDataArray::get(
      M.getContext(), ArrayRef(std::vector(MaxFilledBytes / 4, abi::Unset)));
  return new GlobalVariable(M, Words->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, Words, Name);
}

/// Returns false if \p Local needs no filling.
static bool fill(AllocaInst &Local) {
  std::optional<TypeSize> Bytes =
      Local.getAllocationSize(Local.getDataLayout());
  if (!Bytes || *Bytes == 0 || isOfAPI(*Local.getAllocatedType()))
    return false;
  auto Starts = filter_to_vector(to_vector(Local.users()), [](const User *U) {
    return isa<IntrinsicInst>(U) && cast<IntrinsicInst>(U)->getIntrinsicID() ==
                                        llvm::Intrinsic::lifetime_start;
  });
  Instruction &Start = Starts.size() == 1 ? *cast<Instruction>(Starts.front())
                                          : cast<Instruction>(Local);
  if (any_of(Local.users(), [&](const User *U) {
        const auto &I = *cast<Instruction>(U);
        return I.getParent() == Start.getParent() &&
               initializes(I, Local, *Bytes);
      }))
    return false;

  IRBuilder<> B(Start.getParent(),
                &Start == &Local
                    ? Start.getParent()->getFirstNonPHIOrDbgOrAlloca()
                    : std::next(Start.getIterator()));
  if (&Start == &Local && !Local.comesBefore(&*B.GetInsertPoint()))
    return false;
  B.CreateMemCpy(&Local, Local.getAlign(), unsetBytes(*Local.getModule()),
                 Align(), std::min<uint64_t>(*Bytes, MaxFilledBytes));
  return true;
}

namespace {
class UnsetChecks {
public:
  UnsetChecks(Function &F, Emitter &Emit, const Options &Opts)
      : F(F), Emit(Emit), Opts(Opts) {}

  void run();

private:
  bool mayBeUnset(const Value &V, unsigned Depth) const;
  Value *isUnset(LoadInst &Load) const;
  void checkArgument(Use &Argument) const;

  Function &F;
  Emitter &Emit;
  const Options &Opts;
  /// The variables that no pointer reaches, and that are set from the start.
  SmallPtrSet<const Value *, 32> Plain;
};
} // namespace

/// Most variables are computed, and cannot hold a mere copy of another.
bool UnsetChecks::mayBeUnset(const Value &V, unsigned Depth) const {
  const auto *Load = dyn_cast<LoadInst>(&V);
  if (!Load)
    return isa<Argument>(V) && !isKernel(F);
  const Value &Pointer = *Load->getPointerOperand();
  if (!Plain.contains(&Pointer))
    return !isa<Constant>(Pointer) && isLocal(Pointer, Opts);
  return Depth != 0 && any_of(Pointer.users(), [&](const User *U) {
           return isa<StoreInst>(U) && mayBeUnset(*U->getOperand(0), Depth - 1);
         });
}

/// Null if that cannot be so, or cannot be told.
Value *UnsetChecks::isUnset(LoadInst &Load) const {
  constexpr unsigned MaxCopies = 3;
  if (!Load.getDebugLoc() || !mayBeUnset(Load, MaxCopies))
    return nullptr;
  Type *T = Load.getType();
  uint64_t Bits = Load.getDataLayout().getTypeSizeInBits(T);
  IRBuilder<> B(Load.getNextNode());
  Value *IsUnset = nullptr;
  // A shorter number could well have the value by chance.
  if (Bits == 8 && Load.hasMetadata(LLVMContext::MD_range) &&
      !Load.user_empty() && Load.user_back()->getType()->isIntegerTy(1)) {
    IsUnset = B.CreateICmpUGE(&Load, B.getInt8(abi::Unset >> 16 & 0xFF));
  } else if ((Bits == 32 || Bits == 64) && !T->isVectorTy() &&
             !T->isAggregateType()) {
    IsUnset =
        B.CreateICmpEQ(B.CreateBitOrPointerCast(&Load, B.getIntNTy(Bits)),
                       B.getInt(APInt::getSplat(Bits, APInt(32, abi::Unset))));
  }
  if (IsUnset)
    Load.dropPoisonGeneratingMetadata();
  return IsUnset;
}

/// Shipped kernels pass unset event ids, and get by with what the stack holds.
/// So such an argument is only a warning, and counts as 0.
void UnsetChecks::checkArgument(Use &Argument) const {
  Use *Given = &Argument;
  while (isa<TruncInst, SExtInst, ZExtInst>(*Given) &&
         Given->get()->hasOneUse())
    Given = &cast<Instruction>(*Given)->getOperandUse(0);
  auto *Load = dyn_cast<LoadInst>(*Given);
  Value *IsUnset =
      Load && Load->getType()->isIntegerTy(32) ? isUnset(*Load) : nullptr;
  if (!IsUnset)
    return;
  auto &User = *cast<Instruction>(Given->getUser());
  IRBuilder<> B(&User);
  *Given = B.CreateSelect(IsUnset, B.getInt32(0), Load);
  Emit.reportIf(IsUnset, User, "__asc_unset_argument", {}, Load->getDebugLoc());
}

void UnsetChecks::run() {
  SetVector<Value *> Decisive;
  SmallVector<Use *> Arguments;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (auto *Local = dyn_cast<AllocaInst>(I);
        Local && !fill(*Local) && isAllocaPromotable(Local))
      Plain.insert(Local);
    if (isa<SwitchInst>(I) ||
        (isa<BranchInst>(I) && I->getNumSuccessors() == 2))
      Decisive.insert(I->getOperand(0));
    if (const Function *Callee = calleeOf(*I); Callee && isAPI(*Callee))
      append_range(Arguments, make_pointer_range(cast<CallBase>(I)->args()));
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Decisive.
  for (size_t Next = 0; Next != Decisive.size(); ++Next)
    if (isa<CmpInst, BinaryOperator, CastInst, PHINode>(Decisive[Next]))
      Decisive.insert_range(cast<User>(Decisive[Next])->operand_values());

  for (Value *V : Decisive)
    if (auto *Load = dyn_cast<LoadInst>(V))
      if (auto *IsUnset = cast_or_null<Instruction>(isUnset(*Load)))
        Emit.reportIf(IsUnset, *IsUnset->getNextNode(), "__asc_unset_variable",
                      {}, Load->getDebugLoc());
  for (Use *Argument : Arguments)
    checkArgument(*Argument);
}

void asc::checkUnsetVariables(Function &F, Emitter &Emit, const Options &Opts) {
  // Nearly all their variables are registers.
  if (!isSIMDCode(F))
    UnsetChecks(F, Emit, Opts).run();
}
