//===- Parse.h - Sets up one parse of an edited file ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_PARSE_H
#define ASC_LIB_EDITOR_PARSE_H

#include "Variants.h"
#include "asc/Checks/Checks.h"
#include "clang/AST/ASTConsumer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace asc::editor {

using Consumers = std::vector<std::unique_ptr<clang::ASTConsumer>>;

bool followsPreamble(const clang::CompilerInstance &CI);

/// Makes \p CI read its file as the compiler would, and run the checks.
/// \p Observer may be null.
Consumers setUpParse(clang::CompilerInstance &CI, const Settings &Given,
                     CheckObserver *Observer);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_PARSE_H
