//===- EntryPoints.h - How device code is entered ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_ENTRYPOINTS_H
#define ASC_LIB_CODEGEN_ENTRYPOINTS_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// For a kernel, replaces the host's function by a stub that launches it. For
/// another root, defines the function that other files' device code calls.
void emitEntryPoint(const Root &R, llvm::Constant *Image, Emitter &Emit,
                    const Options &Opts);

} // namespace asc

#endif // ASC_LIB_CODEGEN_ENTRYPOINTS_H
