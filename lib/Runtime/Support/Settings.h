//===- Settings.h - What ASC_OPTIONS asks for -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_SETTINGS_H
#define ASC_LIB_RUNTIME_SUPPORT_SETTINGS_H

#include <cstdint>
#include <string>

namespace asc::runtime {

/// Each field is described in docs/running.md.
struct Settings {
  /// 0 means one for each processor.
  uint64_t HostThreads = 0;
  /// 0 means the product's number.
  uint64_t CubeCores = 0;
  uint64_t SpinBudget = 20'000'000;
  uint64_t ExitCode = 1;
  uint64_t Trace = 0;
  uint64_t UseAVX2 = 1;
  uint64_t HaltOnError = 1;
  uint64_t AbortOnError = 0;
  uint64_t TrapNaN = 0;
  uint64_t WarningsAsErrors = 0;
  uint64_t DetectLeaks = 0;
  std::string Suppressions, JsonPath, TimelinePath, ProfilePath;
};

/// Ends the program with a message if ASC_OPTIONS is malformed.
const Settings &settings();

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_SETTINGS_H
