//===- Document.h - What is kept for one file -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A file has a variant for each kind of core, set of types and tiling key, and
// clangd shows one. The other kind of core is read beside it, on another
// thread. The rest would make typing slow, so they are read when the user
// pauses; one that has a fault then joins in, until that is mended. The same
// holds for what the first two leave out, once they keep to a Focus.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_DOCUMENT_H
#define ASC_LIB_EDITOR_DOCUMENT_H

#include "Reading.h"

namespace asc::editor {

/// A file that clangd parses. Any thread may use it.
class Document {
public:
  static std::shared_ptr<Document> of(llvm::StringRef File);

  explicit Document(llvm::StringRef File) : File(File) {}

  /// The variant of \p Job that clangd is to show. The choice is kept until the
  /// command changes, because clangd keeps its preamble as long.
  clang::CompilerInvocation shownJob(const clang::CompilerInvocation &Job,
                                     const EditorCommand &Command,
                                     llvm::StringRef Directory);

  /// The variants that are read with each edit, beside the one that is shown.
  struct Companions {
    /// Null while the file is the same for both kinds of core.
    std::shared_ptr<Reading> OtherCores;
    /// Those that had findings of their own when they were read in full.
    std::vector<std::shared_ptr<Reading>> Faulty;
  };
  Companions companions() const;

  /// Returns the reading for the other kind of core, or null if there is none.
  std::shared_ptr<Reading> addOtherCores();
  /// Leaves \p Mended to the background again.
  void dismiss(const std::shared_ptr<Reading> &Mended);

  /// Either is null while that variant is read in full with each edit.
  struct Outlines {
    std::shared_ptr<const Outline> Shown, OtherCores;
  };
  Outlines outlines() const;
  /// Takes those of an edit that was read in full, with findings at \p Taken.
  void beginFocus(std::optional<Outline> Shown,
                  std::optional<Outline> OtherCores,
                  const std::set<Place> &Taken);

  /// Where clangd's preamble has diagnostics.
  std::set<Place> takenInPreamble() const;
  void setTakenInPreamble(std::set<Place> Taken);

  /// What one edit has come to.
  struct Outcome : Insights {
    llvm::StringRef text() const override { return Text; }
    std::vector<std::string> memoryAt(size_t Offset) const override;
    llvm::ArrayRef<Declaration> fieldsAt(size_t Offset) const override;
    bool isReadByOtherCores(unsigned Line) const override;
    bool mayNeedAllIncludes() const override {
      return HasRelatives || SkippedByOthers;
    }

    const Name *nameAt(size_t Offset) const;

    std::string Text;
    Names Known;
    /// It has not been read in full yet.
    bool IsFocused = false;
    /// It is a header within its includer, or a file of an operator.
    bool HasRelatives = false;
    /// Nothing unless the other kind of core was read.
    std::optional<std::vector<std::pair<unsigned, unsigned>>> SkippedByOthers;
    /// Where there are diagnostics.
    std::set<Place> Taken;
  };
  std::shared_ptr<const Outcome> outcome() const;
  /// Returns whether there is anything for checkOtherVariants() to do.
  bool setOutcome(std::shared_ptr<const Outcome> New);

  /// Reads the variants that are no companions, until one has findings of its
  /// own, or the user goes on typing, or \p IsStopped. Returns whether clangd
  /// should parse the file again.
  bool checkOtherVariants(llvm::function_ref<bool()> IsStopped);

  const std::string File;

private:
  /// All that follows from one command.
  struct Choice {
    EditorCommand Command;
    std::string Directory;
    /// The command's own job, with any includer.
    clang::CompilerInvocation Job;
    Survey Variants;
    bool LacksIncluder = false;
  };
  static std::shared_ptr<const Choice> choose(Choice Given);
  void adopt(std::shared_ptr<const Choice> New);
  std::shared_ptr<Reading> readOtherCores() const;
  bool joinIn(const std::shared_ptr<Reading> &Faulty);
  bool readInFull(std::shared_ptr<const Outcome> &Shown);

  mutable std::mutex Mutex;
  std::shared_ptr<const Choice> Chosen;
  /// Reads the variant that is shown, where clangd does not do so in full.
  std::shared_ptr<Reading> ShownInFull;
  Companions Alongside;
  Outlines Drawn;
  std::set<Place> TakenInPreamble;
  std::shared_ptr<const Outcome> Last;
};

/// Has checkOtherVariants() run once the user pauses.
void checkInBackground(const std::shared_ptr<Document> &Edited);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_DOCUMENT_H
