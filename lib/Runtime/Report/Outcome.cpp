//===- Outcome.cpp - What has come of a command ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report/Outcome.h"
#include "Report/Suppressions.h"
#include "Support/Settings.h"

using namespace asc::runtime;

void Outcome::add(Report R) {
  if (IsHalted || isSuppressed(R))
    return;
  IsHalted = settings().HaltOnError && !R.IsWarning;
  Reports.push_back(std::move(R));
}
