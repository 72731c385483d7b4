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
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return I.getType()->isHalfTy() ? "conversion" : "";
  default:
    return "";
  }
}

/// Shows an operation with a \p Result and its \p Operands, \p Before an
/// instruction.
static void emitShow(Instruction &Before, const DebugLoc &Where, StringRef Name,
                     Value *Result, ArrayRef<Value *> Operands, Emitter &Emit) {
  IRBuilder<> B(&Before);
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

  Type *Double = B.getDoubleTy();
  SmallVector<Value *> Arguments{Emit.string(Name),
                                 B.CreateFPCast(Result, Double),
                                 B.getInt32(Operands.size())};
  for (Value *Operand : Operands)
    Arguments.push_back(isNumber(Operand) ? B.CreateFPCast(Operand, Double)
                        : isa<SIToFPInst>(Result)
                            ? B.CreateSIToFP(Operand, Double)
                            : B.CreateUIToFP(Operand, Double));
  Arguments.append(MaxOperands - Operands.size(), ConstantFP::get(Double, 0));
  Arguments.push_back(Emit.site(Where));
  Emit.callRuntime(B, "__asc_show_arithmetic", B.getVoidTy(), Arguments)
      ->setMemoryEffects(MemoryEffects::readOnly() |
                         MemoryEffects::inaccessibleMemOnly());
}

/// Shows where \p I takes a NaN or an infinity as a constant. Otherwise that
/// would pass for the last one that was made.
static void showConstants(Instruction &I, Emitter &Emit) {
  for (Use &Operand : I.operands()) {
    auto *Number = dyn_cast<ConstantFP>(Operand);
    if (!Number || !isNumber(Number) || Number->getValue().isFinite() ||
        isa<FCmpInst>(I))
      continue;
    Value *Taken = Number;
    Instruction *Before = &I;
    if (auto *Merge = dyn_cast<PHINode>(&I)) {
      Before = Merge->getIncomingBlock(Operand)->getTerminator();
    } else if (auto *Choice = dyn_cast<SelectInst>(&I)) {
      Value *Arms[] = {ConstantFP::get(I.getType(), 0), Number};
      bool IsFirst = &Operand == &I.getOperandUse(1);
      Taken = IRBuilder<>(&I).CreateSelect(Choice->getCondition(),
                                           Arms[IsFirst], Arms[!IsFirst]);
    }
    emitShow(*Before, I.getDebugLoc(), "constant", Taken, {}, Emit);
  }
}

void asc::showArithmetic(Function &F, Emitter &Emit,
                         function_ref<bool(Function &)> IsLeftOut) {
  if (F.hasFnAttribute(HiddenMark))
    return;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    showConstants(*I, Emit);
    if (!isNumber(I) || I->isTerminator() ||
        (calleeOf(*I) && IsLeftOut(*calleeOf(*I))))
      continue;
    std::string Name = nameOf(*I);
    auto Operands = filter_to_vector(I->operand_values(), [&](Value *V) {
      return isNumber(V) || isa<CastInst>(I);
    });
    if (!Name.empty() && !Operands.empty() && Operands.size() <= MaxOperands)
      emitShow(*I->getNextNode(), I->getDebugLoc(), Name, I, Operands, Emit);
  }
}
