//===- asc_fp8.h - 8-bit floating point for threads -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SIMT_API_ASC_FP8_H
#define ASC_HEADERS_SIMT_API_ASC_FP8_H

// The types are built in. Their conversions are not emulated.
#include "simt_api/asc_bf16.h"

#endif // ASC_HEADERS_SIMT_API_ASC_FP8_H
