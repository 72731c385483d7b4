//===- kernel_reg_compute_intf.h - AscendC::Reg -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_INTF_H
#define ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_INTF_H

// IWYU pragma: begin_exports
#include "basic_api/reg_compute/kernel_reg_compute_utils.h"
// IWYU pragma: end_exports

#endif // ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_INTF_H
