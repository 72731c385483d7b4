//===- WorkCounts.h - Counts a vector function's work -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_WORKCOUNTS_H
#define ASC_LIB_CODEGEN_WORKCOUNTS_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Makes each function of the user's count its instructions on registers, and
/// hand the sums to the runtime as it returns, if a profile asks for them.
///
/// The counters are local, so the optimiser works them out from the lengths of
/// the loops, and only if they are asked for. To count only in the variants
/// without AVX2 would make a profile of halves several times as slow.
void countWork(const DeviceCode &Code, Emitter &Emit);

/// Takes the calls of emu::countWork() away, which nothing defines.
void removeWorkMarks(llvm::Module &M);

} // namespace asc

#endif // ASC_LIB_CODEGEN_WORKCOUNTS_H
