//===- ReportJson.h - A report as JSON --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_REPORT_REPORTJSON_H
#define ASC_LIB_RUNTIME_REPORT_REPORTJSON_H

#include "Report/Report.h"
#include "Support/Json.h"

namespace asc::runtime {

inline Json toJson(const Place &At) {
  Json Frames = Json::array();
  for (const auto &[Where, Iterations] : At.frames())
    Frames.push_back({{"function", Where->Function ? Where->Function : ""},
                      {"file", Where->File},
                      {"line", Where->Line},
                      {"iterations", Iterations}});
  return {
      {"file", At.Where->File}, {"line", At.Where->Line}, {"frames", Frames}};
}

/// The object that docs/sanitizer.md describes.
inline Json toJson(const Report &R) {
  Json Places = Json::array();
  for (const Place &Each : R.Places)
    if (Each.Where)
      Places.push_back(toJson(Each));
  std::string Message;
  for (const std::string &Line : R.Lines)
    Message += (Message.empty() ? "" : "\n") + Line;
  return {{"kind", faultName(R.Kind)},
          {"kernel", R.Kernel},
          {"core", R.Culprit},
          {"places", Places},
          {"message", Message}};
}

/// What the Python package reads. Beside its usual keys, each report has its
/// `text`, the numbers of the `allocations` that it involves, and whether it is
/// a `warning`.
inline std::string toTextForPython(const std::vector<Report> &Reports) {
  Json All = Json::array();
  for (const Report &R : Reports) {
    Json &Added = All.emplace_back(toJson(R));
    Added["text"] = R.text();
    Added["warning"] = R.IsWarning;
    Added["allocations"] = R.Allocations;
  }
  return toText(All);
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_REPORT_REPORTJSON_H
