//===- kernel_operator_dump_tensor_intf.h - Printing ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_DUMP_TENSOR_INTF_H
#define ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_DUMP_TENSOR_INTF_H

#include "basic_api/kernel_dump_intf.h" // IWYU pragma: export

#include <stdio.h>

namespace AscendC {

// Exactly the global overloads, so that `using namespace AscendC` adds none:
// host code gets libc's, and lowering spells out the device's.
using ::printf;

/// The same as `printf`.
template <typename Char, typename... Args>
__asc_api __callee__ inline void PRINTF(const Char *format, Args... args) {
  asc::device::printf(format, args...);
}

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_OPERATOR_DUMP_TENSOR_INTF_H
