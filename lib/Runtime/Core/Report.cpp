//===- Report.cpp - Run-time reports --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Report.h"
#include "Core/Json.h"
#include "Core/Settings.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fnmatch.h>
#include <fstream>
#include <iostream>
#include <set>

using namespace asc;
using namespace asc::runtime;

/// Indexed by emu::Fault.
static constexpr const char *KindNames[] = {
    "out-of-bounds", "misaligned",        "argument-range", "overlap",
    "capacity",      "uninitialized",     "pipe-race",      "core-race",
    "thread-race",   "deadlock",          "event-misuse",   "queue-misuse",
    "stack-buffer",  "barrier-divergence"};
static_assert(std::size(KindNames) ==
              static_cast<size_t>(emu::Fault::BarrierDivergence) + 1);

static const char *nameOf(emu::Fault Kind) {
  return KindNames[static_cast<size_t>(Kind)];
}

std::string Report::key() const {
  std::set<std::string> Names;
  for (const abi::Site *Where : Places)
    Names.insert(toString(Where));
  std::string Key = nameOf(Kind);
  for (const std::string &Name : Names)
    Key += '\n' + Name;
  return Key;
}

//===----------------------------------------------------------------------===//
// Suppressions
//===----------------------------------------------------------------------===//

static bool matches(const std::string &Glob, const std::string &Text) {
  return fnmatch(Glob.c_str(), Text.c_str(), 0) == 0;
}

static std::string trimmed(const std::string &Text) {
  constexpr const char *Spaces = " \t\r";
  size_t Begin = Text.find_first_not_of(Spaces);
  return Begin == std::string::npos
             ? ""
             : Text.substr(Begin, Text.find_last_not_of(Spaces) + 1 - Begin);
}

/// Each is a pattern of kinds, and one of places.
static std::vector<std::pair<std::string, std::string>> readSuppressions() {
  const std::string &Path = settings().Suppressions;
  std::ifstream File(Path);
  if (!Path.empty() && (File.peek(), File.fail()))
    fatal("cannot read the suppressions in '" + Path +
          "': " + std::strerror(errno));
  std::vector<std::pair<std::string, std::string>> Rules;
  unsigned Number = 0;
  for (std::string Line; std::getline(File, Line);) {
    if (++Number == 1 && Line.rfind("\xEF\xBB\xBF", 0) == 0)
      Line.erase(0, 3);
    Line = trimmed(Line);
    if (Line.empty() || Line.front() == '#')
      continue;
    size_t Colon = Line.find(':');
    std::string Kind = trimmed(Line.substr(0, Colon));
    if (Colon == std::string::npos || Line.find('\0') != std::string::npos ||
        std::none_of(std::begin(KindNames), std::end(KindNames),
                     [&](const char *Name) { return matches(Kind, Name); }))
      fatal(format("%s:%u: a suppression is a kind of report, a colon and a "
                   "place, in UTF-8",
                   Path.c_str(), Number));
    Rules.emplace_back(Kind, trimmed(Line.substr(Colon + 1)));
  }
  return Rules;
}

bool runtime::isSuppressed(const Report &R) {
  static const auto *Rules = new auto(readSuppressions());
  return std::any_of(Rules->begin(), Rules->end(), [&](const auto &Rule) {
    const std::string &Place = Rule.second;
    auto IsThere = [&](const abi::Site *Where) {
      auto EndsWith = [&](const std::string &Name) {
        return matches(Place, Name) || matches("*/" + Place, Name);
      };
      return Where && (EndsWith(Where->File) || EndsWith(toString(Where)));
    };
    return matches(Rule.first, nameOf(R.Kind)) &&
           (matches(Place, R.Kernel) ||
            std::any_of(R.Places.begin(), R.Places.end(), IsThere));
  });
}

//===----------------------------------------------------------------------===//
// Output
//===----------------------------------------------------------------------===//

namespace {
struct Published {
  std::set<std::string> Keys;
  /// The reports so far, as the elements of a JSON array.
  std::string Json;
};
} // namespace

/// Null until the first report. Never destroyed, since a static destructor may
/// launch a kernel.
static Published *Log = nullptr;

static void writeJson() {
  const std::string &Path = settings().JsonPath;
  if (!Path.empty() &&
      !(std::ofstream(Path)
        << "{\"reports\": [" << (Log ? Log->Json : "") << "\n]}\n"
        << std::flush))
    fatal("cannot write '" + Path + "': " + std::strerror(errno));
}

static std::string toJson(const Report &R) {
  std::string Places, Lines;
  for (const abi::Site *Where : R.Places)
    if (Where)
      Places +=
          format("%s{\"file\": %s, \"line\": %lu}", Places.empty() ? "" : ", ",
                 quoteJson(Where->File).c_str(), Where->Line);
  for (const std::string &Line : R.Lines)
    Lines += (Lines.empty() ? "" : "\n") + Line;
  return format("{\"kind\": \"%s\", \"kernel\": %s, \"core\": %s, "
                "\"places\": [%s], \"message\": %s}",
                nameOf(R.Kind), quoteJson(R.Kernel).c_str(),
                quoteJson(R.Culprit).c_str(), Places.c_str(),
                quoteJson(Lines).c_str());
}

static void print(const std::string &Text) {
  std::cout.flush();
  std::fflush(nullptr);
  std::fputs(Text.c_str(), stderr);
}

void runtime::publish(const Report &R) {
  if (!Log)
    Log = new Published;
  if (!Log->Keys.insert(R.key()).second)
    return;
  std::string Text =
      format("ERROR: AscSanitizer: %s in '%s'%s%s\n", nameOf(R.Kind), R.Kernel,
             R.Culprit.empty() ? "" : ", ", R.Culprit.c_str());
  for (const std::string &Line : R.Lines)
    Text += "  " + Line + "\n";
  print(Text + format("SUMMARY: AscSanitizer: %s %s\n", nameOf(R.Kind),
                      toString(R.Places.front()).c_str()));
  Log->Json += (Log->Json.empty() ? "\n" : ",\n") + toJson(R);
  writeJson();
}

/// Destructors are not run: one of them might launch another kernel.
[[noreturn]] static void exitWithReports() {
  if (size_t Count = Log->Keys.size(); !settings().HaltOnError)
    print(format("SUMMARY: AscSanitizer: %zu report%s\n", Count,
                 Count == 1 ? "" : "s"));
  std::_Exit(static_cast<int>(settings().ExitCode));
}

/// Runs after the program's own destructors.
__attribute__((destructor)) static void atExit() {
  if (Log)
    exitWithReports();
  if (std::getenv("ASC_OPTIONS"))
    writeJson();
}

void runtime::finish(const Report &R) {
  publish(R);
  exitWithReports();
}

void runtime::fatal(const std::string &Message) {
  print("asc-clang runtime: error: " + Message + "\n");
  std::_Exit(EXIT_FAILURE);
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
