//===- Vendor.h - Runs the vendor's compiler --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_VENDOR_H
#define ASC_LIB_DRIVER_VENDOR_H

#include "CommandLine.h"
#include "asc/Lowering/BuiltinLowering.h"
#include "llvm/ADT/StringMap.h"

namespace asc {

/// By the name of the input that each stands in for.
using VendorSources = llvm::StringMap<VendorSource>;

/// Replaces this process by the vendor's compiler, so that its output, its exit
/// status and its signals are the user's. With \p Lowered sources, waits for it
/// instead and returns its status. `-###` and `--emit-source` only show what it
/// would get.
llvm::Expected<int> handOverToVendor(const CommandLine &Line,
                                     const VendorSources &Lowered);

} // namespace asc

#endif // ASC_LIB_DRIVER_VENDOR_H
