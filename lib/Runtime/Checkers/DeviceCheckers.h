//===- DeviceCheckers.h - Checkers of the commands to a device --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_DEVICECHECKERS_H
#define ASC_LIB_RUNTIME_CHECKERS_DEVICECHECKERS_H

#include "Core/DeviceObserver.h"
#include "Models/GlobalShadow.h"

#include <memory>

namespace asc::runtime {

/// Finds commands that share bytes of \p Memory, and that nothing orders.
std::unique_ptr<DeviceObserver> createStreamChecker(const GlobalMemory &Memory);

/// Keeps \p Shadows up to date between launches, and finds garbage that the
/// host copies out.
std::unique_ptr<DeviceObserver>
createHostCopyChecker(const GlobalMemory &Memory, GlobalShadows &Shadows);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_DEVICECHECKERS_H
