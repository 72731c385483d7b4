//===- Editor.h - Ascend C within clangd ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EDITOR_EDITOR_H
#define ASC_EDITOR_EDITOR_H

#include "asc/Driver/EditorCommand.h"
#include "clang/Frontend/FrontendAction.h"
#include <functional>

namespace asc::editor {

/// As EditorCommand::translate(). clangd asks three times for each edit, so the
/// answer is kept until noteDiskChange().
std::optional<EditorCommand> translate(llvm::ArrayRef<const char *> Command,
                                       llvm::StringRef Program);
void noteDiskChange();

/// Prepares \p Job, which was made of \p Command in \p Directory, for the
/// Plugin. It then reads the variant of its file that the editor shows.
void prepare(clang::CompilerInvocation &Job, const EditorCommand &Command,
             llvm::StringRef Directory);

/// The plugin for a host that parses other languages too. It runs only in the
/// jobs that have been prepared.
class Plugin : public clang::PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance &CI,
                 const std::vector<std::string> &) override;

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef File) override;
};

/// A name in a file. Lines and columns count from 0.
struct Declaration {
  bool operator==(const Declaration &Other) const {
    return std::tie(File, Line, Column) ==
           std::tie(Other.File, Other.Line, Other.Column);
  }

  std::string File;
  unsigned Line, Column, Length;
};

/// What the last parse of a file has shown, beyond what clangd knows.
class Insights {
public:
  /// Null unless \p File is open, and Ascend C.
  static std::shared_ptr<const Insights> of(llvm::StringRef File);

  virtual ~Insights() = default;

  /// What was parsed.
  virtual llvm::StringRef text() const = 0;
  /// Sentences on the memory of the buffer or the kernel named at \p Offset.
  virtual std::vector<std::string> memoryAt(size_t Offset) const = 0;
  /// What the name at \p Offset means in the instances of its template, if it
  /// is that of a field.
  virtual llvm::ArrayRef<Declaration> fieldsAt(size_t Offset) const = 0;
  /// Whether the kind of core that is not shown reads \p Line, counting from 0.
  virtual bool isReadByOtherCores(unsigned Line) const = 0;
  /// Whether other files or other variants may need whatever the file includes.
  virtual bool mayNeedAllIncludes() const = 0;
};

/// Frees what is kept for \p File.
void close(llvm::StringRef File);

/// While it exists, the variants of each file that are not shown are checked
/// whenever the user pauses.
class BackgroundChecks {
public:
  /// \p ParseAgain is given a file for which there is more to show.
  explicit BackgroundChecks(std::function<void(llvm::StringRef)> ParseAgain);
  ~BackgroundChecks();
};

/// The documentation of \p D. \p CommentOf gives a declaration's own comment.
std::string documentationOf(
    const clang::NamedDecl &D,
    llvm::function_ref<std::string(const clang::NamedDecl &)> CommentOf);

} // namespace asc::editor

#endif // ASC_EDITOR_EDITOR_H
