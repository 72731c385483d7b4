//===- HeaderCache.cpp - Precompiled headers that outlive a compile -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/HeaderCache.h"
#include "Cache/LeadingIncludes.h"
#include "Cache/WatchedFileSystem.h"
#include "asc/Frontend/Plugin.h"
#include "asc/Operator/OperatorProject.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace asc;
using namespace clang;

/// The results that an entry holds.
enum : uint8_t {
  /// Clang's AST file. If it is empty, these headers cannot be precompiled.
  ASTFile,
  /// The names that were looked up in the search path, one on each line.
  HeaderNames,
  /// Not empty if dependsOnView() holds.
  ViewDependence,
  /// The headers' identifiers for which isOperatorMacro() holds, one on each
  /// line.
  OperatorNames,
};

/// These change with each operator and set of types, and few headers name them.
static bool isOperatorMacro(StringRef Name) {
  return isOperandMacro(Name) || Name.starts_with(OperatorMacro);
}

/// \p Job without what cannot matter to a system header.
static std::shared_ptr<CompilerInvocation>
invocationForHeaders(const CompilerInvocation &Job) {
  auto Own = std::make_shared<CompilerInvocation>(Job);
  FrontendOptions &Frontend = Own->getFrontendOpts();
  Frontend.Inputs = {{"<leading includes>", Frontend.Inputs.front().getKind()}};
  Frontend.ProgramAction = frontend::GeneratePCH;
  Frontend.OutputFile.clear();
  Frontend.DisableFree = false;
  llvm::erase_if(Frontend.PluginArgs[PluginName.str()], [](StringRef Argument) {
    return Argument.starts_with('W') || Argument == "emulate" ||
           Argument == "device-only";
  });
  // PyTorch's headers use thousands of templates, which would otherwise be
  // instantiated again in each compile.
  Own->getLangOpts().PCHInstantiateTemplates = true;
  Own->getDiagnosticOpts() = {};
  Own->getCodeGenOpts() = {};
  // These two define macros.
  Own->getCodeGenOpts().OptimizationLevel =
      Job.getCodeGenOpts().OptimizationLevel;
  Own->getCodeGenOpts().OptimizeSize = Job.getCodeGenOpts().OptimizeSize;
  Own->getPreprocessorOpts().clearRemappedFiles();
  llvm::erase_if(Own->getPreprocessorOpts().Macros, [](const auto &Macro) {
    return isOperatorMacro(Macro.first);
  });
  llvm::erase_if(Own->getHeaderSearchOpts().UserEntries,
                 [](const HeaderSearchOptions::Entry &Directory) {
                   return Directory.Group < frontend::System;
                 });
  return Own;
}

static std::string keyOf(const CompilerInvocation &ForHeaders,
                         StringRef Directives) {
  std::string Key =
      llvm::join(ForHeaders.getCC1CommandLine(), StringRef("\0", 1));
  Key += Directives;
  // Otherwise two projects with one relative name would evict each other.
  for (const auto &Directory : ForHeaders.getHeaderSearchOpts().UserEntries) {
    SmallString<256> Path(Directory.Path);
    std::ignore = llvm::sys::fs::make_absolute(Path);
    Key += Path;
  }
  return Key;
}

/// Whether \p Next is part of a keyword for device code or for an address
/// space, in a header that is not ours.
static bool isForeignKeyword(const Token &Next, const Preprocessor &PP) {
  if (Next.isNot(tok::identifier) ||
      !llvm::is_contained({"address_space", "asc_device", "asc_kernel"},
                          Next.getIdentifierInfo()->getName()))
    return false;
  const SourceManager &SM = PP.getSourceManager();
  return !SM.getFilename(SM.getExpansionLoc(Next.getLocation()))
              .starts_with(libraryDirectory(PP));
}

namespace {
/// Notes each name that is looked up in the search path.
class LookupRecorder : public PPCallbacks {
public:
  explicit LookupRecorder(llvm::StringSet<> &Names) : Names(Names) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Names.insert(Name);
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Names.insert(Name);
  }

private:
  llvm::StringSet<> &Names;
};

class PrecompileAction : public ASTFrontendAction {
public:
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  llvm::StringSet<> Names, OperatorNames;
  bool DependsOnView = false;
  /// Another library's headers hold Ascend C, which lowering and the plugin
  /// must see in each compile.
  bool HasForeignKernels = false;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    Preprocessor &PP = CI.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<LookupRecorder>(Names));
    PP.setTokenWatcher([this, &PP](const Token &Next) {
      HasForeignKernels |=
          Next.is(tok::lesslessless) || isForeignKeyword(Next, PP);
    });
    return std::make_unique<PCHGenerator>(
        PP, CI.getModuleCache(), LibraryAST, "", Buffer, CI.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>());
  }

  void EndSourceFileAction() override {
    const Preprocessor &PP = getCompilerInstance().getPreprocessor();
    DependsOnView = dependsOnView(PP);
    for (const auto &Identifier : PP.getIdentifierTable())
      if (isOperatorMacro(Identifier.getKey()))
        OperatorNames.insert(Identifier.getKey());
  }
};
} // namespace

/// Fills \p Entry, unless the headers draw a diagnostic.
static bool build(CacheEntry &Entry,
                  std::shared_ptr<CompilerInvocation> ForHeaders,
                  StringRef Directives, WatchedFileSystem &Files) {
  ForHeaders->getPreprocessorOpts().addRemappedFile(
      ForHeaders->getFrontendOpts().Inputs.front().getFile(),
      llvm::MemoryBuffer::getMemBufferCopy(Directives).release());
  ForHeaders->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance CI(std::move(ForHeaders));
  // Other compiles share the entry, so it must not depend on this one's files.
  auto OwnFiles = llvm::makeIntrusiveRefCnt<WatchedFileSystem>();
  CI.createVirtualFileSystem(OwnFiles);
  // This client only counts.
  CI.createDiagnostics(new DiagnosticConsumer);
  PrecompileAction Action;
  if (!CI.ExecuteAction(Action) || !Action.Buffer->IsComplete ||
      CI.getDiagnosticClient().getNumWarnings() != 0)
    return false;

  // An entry without an AST spares later compiles the attempt.
  StringRef AST =
      Action.HasForeignKernels ? "" : llvm::toStringRef(Action.Buffer->Data);
  return Entry.store({AST, llvm::join(Action.Names.keys(), "\n"),
                      Action.DependsOnView ? "views" : "",
                      llvm::join(Action.OperatorNames.keys(), "\n")},
                     *OwnFiles, Files);
}

std::optional<PrecompiledHeaders>
PrecompiledHeaders::get(const CompilerInvocation &Job, StringRef Directives,
                        WatchedFileSystem &Files) {
  if (Job.getPreprocessorOpts().Includes.size() > 1 ||
      !Job.getPreprocessorOpts().MacroIncludes.empty() ||
      !Job.getPreprocessorOpts().ImplicitPCHInclude.empty() ||
      !Job.getHeaderSearchOpts().VFSOverlayFiles.empty() ||
      Job.getLangOpts().Modules || Job.getDiagnosticOpts().VerifyDiagnostics ||
      llvm::is_contained(Job.getDiagnosticOpts().Warnings, "system-headers"))
    return std::nullopt;

  std::shared_ptr<CompilerInvocation> ForHeaders = invocationForHeaders(Job);
  std::optional<CacheEntry> Entry =
      CacheEntry::named(keyOf(*ForHeaders, Directives));
  if (!Entry || !(Entry->load(Files) ||
                  build(*Entry, std::move(ForHeaders), Directives, Files)))
    return std::nullopt;

  // The entry was made without the user's directories, which come first.
  auto IsShadowed = [&](StringRef Name) {
    return isShadowed(Job, Name, Files);
  };
  // It was made without these macros too.
  auto IsNamed = [&](const auto &Macro) {
    return llvm::is_contained(llvm::split(Entry->result(OperatorNames), '\n'),
                              StringRef(Macro.first).split('=').first);
  };
  if (Entry->result(ASTFile).empty() ||
      llvm::any_of(Job.getPreprocessorOpts().Macros, IsNamed) ||
      llvm::any_of(llvm::split(Entry->result(HeaderNames), '\n'), IsShadowed))
    return std::nullopt;
  return PrecompiledHeaders(std::move(*Entry));
}

bool PrecompiledHeaders::dependsOnView() const {
  return !Entry.result(ViewDependence).empty();
}

void PrecompiledHeaders::attachTo(CompilerInstance &CI,
                                  WatchedFileSystem &Files) const {
  auto Virtual = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Virtual->addFile(LibraryAST, 0,
                   llvm::MemoryBuffer::getMemBuffer(Entry.result(ASTFile),
                                                    LibraryAST, false));
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(&Files);
  Both->pushOverlay(Virtual);
  CI.createVirtualFileSystem(Both);
  CI.getPreprocessorOpts().ImplicitPCHInclude = LibraryAST.str();
  CI.getPreprocessorOpts().DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::PCH;
}
