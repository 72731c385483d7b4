//===- Accesses.cpp - The loads, stores and calls of device code ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory/Accesses.h"
#include "Annotations.h"
#include "Arithmetic.h"
#include "Coverage.h"
#include "Divisions.h"
#include "Memory/Tags.h"
#include "Scalar/Checks.h"
#include "asc/Basic/Annotations.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <cmath>

using namespace asc;
using namespace llvm;

static Space spaceOf(const Value &Pointer) {
  unsigned Number = Pointer.getType()->getPointerAddressSpace();
  return Number < NumSpaces ? static_cast<Space>(Number) : Space::Generic;
}

static bool isCastBetweenSpaces(const Value &V) {
  const auto *Expression = dyn_cast<ConstantExpr>(&V);
  return Expression &&
         (isa<AddrSpaceCastOperator>(Expression) ||
          any_of(Expression->operands(), [](const Value *Operand) {
            return isCastBetweenSpaces(*Operand);
          }));
}

/// Turns each constant cast between spaces in \p F into an instruction.
static void expandConstantCasts(Function &F) {
  for (;;) {
    SmallVector<Constant *> Casts;
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        if (isCastBetweenSpaces(*Operand))
          Casts.push_back(cast<Constant>(Operand));
    if (Casts.empty())
      return;
    expandConstants(Casts, F, /*IncludeSelf=*/true);
  }
}

/// Whether \p Load is the first step of assigning to a bit-field.
static bool isWrittenBack(const LoadInst &Load) {
  const Value *Next = &Load;
  for (unsigned Opcode : std::array<unsigned, 3>{
           Instruction::And, Instruction::Or, Instruction::Store}) {
    if (!Next->hasOneUse() ||
        cast<Instruction>(Next->user_back())->getOpcode() != Opcode)
      return false;
    Next = Next->user_back();
  }
  return cast<StoreInst>(Next)->getPointerOperand() == Load.getPointerOperand();
}

/// What the chip needs of an access of \p Bytes bytes that is said to be
/// aligned to \p Stated. It moves at most 16 bytes at a time.
static unsigned alignmentFlags(Align Stated, const Value *Bytes) {
  const auto *Size = dyn_cast<ConstantInt>(Bytes);
  uint64_t Widest = Size && !Size->isZero() ? Size->getLimitedValue(16) : 1;
  return Log2(commonAlignment(Stated, Widest)) * abi::AccessAlignmentUnit;
}

static unsigned floatFlags(const Type &Accessed) {
  return static_cast<unsigned>(floatTypeOf(Accessed)) * abi::AccessFloatUnit;
}

/// The type of the local variable that \p I copies, if it copies one.
static const Type *copiedType(const MemIntrinsic &I) {
  const auto *Copy = dyn_cast<MemTransferInst>(&I);
  const auto *Local = Copy ? dyn_cast<AllocaInst>(Copy->getSource()) : nullptr;
  return Local ? Local->getAllocatedType() : nullptr;
}

/// Whether \p V is a kernel's parameter, which never points into UB.
static bool isKernelArgument(const Value &V) {
  const auto *Load = dyn_cast<LoadInst>(&V);
  return Load && isKernel(*Load->getFunction()) &&
         any_of(Load->getPointerOperand()->users(), [](const User *U) {
           return isa<StoreInst>(U) && isa<Argument>(U->getOperand(0));
         });
}

namespace {
class AccessLowering : public InstVisitor<AccessLowering> {
public:
  AccessLowering(Emitter &Emit, const Options &Opts, bool HasTags,
                 bool IsUserCode)
      : Emit(Emit), Opts(Opts), HasTags(HasTags), IsUserCode(IsUserCode) {}

  void run(Function &F) {
    expandConstantCasts(F);
    // Casts go last: an access through one is checked by the space it came
    // from.
    auto Original = to_vector(make_pointer_range(instructions(F)));
    SmallVector<AddrSpaceCastInst *> Casts;
    for (Instruction *I : Original) {
      if (HasTags)
        tagNullOperands(*I);
      if (auto *Cast = dyn_cast<AddrSpaceCastInst>(I))
        Casts.push_back(Cast);
      else
        visit(I);
    }
    for (AddrSpaceCastInst *Cast : Casts)
      lowerCast(*Cast);
  }

  void visitLoadInst(LoadInst &I) {
    lowerScalar(I, I.getPointerOperandIndex(), I.getType(),
                abi::AccessReads |
                    (isWrittenBack(I) ? abi::AccessIsWrittenBack : 0),
                /*Polls=*/!I.isSimple());
  }

  void visitStoreInst(StoreInst &I) {
    lowerScalar(I, I.getPointerOperandIndex(), I.getValueOperand()->getType(),
                abi::AccessWrites, /*Polls=*/false);
  }

  void visitAtomicRMWInst(AtomicRMWInst &I) {
    if (!isCoverageCount(I))
      lowerScalar(I, I.getPointerOperandIndex(), I.getType(),
                  abi::AccessReads | abi::AccessWrites, /*Polls=*/true);
  }

  void visitAtomicCmpXchgInst(AtomicCmpXchgInst &I) {
    lowerScalar(I, I.getPointerOperandIndex(), I.getNewValOperand()->getType(),
                abi::AccessReads | abi::AccessWrites, /*Polls=*/true);
  }

  void visitMemIntrinsic(MemIntrinsic &I) {
    if (auto *Transfer = dyn_cast<MemTransferInst>(&I))
      if (lowerRange(I, Transfer->getRawSourceUse(), abi::AccessReads))
        Transfer->setSourceAlignment(Align());
    const Type *Copied = copiedType(I);
    if (lowerRange(I, I.getRawDestUse(),
                   abi::AccessWrites | (Copied ? floatFlags(*Copied) : 0)))
      I.setDestAlignment(Align());
  }

  // A program never sees a pointer's tag.
  void visitPtrToIntInst(PtrToIntInst &I) { dropTag(I.getOperandUse(0)); }
  void visitICmpInst(ICmpInst &I) {
    if (!I.isEquality() || !isTagged(*I.getOperand(0))) {
      for (Use &Operand : I.operands())
        dropTag(Operand);
      return;
    }
    IRBuilder<> B(&I);
    Value *Equal = arePointersEqual(B, Emit, I.getOperand(0), I.getOperand(1));
    I.replaceAllUsesWith(
        I.getPredicate() == ICmpInst::ICMP_EQ ? Equal : B.CreateNot(Equal));
    I.eraseFromParent();
  }

  void visitFPToSIInst(FPToSIInst &I) { saturate(I, /*IsSigned=*/true); }
  void visitFPToUIInst(FPToUIInst &I) { saturate(I, /*IsSigned=*/false); }

  void visitCallBase(CallBase &Call) {
    Function *Callee = Call.getCalledFunction();
    if (!Callee)
      return;
    if (Callee->hasFnAttribute(annotation::IsDevice))
      Call.replaceAllUsesWith(ConstantInt::getTrue(Call.getContext()));
    if (Callee->getName() == "__assert_fail")
      Call.setCalledFunction(Emit.module().getOrInsertFunction(
          "__asc_assert_fail", Call.getFunctionType()));
    if (!IsUserCode || !isAPI(*Callee) || isInlineAPI(*Callee))
      return;
    IRBuilder<> B(&Call);
    if (Constant *Site = Emit.site(Call); !Site->isNullValue())
      B.CreateStore(
          Site, Emit.contextField(B, offsetof(abi::Context, Current.Where)));
  }

private:
  /// The chip converts to the nearest limit of a 32-bit or 64-bit integer, and
  /// a NaN to 0. Unlike llvm.fptosi.sat, these selections are vectorised.
  void saturate(CastInst &Cast, bool IsSigned) const {
    Type *To = Cast.getDestTy(), *From = Cast.getSrcTy();
    unsigned Bits = To->getScalarSizeInBits();
    if (!IsUserCode || Bits < 32)
      return;
    IRBuilder<> B(&Cast);
    Value *Number = Cast.getOperand(0);
    double Bound = std::ldexp(1, IsSigned ? Bits - 1 : Bits);
    APInt Greatest = APSInt::getMaxValue(Bits, !IsSigned);
    Value *Result = B.Insert(Cast.clone());
    auto Replace = [&](Value *Where, const APInt &Limit) {
      Result = B.CreateSelect(Where, ConstantInt::get(To, Limit), Result);
    };
    Replace(B.CreateFCmpOGE(Number, ConstantFP::get(From, Bound)), Greatest);
    Replace(
        B.CreateFCmpOLE(Number, ConstantFP::get(From, IsSigned ? -Bound : 0)),
        ~Greatest);
    Replace(B.CreateFCmpUNO(Number, Number), APInt::getZero(Bits));
    Cast.replaceAllUsesWith(Result);
  }

  bool isTagged(const Value &V) const {
    return HasTags && isOnChipPointer(*V.getType());
  }

  /// \p Pointer as an integer, without its tag.
  Value *addressOf(IRBuilderBase &B, Value *Pointer) const {
    return isTagged(*Pointer) ? addressWithoutTag(B, Emit, Pointer)
                              : B.CreatePtrToInt(Pointer, B.getInt64Ty());
  }

  void dropTag(Use &Pointer) const {
    if (!isTagged(*Pointer))
      return;
    IRBuilder<> B(cast<Instruction>(Pointer.getUser()));
    Pointer = B.CreateIntToPtr(addressOf(B, Pointer), Pointer->getType());
  }

  /// In pure SIMT, the pointer that is subscripted says which array is meant.
  Value *tagFromBase(IRBuilderBase &B, Value *Pointer) const {
    Value *Base = Pointer;
    while (auto *Element = dyn_cast<GetElementPtrInst>(Base))
      Base = Element->getPointerOperand();
    if (!Opts.PureSIMT || !Emit.hasTaggedPointers() || Base == Pointer ||
        spaceOf(*Pointer) != Space::Generic || isKernelArgument(*Base))
      return B.getInt32(0);
    CallInst *Tag =
        Emit.callRuntime(B, "__asc_tag_of", B.getInt32Ty(),
                         {addressOf(B, Base), addressOf(B, Pointer)});
    Tag->setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
    return B.CreateMul(Tag, B.getInt32(abi::AccessTagUnit));
  }

  /// The tag of \p Pointer, as a part of the flags of `__asc_access`.
  Value *tagOf(IRBuilderBase &B, Value *Pointer) const {
    Value *Bits = isOnChip(spaceOf(*Pointer))
                      ? B.CreatePtrToInt(Pointer, B.getInt64Ty())
                      : Emit.taggedPointerBehind(*Pointer);
    if (!Bits)
      return tagFromBase(B, Pointer);
    Value *Tag =
        B.CreateLShr(B.CreateSub(Bits, Emit.offsetOf(B, Bits)), abi::TagShift);
    return B.CreateMul(B.CreateTrunc(Tag, B.getInt32Ty()),
                       B.getInt32(abi::AccessTagUnit));
  }

  /// Whether \p Pointer may reach memory other than the stack and constants.
  bool mayBeDeviceMemory(const Value &Pointer) const {
    if (spaceOf(Pointer) != Space::Generic)
      return true;
    const Value *Object = getUnderlyingObject(&Pointer, /*MaxLookup=*/0);
    if (spaceOf(*Object) != Space::Generic)
      return true;
    const auto *Parameter = dyn_cast<Argument>(Object);
    return Opts.PureSIMT && !isa<AllocaInst, GlobalValue>(Object) &&
           !(Parameter && Parameter->hasPointeeInMemoryValueAttr());
  }

  /// Checks an access of \p Bytes at \p Pointer, and returns its host address.
  Value *access(IRBuilderBase &B, Value *Pointer, Value *Bytes,
                unsigned Flags) {
    Space Memory = spaceOf(*Pointer);
    Value *Address = addressOf(B, Pointer);
    if (IsUserCode && Opts.Sanitize)
      Emit.callRuntime(B, "__asc_access", B.getVoidTy(),
                       {B.getInt32(static_cast<unsigned>(Memory)), Address,
                        Bytes, B.CreateOr(tagOf(B, Pointer), Flags), site(B)})
          // A check reads `threadIdx`, and what earlier stores have left.
          ->setMemoryEffects(MemoryEffects::readOnly() |
                             MemoryEffects::inaccessibleMemOnly());
    return isOnChip(Memory) ? Emit.hostAddress(B, Memory, Address) : Pointer;
  }

  Value *site(IRBuilderBase &B) {
    return IsUserCode ? Emit.site(B.getCurrentDebugLocation()) : Emit.null();
  }

  template <typename InstT>
  void lowerScalar(InstT &I, unsigned Operand, Type *Accessed, unsigned Flags,
                   bool Polls) {
    IRBuilder<> B(&I);
    Value *Pointer = I.getOperand(Operand);
    Value *Bytes = B.getInt64(I.getDataLayout().getTypeStoreSize(Accessed));
    if (mayBeDeviceMemory(*Pointer)) {
      if (I.isVolatile() || I.isAtomic())
        Flags |= abi::AccessIsVolatile;
      Flags |= alignmentFlags(I.getAlign(), Bytes) | floatFlags(*Accessed);
      Pointer = access(B, Pointer, Bytes, Flags);
      I.setOperand(Operand, Pointer);
      // The host must survive what the chip would call misaligned.
      if (!I.isAtomic())
        I.setAlignment(Align());
    }
    if (Polls && !isa<AllocaInst>(getUnderlyingObject(Pointer)))
      Emit.callRuntime(
          B, "__asc_poll", B.getVoidTy(),
          {B.CreateAddrSpaceCast(Pointer, B.getPtrTy()), Bytes, site(B)});
  }

  bool lowerRange(MemIntrinsic &I, Use &Pointer, unsigned Flags) {
    if (!mayBeDeviceMemory(*Pointer))
      return false;
    IRBuilder<> B(&I);
    Value *Bytes = B.CreateZExt(I.getLength(), B.getInt64Ty());
    Flags |= alignmentFlags(
        I.getParamAlign(Pointer.getOperandNo()).valueOrOne(), Bytes);
    // The intrinsic is overloaded on its pointer types, so they must stay.
    Pointer = B.CreateAddrSpaceCast(access(B, Pointer, Bytes, Flags),
                                    Pointer->getType());
    return true;
  }

  void lowerCast(AddrSpaceCastInst &Cast) {
    Space From = spaceOf(*Cast.getPointerOperand()), To = spaceOf(Cast);
    if (!isOnChip(From) && !isOnChip(To))
      return;
    IRBuilder<> B(&Cast);
    Value *Address = addressOf(B, Cast.getPointerOperand());
    Value *Result = nullptr;
    if (To == Space::Generic) {
      Result = Emit.hostAddress(B, From, Address);
    } else {
      if (From == Space::Generic)
        Address = B.CreateSub(
            Address, B.CreatePtrToInt(Emit.hostAddress(B, To, B.getInt64(0)),
                                      B.getInt64Ty()));
      Result = B.CreateIntToPtr(Address, Cast.getType());
    }
    Cast.replaceAllUsesWith(Result);
    Cast.eraseFromParent();
  }

  Emitter &Emit;
  const Options &Opts;
  bool HasTags;
  bool IsUserCode;
};
} // namespace

void asc::lowerAccesses(const DeviceCode &Code, Emitter &Emit,
                        const Options &Opts, bool HasTags) {
  SetVector<GlobalObject *> UserCode = Code.userCode();
  auto Exchanges = functionsReaching(Emit.module(), [](const Function &F) {
    return F.hasFnAttribute(ReconvergenceMark) || F.hasFnAttribute(BarrierMark);
  });
  for (Function *F : Code.functions()) {
    if (UserCode.contains(F))
      guardDivisions(*F, Emit, Opts.Sanitize);
    if (UserCode.contains(F) && Opts.Sanitize && !F->isDeclaration()) {
      noteRegisters(*F, Emit);
      checkUnsetVariables(*F, Emit, Opts);
      checkLocalBounds(*F, Emit, Opts);
      checkOffsets(*F, Emit, Opts);
      showArithmetic(*F, Emit, [&](Function &Callee) {
        return (UserCode.contains(&Callee) && !Callee.isDeclaration()) ||
               Exchanges.contains(&Callee);
      });
    }
    AccessLowering(Emit, Opts, HasTags, UserCode.contains(F)).run(*F);
    // To a debugger an intrinsic is then one step, on the user's line.
    if (!UserCode.contains(F))
      stripDebugInfo(*F);
  }
}
