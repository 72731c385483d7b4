//===- AArch64.h - What x86-64 does by itself -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_AARCH64_H
#define ASC_LIB_CODEGEN_AARCH64_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Makes the user's device code behave on AArch64 as it does on x86-64, where
/// the language leaves that to the processor.
void adaptToAArch64(const DeviceCode &Code, Emitter &Emit);

} // namespace asc

#endif // ASC_LIB_CODEGEN_AARCH64_H
