//===- Log.cpp - The host's log -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Format.h"
#include "base/dlog_pub.h"

#include <cstdio>
#include <cstdlib>

using namespace asc::runtime;

static void record(int32_t Level, const char *Format, va_list Arguments) {
  static constexpr const char *Names[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
  if (CheckLogLevel(OP, Level) == 1)
    std::fprintf(stderr, "%s: %s\n", Names[Level],
                 formatList(Format, Arguments).c_str());
}

int32_t CheckLogLevel(int32_t /*Module*/, int32_t Level) {
  const char *Least = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  return Level >= DLOG_DEBUG && Level <= DLOG_ERROR &&
         Level >= (Least ? std::strtol(Least, nullptr, 10) : DLOG_ERROR);
}

int32_t AlogCheckDebugLevel(uint32_t /*Module*/, int32_t Level) {
  return CheckLogLevel(OP, Level);
}

// NOLINTBEGIN(modernize-avoid-variadic-functions): they are the vendor's.
void DlogRecord(int32_t /*Module*/, int32_t Level, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  record(Level, Format, Arguments);
  va_end(Arguments);
}

int32_t AlogRecord(uint32_t /*Module*/, uint32_t /*Type*/, int32_t Level,
                   const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  record(Level, Format, Arguments);
  va_end(Arguments);
  return 0;
}
// NOLINTEND(modernize-avoid-variadic-functions)
