//===- Report.h - A finding of the sanitizer, as data -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_REPORT_REPORT_H
#define ASC_LIB_RUNTIME_REPORT_REPORT_H

#include "Report/Place.h"
#include "Support/Format.h"
#include "asc/emu/core/Core.h"

#include <set>
#include <string>
#include <vector>

namespace asc::runtime {

/// Indexed by emu::Fault.
inline constexpr const char *FaultNames[] = {
    "out-of-bounds", "misaligned",         "argument-range", "overlap",
    "capacity",      "uninitialized",      "pipe-race",      "core-race",
    "thread-race",   "deadlock",           "event-misuse",   "queue-misuse",
    "stack-buffer",  "barrier-divergence", "leak",           "nan",
    "unchecked"};
static_assert(std::size(FaultNames) ==
              static_cast<size_t>(emu::Fault::Unchecked) + 1);

inline const char *faultName(emu::Fault Kind) {
  return FaultNames[static_cast<size_t>(Kind)];
}

/// Stands for the kernel in a report about the host's own code.
inline constexpr char HostCode[] = "host";

/// Whether a warning is still one, with the user's settings.
bool allowsWarnings();

struct Report {
  /// Equal for two reports of one kind at the same places.
  std::string key() const;

  /// What the user reads, from the line "ERROR" or "WARNING" to the line
  /// "SUMMARY".
  std::string text(bool HasColors = false) const;

  emu::Fault Kind;
  const char *Kernel;
  /// The block, core and thread, if there is just one.
  std::string Culprit;
  /// The line at fault, then any others that are involved.
  std::vector<Place> Places;
  std::vector<std::string> Lines;
  /// The numbers of the allocations in GM that are involved.
  std::set<uint64_t> Allocations = {};
  /// The program is legal, and its status stays as it is.
  bool IsWarning = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_REPORT_REPORT_H
