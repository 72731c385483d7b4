//===- platform_ascendc.h - Another path ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_TILING_PLATFORM_PLATFORM_ASCENDC_H
#define ASC_HEADERS_UTILS_TILING_PLATFORM_PLATFORM_ASCENDC_H

#include "tiling/platform/platform_ascendc.h" // IWYU pragma: export

#endif // ASC_HEADERS_UTILS_TILING_PLATFORM_PLATFORM_ASCENDC_H
