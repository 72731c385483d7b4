//===- kernel_operator.h - The C++ tensor API -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_KERNEL_OPERATOR_H
#define ASC_HEADERS_KERNEL_OPERATOR_H

// IWYU pragma: always_keep
#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
#error "kernel_operator.h cannot be used with --enable-simt"
#else
// IWYU pragma: begin_exports
#include "adv_api/kernel_api.h"
#include "basic_api/kernel_operator_atomic_intf.h"
#include "basic_api/kernel_operator_block_sync_intf.h"
#include "basic_api/kernel_operator_cache_intf.h"
#include "basic_api/kernel_operator_common_intf.h"
#include "basic_api/kernel_operator_data_copy_intf.h"
#include "basic_api/kernel_operator_dump_tensor_intf.h"
#include "basic_api/kernel_operator_fixpipe_intf.h"
#include "basic_api/kernel_operator_image_intf.h"
#include "basic_api/kernel_operator_limits_intf.h"
#include "basic_api/kernel_operator_list_tensor_intf.h"
#include "basic_api/kernel_operator_mm_intf.h"
#include "basic_api/kernel_operator_scalar_intf.h"
#include "basic_api/kernel_operator_set_atomic_intf.h"
#include "basic_api/kernel_operator_sys_var_intf.h"
#include "basic_api/kernel_operator_vec_vconv_intf.h"
#include "basic_api/kernel_pointer_functions.h"
#include "basic_api/kernel_sync_classes.h"
#include "basic_api/kernel_tensor.h"
#include "basic_api/kernel_tiling_macros.h"
#include "basic_api/kernel_tpipe.h"
#include "basic_api/kernel_trait_functions.h"
#include "basic_api/kernel_type.h"
#include "basic_api/kernel_vec_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_intf.h"
#include "simt_api/cpp/kernel_simt_intf.h"
#include "utils/debug/asc_assert.h"
#include "utils/debug/asc_dump.h"
#include "utils/debug/asc_time.h"
#include "utils/std/algorithm.h"
#include "utils/std/cmath.h"
// IWYU pragma: end_exports

// Like ASCENDC_ASSERT.
#if !defined(ASSERT) && defined(ASCENDC_CPU_DEBUG)
#define ASSERT(condition) assert(condition)
#elif !defined(ASSERT)
#define ASSERT(condition)
#endif

// Kernels rely on this header for INT_MAX and its like.
#include <climits>
#ifndef INFINITY
#define INFINITY (__builtin_inff())
#endif
#ifndef NAN
#define NAN (__builtin_nanf(""))
#endif
#endif

#endif // ASC_HEADERS_KERNEL_OPERATOR_H
