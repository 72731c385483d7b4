//===- Layout.h - An operator's folders and macros --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_OPERATOR_LAYOUT_H
#define ASC_LIB_OPERATOR_LAYOUT_H

#include "llvm/Support/VirtualFileSystem.h"

namespace asc {

inline constexpr llvm::StringRef KernelDirectory = "op_kernel";
inline constexpr llvm::StringRef OperandMacros[] = {"DTYPE_", "ORIG_DTYPE_",
                                                    "FORMAT_"};

/// The directory that holds the `op_kernel` above \p Path, or nothing.
llvm::StringRef operatorDirectory(llvm::StringRef Path);

bool mentions(llvm::StringRef Path, llvm::StringRef Word,
              llvm::vfs::FileSystem &Files);

/// The C++ files below \p Directory that have any of \p Words, in order.
std::vector<std::string> findFiles(llvm::StringRef Directory,
                                   llvm::ArrayRef<llvm::StringRef> Words,
                                   llvm::vfs::FileSystem &Files);

/// `DTYPE_<X>` for each `ORIG_DTYPE_<X>` of \p Macros, and the reverse. Each is
/// `NAME=VALUE`.
std::vector<std::string> impliedTypeMacros(llvm::ArrayRef<std::string> Macros);

} // namespace asc

#endif // ASC_LIB_OPERATOR_LAYOUT_H
