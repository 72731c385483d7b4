//===- kernel_simt_print_intf.h - Printing in threads -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SIMT_API_CPP_KERNEL_SIMT_PRINT_INTF_H
#define ASC_HEADERS_SIMT_API_CPP_KERNEL_SIMT_PRINT_INTF_H

#include "basic_api/kernel_operator_dump_tensor_intf.h"

namespace AscendC::Simt {
using AscendC::PRINTF;
using AscendC::printf;
} // namespace AscendC::Simt

#endif // ASC_HEADERS_SIMT_API_CPP_KERNEL_SIMT_PRINT_INTF_H
