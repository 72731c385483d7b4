//===- Vendor.h - Runs the vendor's compiler --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_VENDOR_H
#define ASC_LIB_DRIVER_VENDOR_H

#include "CommandLine.h"

namespace asc {

/// Replaces this process by the vendor's compiler, so that its output, its exit
/// status and its signals are the user's. Returns only for `-###` and
/// `--emit-source`, which show what it would get, or on failure.
llvm::Error handOverToVendor(const CommandLine &Line);

} // namespace asc

#endif // ASC_LIB_DRIVER_VENDOR_H
