//===- Definition.h - Asks an operator's definition -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_OPERATOR_DEFINITION_H
#define ASC_OPERATOR_DEFINITION_H

#include "asc/Basic/Product.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace asc {

/// What a definition says for one series of products.
struct OperatorConfig {
  /// For each variant that agrees with \p Given, the macros that it adds to
  /// them. Each is `NAME=VALUE`.
  std::vector<std::vector<std::string>>
  complete(llvm::ArrayRef<std::string> Given) const;

  std::string Operator;
  /// The kernel's file, without its folder or its ending.
  std::string File;
  /// Null if the series is not emulated.
  const Product *Default = nullptr;
  /// For each set of types, the `ORIG_DTYPE_` and `FORMAT_` macros.
  std::vector<std::vector<std::string>> Variants;
};

/// The files that define operators in the `op_host` that goes with \p
/// KernelFile.
std::vector<std::string> definitionSources(llvm::StringRef KernelFile);

/// Compiles \p Sources with \p Flags, and runs their definitions in a process
/// that can change nothing. \p Program is in our `bin`. \p Files is asked about
/// each path on which the answer depends.
llvm::Expected<std::vector<OperatorConfig>>
askDefinitions(llvm::StringRef Program, llvm::ArrayRef<std::string> Sources,
               llvm::ArrayRef<std::string> Flags, llvm::vfs::FileSystem &Files);

} // namespace asc

#endif // ASC_OPERATOR_DEFINITION_H
