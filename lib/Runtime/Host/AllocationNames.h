//===- AllocationNames.h - What the user calls an allocation ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_ALLOCATIONNAMES_H
#define ASC_LIB_RUNTIME_HOST_ALLOCATIONNAMES_H

#include "Report/Report.h"
#include "asc/emu/host/Framework.h"

namespace asc::runtime {

/// Adds a line for each of the report's allocations that an
/// emu::AllocationName describes.
void addAllocationNames(Report &R);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_ALLOCATIONNAMES_H
