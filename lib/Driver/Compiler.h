//===- Compiler.h - Compiles one Ascend C file ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_COMPILER_H
#define ASC_LIB_DRIVER_COMPILER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace asc {

/// As the last argument, makes a job with `-E` write lowered source instead.
inline constexpr const char *EmitSourceFlag = "--emit-source";

/// Our counterpart of `clang -cc1`: checks the one input that \p Args name,
/// lowers it, and compiles the result. Returns the exit status.
int runCompiler(llvm::StringRef Program, llvm::ArrayRef<const char *> Args);

} // namespace asc

#endif // ASC_LIB_DRIVER_COMPILER_H
