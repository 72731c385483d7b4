//===- common_functions.h - printf and assert for threads -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SIMT_API_COMMON_FUNCTIONS_H
#define ASC_HEADERS_SIMT_API_COMMON_FUNCTIONS_H

#include "simt_api/device_types.h"
#include "utils/debug/asc_assert.h"
#include "utils/debug/asc_printf.h"
#include "utils/debug/asc_time.h"

#endif // ASC_HEADERS_SIMT_API_COMMON_FUNCTIONS_H
