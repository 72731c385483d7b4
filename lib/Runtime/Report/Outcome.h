//===- Outcome.h - What has come of a command -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_REPORT_OUTCOME_H
#define ASC_LIB_RUNTIME_REPORT_OUTCOME_H

#include "Report/Report.h"

#include <optional>

namespace asc::runtime {

/// A failed assertion. The host learns of it, but goes on.
struct Trap {
  CoreKind Kind;
  std::string Message;
};

/// What has come of a launch, or of another command to a device.
struct Outcome {
  /// Adds \p R, unless it is suppressed or an earlier report has halted the
  /// program.
  void add(Report R);

  /// What the kernel has printed, in the order of the blocks.
  std::string Output;
  std::vector<Report> Reports;
  /// The last of the reports has stopped the command, so its results may be
  /// incomplete.
  bool IsHalted = false;
  std::optional<Trap> FailedAssertion;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_REPORT_OUTCOME_H
