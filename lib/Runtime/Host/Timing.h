//===- Timing.h - The profile and the timeline of a device ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_TIMING_H
#define ASC_LIB_RUNTIME_HOST_TIMING_H

#include "Host/Device.h"

namespace asc::runtime {

/// Records each launch on \p On, times it, and writes what ASC_OPTIONS asks
/// for.
std::unique_ptr<DeviceObserver> createTimingObserver(const Device &On);

/// Takes the place of `profile` in ASC_OPTIONS. It must precede every launch.
void profileInto(std::string Folder);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_TIMING_H
