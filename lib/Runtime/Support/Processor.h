//===- Processor.h - How the hosts differ -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_PROCESSOR_H
#define ASC_LIB_RUNTIME_SUPPORT_PROCESSOR_H

#include <cstddef>

namespace asc::runtime {

#if defined(__x86_64__)
/// The width of a program's addresses.
inline constexpr unsigned AddressBits = 47;
/// A multiple of the page size of every Linux for this processor.
inline constexpr size_t LargestPageBytes = size_t{4} << 10;
/// Whether other threads see a thread's stores, and it theirs, in order.
inline constexpr bool KeepsMemoryOrder = true;
#elif defined(__aarch64__)
inline constexpr unsigned AddressBits = 48;
inline constexpr size_t LargestPageBytes = size_t{64} << 10;
inline constexpr bool KeepsMemoryOrder = false;
#else
#error "the runtime is written for x86-64 and AArch64"
#endif

inline bool hasAVX2() {
#ifdef __x86_64__
  return __builtin_cpu_supports("x86-64-v3");
#else
  return false;
#endif
}

/// Blocks on different host threads signal to each other with plain copies and
/// stores. This keeps such a flag in order with the data that it announces.
inline void orderMemory() {
  if constexpr (!KeepsMemoryOrder)
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_PROCESSOR_H
