//===- Profile.h - The files of a profile -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_PROFILE_H
#define ASC_LIB_RUNTIME_PROFILE_PROFILE_H

#include "Profile/Timing/Schedule.h"
#include "Support/GrowingFile.h"

namespace asc::runtime::profile {

/// Writes profile.json and index.html, and a summary to standard error.
class Profile {
public:
  /// Makes the \p Folder if it is missing.
  explicit Profile(const std::string &Folder);

  /// \p Timed is null if there is nothing to time.
  void add(const Recording &Of, const Schedule *Timed);

private:
  GrowingFile Data, Page;
  uint64_t NumLaunches = 0;
  /// A launch whose summary is among these is not shown again.
  std::set<std::string> Summaries;
};

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_PROFILE_H
