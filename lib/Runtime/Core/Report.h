//===- Report.h - Run-time reports ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_REPORT_H
#define ASC_LIB_RUNTIME_CORE_REPORT_H

#include "asc/emu/Core.h"

#include <cstdarg>
#include <string>
#include <vector>

namespace asc::runtime {

struct Report {
  /// Equal for two reports of one kind at the same places.
  std::string key() const;

  emu::Fault Kind;
  const char *Kernel;
  /// The block, core and thread, if there is just one.
  std::string Culprit;
  /// The line at fault, then any others that are involved.
  std::vector<const abi::Site *> Places;
  std::vector<std::string> Lines;
};

/// Whether the user's suppressions match \p R.
bool isSuppressed(const Report &R);

/// Prints \p R, unless one with its key has been printed. The program will exit
/// with the status of a report.
void publish(const Report &R);

/// Prints \p R and ends the program.
[[noreturn]] void finish(const Report &R);

/// Ends the program because the emulator cannot go on.
[[noreturn]] void fatal(const std::string &Message);

std::string format(const char *Format, ...)
    __attribute__((format(printf, 1, 2)));
std::string formatList(const char *Format, va_list Arguments)
    __attribute__((format(printf, 1, 0)));

/// `file:line`.
std::string toString(const abi::Site *Where);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_REPORT_H
