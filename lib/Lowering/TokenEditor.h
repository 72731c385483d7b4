//===- TokenEditor.h - Edits to tokens, wherever they are spelled ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_LOWERING_TOKENEDITOR_H
#define ASC_LIB_LOWERING_TOKENEDITOR_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace asc {

/// Replaces the characters [Begin, End) of one file.
struct TextEdit {
  clang::SourceLocation Begin, End;
  std::string Text;
};

/// Edits the tokens that the parser saw. A token that is spelled in a file is
/// edited in place. Editing one that comes from a macro replaces the whole
/// invocation by its edited expansion, so other uses of the macro, and any `#`
/// of its arguments, stay as they were.
class TokenEditor {
public:
  explicit TokenEditor(clang::Preprocessor &PP);
  ~TokenEditor();

  /// Replaces the tokens of \p Range, overriding earlier edits to them.
  void replace(clang::SourceRange Range, std::string Text);

  /// The tokens of \p Range as edited so far, on one line.
  std::string text(clang::SourceRange Range);

  clang::SourceLocation previous(clang::SourceLocation Loc);

  std::vector<TextEdit> textEdits() const;

private:
  class Recorder;

  size_t indexOf(clang::SourceLocation Loc);
  std::string print(size_t Begin, size_t End) const;
  TextEdit expandInvocationAt(size_t &Index) const;

  clang::Preprocessor &PP;
  std::vector<clang::Token> Tokens;
  llvm::DenseMap<clang::SourceLocation, size_t> Indices;
  std::map<size_t, std::string> Replacements;

  /// A `_Pragma` from a macro, which the parser never sees as tokens.
  struct Pragma {
    clang::SourceLocation Invocation;
    std::string Text;
  };
  /// By the index of the token that follows.
  std::multimap<size_t, Pragma> Pragmas;
  /// The places in files that have expanded `__COUNTER__`.
  std::vector<clang::SourceLocation> Counters;
};

} // namespace asc

#endif // ASC_LIB_LOWERING_TOKENEDITOR_H
