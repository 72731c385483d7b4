//===- Report.cpp - What the sanitizer tells the user ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Report.h"
#include "Core/Settings.h"

#include <cstdio>
#include <cstdlib>
#include <iostream>

using namespace asc;

static const char *nameOf(emu::Fault Kind) {
  switch (Kind) {
  case emu::Fault::OutOfBounds:
    return "out-of-bounds";
  case emu::Fault::Misaligned:
    return "misaligned";
  case emu::Fault::ArgumentRange:
    return "argument-range";
  case emu::Fault::Capacity:
    return "capacity";
  case emu::Fault::Uninitialized:
    return "uninitialized";
  case emu::Fault::Deadlock:
    return "deadlock";
  case emu::Fault::EventMisuse:
    return "event-misuse";
  case emu::Fault::QueueMisuse:
    return "queue-misuse";
  case emu::Fault::StackBuffer:
    return "stack-buffer";
  }
  __builtin_unreachable();
}

/// Destructors are not run: one of them might launch another kernel.
[[noreturn]] static void exitWith(const std::string &Text, int Status) {
  std::cout.flush();
  std::fflush(nullptr);
  std::fputs(Text.c_str(), stderr);
  std::_Exit(Status);
}

void runtime::finish(const Report &R) {
  std::string Text = format("ERROR: AscSanitizer: %s in %s\n", nameOf(R.Kind),
                            R.Subject.c_str());
  for (const std::string &Line : R.Lines)
    Text += "  " + Line + "\n";
  Text += format("SUMMARY: AscSanitizer: %s %s\n", nameOf(R.Kind),
                 toString(R.Where).c_str());
  exitWith(Text, static_cast<int>(settings().ExitCode));
}

void runtime::fatal(const std::string &Message) {
  exitWith("asc-clang runtime: error: " + Message + "\n", EXIT_FAILURE);
}

std::string runtime::formatList(const char *Format, va_list Arguments) {
  char *Buffer = nullptr;
  int Length = vasprintf(&Buffer, Format, Arguments);
  if (Length < 0)
    return {};
  std::string Text(Buffer, Length);
  std::free(Buffer);
  return Text;
}

std::string runtime::format(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Text = formatList(Format, Arguments);
  va_end(Arguments);
  return Text;
}

std::string runtime::toString(const abi::Site *Where) {
  return Where ? format("%s:%lu", Where->File, Where->Line) : "<unknown line>";
}
