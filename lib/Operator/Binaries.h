//===- Binaries.h - The types that an operator is built for -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_OPERATOR_BINARIES_H
#define ASC_LIB_OPERATOR_BINARIES_H

#include "asc/Basic/Chip.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace asc {

/// The file of \p HostDirectory that lists its binaries for \p Target, or
/// nothing. The series of one chip are taken to agree.
std::string findBinaryList(llvm::StringRef HostDirectory, const Chip &Target,
                           llvm::vfs::FileSystem &Files);

/// One binary may serve all types of a size. If \p List has such a binary for
/// the `ORIG_DTYPE_<X>` of \p Macros, and none for those very types, returns
/// the macros that it is built with instead. Each is `NAME=VALUE`.
std::vector<std::string> standInTypes(llvm::StringRef List,
                                      llvm::ArrayRef<std::string> Macros,
                                      llvm::vfs::FileSystem &Files);

} // namespace asc

#endif // ASC_LIB_OPERATOR_BINARIES_H
