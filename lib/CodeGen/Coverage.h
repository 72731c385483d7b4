//===- Coverage.h - Counts lines and branches for gcov ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_COVERAGE_H
#define ASC_LIB_CODEGEN_COVERAGE_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Instruments the user's host code, and the device code of every view, for one
/// pair of gcov's files. It must come before we add branches of our own.
void instrumentForCoverage(const DeviceCode &Code, llvm::Module &M,
                           llvm::ModuleAnalysisManager &Analyses,
                           const CoverageRequest &Request);

/// Whether \p I adds to a counter of that instrumentation. Whatever reasons
/// about the user's code must overlook it.
bool isCoverageCount(const llvm::Instruction &I);

/// Keeps an instruction that is only run again from counting.
void countOnlyOnce(const DeviceCode &Code, Emitter &Emit);

} // namespace asc

#endif // ASC_LIB_CODEGEN_COVERAGE_H
