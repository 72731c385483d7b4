//===- Report.cpp - A finding of the sanitizer, as data -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report/Report.h"
#include "Support/Settings.h"

using namespace asc;
using namespace asc::runtime;

bool runtime::allowsWarnings() { return !settings().WarningsAsErrors; }

std::string Report::key() const {
  std::set<std::string> Names;
  for (const Place &Each : Places)
    Names.insert(toString(Each.Where));
  // Host code has no places, and a warning about it appears only once.
  if (Places.empty() && !IsWarning)
    Names.insert(Lines.front());
  std::string Key = format("%s %d", faultName(Kind), IsWarning);
  for (const std::string &Name : Names)
    Key += '\n' + Name;
  return Key;
}

namespace {
/// The colours that Clang gives its diagnostics, if there are to be any.
struct Palette {
  static constexpr const char *Bold = "1", *Error = "1;31", *Warning = "1;35",
                              *Source = "32";

  std::string operator()(const char *Color, const std::string &Text) const {
    return IsOn ? format("\033[%sm%s\033[0m", Color, Text.c_str()) : Text;
  }

  bool IsOn;
};
} // namespace

static std::string describeStack(const Place &At, Palette Paint) {
  std::string Text;
  std::vector<Frame> Frames = At.frames();
  for (size_t Index = 0; Index != Frames.size(); ++Index) {
    std::string Line = format("#%zu %s", Index, Frames[Index].text().c_str());
    Text += "  " + (Index == 0 ? Paint(Palette::Bold, Line) : Line) + "\n";
    if (std::string Source = Index == 0 ? sourceLine(*At.Where) : "";
        !Source.empty())
      Text += format("  %7lu | ", At.Where->Line) +
              Paint(Palette::Source, Source) + "\n";
  }
  return Text;
}

std::string Report::text(bool HasColors) const {
  Palette Paint{HasColors};
  std::string Title =
      format("AscSanitizer: %s in %s%s%s", faultName(Kind),
             Kernel == HostCode ? "host code" : format("'%s'", Kernel).c_str(),
             Culprit.empty() ? "" : ", ", Culprit.c_str());
  std::string Text = (IsWarning ? Paint(Palette::Warning, "WARNING: ")
                                : Paint(Palette::Error, "ERROR: ")) +
                     Paint(Palette::Bold, Title) + "\n";
  for (const std::string &Line : Lines)
    Text += "  " + Line + "\n";

  std::set<std::string> Shown{""};
  for (const Place &Each : Places)
    if (std::string Stack = describeStack(Each, Paint);
        Shown.insert(Stack).second)
      Text += Stack;
  return Text + format("SUMMARY: AscSanitizer: %s %s\n", faultName(Kind),
                       Places.empty() ? Kernel
                                      : toString(Places.front().Where).c_str());
}
