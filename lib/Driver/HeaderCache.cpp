//===- HeaderCache.cpp - Precompiled headers that outlive a compile -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An entry is named by a hash of the compiler, the flags and the directives. It
// holds Clang's AST file, then a JSON manifest of the headers that went into
// it, then the size of the first and a hash of both. It appears whole or not at
// all, and whatever fails just leaves the compile without it.
//
//===----------------------------------------------------------------------===//

#include "HeaderCache.h"
#include "LeadingIncludes.h"
#include "asc/Frontend/Plugin.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <sys/resource.h>

using namespace asc;
using namespace clang;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

static constexpr uint64_t MaxCacheBytes = uint64_t{1} << 30;
static constexpr size_t TrailerBytes = 2 * sizeof(uint64_t);

/// Empty if there is to be no cache.
static std::string cacheDirectory() {
  if (auto Chosen = llvm::sys::Process::GetEnv("ASC_CACHE_DIR"))
    return *Chosen;
  SmallString<256> Path;
  return llvm::sys::path::cache_directory(Path) ? (Path + "/asc-clang").str()
                                                : "";
}

/// Changes whenever the file does.
static std::string stampOf(const Twine &Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return "";
  return llvm::utostr(Status.getSize()) + " " +
         llvm::utostr(Status.getUniqueID().getFile()) + " " +
         llvm::itostr(
             Status.getLastModificationTime().time_since_epoch().count());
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
  llvm::erase_if(Frontend.PluginArgs[PluginName.str()],
                 [](StringRef Argument) { return Argument.starts_with('W'); });
  Own->getDiagnosticOpts() = {};
  Own->getCodeGenOpts() = {};
  // These two define macros.
  Own->getCodeGenOpts().OptimizationLevel =
      Job.getCodeGenOpts().OptimizationLevel;
  Own->getCodeGenOpts().OptimizeSize = Job.getCodeGenOpts().OptimizeSize;
  Own->getPreprocessorOpts().clearRemappedFiles();
  llvm::erase_if(Own->getHeaderSearchOpts().UserEntries,
                 [](const HeaderSearchOptions::Entry &Directory) {
                   return Directory.Group < frontend::System;
                 });
  return Own;
}

static std::string nameOfEntry(const CompilerInvocation &ForHeaders,
                               StringRef Directives) {
  std::string Key =
      llvm::join(ForHeaders.getCC1CommandLine(), StringRef("\0", 1));
  Key += Directives;
  Key += getClangFullVersion();
  Key += stampOf(fs::getMainExecutable(
      "asc-clang", reinterpret_cast<void *>(&cacheDirectory)));
  // A directory changes when it gains a header that could hide another. This
  // also tells apart two places that one relative name can mean.
  for (const auto &Directory : ForHeaders.getHeaderSearchOpts().UserEntries)
    Key += stampOf(Directory.Path);
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Key));
  // llvm::pruneCache() deletes only files with this prefix.
  return "llvmcache-" + llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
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
/// Notes each name that is looked up in the search path, and what it finds.
class LookupRecorder : public PPCallbacks {
public:
  explicit LookupRecorder(json::Object &Found) : Found(Found) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    HasInclude({}, Name, false, File, Kind);
  }

  void HasInclude(SourceLocation, StringRef Name, bool,
                  OptionalFileEntryRef File,
                  SrcMgr::CharacteristicKind) override {
    // JSON holds only UTF-8, and a path that is changed will not be found.
    std::string Path = json::fixUTF8(File ? File->getName() : Name);
    Found[Path] = json::Array{json::fixUTF8(Name),
                              stampOf(File ? File->getName() : Name)};
  }

private:
  json::Object &Found;
};

class PrecompileAction : public ASTFrontendAction {
public:
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  json::Object Headers;
  bool DependsOnView = false;
  /// Another library's headers hold Ascend C, which lowering and the plugin
  /// must see in each compile.
  bool HasForeignKernels = false;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    Preprocessor &PP = CI.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<LookupRecorder>(Headers));
    PP.setTokenWatcher([this, &PP](const Token &Next) {
      HasForeignKernels |=
          Next.is(tok::lesslessless) || isForeignKeyword(Next, PP);
    });
    return std::make_unique<PCHGenerator>(
        PP, CI.getModuleCache(), LibraryAST, "", Buffer, CI.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>());
  }

  void EndSourceFileAction() override {
    DependsOnView = dependsOnView(getCompilerInstance().getPreprocessor());
  }
};
} // namespace

/// The contents of an entry, or null.
static std::unique_ptr<llvm::MemoryBuffer>
build(std::shared_ptr<CompilerInvocation> ForHeaders, StringRef Directives) {
  ForHeaders->getPreprocessorOpts().addRemappedFile(
      ForHeaders->getFrontendOpts().Inputs.front().getFile(),
      llvm::MemoryBuffer::getMemBufferCopy(Directives).release());
  ForHeaders->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance CI(std::move(ForHeaders));
  CI.createVirtualFileSystem();
  // This client only counts.
  CI.createDiagnostics(new DiagnosticConsumer);
  PrecompileAction Action;
  if (!CI.ExecuteAction(Action) || !Action.Buffer->IsComplete ||
      CI.getDiagnosticClient().getNumWarnings() != 0)
    return nullptr;

  auto &Bytes = Action.Buffer->Data;
  // An entry without an AST spares later compiles the attempt.
  if (Action.HasForeignKernels)
    Bytes.clear();
  uint64_t ASTBytes = Bytes.size();
  llvm::raw_svector_ostream OS(Bytes);
  OS << json::Value(json::Object{{"views", Action.DependsOnView},
                                 {"headers", std::move(Action.Headers)}});
  llvm::support::endian::Writer Trailer(OS, llvm::endianness::little);
  Trailer.write(ASTBytes);
  Trailer.write(llvm::xxh3_64bits(OS.str()));
  return llvm::MemoryBuffer::getMemBufferCopy(OS.str());
}

static void store(StringRef Path, StringRef Bytes) {
  // Passing this limit would end the compiler with a signal.
  if (rlimit Limit{};
      getrlimit(RLIMIT_FSIZE, &Limit) || Limit.rlim_cur < Bytes.size())
    return;
  StringRef Directory = llvm::sys::path::parent_path(Path);
  llvm::CachePruningPolicy Policy;
  Policy.MaxSizeBytes = MaxCacheBytes;
  Policy.Interval = std::chrono::seconds(0);
  llvm::pruneCache(Directory, Policy);

  llvm::Expected<fs::TempFile> File = fs::TempFile::create(Path + "-%%%%%%%%");
  if (!File)
    return llvm::consumeError(File.takeError());
  llvm::raw_fd_ostream OS(File->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Bytes;
  llvm::consumeError(OS.has_error() ? File->discard() : File->keep(Path));
  OS.clear_error();
}

bool PrecompiledHeaders::open(const CompilerInvocation &Job) {
  using llvm::support::endian::read64le;
  StringRef Bytes = Entry ? Entry->getBuffer() : "";
  if (Bytes.size() < TrailerBytes ||
      llvm::xxh3_64bits(Bytes.drop_back(sizeof(uint64_t))) !=
          read64le(Bytes.end() - sizeof(uint64_t)))
    return false;
  AST = Bytes.take_front(read64le(Bytes.end() - TrailerBytes));
  json::Value Manifest = llvm::cantFail(
      json::parse(Bytes.drop_back(TrailerBytes).drop_front(AST.size())));
  DependsOnView = Manifest.getAsObject()->getBoolean("views") == true;

  for (const auto &[Path, Facts] :
       *Manifest.getAsObject()->getObject("headers")) {
    const json::Array &NameAndStamp = *Facts.getAsArray();
    if (NameAndStamp[1].getAsString() != stampOf(Path.str()))
      return false;
    // The entry is sound, but not for this compile.
    if (isShadowed(Job, NameAndStamp[0].getAsString().value_or("")))
      AST = {};
  }
  return true;
}

std::optional<PrecompiledHeaders>
PrecompiledHeaders::get(const CompilerInvocation &Job, StringRef Directives) {
  std::string Directory = cacheDirectory();
  if (Directory.empty() || Job.getPreprocessorOpts().Includes.size() != 1 ||
      !Job.getPreprocessorOpts().MacroIncludes.empty() ||
      !Job.getPreprocessorOpts().ImplicitPCHInclude.empty() ||
      !Job.getHeaderSearchOpts().VFSOverlayFiles.empty() ||
      Job.getLangOpts().Modules || Job.getDiagnosticOpts().VerifyDiagnostics ||
      llvm::is_contained(Job.getDiagnosticOpts().Warnings, "system-headers") ||
      fs::create_directories(Directory, true, fs::owner_all))
    return std::nullopt;

  std::shared_ptr<CompilerInvocation> ForHeaders = invocationForHeaders(Job);
  std::string Path = Directory + "/" + nameOfEntry(*ForHeaders, Directives);
  PrecompiledHeaders Found;
  if (auto Stored =
          llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false))
    Found.Entry = std::move(*Stored);
  if (!Found.open(Job)) {
    Found.Entry = build(std::move(ForHeaders), Directives);
    if (!Found.open(Job))
      return std::nullopt;
    store(Path, Found.Entry->getBuffer());
  }
  return Found.AST.empty() ? std::nullopt : std::optional(std::move(Found));
}

void PrecompiledHeaders::attachTo(CompilerInstance &CI) const {
  auto Virtual = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Virtual->addFile(LibraryAST, 0,
                   llvm::MemoryBuffer::getMemBuffer(AST, LibraryAST, false));
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Both->pushOverlay(Virtual);
  CI.createVirtualFileSystem(Both);
  CI.getPreprocessorOpts().ImplicitPCHInclude = LibraryAST.str();
  CI.getPreprocessorOpts().DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::PCH;
}
