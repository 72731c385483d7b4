//===- kernel_simt_utils.h - Starting SIMT threads --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SIMT_API_CPP_KERNEL_SIMT_UTILS_H
#define ASC_HEADERS_SIMT_API_CPP_KERNEL_SIMT_UTILS_H

#ifndef LAUNCH_BOUND
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)
#endif

namespace cce {
using ::dim3;
} // namespace cce

namespace AscendC::Simt {

using Dim3 = dim3;

/// The same as `asc_vf_call`.
template <auto function, typename... Args>
__asc_api __aicore__ inline void VF_CALL(Dim3 threadNums, Args &&...args) {
  asc_vf_call<function>(threadNums, static_cast<Args &&>(args)...);
}

} // namespace AscendC::Simt

#endif // ASC_HEADERS_SIMT_API_CPP_KERNEL_SIMT_UTILS_H
