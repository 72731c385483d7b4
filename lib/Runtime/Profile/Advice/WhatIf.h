//===- WhatIf.h - What a change would gain ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To time the whole launch again for each piece of advice would take too long.
// So only the block with the most work is, as if it were alone. The launch is
// taken to last as long as that, or as GM and L2 need for all blocks.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_ADVICE_WHATIF_H
#define ASC_LIB_RUNTIME_PROFILE_ADVICE_WHATIF_H

#include "Profile/Advice/Advice.h"

namespace asc::runtime::profile {

class WhatIf {
public:
  /// It looks at fewer steps if it is to make many \p Trials.
  WhatIf(const Schedule &Timed, size_t Trials);

  /// In cycles of the launch.
  double gainOf(const Change &Made) const;

  /// When one step of the block is at work, or else has its pipe stand idle.
  using Watcher = std::function<void(const Step &, double Start, double End)>;
  /// Returns how long the steps that are looked at take.
  double time(const Change &Made, const Watcher &Watch = nullptr) const;

private:
  double lengthOf(const Change &Made) const;

  const Schedule &Timed;
  size_t NumSteps;
  /// Turns the result of time() into that of all blocks in one place.
  double Scale;
  double Unchanged = 0, OwnTime = 0;
};

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_ADVICE_WHATIF_H
