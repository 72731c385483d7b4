//===- Threads.h - What SIMT threads need -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_CODEGEN_THREADS_H
#define ASC_LIB_CODEGEN_THREADS_H

#include "DeviceCode.h"
#include "Emitter.h"

namespace asc {

/// Ends the current block of \p B with a loop that never exits, in which
/// \p EmitThread calls the code of one thread.
void emitThreadLoop(llvm::IRBuilderBase &B, Emitter &Emit,
                    llvm::function_ref<llvm::CallInst *()> EmitThread);

/// Prepares the user's code that runs in SIMT threads for lib/Runtime's
/// ThreadBlock, and expands `__asc_run_threads`.
void lowerThreads(const DeviceCode &Code, Emitter &Emit, const Options &Opts);

} // namespace asc

#endif // ASC_LIB_CODEGEN_THREADS_H
