//===- NarrowVectorAccess.h - One member of a short vector ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_MEMORY_NARROWVECTORACCESS_H
#define ASC_LIB_CODEGEN_MEMORY_NARROWVECTORACCESS_H

namespace asc {

class DeviceCode;

/// Clang reads or assigns `p->x` of a `float2` by way of the whole vector,
/// which would undo, or race with, another thread's store to `p->y`. This makes
/// the user's code touch only the member.
void narrowMemberAccesses(const DeviceCode &Code);

} // namespace asc

#endif // ASC_LIB_CODEGEN_MEMORY_NARROWVECTORACCESS_H
