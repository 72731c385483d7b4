//===- PlainCompile.cpp - Compiles C++, and notes what it reads -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlainCompile.h"
#include "Cache/ObjectCache.h"
#include "Cache/WatchedFileSystem.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace asc;
using namespace clang;

namespace {
struct WeakenReferences : llvm::PassInfoMixin<WeakenReferences> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &) {
    for (llvm::GlobalValue &Value : M.global_values())
      if (Value.isDeclaration() && !Value.getName().starts_with("llvm.") &&
          Value.hasDefaultVisibility())
        Value.setLinkage(llvm::GlobalValue::ExternalWeakLinkage);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};
} // namespace

/// The text of the files that were read, other than system headers.
static std::string userText(const SourceManager &SM) {
  std::string Text;
  for (unsigned Index = 1; Index != SM.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
        Entry.isFile() &&
        !SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      Text +=
          Entry.getFile().getContentCache().getBufferDataIfLoaded().value_or(
              "");
  return Text;
}

bool asc::compilePlain(const CompilerInvocation &Job,
                       const IntrusiveRefCntPtr<WatchedFileSystem> &Files,
                       CachedObject *Cached, bool WeakReferences) {
  std::string Diagnostics;
  llvm::raw_string_ostream Log(Diagnostics);
  CompilerInstance CI(std::make_shared<CompilerInvocation>(Job));
  CI.createVirtualFileSystem(Files);
  CI.createDiagnostics(new TextDiagnosticPrinter(Log, CI.getDiagnosticOpts()));
  CI.setVerboseOutputStream(Log);
  if (WeakReferences)
    CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [](llvm::PassBuilder &Builder) {
          Builder.registerPipelineStartEPCallback(
              [](llvm::ModulePassManager &Passes, llvm::OptimizationLevel) {
                Passes.addPass(WeakenReferences());
              });
        });
  EmitObjAction Action;
  bool Succeeded = CI.ExecuteAction(Action);
  llvm::errs() << Diagnostics;
  if (Succeeded && Cached)
    Cached->save(userText(CI.getSourceManager()), Diagnostics, *Files);
  return Succeeded;
}
