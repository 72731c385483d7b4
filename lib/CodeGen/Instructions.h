//===- Instructions.h - Where instructions begin and end --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_INSTRUCTIONS_H
#define ASC_LIB_CODEGEN_INSTRUCTIONS_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Numbers the calls of scalar code into the API and into SIMD vector
/// functions, and lets the runtime repeat one that has read garbage.
void markInstructions(const DeviceCode &Code, Emitter &Emit);

} // namespace asc

#endif // ASC_LIB_CODEGEN_INSTRUCTIONS_H
