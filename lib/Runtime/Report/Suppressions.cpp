//===- Suppressions.cpp - The reports that the user has ruled out ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report/Suppressions.h"
#include "Support/Settings.h"
#include "Support/TextFile.h"

#include <algorithm>
#include <cstring>
#include <fnmatch.h>

using namespace asc;
using namespace asc::runtime;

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
  if (Path.empty())
    return {};
  std::optional<std::vector<std::string>> Lines = readLines(Path);
  if (!Lines)
    fatal("cannot read the suppressions in '" + Path +
          "': " + std::strerror(errno));
  std::vector<std::pair<std::string, std::string>> Rules;
  unsigned Number = 0;
  for (const std::string &Text : *Lines) {
    ++Number;
    std::string Line = trimmed(Text);
    if (Line.empty() || Line.front() == '#')
      continue;
    size_t Colon = Line.find(':');
    std::string Kind = trimmed(Line.substr(0, Colon));
    if (Colon == std::string::npos || Line.find('\0') != std::string::npos ||
        std::none_of(std::begin(FaultNames), std::end(FaultNames),
                     [&](const char *Name) { return matches(Kind, Name); }))
      fatal(format("%s:%u: a suppression is a kind of report, a colon and a "
                   "place, in UTF-8",
                   Path.c_str(), Number));
    Rules.emplace_back(Kind, trimmed(Line.substr(Colon + 1)));
  }
  return Rules;
}

/// Whether \p Glob names the function, the file or the line of a frame.
static bool hasFrame(const Place &At, const std::string &Glob) {
  auto EndsWith = [&](const std::string &Name) {
    return matches(Glob, Name) || matches("*/" + Glob, Name);
  };
  for (const abi::Site *Where = At.Where; Where; Where = Where->Caller)
    if (EndsWith(Where->File) || EndsWith(toString(Where)) ||
        (Where->Function && matches(Glob, Where->Function)))
      return true;
  return false;
}

bool runtime::isSuppressed(const Report &R) {
  static const auto *Rules = new auto(readSuppressions());
  return std::any_of(Rules->begin(), Rules->end(), [&](const auto &Rule) {
    const std::string &Glob = Rule.second;
    auto IsThere = [&](const Place &At) { return hasFrame(At, Glob); };
    return matches(Rule.first, faultName(R.Kind)) &&
           (matches(Glob, R.Kernel) ||
            std::any_of(R.Places.begin(), R.Places.end(), IsThere));
  });
}
