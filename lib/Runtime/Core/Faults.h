//===- Faults.h - Reports of the running task -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_FAULTS_H
#define ASC_LIB_RUNTIME_CORE_FAULTS_H

#include "Report/Report.h"
#include "asc/emu/core/Memory.h"

namespace asc::runtime {

/// A report that names the running task, and has no places or lines yet.
Report beginReport(emu::Fault Kind);

/// A report of the current instruction. Each line of \p Message becomes a line
/// of the report.
Report describeFault(emu::Fault Kind, const std::string &Message);

/// Stops the running task's block, unless \p R is a warning, is suppressed, or
/// the user has asked to go on.
void report(Report R);

/// Stops the running task's block, and so its launch.
[[noreturn]] void fail(Report R);

/// Like emu::report(), for a fault that involves an \p Other instruction too.
void reportPair(emu::Fault Kind, const std::string &Message,
                const Place &Other);

/// Like emu::report() and emu::fail(), for a fault that concerns the memory at
/// \p Subject.
void reportAt(const emu::Operand &Subject, emu::Fault Kind,
              const std::string &Message);
[[noreturn]] void failAt(const emu::Operand &Subject, emu::Fault Kind,
                         const std::string &Message);

/// Fails because the element at \p Subject is not aligned to its \p Bytes.
[[noreturn]] void failMisaligned(const emu::Operand &Subject, uint32_t Bytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_FAULTS_H
