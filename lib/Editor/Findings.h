//===- Findings.h - Diagnostics that outlive their parse --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_FINDINGS_H
#define ASC_LIB_EDITOR_FINDINGS_H

#include "clang/Basic/Diagnostic.h"
#include <set>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace asc::editor {

/// A source location that means the same in every parse of the edited file.
struct Place {
  /// Nothing if \p Loc is in no file.
  static std::optional<Place> of(clang::SourceLocation Loc,
                                 const clang::SourceManager &SM);

  bool isInEditedFile() const { return File.empty(); }
  bool operator<(const Place &Other) const {
    return std::tie(File, Offset) < std::tie(Other.File, Other.Offset);
  }

  std::string File;
  unsigned Offset = 0;
  /// Where the edited file includes that file, if it does.
  std::optional<unsigned> IncludedAt = std::nullopt;
};

/// A diagnostic and its notes.
struct Finding {
  /// Offsets in the edited file.
  using Range = std::pair<unsigned, unsigned>;

  struct Message {
    clang::DiagnosticsEngine::Level Level;
    unsigned ID;
    std::string Text;
    Place Where;
    std::vector<Range> Ranges = {};
    std::vector<std::pair<Range, std::string>> Edits = {};
  };

  const Place &place() const { return Messages.front().Where; }
  /// Whether clangd would find a line of the edited file to show it on.
  bool concernsEditedFile() const;

  std::vector<Message> Messages;
};

class FindingCollector : public clang::DiagnosticConsumer {
public:
  void BeginSourceFile(const clang::LangOptions &Opts,
                       const clang::Preprocessor *) override {
    Lang = &Opts;
  }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  std::vector<Finding> Findings;

private:
  const clang::LangOptions *Lang = nullptr;
  /// The last diagnostic had no place, so its notes are dropped too.
  bool IsDropping = false;
};

/// Stands between a parse and clangd, and adds what other parses have found.
class FindingMerger : public clang::DiagnosticConsumer {
public:
  explicit FindingMerger(clang::CompilerInstance &CI);
  ~FindingMerger() override { release(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Shows those of \p Findings at whose place there is none yet. Returns
  /// whether there were any.
  bool add(llvm::ArrayRef<Finding> Findings);

  /// Shows what has been found around a header, where that concerns the header.
  void addHeld();

  /// Gives the engine its client back.
  void release();

  /// Where there is a diagnostic.
  std::set<Place> Taken;
  /// One of them is an error in the edited file.
  bool HasShownError = false;

private:
  void take(const Place &Where, clang::DiagnosticsEngine::Level Level);
  void show(const Finding &Found);
  clang::SourceLocation locate(const Place &Where);

  clang::CompilerInstance &CI;
  clang::DiagnosticConsumer *Client;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedClient;
  /// From around a header. clangd would drop what precedes it, and show all
  /// that follows at its end.
  FindingCollector Held;
  bool IsHolding = false;
};

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_FINDINGS_H
