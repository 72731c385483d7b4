//===- CallStacks.h - Sites that know how they were reached -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_CALLSTACKS_H
#define ASC_LIB_CODEGEN_CALLSTACKS_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Makes each site that the user's code uses a frame of a call stack, and has
/// that code count the iterations of its loops.
void addCallStacks(const DeviceCode &Code, Emitter &Emit, const Options &Opts);

/// A site for \p Loc, with a frame for each call that it is inlined into.
llvm::Constant *inlinedSite(const llvm::DILocation *Loc, Emitter &Emit);

} // namespace asc

#endif // ASC_LIB_CODEGEN_CALLSTACKS_H
