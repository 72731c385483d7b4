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
  for (const abi::Site *Where : Places)
    Names.insert(toString(Where));
  // Host code has no places, and a warning about it appears only once.
  if (Places.empty() && !IsWarning)
    Names.insert(Lines.front());
  std::string Key = format("%s %d", faultName(Kind), IsWarning);
  for (const std::string &Name : Names)
    Key += '\n' + Name;
  return Key;
}

std::string Report::text() const {
  std::string Text =
      format("%s: AscSanitizer: %s in %s%s%s\n",
             IsWarning ? "WARNING" : "ERROR", faultName(Kind),
             Kernel == HostCode ? "host code" : format("'%s'", Kernel).c_str(),
             Culprit.empty() ? "" : ", ", Culprit.c_str());
  for (const std::string &Line : Lines)
    Text += "  " + Line + "\n";
  return Text +
         format("SUMMARY: AscSanitizer: %s %s\n", faultName(Kind),
                Places.empty() ? Kernel : toString(Places.front()).c_str());
}
