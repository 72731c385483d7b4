//===- Process.h - The outermost layer of the runtime -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Everything below this layer returns its reports as data. Only here are they
// printed, and only here does one end the process.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_PROCESS_H
#define ASC_LIB_RUNTIME_HOST_PROCESS_H

#include "Host/Device.h"

namespace asc::runtime {

/// Device 0, which the host's API works on.
Device &theDevice();

/// Prints the output of \p Result, and passes its reports to the handler.
void present(const Outcome &Result);
/// The same for one report that no command has, unless it is suppressed.
void present(Report OfHost);

/// Prints \p Halted, whatever the handler is, and ends the process.
void abortWith(const Outcome &Halted);

/// Is given the reports of each launch that has any, without those that equal
/// an earlier one. \p IsHalted says that the last has stopped the launch.
using ReportHandler =
    std::function<void(const std::vector<Report> &Reports, bool IsHalted)>;

/// Replaces the usual handler, which prints the reports, writes them to the
/// file of `ASC_OPTIONS=json=`, and sees that the program exits with a failure:
/// at once if the launch was halted, and else at its end.
void setReportHandler(ReportHandler Handler);

/// Has reports kept until they are taken, for a caller that makes exceptions of
/// them. Those that nobody takes are printed at the program's end, and fail it.
void holdReports();
std::vector<Report> takeHeldReports();

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_PROCESS_H
