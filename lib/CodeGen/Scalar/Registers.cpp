//===- Registers.cpp - Which vector registers a call uses -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The chip keeps two accesses of a vector function in order if they use one
// register, or if data flows between their registers, or from a scalar load to
// a register. Each doubt is settled in favour of that order.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Scalar/Checks.h"
#include "VectorFunctions.h"
#include "asc/Basic/Annotations.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace asc;
using namespace llvm;

/// A mask has a bit for each byte of a vector, and is the smallest register
/// that carries data.
static constexpr uint64_t MaskBytes = VectorBytes / 8;

static bool isScalarAccess(const Instruction &I) {
  auto IsInUB = [](const Value *V) {
    return V && V->getType()->isPointerTy() &&
           V->getType()->getPointerAddressSpace() ==
               static_cast<unsigned>(Space::Unified);
  };
  return isa<MemIntrinsic>(I) ? any_of(I.operand_values(), IsInUB)
                              : IsInUB(getLoadStorePointerOperand(&I));
}

namespace {
/// The registers of one function. Each is a variable or a temporary value.
class RegisterFlow {
public:
  explicit RegisterFlow(const Function &F);

  abi::Site describe(const CallBase &Call);

private:
  uint64_t sizeOf(const Value &Register) const;
  const Value *registerOf(const Value &V) const;
  SmallVector<const Value *> registersOf(const Instruction &I) const;
  void findCarriers(const CallBase &Call);
  uint64_t bitOf(const Value &Register);
  uint64_t familyOf(const Value &Register);
  uint64_t registersAwaiting(const Instruction &Load);

  /// Stands for a register that cannot be told, too.
  const Function &F;
  /// A compiler may keep a register and its copies in one.
  EquivalenceClasses<const Value *> Copies;
  /// Those between which data may flow.
  EquivalenceClasses<const Value *> Families;
  /// The masks and the like that an instruction may compute. The others are
  /// shared by unrelated work, and carry nothing between its parts.
  SmallPtrSet<const Value *, 8> Carriers;
  MapVector<const Value *, uint64_t> Bits;
  /// For the scalar loads of each line, modulo 64, the bits of the registers
  /// that may wait for them.
  SmallDenseMap<unsigned, uint64_t> Awaiting;
  bool HasUnknown = false, HasScalarAccesses = false;
};
} // namespace

uint64_t RegisterFlow::sizeOf(const Value &Register) const {
  const DataLayout &Layout = F.getDataLayout();
  if (const auto *Local = dyn_cast<AllocaInst>(&Register))
    return Local->getAllocationSize(Layout).value_or(TypeSize::getZero());
  if (const auto *Parameter = dyn_cast<Argument>(&Register);
      Parameter && (Parameter->hasByValAttr() || Parameter->hasByRefAttr()))
    return Layout.getTypeAllocSize(Parameter->getPointeeInMemoryValueType());
  return Register.getType()->isSized() && !isa<Constant>(Register)
             ? Layout.getTypeStoreSize(Register.getType()).getFixedValue()
             : 0;
}

/// The register that \p V is, or points to; or null.
const Value *RegisterFlow::registerOf(const Value &V) const {
  const Value *Object = &V;
  if (V.getType()->isPointerTy()) {
    if (V.getType()->getPointerAddressSpace() != 0)
      return nullptr;
    Object = objectOf(V);
    if (!isa<AllocaInst, Argument, Constant>(Object))
      return &F;
  }
  return sizeOf(*Object) >= MaskBytes ? Object : nullptr;
}

/// Those of the result and the operands of \p I, if it moves or computes any.
SmallVector<const Value *>
RegisterFlow::registersOf(const Instruction &I) const {
  SmallVector<const Value *> Found;
  const auto *Call = dyn_cast<CallBase>(&I);
  bool ReachesMemory = Call ? !Call->doesNotReturn()
                            : isa<LoadInst, StoreInst>(I) &&
                                  F.getDataLayout().getTypeStoreSize(
                                      getLoadStoreType(&I)) >= MaskBytes;
  if (!I.getType()->isPointerTy() && sizeOf(I) >= MaskBytes)
    Found.push_back(&I);
  for (const Value *Operand : I.operand_values())
    if (ReachesMemory || !Operand->getType()->isPointerTy())
      if (const Value *Register = registerOf(*Operand))
        Found.push_back(Register);
  return Found;
}

/// An instruction's results are its value and its first two parameters.
void RegisterFlow::findCarriers(const CallBase &Call) {
  SmallVector<const Value *> Results;
  unsigned First = Call.hasStructRetAttr();
  if (registersOf(Call).size() > 1)
    Results.push_back(First ? Call.getArgOperand(0) : &Call);
  for (unsigned Index = First; Index < std::min(First + 2, Call.arg_size());
       ++Index)
    Results.push_back(Call.getArgOperand(Index));
  for (const Value *Result : Results)
    if (const Value *Register = registerOf(*Result))
      Carriers.insert(Copies.getOrInsertLeaderValue(Register));
}

RegisterFlow::RegisterFlow(const Function &F) : F(F) {
  SmallVector<const CallBase *> Calls;
  for (const Instruction &I : instructions(F)) {
    if (I.isLifetimeStartOrEnd())
      continue;
    HasScalarAccesses |= isScalarAccess(I);
    SmallVector<const Value *> Used = registersOf(I);
    HasUnknown |= is_contained(Used, &F);
    if (isa<CallBase>(I) && !isa<MemIntrinsic>(I))
      Calls.push_back(cast<CallBase>(&I));
    else
      for (const Value *Each : Used)
        Copies.unionSets(Used.front(), Each);
  }
  for (const CallBase *Call : Calls)
    findCarriers(*Call);
  for (const CallBase *Call : Calls) {
    const Value *First = nullptr;
    for (const Value *Each : registersOf(*Call)) {
      const Value *Leader = Copies.getOrInsertLeaderValue(Each);
      if (bitOf(*Each) == 0 && !Carriers.contains(Leader))
        continue;
      First = First ? First : Leader;
      Families.unionSets(First, Leader);
    }
  }
  for (const Instruction &I : instructions(F))
    if (!isa<StoreInst>(I) && isScalarAccess(I) && I.getDebugLoc())
      Awaiting[I.getDebugLoc().getLine() % 64] |= registersAwaiting(I);
}

/// The bits of the registers that data may flow to or from \p Register.
uint64_t RegisterFlow::familyOf(const Value &Register) {
  const Value *Own = Copies.getLeaderValue(&Register);
  uint64_t Family = 0;
  for (auto [Leader, Bit] : Bits)
    if (Families.isEquivalent(Own, Leader))
      Family |= Bit;
  return Family;
}

/// All of them, unless its value only goes through variables and arithmetic
/// into calls that have registers.
uint64_t RegisterFlow::registersAwaiting(const Instruction &Load) {
  if (!isa<LoadInst>(Load))
    return UINT64_MAX;
  uint64_t Found = 0;
  SetVector<const Value *> Derived;
  Derived.insert(&Load);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Derived.
  for (size_t Next = 0; Next != Derived.size(); ++Next)
    for (const User *U : Derived[Next]->users()) {
      const auto &I = cast<Instruction>(*U);
      uint64_t Reached = 0;
      for (const Value *Each : registersOf(I))
        Reached |= bitOf(*Each) ? familyOf(*Each) : 0;
      Found |= Reached;
      if (Reached != 0 || I.isLifetimeStartOrEnd())
        continue;
      const Value *Result = &I;
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        Result = objectOf(*Store->getPointerOperand());
      if (isa<StoreInst>(I) && isScalarAccess(I))
        continue;
      if (I.isTerminator() || isa<CallBase>(I) ||
          (isa<StoreInst>(I) && !isa<AllocaInst>(Result)))
        return UINT64_MAX;
      Derived.insert(Result);
    }
  return Found;
}

/// Only a whole vector has one.
uint64_t RegisterFlow::bitOf(const Value &Register) {
  const Value *Leader = Copies.getOrInsertLeaderValue(&Register);
  if (Leader == Copies.getOrInsertLeaderValue(&F))
    return UINT64_MAX;
  if (sizeOf(Register) < VectorBytes)
    return 0;
  return Bits.try_emplace(Leader, uint64_t{1} << Bits.size() % 64)
      .first->second;
}

abi::Site RegisterFlow::describe(const CallBase &Call) {
  abi::Site Details{};
  Details.HasScalarAccesses = HasScalarAccesses;
  const Value *Own = nullptr;
  for (const Value *Each : registersOf(Call))
    if (uint64_t Bit = bitOf(*Each)) {
      Details.Registers |= Bit;
      Own = Copies.getLeaderValue(Each);
    }
  if (!Own || HasUnknown)
    return Details;
  for (auto [Leader, Bit] : Bits)
    Details.Unrelated |= Bit;
  Details.Unrelated &= ~familyOf(*Own);
  for (auto [Line, Registers] : Awaiting)
    if (!(Registers & Details.Registers))
      Details.UnawaitedLoads |= uint64_t{1} << Line;
  return Details;
}

void asc::noteRegisters(Function &F, Emitter &Emit) {
  if (!F.hasFnAttribute(annotation::SIMDVF))
    return;
  RegisterFlow Flow(F);
  for (Instruction &I : instructions(F))
    if (const Function *Callee = calleeOf(I); Callee && isAPI(*Callee))
      Emit.describeCall(cast<CallBase>(I), Flow.describe(cast<CallBase>(I)));
}
