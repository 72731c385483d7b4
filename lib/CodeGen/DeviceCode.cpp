//===- DeviceCode.cpp - The device's own copy of the code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceCode.h"
#include "Annotations.h"
#include "Arithmetic.h"
#include "Memory/StoredPointers.h"
#include "asc/Basic/Annotations.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/StripSymbols.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace asc;
using namespace llvm;

/// The attribute of the device's copy of a function.
static constexpr StringLiteral CopyMark = "asc.copy";

Function &Root::anyVariant() const {
  return **find_if(Variants, [](Function *F) { return F != nullptr; });
}

SetVector<GlobalObject *>
asc::reachableFrom(ArrayRef<Function *> Start,
                   function_ref<bool(const GlobalObject &)> Enter) {
  SetVector<Constant *> Seen;
  for (Function *F : Start)
    if (F)
      Seen.insert(F);
  auto AddOperands = [&](User &U) {
    for (Value *Operand : U.operands())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Seen.insert(cast<Constant>(Operand));
  };

  SetVector<GlobalObject *> Found;
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Seen.
  for (size_t Next = 0; Next != Seen.size(); ++Next) {
    if (auto *Object = dyn_cast<GlobalObject>(Seen[Next])) {
      if (Enter && !Enter(*Object))
        continue;
      Found.insert(Object);
    }
    if (auto *F = dyn_cast<Function>(Seen[Next]))
      for_each(instructions(F), AddOperands);
    else
      AddOperands(*Seen[Next]);
  }
  return Found;
}

SmallPtrSet<const Function *, 16>
asc::functionsReaching(const Module &M,
                       function_ref<bool(const Function &)> IsGoal) {
  SmallVector<const Function *> Work;
  for (const Function &F : M)
    if (IsGoal(F))
      Work.push_back(&F);
  SmallPtrSet<const Function *, 16> Found;
  while (!Work.empty())
    if (const Function *F = Work.pop_back_val(); Found.insert(F).second)
      for (const User *U : F->users())
        if (const auto *I = dyn_cast<Instruction>(U))
          Work.push_back(I->getFunction());
  return Found;
}

Function *asc::calleeOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->getCalledFunction() : nullptr;
}

SmallVector<CallBase *> asc::callsOf(Function &Callee) {
  SmallVector<CallBase *> Calls;
  for (User *U : Callee.users())
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &Callee)
      Calls.push_back(Call);
  return Calls;
}

bool asc::runsUnseenCode(const Function &F) {
  return (F.isDeclaration() && isDeviceFunction(F)) ||
         any_of(instructions(F), [](const Instruction &I) {
           return isa<CallBase>(I) && cast<CallBase>(I).isIndirectCall();
         });
}

bool asc::callsItself(Function &F) {
  SmallVector<Function *> Callees;
  for (Instruction &I : instructions(F))
    if (Function *Callee = calleeOf(I))
      Callees.push_back(Callee);
  return reachableFrom(Callees).contains(&F);
}

bool asc::leavesFrame(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  return Pointer ? !isa<AllocaInst>(getUnderlyingObject(Pointer, 0))
                 : isa<MemIntrinsic>(I);
}

void asc::removeDeadCode(Module &M) {
  ModuleAnalysisManager Unused;
  GlobalDCEPass().run(M, Unused);
}

void asc::expandConstants(ArrayRef<Constant *> Constants, Function &F,
                          bool IncludeSelf) {
  SmallPtrSet<Instruction *, 32> Old(from_range,
                                     make_pointer_range(instructions(F)));
  convertUsersOfConstantsToInstructions(
      Constants, &F, /*RemoveDeadConstants=*/false, IncludeSelf);
  // One expansion serves several lines, and a breakpoint must not stop at it.
  for (Instruction &I : instructions(F))
    if (!Old.contains(&I))
      I.dropLocation();
}

static bool isRoot(const Function &F) {
  return !F.isDeclaration() &&
         (isKernel(F) || (isDeviceFunction(F) && !F.isDiscardableIfUnused()));
}

static void internalize(GlobalObject &Object) {
  Object.setLinkage(GlobalValue::InternalLinkage);
  Object.setComdat(nullptr);
}

/// Device code throws nothing, whatever destructors are in scope. Their second
/// copies would be instrumented and compiled, and count as branches.
static void removeUnwinding(Function &F) {
  for (BasicBlock &Block : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
}

/// Reduces \p M to what its roots reach.
static void keepDeviceCode(Module &M) {
  SmallVector<Function *> Roots;
  for (Function &F : M)
    if (isRoot(F))
      Roots.push_back(&F);
  SetVector<GlobalObject *> Reached = reachableFrom(Roots);

  M.setModuleInlineAsm("");
  for (GlobalVariable &GV : make_early_inc_range(M.globals()))
    if (GV.hasAppendingLinkage())
      GV.eraseFromParent();
  for (GlobalValue &Alias : concat<GlobalValue>(M.aliases(), M.ifuncs()))
    Alias.setLinkage(GlobalValue::InternalLinkage);
  for (GlobalObject &Object : M.global_objects()) {
    auto *GV = dyn_cast<GlobalVariable>(&Object);
    bool IsState = GV && !GV->isConstant() && Reached.contains(GV);
    if (!Object.isDeclaration() && !IsState && !Object.hasPrivateLinkage())
      internalize(Object);
  }

  for (Function *F : Roots)
    F->setLinkage(GlobalValue::ExternalLinkage);
  removeDeadCode(M);

  for (Function &F : M) {
    if (!F.isDeclaration()) {
      F.addFnAttr(CopyMark);
      removeUnwinding(F);
    } else if (isDeviceFunction(F)) {
      F.setName(F.getName() + DeviceSuffix);
    }
  }
}

/// Lets \p M use the instructions of x86-64-v3.
static void widen(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr("target-cpu", "x86-64-v3");
    F.addFnAttr("min-legal-vector-width", "256");
  }
}

Root &DeviceCode::rootFor(const Function &F) {
  for (Root &R : Roots)
    if (R.Name == F.getName())
      return R;
  return Roots.emplace_back(
      Root{F.getName().str(), F.getLinkage(), isKernel(F)});
}

void DeviceCode::link(std::unique_ptr<Module> Device, ArrayRef<CoreKind> Kinds,
                      bool Wide) {
  // All copies share each variable. The linker joins only external names, so a
  // static one is external for the moment.
  SmallVector<GlobalVariable *> Exposed;
  const DataLayout &DL = Host.getDataLayout();
  for (GlobalVariable &GV : Device->globals()) {
    GlobalVariable *Twin = Host.getNamedGlobal(GV.getName());
    if (GV.isDeclaration() || GV.isConstant() || !Twin || Twin->isDeclaration())
      continue;
    if (GV.getType() != Twin->getType() ||
        DL.getTypeAllocSize(GV.getValueType()) !=
            DL.getTypeAllocSize(Twin->getValueType())) {
      internalize(GV);
      continue;
    }
    GV.setInitializer(nullptr);
    GV.setComdat(nullptr);
    GV.clearMetadata();
    GV.setLinkage(GlobalValue::ExternalLinkage);
    if (Twin->hasLocalLinkage()) {
      Twin->setLinkage(GlobalValue::ExternalLinkage);
      Exposed.push_back(Twin);
    }
  }

  ModuleAnalysisManager Unused;
  StripDeadDebugInfoPass().run(*Device, Unused);

  StringRef KindSuffix = Kinds.size() > 1                  ? ".core"
                         : Kinds.front() == CoreKind::Cube ? ".cube"
                                                           : ".vector";
  SmallVector<std::pair<Root *, std::string>> Entered;
  for (Function &F : *Device) {
    if (F.isDeclaration())
      continue;
    Root *R = F.hasLocalLinkage() ? nullptr : &rootFor(F);
    F.setName(F.getName() + KindSuffix + (Wide ? ".wide" : ""));
    if (R)
      Entered.emplace_back(R, F.getName());
  }

  if (Linker::linkModules(Host, std::move(Device)))
    reportFatalInternalError("cannot link device code into its host module");

  for (GlobalVariable *GV : Exposed)
    GV->setLinkage(GlobalValue::InternalLinkage);
  for (const auto &[R, Name] : Entered) {
    Function *F = Host.getFunction(Name);
    internalize(*F);
    for (CoreKind Kind : Kinds) {
      R->Variants[abi::variantIndex(Kind, true)] = F;
      if (!Wide)
        R->Variants[abi::variantIndex(Kind, false)] = F;
    }
  }
}

void DeviceCode::add(std::unique_ptr<Module> View, ArrayRef<CoreKind> Kinds,
                     bool Wide) {
  readAnnotations(*View);
  for (const Function &F : *View)
    if (isRoot(F))
      rootFor(F);
  keepDeviceCode(*View);
  markUnionMoves(*View);

  std::unique_ptr<Module> WideView = Wide ? CloneModule(*View) : nullptr;
  link(std::move(View), Kinds, false);
  if (WideView) {
    widen(*WideView);
    hideArithmetic(*WideView);
    link(std::move(WideView), Kinds, true);
  }
}

DeviceCode::DeviceCode(Module &Host, CoreModules Cores, const Chip &Target,
                       bool Wide)
    : Host(Host) {
  readAnnotations(Host);
  for (const Function &F : Host)
    if (isKernel(F) && !F.isDeclaration())
      rootFor(F);

  if (!Cores[0] && !Cores[1] && any_of(Host, isRoot))
    add(CloneModule(Host), {CoreKind::Cube, CoreKind::Vector}, Wide);
  else if (!Cores[0] && Cores[1] && Target.SharesCore)
    add(std::move(Cores[1]), {CoreKind::Cube, CoreKind::Vector}, Wide);
  for (CoreKind Kind : {CoreKind::Cube, CoreKind::Vector})
    if (std::unique_ptr<Module> &View = Cores[static_cast<unsigned>(Kind)])
      add(std::move(View), Kind, Wide);

  // The host's originals of device-only functions are now dead.
  for (Function &F : Host)
    if (isRoot(F) && !isKernel(F) && !F.hasFnAttribute(annotation::Host))
      internalize(F);
}

std::vector<Function *> DeviceCode::functions() const {
  std::vector<Function *> Copies;
  for (Function &F : Host)
    if (F.hasFnAttribute(CopyMark))
      Copies.push_back(&F);
  return Copies;
}

SetVector<GlobalObject *> DeviceCode::userCode() const {
  return reachableFrom(
      filter_to_vector(functions(),
                       [](Function *F) { return isDeviceFunction(*F); }),
      [](const GlobalObject &Object) {
        return !isa<Function>(Object) || !isAPI(cast<Function>(Object));
      });
}
