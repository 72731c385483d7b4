//===- Reading.cpp - Parses a variant that is not shown -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reading.h"
#include "Parse.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace asc;
using namespace asc::editor;
using namespace clang;

namespace {
class SkipRecorder : public PPCallbacks {
public:
  SkipRecorder(const SourceManager &SM, Reading::Result &Out)
      : SM(SM), Out(Out) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation Endif) override {
    if (SM.isWrittenInMainFile(Endif))
      Out.Skipped.emplace_back(SM.getSpellingLineNumber(Range.getBegin()) - 1,
                               SM.getSpellingLineNumber(Endif) - 1);
  }

private:
  const SourceManager &SM;
  Reading::Result &Out;
};

class ReadAction : public ASTFrontendAction {
public:
  ReadAction(Reading::Result &Out, std::shared_ptr<const Outline> Since)
      : Out(Out) {
    Exam.Since = std::move(Since);
  }

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    std::optional<Settings> Given = Settings::of(CI.getInvocation());
    if (!Given)
      return nullptr;
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<SkipRecorder>(CI.getSourceManager(), Out));
    return std::make_unique<MultiplexConsumer>(setUpParse(CI, *Given, &Exam));
  }

  void EndSourceFileAction() override {
    Out.Known = std::move(Exam.Collector.Found);
    Out.Drawn = std::move(Exam.Drawn);
  }

  Reading::Result &Out;
  Examination Exam;
};
} // namespace

Reading::Reading(const Variant &Which, StringRef Directory)
    : Digest(Which.Digest), Job(Which.Job), Files(diskFrom(Directory)) {
  if (std::optional<Settings> Given = Settings::of(Job)) {
    Given->IsAside = true;
    Given->storeIn(Job);
  }
  // It must print nothing, write nothing, and run nothing of the project's.
  FrontendOptions &Frontend = Job.getFrontendOpts();
  Frontend.DisableFree = false;
  Frontend.ProgramAction = frontend::ParseSyntaxOnly;
  Frontend.Plugins.clear();
  Frontend.AddPluginActions.clear();
  Frontend.StatsFile.clear();
  Job.getDependencyOutputOpts() = {};
  Job.getLangOpts().Modules = false;
  DiagnosticOptions &Diags = Job.getDiagnosticOpts();
  Diags.VerifyDiagnostics = Diags.ShowCarets = false;
  Diags.ErrorLimit = 0;
  Diags.DiagnosticLogFile.clear();
  Diags.DiagnosticSerializationFile.clear();
  Job.getPreprocessorOpts().ImplicitPCHInclude.clear();
  Job.getPreprocessorOpts().AllowPCHWithCompilerErrors = true;
  Job.getPreprocessorOpts().DisablePragmaDebugCrash = true;
}

void Reading::buildPreamble(const llvm::MemoryBuffer &Text,
                            PreambleBounds Bounds) {
  struct Callbacks : PreambleCallbacks {
    explicit Callbacks(Result &Out) : Out(Out) {}
    void BeforeExecute(CompilerInstance &CI) override {
      SM = &CI.getSourceManager();
    }
    std::unique_ptr<PPCallbacks> createPPCallbacks() override {
      return std::make_unique<SkipRecorder>(*SM, Out);
    }
    Result &Out;
    const SourceManager *SM = nullptr;
  } Recorder(OfPreamble);

  Preamble.reset();
  OfPreamble = {};
  // The plugin keeps the bodies of the user's device functions.
  CompilerInvocation Skipping = Job;
  Skipping.getFrontendOpts().SkipFunctionBodies = true;
  Skipping.getPreprocessorOpts().WriteCommentListToPCH = false;
  FindingCollector Client;
  llvm::ErrorOr<PrecompiledPreamble> Built = PrecompiledPreamble::Build(
      Skipping, &Text, Bounds,
      CompilerInstance::createDiagnostics(*Files, Skipping.getDiagnosticOpts(),
                                          &Client, /*ShouldOwnClient=*/false),
      Files, std::make_shared<PCHContainerOperations>(),
      /*StoreInMemory=*/true, /*StoragePath=*/"", Recorder);
  OfPreamble.Findings = std::move(Client.Findings);
  if (Built)
    Preamble = std::make_shared<PrecompiledPreamble>(std::move(*Built));
}

Reading::Result Reading::read(StringRef Text,
                              std::shared_ptr<const Outline> Since) {
  noteBottomOfStack();
  std::unique_ptr<llvm::MemoryBuffer> Buffer =
      llvm::MemoryBuffer::getMemBufferCopy(
          Text, Job.getFrontendOpts().Inputs.front().getFile());
  PreambleBounds Bounds = ComputePreambleBounds(Job.getLangOpts(), *Buffer, 0);
  std::unique_lock Lock(Mutex);
  if (!Preamble || !Preamble->CanReuse(Job, *Buffer, Bounds, *Files))
    buildPreamble(*Buffer, Bounds);
  Result Found = OfPreamble;
  std::shared_ptr<const PrecompiledPreamble> Used = Preamble;
  Lock.unlock();
  if (!Used)
    return Found;

  auto Own = std::make_shared<CompilerInvocation>(Job);
  FileSystem WithPreamble = Files;
  // The instance frees the buffer.
  Used->AddImplicitPreamble(*Own, WithPreamble, Buffer.release());
  FindingCollector Client;
  CompilerInstance CI(std::move(Own));
  CI.createVirtualFileSystem(WithPreamble);
  CI.createDiagnostics(&Client, /*ShouldOwnClient=*/false);
  ReadAction Action(Found, std::move(Since));
  CI.ExecuteAction(Action);
  llvm::append_range(Found.Findings, Client.Findings);
  return Found;
}
