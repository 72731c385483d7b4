//===- Plugin.cpp - Takes part in clangd's own parses ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Frontend/Plugin.h"
#include "Document.h"
#include "Includes.h"
#include "Parse.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/thread.h"
#include <list>

using namespace asc;
using namespace asc::editor;
using namespace clang;

namespace {
/// One run of a Reading, on a thread of its own.
class Run {
public:
  Run(std::shared_ptr<Reading> Which, StringRef Text,
      std::shared_ptr<const Outline> Since = {})
      : Which(std::move(Which)),
        Thread(std::optional<unsigned>(DesiredStackSize),
               [this, Text, Since = std::move(Since)] {
                 Found = this->Which->read(Text, Since);
               }) {}
  ~Run() { wait(); }

  Reading::Result &wait() {
    if (Thread.joinable())
      Thread.join();
    return Found;
  }

  const std::shared_ptr<Reading> Which;

private:
  Reading::Result Found;
  llvm::thread Thread;
};

/// Tells the document where clangd's preamble has diagnostics.
class PreambleConsumer : public ASTConsumer {
public:
  PreambleConsumer(CompilerInstance &CI, StringRef File)
      : Edited(Document::of(File)), Merger(CI) {}

  void HandleTranslationUnit(ASTContext &) override {
    Merger.addHeld();
    Merger.release();
    Edited->setTakenInPreamble(std::move(Merger.Taken));
  }

private:
  std::shared_ptr<Document> Edited;
  FindingMerger Merger;
};

/// Joins the parse that clangd shows with those of its companions.
class ShownConsumer : public ASTConsumer {
public:
  ShownConsumer(CompilerInstance &CI, const Settings &Given)
      : CI(CI), Edited(Document::of(Given.File)), Merger(CI) {
    Result->HasRelatives = !Given.isAscendC() || !Given.Includer.empty() ||
                           isInKernelDirectory(Given.File);
    const SourceManager &SM = CI.getSourceManager();
    Result->Text = SM.getBufferData(SM.getMainFileID());
    Merger.Taken = Edited->takenInPreamble();
    Document::Companions Others = Edited->companions();
    Document::Outlines Since = Edited->outlines();
    Exam.Since = Since.Shown;
    Result->IsFocused = Since.Shown || Since.OtherCores;
    if (Others.OtherCores)
      OtherCores.emplace(Others.OtherCores, Result->Text, Since.OtherCores);
    for (const std::shared_ptr<Reading> &Each : Others.Faulty)
      Faulty.emplace_back(Each, Result->Text);
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    // clangd's index would load the API's thousands of comments after each
    // edit. documentationOf() does that when one is wanted.
    Ctx.CommentsLoaded = true;
    Merger.addHeld();
    Result->Known = std::move(Exam.Collector.Found);
    // The user may just have written the first test of the kind of core.
    if (!OtherCores && dependsOnView(CI.getPreprocessor()))
      if (std::shared_ptr<Reading> Added = Edited->addOtherCores())
        OtherCores.emplace(Added, Result->Text);

    std::optional<Outline> OfOtherCores;
    if (OtherCores) {
      Reading::Result &Found = OtherCores->wait();
      Merger.add(Found.Findings);
      for (const auto &[Offset, Known] : Found.Known)
        Result->Known[Offset].merge(Known);
      Result->SkippedByOthers = std::move(Found.Skipped);
      OfOtherCores = std::move(Found.Drawn);
    }
    for (Run &Each : Faulty)
      if (!Merger.add(Each.wait().Findings))
        Edited->dismiss(Each.Which);

    Merger.release();
    Result->Taken = std::move(Merger.Taken);
    if (!Result->IsFocused && !Merger.HasShownError)
      Edited->beginFocus(std::move(Exam.Drawn), std::move(OfOtherCores),
                         Result->Taken);
    if (Edited->setOutcome(std::move(Result)))
      checkInBackground(Edited);
    // clangd keeps the consumer with the AST, which may outlive the document.
    Edited.reset();
    OtherCores.reset();
    Faulty.clear();
  }

  Examination Exam;

private:
  CompilerInstance &CI;
  std::shared_ptr<Document> Edited;
  std::shared_ptr<Document::Outcome> Result =
      std::make_shared<Document::Outcome>();
  FindingMerger Merger;
  std::optional<Run> OtherCores;
  std::list<Run> Faulty;
};
} // namespace

bool Plugin::ParseArgs(const CompilerInstance &CI,
                       const std::vector<std::string> &) {
  // A Reading needs us only for its preamble.
  std::optional<Settings> Given =
      Settings::of(const_cast<CompilerInstance &>(CI).getInvocation());
  return Given && !(Given->IsAside && followsPreamble(CI));
}

std::unique_ptr<ASTConsumer> Plugin::CreateASTConsumer(CompilerInstance &CI,
                                                       StringRef File) {
  Settings Given = Settings::of(CI.getInvocation()).value_or(Settings());
  // clangd borrows a preamble's job to index the standard library.
  bool IsBorrowed = CI.getPreprocessorOpts().GeneratePreamble &&
                    CI.getPreprocessor().TUKind != TU_Prefix;
  if (IsBorrowed)
    Given.Includer.clear();
  if (Given.IsAside || IsBorrowed)
    return std::make_unique<MultiplexConsumer>(setUpParse(CI, Given, nullptr));

  // Otherwise hover finds an intrinsic's comment only once it has been indexed.
  CI.getPreprocessorOpts().WriteCommentListToPCH = true;
  // This one must see the diagnostics after the checks have reworded them.
  std::unique_ptr<ASTConsumer> Last;
  Examination *Exam = nullptr;
  if (CI.getPreprocessorOpts().GeneratePreamble) {
    Last = std::make_unique<PreambleConsumer>(CI, Given.File);
  } else if (followsPreamble(CI) &&
             CI.getFrontendOpts().CodeCompletionAt.FileName.empty()) {
    auto Shown = std::make_unique<ShownConsumer>(CI, Given);
    Exam = &Shown->Exam;
    Last = std::move(Shown);
  }

  Consumers Parts = setUpParse(CI, Given, Exam);
  if (Last)
    Parts.push_back(std::move(Last));
  if (Exam)
    Parts.push_back(keepNeededIncludes(CI.getPreprocessor()));
  return std::make_unique<MultiplexConsumer>(std::move(Parts));
}
