//===- Parse.h - Sets up one parse of an edited file ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_PARSE_H
#define ASC_LIB_EDITOR_PARSE_H

#include "Focus.h"
#include "Names.h"
#include "Variants.h"
#include "clang/AST/ASTConsumer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace asc::editor {

using Consumers = std::vector<std::unique_ptr<clang::ASTConsumer>>;

bool followsPreamble(const clang::CompilerInstance &CI);

/// What goes into a parse that follows the preamble, and what comes out.
struct Examination {
  /// Null for a full parse.
  std::shared_ptr<const Outline> Since;
  NameCollector Collector;
  /// Of a full parse.
  std::optional<Outline> Drawn;
};

/// Makes \p CI read its file as the compiler would, and run the checks.
/// \p Exam may be null.
Consumers setUpParse(clang::CompilerInstance &CI, const Settings &Given,
                     Examination *Exam);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_PARSE_H
