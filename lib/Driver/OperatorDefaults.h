//===- OperatorDefaults.h - Flags from an operator's definition -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_OPERATORDEFAULTS_H
#define ASC_LIB_DRIVER_OPERATORDEFAULTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace asc {

bool namesChip(llvm::ArrayRef<const char *> Args);

/// If \p Args compile one file of an `op_kernel`, the flags that its operator's
/// definition adds: the operator's name, and if the command \p OnlyChecks, the
/// first chip and the types that agree with \p Args. \p Program is in our
/// `bin`.
///
/// It fails only if the chip was needed, and the definition cannot give it.
llvm::Expected<std::vector<std::string>>
operatorDefaults(llvm::ArrayRef<const char *> Args, llvm::StringRef Program,
                 bool OnlyChecks);

} // namespace asc

#endif // ASC_LIB_DRIVER_OPERATORDEFAULTS_H
