//===- Arithmetic.cpp - Shows scalar arithmetic to observers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "DeviceCode.h"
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

static bool isNumber(const Value *V) {
  return V->getType()->isFloatingPointTy();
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
  default:
    return "";
  }
}

void asc::showArithmetic(Function &F, Emitter &Emit,
                         function_ref<bool(Function &)> IsUserCode) {
  if (F.hasFnAttribute(HiddenMark))
    return;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!isNumber(I) || I->isTerminator() ||
        (calleeOf(*I) && !calleeOf(*I)->isDeclaration() &&
         IsUserCode(*calleeOf(*I))))
      continue;
    std::string Name = nameOf(*I);
    auto Operands = filter_to_vector(I->operand_values(), isNumber);
    if (Name.empty() || Operands.empty() || Operands.size() > MaxOperands)
      continue;

    IRBuilder<> B(I->getNextNode());
    B.SetCurrentDebugLocation(I->getDebugLoc());
    GlobalVariable *Variable =
        Emit.module().getOrInsertGlobal(Request, B.getInt8Ty());
    Variable->setThreadLocalMode(GlobalValue::GeneralDynamicTLSModel);
    Value *IsAsked = B.CreateIsNotNull(Emitter::markInvariant(
        *B.CreateLoad(B.getInt8Ty(), B.CreateThreadLocalAddress(Variable))));
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        IsAsked, B.GetInsertPoint(), /*Unreachable=*/false,
        MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
    B.SetCurrentDebugLocation(I->getDebugLoc());

    Type *Double = B.getDoubleTy();
    SmallVector<Value *> Arguments{Emit.string(Name), B.CreateFPCast(I, Double),
                                   B.getInt32(Operands.size())};
    Operands.resize(MaxOperands, ConstantFP::get(Double, 0));
    for (Value *Operand : Operands)
      Arguments.push_back(B.CreateFPCast(Operand, Double));
    Arguments.push_back(Emit.site(I->getDebugLoc()));
    Emit.callRuntime(B, "__asc_show_arithmetic", B.getVoidTy(), Arguments)
        ->setMemoryEffects(MemoryEffects::readOnly() |
                           MemoryEffects::inaccessibleMemOnly());
  }
}
