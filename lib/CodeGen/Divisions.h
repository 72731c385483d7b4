//===- Divisions.h - Integer division by zero -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_DIVISIONS_H
#define ASC_LIB_CODEGEN_DIVISIONS_H

#include "Emitter.h"

namespace asc {

/// The chip does not stop at a division by zero, and shipped kernels compute
/// such quotients for a case that turns out not to exist. So one that goes into
/// a local variable is reported only if that is used. Any other is reported at
/// once if
/// \p Sanitizes, and is otherwise left to the host's processor.
void guardDivisions(llvm::Function &F, Emitter &Emit, bool Sanitizes);

} // namespace asc

#endif // ASC_LIB_CODEGEN_DIVISIONS_H
