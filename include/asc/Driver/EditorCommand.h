//===- EditorCommand.h - Our flags, for clangd ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DRIVER_EDITORCOMMAND_H
#define ASC_DRIVER_EDITORCOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace asc {

/// How an editor is to read a file of Ascend C, or of its host code.
struct EditorCommand {
  /// Nothing if clangd's \p Command is for neither. \p Program is where the
  /// headers are found from.
  static std::optional<EditorCommand>
  translate(llvm::ArrayRef<const char *> Command, llvm::StringRef Program);

  bool operator==(const EditorCommand &Other) const;

  /// For Clang's driver.
  std::vector<std::string> ClangArgs;
  /// See Options. Host code has none.
  std::vector<std::string> PluginArgs;
  std::vector<std::string> TilingHeaders;
  bool IsHeader = false;
  /// The value of `--included-by`.
  std::string Includer;
  /// The macros of each `--other-types`, as `NAME=VALUE`.
  std::vector<std::vector<std::string>> OtherTypes;
};

} // namespace asc

#endif // ASC_DRIVER_EDITORCOMMAND_H
