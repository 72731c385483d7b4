//===- DebugInfo.h - What a debugger is told --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_DEBUGINFO_H
#define ASC_LIB_CODEGEN_DEBUGINFO_H

#include "DeviceCode.h"

namespace asc {

/// Entries and intrinsics have no debug information, and a function that is
/// inlined into one would lose its own. This keeps such functions apart.
void keepDebugInfo(const DeviceCode &Code);

/// gdb ignores the address space of a pointer's type. This puts its keyword in
/// the name of what an on-chip pointer points to, where the printers find it.
void nameAddressSpaces(llvm::Module &M);

} // namespace asc

#endif // ASC_LIB_CODEGEN_DEBUGINFO_H
