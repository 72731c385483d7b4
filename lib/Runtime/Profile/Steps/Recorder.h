//===- Recorder.h - Turns a block's events into steps -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_STEPS_RECORDER_H
#define ASC_LIB_RUNTIME_PROFILE_STEPS_RECORDER_H

#include "Profile/Steps/Recording.h"

namespace asc::runtime::profile {

/// Has all that \p Watched does added to \p Into.
void addRecorder(Block &Watched, Recording &Into);

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_STEPS_RECORDER_H
