//===- Summary.cpp - A launch's profile in a few lines --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Document.h"
#include "Support/Format.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

static std::string durationOf(double Microseconds) {
  double Value = rounded(Microseconds, 2);
  return Value >= 1e6   ? format("%g s", Value / 1e6)
         : Value >= 1e3 ? format("%g ms", Value / 1e3)
                        : format("%g us", Value);
}

std::string profile::summarize(const Json &Described) {
  constexpr size_t MaxAdvice = 3;
  auto Text = [](const Json &Value) { return Value.get<std::string>(); };
  std::string Summary = "profile: " + Text(Described["kernel"]) + " on " +
                        Text(Described["product"]) + ": ";
  const Json &Time = Described["estimated_us"],
             &Accuracy = Described["accuracy"];
  Summary += Time.is_null()           ? "no estimate"
             : Accuracy == "estimate" ? "about " + durationOf(Time)
             : Accuracy == "rough"
                 ? "very roughly " + durationOf(rounded(Time, 1))
                 : "at least " + durationOf(Time);
  if (const Json &Pipe = Described["bottleneck"]; !Pipe.is_null())
    Summary +=
        format(", limited by %s, which is busy for %s", Text(Pipe).c_str(),
               durationOf(Described["pipes"][Text(Pipe)]).c_str());
  Summary += '\n';
  for (const Json &Note : Described["notes"])
    Summary += "  note: " + Text(Note) + '\n';

  const Json &All = Described["advice"];
  for (size_t Index = 0; Index != std::min(All.size(), MaxAdvice); ++Index) {
    const Json &Each = All[Index], &Gain = Each["gain_us"];
    Summary += "  " + Text(Each["file"]) + ":" + toText(Each["line"]) + ": " +
               Text(Each["message"]);
    if (!Gain.is_null())
      Summary += Gain.get<double>() < Time.get<double>() / 100
                     ? " (gains less than 1%)"
                     : " (gains about " + durationOf(Gain) + ")";
    Summary += " [" + Text(Each["kind"]) + "]\n";
  }
  if (All.size() > MaxAdvice)
    Summary += format("  the profile has %zu more\n", All.size() - MaxAdvice);
  return Summary;
}
