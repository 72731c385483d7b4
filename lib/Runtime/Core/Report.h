//===- Report.h - What the sanitizer tells the user -------------*- C++ -*-===//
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
  emu::Fault Kind;
  /// The kernel, and the block, core and thread if there is just one.
  std::string Subject;
  const abi::Site *Where;
  std::vector<std::string> Lines;
};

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
