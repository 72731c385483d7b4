//===- ObjectCache.cpp - Object files that outlive a compile --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/ObjectCache.h"
#include "Cache/WatchedFileSystem.h"
#include "Compiler.h"
#include "clang/Frontend/CompilerInvocation.h"

using namespace asc;
using namespace clang;

bool asc::hasUnwatchedInput(StringRef Text) {
  return llvm::any_of(std::array{"__DATE__", "__TIME__", "__TIMESTAMP__",
                                 ".incbin", ".include"},
                      [&](StringRef Word) { return Text.contains(Word); });
}

static bool isCacheable(const CompilerInvocation &Job) {
  const FrontendOptions &Frontend = Job.getFrontendOpts();
  const CodeGenOptions &CodeGen = Job.getCodeGenOpts();
  const DiagnosticOptions &Diagnostics = Job.getDiagnosticOpts();
  bool ReadsMore =
      Frontend.Inputs.front().getFile() == "-" ||
      !llvm::sys::fs::is_regular_file(Frontend.Inputs.front().getFile()) ||
      !Frontend.LLVMArgs.empty() || !CodeGen.PassPlugins.empty();
  bool WritesMore =
      !Job.getDependencyOutputOpts().OutputFile.empty() ||
      !CodeGen.CoverageNotesFile.empty() || !CodeGen.SplitDwarfOutput.empty() ||
      !CodeGen.OptRecordFile.empty() || !CodeGen.StackUsageOutput.empty() ||
      !Diagnostics.DiagnosticSerializationFile.empty() ||
      Diagnostics.getFormat() == DiagnosticOptions::SARIF;
  return Frontend.ProgramAction == frontend::EmitObj && !ReadsMore &&
         !WritesMore;
}

std::optional<CachedObject> CachedObject::of(const CompilerInvocation &Job,
                                             ArrayRef<const char *> Args,
                                             StringRef DescriptionFile) {
  SmallString<256> Directory;
  if (!isCacheable(Job) || llvm::sys::fs::current_path(Directory))
    return std::nullopt;

  // The names of the outputs are left out, since they are often temporary.
  std::string Key(Directory);
  StringRef Previous;
  for (StringRef Argument : Args) {
    Key += '\0';
    if (Argument.starts_with(DescribeFlag))
      Key += DescribeFlag;
    else if (!Argument.starts_with(ListInputsFlag) && Previous != "-o" &&
             Previous != "-dumpdir")
      Key += Argument;
    Previous = Argument;
  }

  std::vector<std::string> Outputs{Job.getFrontendOpts().OutputFile};
  if (!DescriptionFile.empty())
    Outputs.emplace_back(DescriptionFile);
  if (hasUnwatchedInput(Key) || llvm::is_contained(Outputs, "-"))
    return std::nullopt;
  std::optional<CacheEntry> Entry = CacheEntry::named(std::move(Key));
  if (!Entry)
    return std::nullopt;
  return CachedObject(std::move(*Entry), std::move(Outputs));
}

bool CachedObject::restore(WatchedFileSystem &Files) {
  if (!Entry.load(Files))
    return false;
  // If a file cannot be written, the compile that follows will say so.
  for (auto [Index, Path] : llvm::enumerate(Outputs))
    if (llvm::errorToBool(writeFile(Path, Entry.result(Index))))
      return false;
  llvm::errs() << Entry.result(Outputs.size());
  return true;
}

void CachedObject::save(StringRef Lowered, StringRef Warnings,
                        WatchedFileSystem &Files) {
  if (hasUnwatchedInput(Lowered))
    return;
  SmallVector<std::unique_ptr<llvm::MemoryBuffer>> Written;
  SmallVector<StringRef> Results;
  for (const std::string &Path : Outputs) {
    // What went to a device such as /dev/null cannot be read back.
    if (!llvm::sys::fs::is_regular_file(Path))
      return;
    auto Contents = llvm::MemoryBuffer::getFile(Path);
    if (!Contents)
      return;
    Results.push_back(Written.emplace_back(std::move(*Contents))->getBuffer());
  }
  Results.push_back(Warnings);
  Entry.store(Results, Files, Files);
}
