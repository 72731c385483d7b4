//===- Includes.h - Keeps clangd from calling includes unused ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_INCLUDES_H
#define ASC_LIB_EDITOR_INCLUDES_H

#include "clang/AST/ASTConsumer.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace asc::editor {

/// clangd calls an include unused if the main file names nothing in it, unless
/// the header has no include guard. So once all is read, the consumer takes the
/// guards from those that are needed anyway.
std::unique_ptr<clang::ASTConsumer> keepNeededIncludes(clang::Preprocessor &PP);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_INCLUDES_H
