//===- Coverage.h - What --coverage asks of the pass ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_COVERAGE_H
#define ASC_LIB_DRIVER_COVERAGE_H

#include "asc/CodeGen/Pass.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace asc {

/// Takes `--coverage` out of \p Job. Clang would instrument our checks, and
/// each view for the same files.
std::optional<CoverageRequest> takeCoverage(clang::CompilerInvocation &Job);

/// Has \p Request keep its files in \p Directory, under a name that stands for
/// the file \p Input, its \p Variant and its \p Text. The files of an earlier
/// text are deleted, since their lines have moved.
llvm::Error keepCoverageIn(llvm::StringRef Directory, llvm::StringRef Input,
                           llvm::StringRef Variant, llvm::StringRef Text,
                           CoverageRequest &Request);

} // namespace asc

#endif // ASC_LIB_DRIVER_COVERAGE_H
