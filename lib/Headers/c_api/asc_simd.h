//===- asc_simd.h - The whole C API -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_C_API_ASC_SIMD_H
#define ASC_HEADERS_C_API_ASC_SIMD_H

// IWYU pragma: always_keep
#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
#error "c_api/asc_simd.h cannot be used with --enable-simt"
#else
// IWYU pragma: begin_exports
#include "c_api/atomic/atomic.h"
#include "c_api/cache_ctrl/cache_ctrl.h"
#include "c_api/cube_compute/cube_compute.h"
#include "c_api/cube_datamove/cube_datamove.h"
#include "c_api/misc/misc.h"
#include "c_api/reg_compute/reg_convert.h"
#include "c_api/reg_compute/reg_load.h"
#include "c_api/reg_compute/reg_store.h"
#include "c_api/reg_compute/reg_vector.h"
#include "c_api/scalar_compute/scalar_compute.h"
#include "c_api/sync/sync.h"
#include "c_api/sys_var/sys_var.h"
#include "c_api/vector_compute/vector_compute.h"
#include "c_api/vector_datamove/vector_datamove.h"
#include "utils/debug/asc_assert.h"
#include "utils/debug/asc_dump.h"
#include "utils/debug/asc_time.h"
// IWYU pragma: end_exports
#endif

#endif // ASC_HEADERS_C_API_ASC_SIMD_H
