//===- asc_simt.h - The SIMT API --------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SIMT_API_ASC_SIMT_H
#define ASC_HEADERS_SIMT_API_ASC_SIMT_H

// IWYU pragma: always_keep
// IWYU pragma: begin_exports
#include "simt_api/common_functions.h"
#include "simt_api/device_functions.h"
#include "simt_api/vector_functions.h"
// IWYU pragma: end_exports

#endif // ASC_HEADERS_SIMT_API_ASC_SIMT_H
