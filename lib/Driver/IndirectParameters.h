//===- IndirectParameters.h - Values passed by pointer ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_INDIRECTPARAMETERS_H
#define ASC_LIB_DRIVER_INDIRECTPARAMETERS_H

namespace clang {
class CodeGenAction;
class CompilerInstance;
} // namespace clang

namespace asc {

/// x86-64 passes a large value `byval`, which tells the pass its type. AArch64
/// passes a plain pointer to a copy. This has \p Action mark such parameters
/// `byref`, which says as much, and leaves the calling convention as it is.
void markIndirectParameters(clang::CompilerInstance &CI,
                            clang::CodeGenAction &Action);

} // namespace asc

#endif // ASC_LIB_DRIVER_INDIRECTPARAMETERS_H
