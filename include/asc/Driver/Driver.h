//===- Driver.h - The asc-clang command -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DRIVER_DRIVER_H
#define ASC_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace asc {

/// Does what the command line \p Argv asks, and returns the exit status. The
/// plugin must be registered.
int runDriver(llvm::ArrayRef<const char *> Argv);

} // namespace asc

#endif // ASC_DRIVER_DRIVER_H
