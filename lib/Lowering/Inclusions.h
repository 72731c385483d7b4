//===- Inclusions.h - Joins a file and its headers into one text ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_LOWERING_INCLUSIONS_H
#define ASC_LIB_LOWERING_INCLUSIONS_H

#include "TokenEditor.h"
#include "clang/Basic/FileEntry.h"

namespace asc {

/// Records which file includes which, so that edited headers can take the place
/// of their `#include` lines.
class Inclusions {
public:
  struct Directive {
    clang::SourceLocation Begin, End;
    clang::OptionalFileEntryRef File;
    /// Invalid if an include guard or `#pragma once` skipped the file.
    clang::FileID Entered;
    /// Which file it names depends on where the including file is.
    bool Relative;
    bool IsSystem;
  };

  explicit Inclusions(clang::Preprocessor &PP);

  /// The main file with \p Edits applied. It contains every user header and
  /// every edited header; system headers stay `#include` lines. What
  /// `-include` names is left out unless \p WithForcedIncludes.
  std::string flatten(llvm::ArrayRef<TextEdit> Edits,
                      bool WithForcedIncludes = true) const;

  llvm::ArrayRef<Directive> directives() const { return Directives; }

private:
  class Recorder;
  class Writer;

  const clang::SourceManager &SM;
  std::vector<Directive> Directives;
  /// Conditions with `__has_include`, replaced by their values.
  std::vector<TextEdit> Conditions;
};

} // namespace asc

#endif // ASC_LIB_LOWERING_INCLUSIONS_H
