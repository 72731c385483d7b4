//===- cpu_debug_launch.h - For sources that support the CPU mode ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_CPU_DEBUG_LAUNCH_H
#define ASC_HEADERS_CPU_DEBUG_LAUNCH_H

// IWYU pragma: always_keep
// The vendor's CPU mode needs this header to launch kernels. We need nothing.

#endif // ASC_HEADERS_CPU_DEBUG_LAUNCH_H
