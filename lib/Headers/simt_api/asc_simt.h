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
#include "simt_api/math_functions.h"
#include "simt_api/vector_functions.h"

// These need the above, and include this file for them.
#include "simt_api/asc_bf16.h"
#include "simt_api/asc_fp16.h"
#include "simt_api/asc_fp8.h"

#include "simt_api/cpp/kernel_simt_bessel_intf.h"
#include "simt_api/cpp/kernel_simt_cast_intf.h"
#include "simt_api/cpp/kernel_simt_cmp_intf.h"
#include "simt_api/cpp/kernel_simt_math_intf.h"
#include "simt_api/cpp/kernel_simt_transcendental_intf.h"
// IWYU pragma: end_exports

#endif // ASC_HEADERS_SIMT_API_ASC_SIMT_H
