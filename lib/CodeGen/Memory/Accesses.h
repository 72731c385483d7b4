//===- Accesses.h - The loads, stores and calls of device code --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_MEMORY_ACCESSES_H
#define ASC_LIB_CODEGEN_MEMORY_ACCESSES_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// An on-chip pointer is an offset from 0, as on the chip. This adds the core's
/// base address wherever one is dereferenced or becomes a plain pointer. In the
/// user's functions it also checks each access, and records the position of
/// each call into the API. \p HasTags is what needsTags() says.
void lowerAccesses(const DeviceCode &Code, Emitter &Emit, const Options &Opts,
                   bool HasTags);

} // namespace asc

#endif // ASC_LIB_CODEGEN_MEMORY_ACCESSES_H
