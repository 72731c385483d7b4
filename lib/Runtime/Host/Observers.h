//===- Observers.h - The choice of observers --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_OBSERVERS_H
#define ASC_LIB_RUNTIME_HOST_OBSERVERS_H

#include "Host/Device.h"

namespace asc::runtime {

/// Gives a device the models, checkers and tracers that each kernel and
/// ASC_OPTIONS call for.
void addStandardObservers(Device &To);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_OBSERVERS_H
