//===- PlainCompile.cpp - Compiles C++, and notes what it reads -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlainCompile.h"
#include "Cache/HeaderCache.h"
#include "Cache/ObjectCache.h"
#include "Cache/WatchedFileSystem.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace asc;
using namespace clang;

/// The framework's headers include these, and spend most of their time on them.
static constexpr StringRef CommonIncludes =
    "#include <algorithm>\n#include <array>\n#include <atomic>\n#include "
    "<cmath>\n"
    "#include <functional>\n#include <iostream>\n#include <list>\n#include "
    "<map>\n#include <memory>\n#include <optional>\n#include <set>\n#include "
    "<sstream>\n#include <unordered_map>\n#include <unordered_set>\n#include "
    "<variant>\n#include <vector>\n";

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
  // Other code must not come to rely on headers that it does not include.
  auto Source =
      Files->getBufferForFile(Job.getFrontendOpts().Inputs.front().getFile());
  bool IsHost =
      Source && llvm::any_of(std::array{"gert::", "OP_ADD", "IMPL_OP"},
                             [&](StringRef Word) {
                               return (*Source)->getBuffer().contains(Word);
                             });
  std::string Diagnostics;
  llvm::raw_string_ostream Log(Diagnostics);
  std::optional<PrecompiledHeaders> Headers;
  if (IsHost && Job.getPreprocessorOpts().Includes.empty())
    Headers = PrecompiledHeaders::get(Job, CommonIncludes, *Files);
  CompilerInstance CI(std::make_shared<CompilerInvocation>(Job));
  if (Headers)
    Headers->attachTo(CI, *Files);
  else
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
