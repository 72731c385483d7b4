//===- HostFaults.h - Faults of the host's processor ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Device code can fault where no check precedes it: through a pointer without
// an address space, or by overflowing its stack. That becomes a report too.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_HOSTFAULTS_H
#define ASC_LIB_RUNTIME_CORE_HOSTFAULTS_H

#include <cstdint>

namespace asc::runtime {

/// Prepares this thread to run device code. A fault anywhere else goes to the
/// handler that the program had before.
void catchFaults();

/// Has \p Handler asked first about an \p Address at which the host's own code
/// faults. It returns whether it has made that address accessible.
void catchHostFaults(bool (*Handler)(uint64_t Address));

} // namespace asc::runtime

/// Reports what x86-64 raises SIGFPE for. On AArch64, compiled code calls it.
extern "C" [[noreturn]] void __asc_division_fault();

#endif // ASC_LIB_RUNTIME_CORE_HOSTFAULTS_H
