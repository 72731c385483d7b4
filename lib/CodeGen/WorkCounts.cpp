//===- WorkCounts.cpp - Counts a vector function's work -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WorkCounts.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include <map>

using namespace asc;
using namespace llvm;

/// The symbol of emu::countWork().
static constexpr StringLiteral MarkName = "__asc_work";

namespace {
/// Numbers of instructions, by their emu::WorkKind.
using Counts = std::map<uint64_t, unsigned>;

/// Works out what each call into the API stands for.
class Tally {
public:
  Tally(const Function &Mark, const SetVector<GlobalObject *> &UserCode)
      : Mark(Mark), UserCode(UserCode) {}

  void add(const Instruction &I, Counts &To) {
    Function *Callee = calleeOf(I);
    if (Callee == &Mark)
      ++To[cast<ConstantInt>(I.getOperand(0))->getZExtValue()];
    else if (Callee && !UserCode.contains(Callee))
      for (auto [Kind, Count] : countsOf(*Callee))
        To[Kind] += Count;
  }

private:
  const Counts &countsOf(const Function &F) {
    auto [Entry, IsNew] = Known.try_emplace(&F);
    if (IsNew)
      for (const Instruction &I : instructions(F))
        add(I, Entry->second);
    return Entry->second;
  }

  const Function &Mark;
  const SetVector<GlobalObject *> &UserCode;
  std::map<const Function *, Counts> Known;
};
} // namespace

static void handOver(const std::map<uint64_t, AllocaInst *> &Counters,
                     ReturnInst &Before, Emitter &Emit) {
  IRBuilder<> B(&Before);
  GlobalVariable *Request =
      Emit.module().getOrInsertGlobal("__asc_counts_work", B.getInt8Ty());
  Request->setThreadLocalMode(GlobalValue::GeneralDynamicTLSModel);
  Value *IsAsked = B.CreateIsNotNull(Emitter::markInvariant(
      *B.CreateLoad(B.getInt8Ty(), B.CreateThreadLocalAddress(Request))));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      IsAsked, B.GetInsertPoint(), /*Unreachable=*/false,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  for (auto [Kind, Counter] : Counters)
    Emit.callRuntime(B, "__asc_count_work", B.getVoidTy(),
                     {B.getInt32(Kind), B.CreateLoad(B.getInt32Ty(), Counter)});
}

static void countIn(Function &F, Tally &Calls, Emitter &Emit) {
  std::map<uint64_t, AllocaInst *> Counters;
  SmallVector<AllocaInst *> Variables;
  SmallVector<ReturnInst *> Returns;
  for (BasicBlock &Block : F) {
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
      Returns.push_back(Return);
    Counts Own;
    for (const Instruction &I : Block)
      Calls.add(I, Own);
    for (auto [Kind, Count] : Own) {
      AllocaInst *&Counter = Counters[Kind];
      IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
      if (!Counter) {
        Counter = Variables.emplace_back(B.CreateAlloca(B.getInt32Ty()));
        B.CreateStore(B.getInt32(0), Counter);
      }
      B.SetInsertPoint(Block.getTerminator());
      B.CreateStore(
          B.CreateAdd(B.CreateLoad(B.getInt32Ty(), Counter), B.getInt32(Count)),
          Counter);
    }
  }
  if (Counters.empty())
    return;
  for (ReturnInst *Return : Returns)
    handOver(Counters, *Return, Emit);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

void asc::countWork(const DeviceCode &Code, Emitter &Emit) {
  const Function *Mark = Emit.module().getFunction(MarkName);
  if (!Mark)
    return;
  SetVector<GlobalObject *> UserCode = Code.userCode();
  Tally Calls(*Mark, UserCode);
  for (Function *F : Code.functions())
    if (UserCode.contains(F))
      countIn(*F, Calls, Emit);
}

void asc::removeWorkMarks(Module &M) {
  if (Function *Mark = M.getFunction(MarkName))
    for (CallBase *Call : callsOf(*Mark))
      Call->eraseFromParent();
}
