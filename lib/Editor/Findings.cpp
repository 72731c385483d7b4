//===- Findings.cpp - Diagnostics that outlive their parse ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Findings.h"
#include "Surroundings.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace asc::editor;
using namespace clang;

static bool isEdited(FileID File, const SourceManager &SM) {
  return File == SM.getMainFileID() || File == SM.getPreambleFileID();
}

/// The offset in the edited file from which \p File is included.
static std::optional<unsigned> includedAt(FileID File,
                                          const SourceManager &SM) {
  while (SM.getIncludeLoc(File).isValid()) {
    auto [Outer, Offset] = SM.getDecomposedExpansionLoc(SM.getIncludeLoc(File));
    if (isEdited(Outer, SM))
      return Offset;
    File = Outer;
  }
  return std::nullopt;
}

/// Whether \p Loc is in what is read after a header; see Surroundings.h.
static bool followsEditedFile(SourceLocation Loc, const SourceManager &SM) {
  return includedAt(SM.getFileID(SM.getFileLoc(Loc)), SM) ==
         offsetOfContinuation(SM);
}

static bool isMissingFile(unsigned ID) {
  return ID == diag::err_pp_file_not_found;
}

std::optional<Place> Place::of(SourceLocation Loc, const SourceManager &SM) {
  if (Loc.isInvalid())
    return std::nullopt;
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  if (isEdited(File, SM))
    return Place{"", Offset};
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  if (!Entry)
    return std::nullopt;
  return Place{Entry->getName().str(), Offset,
               followsEditedFile(Loc, SM) ? std::nullopt
                                          : includedAt(File, SM)};
}

bool Finding::concernsEditedFile() const {
  return (place().IncludedAt &&
          Messages.front().Level >= DiagnosticsEngine::Error) ||
         llvm::any_of(Messages, [](const Message &Each) {
           return Each.Where.isInEditedFile();
         });
}

void FindingCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                        const Diagnostic &Info) {
  std::optional<Place> Where;
  if (Info.hasSourceManager() && Lang)
    Where = Place::of(Info.getLocation(), Info.getSourceManager());
  if (Level != DiagnosticsEngine::Note) {
    IsDropping = !Where;
    if (Where)
      Findings.emplace_back();
  }
  if (!Where || IsDropping || Findings.empty())
    return;

  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  Finding::Message Added{Level, Info.getID(), Text.str().str(), *Where};
  const SourceManager &SM = Info.getSourceManager();
  auto Convert = [&](CharSourceRange Range) -> std::optional<Finding::Range> {
    Range = Lexer::makeFileCharRange(Range, SM, *Lang);
    if (Range.isInvalid() || !isEdited(SM.getFileID(Range.getBegin()), SM))
      return std::nullopt;
    return {
        {SM.getFileOffset(Range.getBegin()), SM.getFileOffset(Range.getEnd())}};
  };
  for (CharSourceRange Range : Info.getRanges())
    if (std::optional<Finding::Range> Own = Convert(Range))
      Added.Ranges.push_back(*Own);
  for (const FixItHint &Hint : Info.getFixItHints())
    if (std::optional<Finding::Range> Own = Convert(Hint.RemoveRange);
        Own && Hint.InsertFromRange.isInvalid())
      Added.Edits.emplace_back(*Own, Hint.CodeToInsert);
  // Half a fix is worse than none.
  if (Added.Edits.size() != Info.getNumFixItHints())
    Added.Edits.clear();
  Findings.back().Messages.push_back(std::move(Added));
}

FindingMerger::FindingMerger(CompilerInstance &CI)
    : CI(CI), Client(CI.getDiagnostics().getClient()),
      OwnedClient(CI.getDiagnostics().takeClient()) {
  CI.getDiagnostics().setClient(this, /*ShouldOwnClient=*/false);
  Held.BeginSourceFile(CI.getLangOpts(), nullptr);
}

void FindingMerger::take(const Place &Where, DiagnosticsEngine::Level Level) {
  Taken.insert(Where);
  HasShownError |= Where.isInEditedFile() && Level >= DiagnosticsEngine::Error;
}

void FindingMerger::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    const SourceManager &SM = CI.getSourceManager();
    std::optional<Place> Where = Place::of(Info.getLocation(), SM);
    IsHolding = Where && !Where->isInEditedFile() && !Where->IncludedAt &&
                (isMissingFile(Info.getID()) ||
                 followsEditedFile(Info.getLocation(), SM));
    if (Where && !IsHolding)
      take(*Where, Level);
  }
  (IsHolding ? &Held : Client)->HandleDiagnostic(Level, Info);
}

SourceLocation FindingMerger::locate(const Place &Where) {
  SourceManager &SM = CI.getSourceManager();
  FileID File = SM.getMainFileID();
  if (!Where.isInEditedFile()) {
    OptionalFileEntryRef Entry =
        CI.getFileManager().getOptionalFileRef(Where.File);
    if (!Entry)
      return {};
    File = SM.createFileID(
        *Entry,
        Where.IncludedAt ? SM.getComposedLoc(File, *Where.IncludedAt)
                         : SM.getLocForStartOfFile(
                               CI.getPreprocessor().getPredefinesFileID()),
        SrcMgr::C_User);
  }
  return Where.Offset <= SM.getFileIDSize(File)
             ? SM.getComposedLoc(File, Where.Offset)
             : SourceLocation();
}

void FindingMerger::show(const Finding &Found) {
  DiagnosticsEngine &Engine = CI.getDiagnostics();
  auto RangeOf = [&](Finding::Range Own) {
    return CharSourceRange::getCharRange(locate({"", Own.first}),
                                         locate({"", Own.second}));
  };
  for (const Finding::Message &Each : Found.Messages) {
    SourceLocation Loc = locate(Each.Where);
    if (Loc.isInvalid())
      return;
    DiagnosticStorage Storage;
    for (Finding::Range Own : Each.Ranges)
      Storage.DiagRanges.push_back(RangeOf(Own));
    for (const auto &[Own, Text] : Each.Edits)
      Storage.FixItHints.push_back(
          FixItHint::CreateReplacement(RangeOf(Own), Text));
    // Each engine numbers our diagnostics in its own way.
    unsigned ID = Each.ID < diag::DIAG_UPPER_LIMIT
                      ? Each.ID
                      : Engine.getCustomDiagID(Each.Level, "%0");
    Client->HandleDiagnostic(Each.Level,
                             Diagnostic(&Engine, Loc, ID, Storage, Each.Text));
  }
}

bool FindingMerger::add(ArrayRef<Finding> Findings) {
  // One parse may have several findings at one place.
  std::vector<const Finding *> New;
  for (const Finding &Each : Findings)
    if (Each.concernsEditedFile() && !Taken.count(Each.place()))
      New.push_back(&Each);
  for (const Finding *Each : New) {
    take(Each->place(), Each->Messages.front().Level);
    show(*Each);
  }
  return !New.empty();
}

void FindingMerger::addHeld() {
  // Without that file, the header may look faulty or go unchecked.
  for (Finding &Each : Held.Findings)
    if (isMissingFile(Each.Messages.front().ID))
      Each.Messages.front().Where.IncludedAt = 0;
  add(Held.Findings);
}

void FindingMerger::release() {
  if (!Client)
    return;
  CI.getDiagnostics().setClient(std::exchange(Client, nullptr),
                                /*ShouldOwnClient=*/OwnedClient.release() !=
                                    nullptr);
}
