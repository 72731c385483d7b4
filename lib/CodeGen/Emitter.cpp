//===- Emitter.cpp - Builds the structures of asc/Basic/ABI.h -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace asc;
using namespace llvm;

static constexpr StringLiteral SiteName = "asc.site";

Constant *Emitter::integer(uint64_t Value) const {
  return ConstantInt::get(Type::getInt64Ty(M.getContext()), Value);
}

Constant *Emitter::null() const {
  return ConstantPointerNull::get(PointerType::getUnqual(M.getContext()));
}

Constant *Emitter::string(StringRef Text) {
  WeakVH &Known = Strings[Text];
  if (!Known)
    Known = IRBuilder<>(M.getContext()).CreateGlobalString(Text, "", 0, &M);
  return cast<Constant>(Known);
}

GlobalVariable *Emitter::record(ArrayRef<Constant *> Fields,
                                const Twine &Name) {
  Constant *Value = ConstantStruct::getAnon(M.getContext(), Fields);
  return new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, Value, Name);
}

void Emitter::define(GlobalObject &Object, const Twine &Name,
                     GlobalValue::LinkageTypes Linkage) {
  if (GlobalValue *Declaration = M.getNamedValue(Name.str())) {
    Declaration->replaceAllUsesWith(&Object);
    Declaration->eraseFromParent();
  }
  Object.setName(Name);
  Object.setLinkage(Linkage);
  Object.setDSOLocal(false);
}

/// An `#include "../other/file.h"` may reach its file through a link in a
/// folder that the user has never seen. A report must name the file itself.
static std::string withoutDetour(StringRef File) {
  SmallString<128> Real, Apparent(File);
  if (!File.contains("/../") || sys::fs::real_path(File, Real) ||
      sys::fs::make_absolute(Apparent))
    return File.str();
  sys::path::remove_dots(Apparent, /*remove_dot_dot=*/true);
  return (Real == Apparent ? File : Real.str()).str();
}

Constant *Emitter::site(const DIScope &Scope, const DICompileUnit &Unit,
                        unsigned Line, const abi::Site &Details) {
  if (Line == 0)
    return null();
  // Clang moves part of an absolute path into the directory.
  SmallString<128> File(Scope.getFilename());
  if (Scope.getDirectory() != Unit.getDirectory() &&
      !Scope.getDirectory().empty())
    sys::path::make_absolute(Scope.getDirectory(), File);

  WeakVH &Known =
      Sites[(File + ":" + Twine(Line) + ":" + Twine(Details.Registers) + ":" +
             Twine(Details.Unrelated) + ":" + Twine(Details.HasScalarAccesses) +
             ":" + Twine(Details.UnawaitedLoads))
                .str()];
  if (!Known)
    Known = structure<abi::Site>(
        {string(withoutDetour(File)), integer(Line), integer(Details.Registers),
         integer(Details.Unrelated), integer(Details.HasScalarAccesses),
         integer(Details.UnawaitedLoads), string(Unit.getDirectory()), null(),
         null(), integer(0), null()},
        SiteName);
  return cast<Constant>(Known);
}

bool Emitter::isSite(const Value &V) {
  return isa<GlobalVariable>(V) && V.getName().starts_with(SiteName);
}

Constant *Emitter::site(const CallBase &Call) {
  return site(Call.getDebugLoc(), CallDetails.lookup(&Call));
}

void Emitter::reportIf(Value *Holds, Instruction &Before, StringRef Name,
                       ArrayRef<Value *> Arguments, const DebugLoc &Where) {
  IRBuilder<> B(SplitBlockAndInsertIfThen(
      Holds, Before.getIterator(), /*Unreachable=*/false,
      MDBuilder(M.getContext()).createUnlikelyBranchWeights()));
  B.SetCurrentDebugLocation(Where);
  SmallVector<Value *> All(Arguments);
  All.push_back(site(Where));
  callRuntime(B, Name, B.getVoidTy(), All)
      ->setMemoryEffects(MemoryEffects::argMemOnly(ModRefInfo::Ref) |
                         MemoryEffects::inaccessibleMemOnly());
}

Constant *Emitter::site(const DILocation *Loc, const abi::Site &Details) {
  if (!Loc)
    return null();
  const DILocalScope &Scope = *Loc->getScope();
  return site(Scope, *Scope.getSubprogram()->getUnit(), Loc->getLine(),
              Details);
}

Constant *Emitter::site(const DISubprogram *Function) {
  return Function ? site(*Function, *Function->getUnit(), Function->getLine())
                  : null();
}

Value *Emitter::contextField(IRBuilderBase &B, size_t Offset) {
  GlobalVariable *Context = M.getOrInsertGlobal(
      "__asc_context", ArrayType::get(B.getInt8Ty(), sizeof(abi::Context)));
  Context->setThreadLocalMode(GlobalValue::GeneralDynamicTLSModel);
  return B.CreatePtrAdd(B.CreateThreadLocalAddress(Context), integer(Offset));
}

Value *Emitter::hostAddress(IRBuilderBase &B, Space Memory, Value *Offset) {
  size_t Field = offsetof(abi::Context, Base) +
                 static_cast<size_t>(Memory) * sizeof(char *);
  LoadInst *Base = B.CreateLoad(B.getPtrTy(), contextField(B, Field));
  // A call into device code starts and ends on one core.
  return B.CreatePtrAdd(markInvariant(*Base), Offset);
}

LoadInst *Emitter::markInvariant(LoadInst &Load) {
  Load.setMetadata(LLVMContext::MD_invariant_load,
                   MDNode::get(Load.getContext(), {}));
  return &Load;
}

Instruction *Emitter::markApart(Instruction &Access, StringRef Kind) {
  MDBuilder Types(Access.getContext());
  MDNode *Type =
      Types.createTBAAScalarTypeNode(Kind, Types.createTBAARoot("Ascend C"));
  Access.setMetadata(LLVMContext::MD_tbaa,
                     Types.createTBAAStructTagNode(Type, Type, 0));
  return &Access;
}

Value *Emitter::offsetOf(IRBuilderBase &B, Value *Pointer) const {
  return B.CreateAShr(B.CreateShl(Pointer, 64 - abi::TagShift),
                      64 - abi::TagShift);
}

Value *Emitter::taggedPointerBehind(const Value &Pointer) const {
  const Value *Base = &Pointer;
  while (!TaggedPointers.contains(Base) && isa<GetElementPtrInst>(Base))
    Base = cast<GetElementPtrInst>(Base)->getPointerOperand();
  return TaggedPointers.lookup(Base);
}

CallInst *Emitter::callRuntime(IRBuilderBase &B, StringRef Name, Type *Result,
                               ArrayRef<Value *> Arguments) {
  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  CallInst *Call = B.CreateCall(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
      Arguments);
  Call->setDoesNotThrow();
  return Call;
}

std::string asc::sourceName(StringRef Symbol) {
  std::string Mangled = Symbol.split('.').first.str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()))
    return Mangled;
  std::unique_ptr<char, decltype(&std::free)> Name(
      Demangler.isFunction() ? Demangler.getFunctionBaseName(nullptr, nullptr)
                             : Demangler.finishDemangle(nullptr, nullptr),
      &std::free);
  StringRef Qualified = Name.get();
  return Qualified.substr(Qualified.rfind(':') + 1).str();
}
