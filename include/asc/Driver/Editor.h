//===- Editor.h - Ascend C within clangd ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DRIVER_EDITOR_H
#define ASC_DRIVER_EDITOR_H

#include "asc/Frontend/Plugin.h"

namespace asc {

/// If \p Command compiles Ascend C, one that makes Clang parse the same file
/// with the EditorPlugin. \p Program is where the headers are found from.
std::optional<std::vector<std::string>>
editorCommand(llvm::ArrayRef<const char *> Command, llvm::StringRef Program);

/// The plugin for a host that parses other languages too, and that discards
/// plugin arguments. It runs only for what editorCommand() returned.
class EditorPlugin : public PluginAction {
public:
  bool ParseArgs(const clang::CompilerInstance &CI,
                 const std::vector<std::string> &) override;

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef File) override;
};

} // namespace asc

#endif // ASC_DRIVER_EDITOR_H
