//===- Surroundings.h - Reads a header where it is included -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel's header often needs what is included before it, and its templates
// are instantiated only by what follows. clangd wants the header as the main
// file, though. So the preamble reads the source file that includes it, and
// breaks off at that `#include`. Each parse then reads the header, and takes
// up the files that were broken off.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_SURROUNDINGS_H
#define ASC_LIB_EDITOR_SURROUNDINGS_H

#include "clang/AST/ASTConsumer.h"
#include "clang/Lex/Token.h"
#include <functional>

namespace clang {
class CompilerInstance;
class Preprocessor;
class SourceManager;
} // namespace clang

namespace asc::editor {

/// Follows which braces are open in a stream of tokens.
class OpenScopes {
public:
  void see(const clang::Token &Next);

  /// Whether each is that of a namespace, or of an `extern "C"`.
  bool areNamespaces() const { return Others == 0; }
  /// What opens each of those, outermost first.
  llvm::ArrayRef<std::vector<clang::Token>> heads() const { return Heads; }

private:
  std::vector<std::vector<clang::Token>> Heads;
  /// The tokens since the last brace or semicolon.
  std::vector<clang::Token> Recent;
  unsigned Others = 0;
};

/// Calls \p OnChange whenever \p PP has come into a file. `Left` is valid if it
/// has come back there, from the end of that file.
void watchFiles(
    clang::Preprocessor &PP,
    std::function<void(clang::FileID Entered, clang::FileID Left)> OnChange);

/// What follows the header counts as included at this offset in it.
unsigned offsetOfContinuation(const clang::SourceManager &SM);

/// Makes \p CI read its main file as a part of \p Includer.
std::unique_ptr<clang::ASTConsumer> surround(clang::CompilerInstance &CI,
                                             llvm::StringRef Includer);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_SURROUNDINGS_H
