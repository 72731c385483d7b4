//===- OperatorProject.h - What an operator's build generates ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_OPERATOR_OPERATORPROJECT_H
#define ASC_OPERATOR_OPERATORPROJECT_H

#include "asc/Basic/Options.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
class DependencyCollector;
class Preprocessor;
} // namespace clang

namespace asc {

/// Whether \p Path is somewhere below a directory named `op_kernel`.
bool isInKernelDirectory(llvm::StringRef Path);

/// Whether \p Name starts as the macros for an operand's type and format do.
bool isOperandMacro(llvm::StringRef Name);

/// Carries the value of `--operator`, also through clangd.
inline constexpr llvm::StringLiteral OperatorMacro = "__ASC_OPERATOR_NAME";

/// The vendor's operator build gives a kernel its tiling structs, and macros
/// for the types of its operands. This is our equivalent. It is empty for a
/// file that is no part of an operator project.
struct OperatorProject {
  /// \p Headers are those of `--tiling-header`. Without any, they are looked
  /// for in the `op_host` beside the kernel's `op_kernel`.
  static llvm::Expected<OperatorProject>
  find(const clang::CompilerInvocation &Job, const Options &Opts,
       llvm::ArrayRef<std::string> Headers,
       const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

  /// Makes \p PP read the prologue before its main file.
  void applyTo(clang::Preprocessor &PP) const;
  void addSourcesTo(clang::DependencyCollector &Collector) const;

  /// Gives \p Read a preprocessor for the file of \p Job, unless that cannot be
  /// opened. It is quick, because it skips system headers. Without \p Opts, the
  /// file is plain C++.
  void preprocess(const clang::CompilerInvocation &Job,
                  const std::optional<Options> &Opts,
                  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                  llvm::function_ref<void(clang::Preprocessor &)> Read) const;

  /// The source that goes before the kernel.
  std::string Prologue;
  /// The host's files that it was made from.
  std::vector<std::string> Sources;
  /// The kernel's tiling keys, if it chooses among them with `#if`. It can then
  /// be read only for one at a time: \p CheckedKey, unless that is empty.
  std::vector<std::string> Keys;
  std::string CheckedKey;
  /// Every key that the kernel has a branch for, or none if that is uncertain.
  std::vector<uint64_t> AllKeys;
  bool Exists = false;
  /// The file is one of `op_kernel`, and launches nothing.
  bool IsDeviceOnly = false;
};

} // namespace asc

#endif // ASC_OPERATOR_OPERATORPROJECT_H
