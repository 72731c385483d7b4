//===- VectorFunctions.cpp - Readies vector functions for checks ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorFunctions.h"
#include "Annotations.h"
#include "asc/Basic/Annotations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace asc;
using namespace llvm;

/// The marks on a function that was a `__VEC_SCOPE__`, and for readsOutside()
/// and writesOutside().
static constexpr StringLiteral ScopeMark = "asc.scope";
static constexpr StringLiteral ReadsMark = "asc.reads_outside";
static constexpr StringLiteral WritesMark = "asc.writes_outside";

/// A larger variable costs too much to copy at each call.
static constexpr uint64_t MaxCapturedBytes = 4096;

//===----------------------------------------------------------------------===//
// Outlining
//===----------------------------------------------------------------------===//

using Region = SetVector<BasicBlock *>;

/// The blocks that \p Test guards, the first of them first.
static Region regionAfter(CallBase &Test) {
  auto *Branch =
      Test.hasOneUse() ? dyn_cast<BranchInst>(Test.user_back()) : nullptr;
  if (!Branch)
    return {};
  SmallVector<BasicBlock *> Blocks;
  DominatorTree(*Test.getFunction())
      .getDescendants(Branch->getSuccessor(0), Blocks);
  erase_if(Blocks, [](BasicBlock *B) { return isa<ReturnInst>(B->back()); });
  return Region(from_range, Blocks);
}

/// Leaves the \p Scope few variables to share with its function. Those that
/// only it uses move into it, and those that it only loads are loaded before \p
/// Test.
static void separateVariables(const Region &Scope, CallBase &Test) {
  auto IsInside = [&](const User *U) {
    return Scope.contains(
        const_cast<BasicBlock *>(cast<Instruction>(U)->getParent()));
  };
  for (Instruction &I :
       make_early_inc_range(Test.getFunction()->getEntryBlock())) {
    auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable)
      continue;
    SmallVector<User *> Inside;
    copy_if(Variable->users(), std::back_inserter(Inside), IsInside);
    if (Inside.empty())
      continue;
    if (Variable->hasNUses(Inside.size())) {
      Variable->moveBefore(Scope.front()->getFirstInsertionPt());
    } else if (isAllocaPromotable(Variable) &&
               all_of(Inside, IsaPred<LoadInst>)) {
      Instruction *Before = cast<Instruction>(Inside.front())->clone();
      Before->insertBefore(Test.getIterator());
      Before->setDebugLoc(Test.getDebugLoc());
      for (User *Load : Inside) {
        Load->replaceAllUsesWith(Before);
        cast<Instruction>(Load)->eraseFromParent();
      }
    }
  }
}

static void describeAsVectorFunction(Function &F, const CallBase &Call) {
  F.removeFnAttr(annotation::Kernel);
  F.removeFnAttr(annotation::AICore);
  F.addFnAttr(annotation::SIMDVF);
  F.addFnAttr(ScopeMark);
  for (Argument &Parameter : F.args()) {
    const auto *Shared =
        dyn_cast<AllocaInst>(Call.getArgOperand(Parameter.getArgNo()));
    std::optional<TypeSize> Bytes =
        Shared ? Shared->getAllocationSize(F.getDataLayout()) : std::nullopt;
    if (!Bytes || *Bytes > MaxCapturedBytes ||
        Shared->getAlign() > abi::KeptCallAlignment)
      continue;
    Parameter.addAttrs(AttrBuilder(F.getContext())
                           .addDereferenceableAttr(*Bytes)
                           .addAlignmentAttr(Shared->getAlign()));
  }
  // LLVM has no setter for the name, which call stacks show.
  constexpr unsigned NameOperand = 2;
  if (DISubprogram *Info = F.getSubprogram())
    Info->replaceOperandWith(NameOperand,
                             MDString::get(F.getContext(), "__VEC_SCOPE__"));
}

static void outline(CallBase &Test) {
  Region Scope = regionAfter(Test);
  if (Scope.empty())
    return;
  separateVariables(Scope, Test);
  Function *F =
      CodeExtractor(Scope.getArrayRef(), /*DT=*/nullptr,
                    /*AggregateArgs=*/false, /*BFI=*/nullptr, /*BPI=*/nullptr,
                    /*AC=*/nullptr, /*AllowVarArgs=*/false,
                    /*AllowAlloca=*/true, /*AllocationBlock=*/nullptr, "scope")
          .extractCodeRegion(CodeExtractorAnalysisCache(*Test.getFunction()));
  if (!F)
    reportFatalInternalError("cannot make a function of a __VEC_SCOPE__");
  for (Instruction &I : make_early_inc_range(*Scope.front()))
    if (isa<AllocaInst>(I))
      I.moveBefore(F->getEntryBlock().begin());
  CallBase &Call = *callsOf(*F).front();
  Call.setDebugLoc(Test.getDebugLoc());
  describeAsVectorFunction(*F, Call);
}

void asc::outlineVectorScopes(const DeviceCode &Code) {
  for (Function *F : Code.functions())
    if (isAPI(*F) && F->getName().contains("enterVectorScope"))
      for (CallBase *Test : callsOf(*F))
        if (!isSIMDCode(*Test->getFunction()))
          outline(*Test);
}

//===----------------------------------------------------------------------===//
// What a vector function shares with scalar code
//===----------------------------------------------------------------------===//

/// The value of the variable that \p V loads, if that is set only once.
static const Value *onlyValueOf(const Value &V) {
  const auto *Load = dyn_cast<LoadInst>(&V);
  if (!Load || !isa<AllocaInst>(Load->getPointerOperand()))
    return nullptr;
  const Value *Only = nullptr;
  for (const User *U : Load->getPointerOperand()->users()) {
    if (isa<LoadInst, LifetimeIntrinsic>(U))
      continue;
    if (Only || !isa<StoreInst>(U) ||
        U->getOperand(1) != Load->getPointerOperand())
      return nullptr;
    Only = U->getOperand(0);
  }
  return Only;
}

const Value *asc::objectOf(const Value &Pointer) {
  SmallPtrSet<const Value *, 4> Seen;
  const Value *Object = nullptr;
  for (const Value *Next = &Pointer; Next && Seen.insert(Next).second;
       Next = onlyValueOf(*Object)) {
    SmallVector<const Value *> Choices;
    getUnderlyingObjects(Next, Choices, /*LI=*/nullptr, /*MaxLookup=*/0);
    Object = Choices.size() == 1 ? Choices.front() : Next;
  }
  return Object;
}

uint64_t asc::ownBytesOf(const Argument &Parameter) {
  const Function &F = *Parameter.getParent();
  if (Type *InMemory = Parameter.getPointeeInMemoryValueType())
    return F.getDataLayout().getTypeAllocSize(InMemory);
  return F.hasFnAttribute(ScopeMark) ? Parameter.getDereferenceableBytes() : 0;
}

static bool leadsOutside(const Value &Pointer) {
  if (Pointer.getType() != PointerType::getUnqual(Pointer.getContext()))
    return false;
  const Value *Object = objectOf(Pointer);
  if (const auto *Parameter = dyn_cast<Argument>(Object))
    return ownBytesOf(*Parameter) == 0;
  if (const auto *Global = dyn_cast<GlobalVariable>(Object))
    return !Global->isConstant();
  return !isa<AllocaInst, Constant>(Object);
}

/// Whether the call does not write through its \p Argument.
static bool onlyReads(const CallBase &Call, unsigned Argument) {
  // The object of a const member function, such as a tensor's GetPhyAddr.
  const Function *Callee = Call.getCalledFunction();
  return Call.onlyReadsMemory(Argument) || Call.onlyReadsMemory() ||
         (Callee && Callee->getName().starts_with("_ZNK") &&
          Argument == unsigned{Call.hasStructRetAttr()});
}

static void markWhatItShares(Function &F) {
  auto Note = [&](const Value *Pointer, bool Writes) {
    if (!Pointer || !leadsOutside(*Pointer))
      return;
    F.addFnAttr(ReadsMark);
    // The chip gives a function that is written as one nothing to change.
    if (Writes && F.hasFnAttribute(ScopeMark))
      F.addFnAttr(WritesMark);
  };
  for (const Instruction &I : instructions(F)) {
    Note(getLoadStorePointerOperand(&I), isa<StoreInst>(I));
    if (const auto *Call = dyn_cast<CallBase>(&I))
      for (auto [Index, Argument] : enumerate(Call->args()))
        Note(Argument, !onlyReads(*Call, Index));
  }
}

bool asc::readsOutside(const Function &F) {
  return F.hasFnAttribute(ReadsMark);
}

bool asc::writesOutside(const Function &F) {
  return F.hasFnAttribute(WritesMark);
}

//===----------------------------------------------------------------------===//
// Flattening
//===----------------------------------------------------------------------===//

void asc::flattenVectorFunctions(const DeviceCode &Code) {
  SetVector<GlobalObject *> UserCode = Code.userCode();
  for (Function *F : Code.functions()) {
    if (!F->hasFnAttribute(annotation::SIMDVF) || !UserCode.contains(F))
      continue;
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(*F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back(Call);
    while (!Calls.empty()) {
      CallBase &Call = *Calls.pop_back_val();
      Function *Callee = Call.getCalledFunction();
      InlineFunctionInfo Info;
      if (Callee && !Callee->isDeclaration() && UserCode.contains(Callee) &&
          (!Callee->hasFnAttribute(annotation::SIMDVF) ||
           Callee->hasFnAttribute(ScopeMark)) &&
          !callsItself(*Callee) &&
          InlineFunction(Call, Info, /*MergeAttributes=*/true).isSuccess())
        append_range(Calls, Info.InlinedCallSites);
    }
    markWhatItShares(*F);
  }
}
