//===- Focus.h - Checks little more than what is edited ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An operator instantiates thousands of lines many times over, which takes far
// too long for each keystroke. So a full parse leaves an outline, which says
// how each template of the edited file came to be instantiated. Later parses
// instantiate the edited functions once, in that way, and skip all other bodies
// that are not the file's own. To the checks those are unknown code, of which
// they assume nothing.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_FOCUS_H
#define ASC_LIB_EDITOR_FOCUS_H

#include "Findings.h"
#include "clang/AST/ASTConsumer.h"
#include "llvm/ADT/StringSet.h"

namespace asc::editor {

/// The functions that a parse is to check.
struct Focus {
  /// The names of functions, of templates and of their instances.
  llvm::StringSet<> Bodies;
  /// A function that is defined here may be new, and so is not named.
  Finding::Range Changed;
  /// Nothing has changed but one function.
  bool IsLocal = false;
};

struct Outline {
  /// One that the edited file defines.
  struct Function {
    Finding::Range Extent;
    /// Its name. For a template, also the bodies that lead to its first
    /// instance, and that instance.
    std::vector<std::string> Route;
    /// It stays in focus, so that the finding does not come and go.
    bool HasFinding = false;
  };

  void noteFindingAt(const Place &Where);

  /// On the functions in which \p Edited differs from Text.
  Focus focusFor(llvm::StringRef Edited) const;

  std::string Text;
  /// In the order of the text.
  std::vector<Function> Functions;
};

/// Wraps the consumer of the \p Language, and fills in \p Drawn at the end of
/// the parse, unless there is too little to skip.
std::unique_ptr<clang::ASTConsumer>
drawOutline(std::unique_ptr<clang::ASTConsumer> Language,
            clang::CompilerInstance &CI, std::optional<Outline> &Drawn);

/// Wraps it so that the parse keeps to what has changed \p Since. If it \p
/// IsShown, clangd still needs all the bodies of the edited file.
std::unique_ptr<clang::ASTConsumer>
focusOnEdits(std::unique_ptr<clang::ASTConsumer> Language,
             clang::CompilerInstance &CI, const Outline &Since, bool IsShown);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_FOCUS_H
