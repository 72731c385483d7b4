//===- Faults.h - Reports of the running task -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_FAULTS_H
#define ASC_LIB_RUNTIME_CORE_FAULTS_H

#include "Core/Report.h"

namespace asc::runtime {

/// A report that names the running task, and has no places or lines yet.
Report beginReport(emu::Fault Kind);

/// Stops the running task's block, unless \p R is suppressed or the user has
/// asked to go on.
void report(Report R);

/// Stops the running task's block, and then the program.
[[noreturn]] void fail(Report R);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_FAULTS_H
