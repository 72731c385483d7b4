//===- kernel_reg_compute_intf.h - AscendC::Reg -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_INTF_H
#define ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_INTF_H

// IWYU pragma: begin_exports
#include "basic_api/reg_compute/kernel_reg_compute_addrreg_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_copy_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_datacopy_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_gather_mask_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_histograms_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_maskreg_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_membar_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_pack_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_arange_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_binary_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_binary_scalar_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_cmpsel_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_duplicate_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_fused_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_reduce_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_ternary_scalar_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h"
#include "basic_api/reg_compute/kernel_reg_compute_vec_vconv_intf.h"
// IWYU pragma: end_exports

namespace AscendC {

/// The former name of `asc_vf_call`, for a `__simd_vf__` function.
template <auto funcPtr, typename... Args>
__asc_api __aicore__ inline void VF_CALL(Args &&...args) {
  asc_vf_call<funcPtr>(static_cast<Args &&>(args)...);
}

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_REG_COMPUTE_KERNEL_REG_COMPUTE_INTF_H
