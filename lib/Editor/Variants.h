//===- Variants.h - The ways in which a file is compiled --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_EDITOR_VARIANTS_H
#define ASC_LIB_EDITOR_VARIANTS_H

#include "asc/Basic/Options.h"
#include "asc/Driver/EditorCommand.h"
#include "asc/Operator/OperatorProject.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/ADT/StringSet.h"

namespace asc::editor {

using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// The disk, as it is seen from \p Directory.
FileSystem diskFrom(llvm::StringRef Directory);

/// What a job tells the plugin. clangd discards a plugin's own arguments.
struct Settings {
  /// Nothing if \p Job is not one of ours.
  static std::optional<Settings> of(const clang::CompilerInvocation &Job);
  void storeIn(clang::CompilerInvocation &Job) const;

  bool isAscendC() const { return !PluginArgs.empty(); }

  /// The operator of the file that \p Job would compile, or of its Includer.
  llvm::Expected<OperatorProject>
  findProject(const clang::CompilerInvocation &Job,
              const FileSystem &Files) const;

  /// The file that is edited.
  std::string File;
  /// For a header, the source file within which it is read, if there is one.
  std::string Includer;
  /// The tiling key, if the kernel tests it with `#if`.
  std::string Key;
  std::vector<std::string> PluginArgs, TilingHeaders;
  /// The job is that of a Reading, not clangd's.
  bool IsAside = false;
};

/// A file for one set of types, one tiling key and one kind of core.
struct Variant {
  clang::CompilerInvocation Job;
  /// Equal for two variants that give the compiler the same tokens.
  size_t Digest = 0;
  /// How many of these are from the file itself.
  unsigned OwnTokens = 0;
};

/// The variants that one set of types has, according to the preprocessor.
struct Survey {
  Survey() = default;
  Survey(const clang::CompilerInvocation &Job, const FileSystem &Files);

  /// For each tiling key, the views. The one that has most of the file comes
  /// first. Variants that never include the file are left out.
  std::vector<std::vector<Variant>> ByKey;
  /// The operands' macros that were used, without any `ORIG_`.
  llvm::StringSet<> UsedMacros;
};

/// Shows \p Visit the survey for the types of \p Job, and then for each of
/// \p OtherTypes that differs in a macro which is used, until it returns false.
void surveyEachSet(const clang::CompilerInvocation &Job,
                   llvm::ArrayRef<std::vector<std::string>> OtherTypes,
                   const FileSystem &Files,
                   llvm::function_ref<bool(Survey)> Visit);

/// The survey for the first source file and set of types that include the
/// header of \p Job. It is empty if none does.
Survey findIncluder(const clang::CompilerInvocation &Job,
                    const EditorCommand &Command, const FileSystem &Files);

} // namespace asc::editor

#endif // ASC_LIB_EDITOR_VARIANTS_H
