//===- Arithmetic.cpp - Shows scalar arithmetic to observers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Annotations.h"
#include "DeviceCode.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace asc;
using namespace llvm;

/// As many as `__asc_show_arithmetic` takes.
static constexpr size_t MaxOperands = 3;

static constexpr StringLiteral Request = "__asc_shows_arithmetic";
/// The attribute of a function that ignores it.
static constexpr StringLiteral HiddenMark = "asc.hides_arithmetic";

void asc::hideArithmetic(Module &M) {
  const GlobalVariable *Variable = M.getNamedGlobal(Request);
  for (Function &F : M) {
    if (!F.isDeclaration())
      F.addFnAttr(HiddenMark);
    for (Instruction &I : instructions(F))
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && getUnderlyingObject(Load->getPointerOperand()) == Variable)
        Load->replaceAllUsesWith(Constant::getNullValue(Load->getType()));
  }
}

abi::FloatType asc::floatTypeOf(const Type &T) {
  if (T.getNumContainedTypes() != 0 && all_equal(T.subtypes()))
    return floatTypeOf(*T.getContainedType(0));
  return T.isFloatTy()    ? abi::FloatType::Float
         : T.isHalfTy()   ? abi::FloatType::Half
         : T.isBFloatTy() ? abi::FloatType::BFloat16
                          : abi::FloatType::None;
}

/// The type that the source gives \p V. A call passes a short vector as one
/// integer or double, by way of a variable that has the real type.
static Type *sourceTypeOf(const Value &V) {
  // The check for unset variables may have replaced an argument.
  if (const auto *Choice = dyn_cast<SelectInst>(&V))
    return sourceTypeOf(*Choice->getFalseValue());
  const Value *Variable = getLoadStorePointerOperand(&V);
  if (isa<CallBase>(V))
    for (const User *U : V.users())
      if (const auto *Store = dyn_cast<StoreInst>(U))
        Variable = Store->getPointerOperand();
  const auto *Local = dyn_cast_or_null<AllocaInst>(Variable);
  Type *Real = Local ? Local->getAllocatedType() : V.getType();
  return Real->isVectorTy() && CastInst::isBitCastable(V.getType(), Real)
             ? Real
             : V.getType();
}

/// Whether \p V is a floating-point number, or a short vector such as `half2`.
static bool hasNumbers(const Value *V) {
  Type *T = sourceTypeOf(*V);
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  return T->isFPOrFPVectorTy() && (!Vector || Vector->getNumElements() <= 4);
}

/// The elements of \p V, as doubles.
static SmallVector<Value *> numbersIn(IRBuilderBase &B, Value *V,
                                      bool IsSigned = true) {
  V = B.CreateBitCast(V, sourceTypeOf(*V));
  SmallVector<Value *> Numbers;
  if (const auto *Vector = dyn_cast<FixedVectorType>(V->getType()))
    for (uint64_t Index : seq(Vector->getNumElements()))
      Numbers.push_back(B.CreateExtractElement(V, Index));
  else
    Numbers.push_back(V);
  for (Value *&Each : Numbers)
    Each = B.CreateCast(
        CastInst::getCastOpcode(Each, IsSigned, B.getDoubleTy(), true), Each,
        B.getDoubleTy());
  return Numbers;
}

/// What a report calls \p I, or nothing if \p I cannot make a NaN or an
/// infinity, nor turn one into another.
static std::string nameOf(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return llvm::Intrinsic::getBaseName(Call->getIntrinsicID())
        .split('.')
        .second.str();
  if (const Function *Callee = calleeOf(I))
    return sourceName(Callee->getName());
  switch (I.getOpcode()) {
  case Instruction::FAdd:
    return "addition";
  case Instruction::FSub:
    return "subtraction";
  case Instruction::FMul:
    return "multiplication";
  case Instruction::FDiv:
    return "division";
  case Instruction::FNeg:
    return "negation";
  case Instruction::FPTrunc:
    return "conversion";
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return I.getType()->getScalarType()->isHalfTy() ? "conversion" : "";
  default:
    return "";
  }
}

/// Emits a test of whether the runtime asks, \p Before an instruction, and puts
/// \p B where it does.
static void enterShow(IRBuilderBase &B, Instruction &Before,
                      const DebugLoc &Where, Emitter &Emit) {
  B.SetInsertPoint(&Before);
  B.SetCurrentDebugLocation(Where);
  GlobalVariable *Variable =
      Emit.module().getOrInsertGlobal(Request, B.getInt8Ty());
  Variable->setThreadLocalMode(GlobalValue::GeneralDynamicTLSModel);
  Value *IsAsked = B.CreateIsNotNull(Emitter::markInvariant(
      *B.CreateLoad(B.getInt8Ty(), B.CreateThreadLocalAddress(Variable))));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      IsAsked, B.GetInsertPoint(), /*Unreachable=*/false,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  B.SetCurrentDebugLocation(Where);
}

/// Shows an operation on doubles. Without \p Operands, it is a constant.
static void emitShow(IRBuilderBase &B, StringRef Name, Value *Result,
                     ArrayRef<Value *> Operands, Emitter &Emit) {
  SmallVector<Value *> Arguments{Emit.string(Name), Result,
                                 B.getInt32(Operands.size())};
  append_range(Arguments, Operands);
  Arguments.append(MaxOperands - Operands.size(),
                   ConstantFP::get(B.getDoubleTy(), 0));
  Arguments.push_back(Emit.site(B.getCurrentDebugLocation()));
  Emit.callRuntime(B, "__asc_show_arithmetic", B.getVoidTy(), Arguments)
      ->setMemoryEffects(MemoryEffects::readOnly() |
                         MemoryEffects::inaccessibleMemOnly());
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//
//
// A NaN or an infinity that is merely given must be shown where it is taken.
// Otherwise it would pass for the last one that was made.

static void addNonFinites(Constant &C, SmallSetVector<Constant *, 2> &Found) {
  Type *T = C.getType();
  if (T->isFloatingPointTy() && isa<ConstantFP>(C) &&
      !cast<ConstantFP>(C).getValue().isFinite())
    Found.insert(&C);
  if (isa<ConstantAggregate>(C) ||
      (T->getNumContainedTypes() == 1 && !C.isNullValue() &&
       T->getContainedType(0)->isFloatingPointTy()))
    for (unsigned Index = 0; Constant *Element = C.getAggregateElement(Index);
         ++Index)
      addNonFinites(*Element, Found);
}

static SmallSetVector<Constant *, 2> nonFinitesIn(Value &V) {
  SmallSetVector<Constant *, 2> Found;
  if (auto *C = dyn_cast<Constant>(&V))
    addNonFinites(*C, Found);
  return Found;
}

/// Whether \p Variable holds only what is given, and that may not be finite:
/// constants, their bits, or an argument of the kernel.
static bool holdsGivenNumbers(Value &Variable) {
  if (auto *Global = dyn_cast<GlobalVariable>(&Variable))
    return Global->isConstant() && Global->hasInitializer() &&
           (Global->getValueType()->isIntegerTy() ||
            !nonFinitesIn(*Global->getInitializer()).empty());
  if (!isa<AllocaInst>(Variable))
    return false;
  bool MayNotBeFinite = false;
  for (User *U : Variable.users()) {
    auto &Use = *cast<Instruction>(U);
    if (isa<LoadInst, LifetimeIntrinsic>(Use) ||
        (calleeOf(Use) && isAPI(*calleeOf(Use))))
      continue;
    if (!isa<StoreInst>(Use))
      return false;
    Value *Stored = Use.getOperand(0);
    if (!isa<Constant>(Stored) &&
        !(isa<Argument>(Stored) && isKernel(*Use.getFunction())))
      return false;
    MayNotBeFinite |=
        isa<Argument, ConstantInt>(Stored) || !nonFinitesIn(*Stored).empty();
  }
  return MayNotBeFinite;
}

/// The infinity whose bits the integer \p Variable is given, or else a zero.
static Constant *infinityIn(Value &Variable) {
  Value *Given = &Variable;
  if (auto *Global = dyn_cast<GlobalVariable>(&Variable))
    Given = Global->getInitializer();
  for (User *U : Variable.users())
    if (auto *Store = dyn_cast<StoreInst>(U))
      Given = Store->getValueOperand();
  LLVMContext &Ctx = Variable.getContext();
  for (Type *T :
       {Type::getFloatTy(Ctx), Type::getHalfTy(Ctx), Type::getBFloatTy(Ctx)})
    if (auto *Bits = dyn_cast<ConstantInt>(Given);
        Bits && Bits->getBitWidth() == T->getScalarSizeInBits())
      if (APFloat Number(T->getFltSemantics(), Bits->getValue());
          Number.isInfinity())
        return ConstantFP::get(Ctx, Number);
  return ConstantInt::getFalse(Ctx);
}

/// Shows the constant operands of \p I, and what it gets by reference.
static void showConstantOperands(Instruction &I, Emitter &Emit) {
  IRBuilder<> B(I.getContext());
  auto Show = [&](Value *Number) {
    emitShow(B, "constant", B.CreateFPCast(Number, B.getDoubleTy()), {}, Emit);
  };
  for (Use &Operand : I.operands()) {
    Value *Taken = Operand;
    if (isa<CallBase>(I) && !isa<LifetimeIntrinsic>(I) &&
        Taken->getType()->isPointerTy())
      if (Value *Variable = getUnderlyingObject(Taken);
          holdsGivenNumbers(*Variable)) {
        auto *Local = dyn_cast<AllocaInst>(Variable);
        Type *Held = Local ? Local->getAllocatedType()
                           : cast<GlobalVariable>(Variable)->getValueType();
        if (Held->isIntegerTy()) {
          Taken = infinityIn(*Variable);
        } else if (!Local) {
          Taken = cast<GlobalVariable>(Variable)->getInitializer();
        } else if (Held->isFloatingPointTy()) {
          enterShow(B, I, I.getDebugLoc(), Emit);
          Show(B.CreateLoad(Held, Local));
        }
      }
    for (Value *Number : nonFinitesIn(*Taken)) {
      auto *Merge = dyn_cast<PHINode>(&I);
      enterShow(B,
                Merge ? *Merge->getIncomingBlock(Operand)->getTerminator() : I,
                I.getDebugLoc(), Emit);
      if (auto *Choice = dyn_cast<SelectInst>(&I);
          Choice && !Choice->getCondition()->getType()->isVectorTy()) {
        Value *Arms[] = {ConstantFP::get(Number->getType(), 0), Number};
        bool IsFirst = &Operand == &I.getOperandUse(1);
        Number = B.CreateSelect(Choice->getCondition(), Arms[IsFirst],
                                Arms[!IsFirst]);
      }
      Show(Number);
    }
  }
}

/// Whether \p I loads such a number, or asks the API for one.
static bool yieldsGivenNumbers(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return holdsGivenNumbers(*getUnderlyingObject(Load->getPointerOperand())) &&
           !(Load->hasOneUse() && isa<FCmpInst>(Load->user_back()));
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && all_of(Call->args(), IsaPred<ConstantInt>);
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

/// Whether \p I may make an infinity of an integer.
static bool convertsInteger(const Instruction &I) {
  const Function *Callee = calleeOf(I);
  if (!Callee)
    return isa<SIToFPInst, UIToFPInst>(I);
  // One of 16 bits may just be reinterpreted.
  return I.getType()->isHalfTy() && intrinsicOf(*Callee) &&
         Callee->arg_size() == 1 &&
         (I.getOperand(0)->getType()->isIntegerTy(32) ||
          I.getOperand(0)->getType()->isIntegerTy(64)) &&
         !hasNumbers(I.getOperand(0));
}

/// Shows each element of the result of \p I, with those that go into it.
static void showOperation(Instruction &I, StringRef Name,
                          ArrayRef<Value *> Operands, Emitter &Emit) {
  IRBuilder<> B(I.getContext());
  enterShow(B, *I.getNextNode(), I.getDebugLoc(), Emit);
  SmallVector<Value *> Results = numbersIn(B, &I);
  auto Sources = map_to_vector(Operands, [&](Value *Each) {
    return numbersIn(B, Each, !isa<UIToFPInst>(I));
  });
  auto BitsOf = [&](Value *Number) {
    return B.CreateBitCast(Number, B.getInt64Ty());
  };
  for (auto [Index, Result] : enumerate(Results)) {
    SmallVector<Value *> Inputs;
    for (ArrayRef<Value *> Source : Sources) {
      if (Source.size() != Results.size()) {
        append_range(Inputs, Source);
        continue;
      }
      Value *&Own = Inputs.emplace_back(Source[Index]);
      // A function may only move an element to another place.
      for (Value *Other : Source)
        if (Other != Source[Index] && isa<CallBase>(I))
          Own = B.CreateSelect(B.CreateICmpEQ(BitsOf(Other), BitsOf(Result)),
                               Other, Own);
    }
    if (Inputs.size() <= MaxOperands)
      emitShow(B, Name, Result, Inputs, Emit);
  }
}

void asc::showArithmetic(Function &F, Emitter &Emit,
                         function_ref<bool(Function &)> IsLeftOut) {
  if (F.hasFnAttribute(HiddenMark))
    return;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!isa<FCmpInst>(I))
      showConstantOperands(*I, Emit);
    if (!hasNumbers(I) || I->isTerminator() ||
        (calleeOf(*I) && IsLeftOut(*calleeOf(*I))))
      continue;
    auto Operands = filter_to_vector(I->operand_values(), [&](Value *V) {
      return hasNumbers(V) || (convertsInteger(*I) && !isa<Function>(V));
    });
    if (yieldsGivenNumbers(*I))
      showOperation(*I, "constant", {}, Emit);
    else if (std::string Name = nameOf(*I); !Name.empty() && !Operands.empty())
      showOperation(*I, Name, Operands, Emit);
  }
}
