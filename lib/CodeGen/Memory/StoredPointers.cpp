//===- StoredPointers.cpp - Keeps tags out of visible bytes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pointer should keep its tag in a local variable, a member or a capture, and
// must lose it where its bytes are read as numbers. So we follow the address of
// each variable that holds on-chip pointers, through calls and references, to
// all that is done with it. A store keeps the tag only if it is known to go to
// such a variable, and nothing there is read as a number.
//
// A table of tags beside the memory would be exact. But each access to it would
// keep a variable out of the registers.
//
//===----------------------------------------------------------------------===//

#include "Memory/StoredPointers.h"
#include "Annotations.h"
#include "DeviceCode.h"
#include "Memory/Tags.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/NoFolder.h"
#include <deque>

using namespace asc;
using namespace llvm;

/// A cast of a variable's address must stay an instruction.
using Builder = IRBuilder<NoFolder>;

static constexpr StringLiteral UnionMoveMark = "asc.union_move";

static bool holdsPointer(const Type *T) {
  return isOnChipPointer(*T) || any_of(T->subtypes(), holdsPointer);
}

static bool isUnion(const Type *T) {
  const auto *Struct = dyn_cast<StructType>(T);
  return Struct && Struct->hasName() && Struct->getName().starts_with("union.");
}

static bool holdsUnion(const Type *T) {
  return isUnion(T) || any_of(T->subtypes(), holdsUnion);
}

static bool isLiteralStruct(const Type *T) {
  return isa<StructType>(T) && cast<StructType>(T)->isLiteral();
}

/// Whether \p Access moves a piece of an argument or a result with a union in
/// it. Such a piece has the type of one member, whichever the union holds.
static bool movesUnion(const Instruction &Access) {
  const Value *Object = getLoadStorePointerOperand(&Access);
  const auto *Piece = dyn_cast<GEPOperator>(Object);
  // A use of a member in the source needs no offset, and so has no such step.
  if (Piece && isUnion(Piece->getSourceElementType()))
    return true;
  if (Piece && isLiteralStruct(Piece->getSourceElementType()))
    Object = Piece->getPointerOperand();
  else if (!getLoadStoreType(&Access)->isAggregateType())
    return false;
  if (const auto *Local = dyn_cast<AllocaInst>(Object))
    return holdsUnion(Local->getAllocatedType());
  const auto *Member = dyn_cast<GEPOperator>(Object);
  return Member && holdsUnion(Member->getResultElementType());
}

void asc::markUnionMoves(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, StoreInst>(I) && holdsPointer(getLoadStoreType(&I)) &&
          movesUnion(I))
        I.setMetadata(UnionMoveMark, MDNode::get(M.getContext(), {}));
}

/// Whether \p F, whose code is elsewhere, may be one such as memcmp(). Our
/// runtime only passes objects on, and device code is taken to use their types.
static bool mayReadBytes(const Function &F) {
  bool IsRuntime =
      F.getName().starts_with("__asc_") || F.getName().starts_with("_ZN3asc");
  return !IsRuntime && !F.isIntrinsic() && !isDeviceFunction(F);
}

static Value *withoutTags(Builder &B, Value *V) {
  Type *T = V->getType();
  if (isOnChipPointer(*T))
    return B.CreateIntToPtr(B.CreatePtrToInt(V, B.getInt64Ty()), T);
  if (!holdsPointer(T))
    return V;
  uint64_t Count =
      T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
  for (unsigned Index = 0; Index != Count; ++Index)
    V = B.CreateInsertValue(V, withoutTags(B, B.CreateExtractValue(V, Index)),
                            Index);
  return V;
}

namespace {
/// A variable, in the default address space, whose type has on-chip pointers.
struct Holder {
  Holder(Value &Storage, Type &Declared, const DataLayout &DL)
      : Storage(Storage), Declared(Declared) {
    addSlots(&Declared, 0, DL);
  }

  /// The places of the pointers that have a byte among the \p Size from
  /// \p Offset on, counted from there.
  SmallVector<int64_t> slotsIn(int64_t Offset, uint64_t Size) const {
    SmallVector<int64_t> Found;
    for (const int64_t *Slot = upper_bound(Slots, Offset - PointerBytes);
         Slot != Slots.end() && *Slot - Offset < static_cast<int64_t>(Size);
         ++Slot)
      Found.push_back(*Slot - Offset);
    return Found;
  }

  static constexpr int64_t PointerBytes = 8;

  Value &Storage;
  Type &Declared;
  SmallVector<int64_t> Slots;
  /// The stores that put pointers in it.
  SmallVector<StoreInst *> Stores;
  /// The holders that are copied into it.
  SmallVector<Holder *> Sources;
  /// The addresses by which a pointer's bytes are read as something else.
  SmallSetVector<Use *, 2> Puns;
  /// Something other than Stores may put bytes in the place of a pointer.
  bool IsOverwritten = false;
  /// It may hold no tags.
  bool IsExposed = false;

private:
  void addSlots(Type *T, int64_t Offset, const DataLayout &DL) {
    if (isOnChipPointer(*T)) {
      Slots.push_back(Offset);
    } else if (auto *Struct = dyn_cast<StructType>(T)) {
      for (auto [Field, Place] :
           zip(Struct->elements(),
               DL.getStructLayout(Struct)->getMemberOffsets()))
        addSlots(Field, Offset + static_cast<int64_t>(Place), DL);
    } else if (holdsPointer(T)) {
      Type *Element = T->getArrayElementType();
      for (uint64_t Index = 0; Index != T->getArrayNumElements(); ++Index)
        addSlots(Element,
                 Offset +
                     static_cast<int64_t>(Index * DL.getTypeAllocSize(Element)),
                 DL);
    }
  }
};

/// An offset into a holder.
using Place = std::pair<Holder *, int64_t>;

/// Where an address may be kept: a variable, or a member at some offset in all
/// objects of one class.
using Home = std::pair<const void *, int64_t>;

class StoredPointers {
public:
  explicit StoredPointers(const DeviceCode &Code)
      : Roots(Code.roots()), Functions(Code.functions()),
        UserCode(Code.userCode()), DL(Functions.front()->getDataLayout()) {}

  void run();

private:
  void collect();
  Type *typeBehind(const Argument &Parameter) const;
  Home homeOf(const Value &Address) const;
  void reach(Value &Address, Place At);
  void follow(Use &Address, Place At);
  void followMember(GEPOperator &Member, Place At);
  void followCall(CallBase &Call, Use &Address, Place At);
  void noteAccess(Instruction &Access, Use &Address, Place At);
  void noteCopies();
  void expose(Holder &H);
  void hideFromPuns(Holder &H);
  void dropUnheldTags();

  ArrayRef<Root> Roots;
  std::vector<Function *> Functions;
  SetVector<GlobalObject *> UserCode;
  const DataLayout &DL;
  std::deque<Holder> Holders;
  DenseMap<Home, SmallVector<LoadInst *>> AddressLoads;
  /// Each value that may point into a holder, and where.
  SetVector<std::pair<Value *, Place>> Reached;
  /// The sources and the destinations of each copy that involves a holder.
  MapVector<MemTransferInst *, std::array<SmallVector<Place>, 2>> Copies;
};
} // namespace

Home StoredPointers::homeOf(const Value &Address) const {
  const auto *Member = dyn_cast<GEPOperator>(&Address);
  if (!Member)
    return {&Address, 0};
  APInt Offset(64, 0);
  Member->accumulateConstantOffset(DL, Offset);
  Type *Class = Member->getSourceElementType();
  // The pieces of an argument have a type of their own.
  if (const auto *Local = dyn_cast<AllocaInst>(Member->getPointerOperand());
      Local && isLiteralStruct(Class))
    Class = Local->getAllocatedType();
  return {Class, Offset.getSExtValue()};
}

/// The type with on-chip pointers that \p Parameter is used to point to, or
/// null.
Type *StoredPointers::typeBehind(const Argument &Parameter) const {
  // Clang keeps each parameter in a variable.
  const auto *Kept = Parameter.hasOneUse()
                         ? dyn_cast<StoreInst>(Parameter.user_back())
                         : nullptr;
  if (!Kept)
    return nullptr;
  for (const LoadInst *Load :
       AddressLoads.lookup(homeOf(*Kept->getPointerOperand())))
    for (const User *By : Load->users()) {
      const auto *Member = dyn_cast<GEPOperator>(By);
      Type *Used = Member ? Member->getSourceElementType()
                   : getLoadStorePointerOperand(By) == Load
                       ? getLoadStoreType(By)
                       : nullptr;
      if (Used && holdsPointer(Used))
        return Used;
    }
  return nullptr;
}

void StoredPointers::collect() {
  auto Add = [&](Value &Storage, Type *Declared) {
    if (Declared && holdsPointer(Declared))
      reach(Storage, {&Holders.emplace_back(Storage, *Declared, DL), 0});
  };
  for (GlobalObject *Object : reachableFrom(Functions))
    if (isa<GlobalVariable>(Object) && Object->getAddressSpace() == 0)
      Add(*Object, Object->getValueType());
  for (Function *F : Functions) {
    for (Argument &Parameter : F->args())
      Add(Parameter, Parameter.getPointeeInMemoryValueType());
    for (Instruction &I : instructions(*F)) {
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        Add(I, Local->getAllocatedType());
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && I.getType() == PointerType::getUnqual(I.getContext()))
        AddressLoads[homeOf(*Load->getPointerOperand())].push_back(Load);
    }
  }
  // The variables of callers in other files are known only by what is done with
  // them here.
  for (const Root &R : Roots)
    for (Function *F : R.Variants)
      if (F && !R.IsKernel)
        for (Argument &Parameter : F->args())
          Add(Parameter, typeBehind(Parameter));
}

void StoredPointers::reach(Value &Address, Place At) {
  // The bound ends the search where a loop steps through memory.
  if (At.second >= 0 && At.second <= static_cast<int64_t>(DL.getTypeAllocSize(
                                         &At.first->Declared)))
    Reached.insert({&Address, At});
}

void StoredPointers::followMember(GEPOperator &Member, Place At) {
  auto &[H, Offset] = At;
  for (auto Step = gep_type_begin(Member); Step != gep_type_end(Member);
       ++Step) {
    auto *Index = dyn_cast<ConstantInt>(Step.getOperand());
    if (StructType *Class = Step.getStructTypeOrNull()) {
      Offset += static_cast<int64_t>(
          DL.getStructLayout(Class)->getElementOffset(Index->getZExtValue()));
      // No pointer is reached by way of a member that holds none.
      if (H->slotsIn(Offset, DL.getTypeAllocSize(Step.getIndexedType()))
              .empty())
        return;
    } else if (Index) {
      Offset += Index->getSExtValue() *
                static_cast<int64_t>(Step.getSequentialElementStride(DL));
    } else if (!holdsPointer(Step.getIndexedType())) {
      // Any of its bytes may be meant. Otherwise one element stands for all.
      auto *I = dyn_cast<Instruction>(&Member);
      H->IsExposed |= I && UserCode.contains(I->getFunction());
      return;
    }
  }
  reach(Member, At);
}

void StoredPointers::followCall(CallBase &Call, Use &Address, Place At) {
  Function *Callee = Call.getCalledFunction();
  unsigned Number = Address.getOperandNo();
  bool IsUsers = UserCode.contains(Call.getFunction());
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
    if (IsUsers || Copy->getDestAddressSpace() != 0)
      Copies[Copy][&Address == &Copy->getRawDestUse()].push_back(At);
  } else if (Call.getIntrinsicID() == llvm::Intrinsic::threadlocal_address) {
    reach(Call, At);
  } else if (Callee && !Callee->isDeclaration() &&
             Number < Callee->arg_size()) {
    reach(*Callee->getArg(Number), At);
  } else if (!Callee || mayReadBytes(*Callee)) {
    At.first->IsExposed |= IsUsers;
  }
}

void StoredPointers::noteAccess(Instruction &Access, Use &Address, Place At) {
  auto [H, Offset] = At;
  Type *Accessed = getLoadStoreType(&Access);
  if (H->slotsIn(Offset, DL.getTypeStoreSize(Accessed)).empty())
    return;
  bool IsAsPointer =
      holdsPointer(Accessed) && !Access.hasMetadata(UnionMoveMark);
  auto *Store = dyn_cast<StoreInst>(&Access);
  if (IsAsPointer) {
    if (Store)
      H->Stores.push_back(Store);
  } else if (Store) {
    H->IsOverwritten = true;
  } else if (UserCode.contains(Access.getFunction())) {
    // Our headers read a pointer's bytes only to get at its tag.
    H->Puns.insert(&Address);
  }
}

void StoredPointers::follow(Use &Address, Place At) {
  User *By = Address.getUser();
  auto *I = dyn_cast<Instruction>(By);
  if (auto *Member = dyn_cast<GEPOperator>(By)) {
    followMember(*Member, At);
  } else if (!I || isa<ICmpInst>(I)) {
    return;
  } else if (isa<PHINode, SelectInst>(I)) {
    reach(*I, At);
  } else if (isa<ReturnInst>(I)) {
    for (CallBase *Call : callsOf(*I->getFunction()))
      reach(*Call, At);
  } else if (auto *Call = dyn_cast<CallBase>(I)) {
    followCall(*Call, Address, At);
  } else if (isa<StoreInst>(I) && Address.getOperandNo() == 0) {
    for (LoadInst *Load : AddressLoads.lookup(homeOf(*I->getOperand(1))))
      reach(*Load, At);
  } else if (isa<LoadInst, StoreInst>(I)) {
    noteAccess(*I, Address, At);
  } else {
    At.first->IsExposed |= UserCode.contains(I->getFunction());
  }
}

/// A copy is a pun unless it takes each pointer to the place of a pointer.
void StoredPointers::noteCopies() {
  for (auto &[Copy, Ends] : Copies) {
    auto &[Sources, Destinations] = Ends;
    auto *Length = dyn_cast<ConstantInt>(Copy->getLength());
    auto SlotsAt = [Size = Length ? Length->getZExtValue() : INT64_MAX](
                       Place At) { return At.first->slotsIn(At.second, Size); };
    for (Place To : Destinations)
      To.first->IsOverwritten |= !SlotsAt(To).empty();
    for (Place From : Sources) {
      SmallVector<int64_t> Slots = SlotsAt(From);
      if (Slots.empty())
        continue;
      if (Destinations.empty() ||
          any_of(Destinations, [&](Place To) { return SlotsAt(To) != Slots; }))
        From.first->Puns.insert(&Copy->getRawSourceUse());
      for (Place To : Destinations)
        To.first->Sources.push_back(From.first);
    }
  }
}

void StoredPointers::expose(Holder &H) {
  H.IsExposed = true;
  for (Holder *Source : H.Sources)
    if (!Source->IsExposed)
      expose(*Source);
}

/// Makes each pun read a copy without tags, so that \p H can keep its own. That
/// needs the pun to name \p H itself, and the bytes to be a pointer's for sure.
void StoredPointers::hideFromPuns(Holder &H) {
  SmallVector<APInt> Offsets;
  for (const Use *Pun : H.Puns) {
    const Value *Named = Pun->get()->stripAndAccumulateConstantOffsets(
        DL, Offsets.emplace_back(64, 0), /*AllowNonInbounds=*/true);
    H.IsExposed |=
        H.IsOverwritten || Named != &H.Storage || !isa<AllocaInst>(Named);
  }
  if (H.IsExposed)
    return;

  for (auto [Pun, Offset] : zip(H.Puns, Offsets)) {
    Instruction *Copy = cast<AllocaInst>(H.Storage).clone();
    Copy->insertAfter(cast<AllocaInst>(H.Storage).getIterator());
    Builder B(cast<Instruction>(Pun->getUser()));
    B.CreateMemCpy(Copy, Align(), &H.Storage, Align(),
                   DL.getTypeAllocSize(&H.Declared));
    for (int64_t Slot : H.Slots) {
      Value *Address = B.CreatePtrAdd(Copy, B.getInt64(Slot));
      Type *Pointer = B.getPtrTy(static_cast<unsigned>(Space::Unified));
      B.CreateAlignedStore(
          B.CreatePtrToInt(B.CreateAlignedLoad(Pointer, Address, Align()),
                           B.getInt64Ty()),
          Address, Align());
    }
    Pun->set(B.CreatePtrAdd(Copy, B.getInt(Offset)));
  }
}

/// Drops the tag of each pointer that goes to memory, except to a safe holder.
/// A union that is passed by value has lost its tags before, and may hold a
/// number.
void StoredPointers::dropUnheldTags() {
  DenseMap<const Instruction *, bool> IsSafe;
  for (const Holder &H : Holders)
    for (const StoreInst *Store : H.Stores)
      IsSafe.try_emplace(Store, true).first->second &= !H.IsExposed;
  auto Keeps = [&](const StoreInst &Store) {
    auto Known = IsSafe.find(&Store);
    return Known != IsSafe.end() ? Known->second
                                 : Store.hasMetadata(UnionMoveMark);
  };

  SmallVector<Use *> Values;
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F)) {
      if (auto *Store = dyn_cast<StoreInst>(&I)) {
        if (holdsPointer(Store->getValueOperand()->getType()) && !Keeps(*Store))
          Values.push_back(&I.getOperandUse(0));
      } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I)) {
        append_range(Values, make_pointer_range(drop_begin(I.operands())));
      } else if (auto *Call = dyn_cast<CallBase>(&I)) {
        // `va_arg` may take one for an integer.
        append_range(Values, make_pointer_range(drop_begin(
                                 Call->args(),
                                 Call->getFunctionType()->getNumParams())));
      }
    }
  for (Use *Stored : Values) {
    Builder B(cast<Instruction>(Stored->getUser()));
    Stored->set(withoutTags(B, *Stored));
  }
}

void StoredPointers::run() {
  collect();
  // By index, since following one address reaches others.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    auto [Address, At] = Reached[Next];
    for (Use &Each : Address->uses())
      follow(Each, At);
  }
  noteCopies();
  for (Holder &H : Holders)
    hideFromPuns(H);
  for (Holder &H : Holders)
    if (H.IsExposed)
      expose(H);
  dropUnheldTags();
}

void asc::hideStoredTags(const DeviceCode &Code) {
  if (!Code.functions().empty())
    StoredPointers(Code).run();
}
