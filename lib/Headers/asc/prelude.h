//===- prelude.h - What every Ascend C file starts with ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The keywords of the language, and the macros of the View being compiled. A
// keyword expands alike in checked and in lowered source; the `asc_*`
// attributes come from lib/Frontend/Attributes.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PRELUDE_H
#define ASC_PRELUDE_H

#ifndef __ASC_ARCH__
#error "Ascend C needs asc-clang, or clang++ --config=asc.cfg"
#endif

#if __cplusplus < 201703L
#error "Ascend C needs -std=c++17 or later"
#endif

#include "asc/Basic/Chip.h"

#define __ASC_CLANG__ 1
#ifndef __CCE__
#define __CCE__ 1
#endif

#ifndef __NPU_ARCH__
#define __NPU_ARCH__ __ASC_ARCH__
#elif __NPU_ARCH__ != __ASC_ARCH__
#error "-D__NPU_ARCH__ contradicts --npu-arch"
#endif

// A file that mentions any macro of this block is compiled once for each view.
// Our own headers must not: see dependsOnView().
#ifdef __ASC_HOST_VIEW__
#define __NPU_HOST__ 1
#define __ASCC_HOST__ 1
#define __ASC_NPU_HOST__ 1
#define g_coreType (::AscendC::MIX)
#else
#define __NPU_DEVICE__ 1
#define __ASCC_DEVICE__ 1
// __CCE_AICORE__, and macros such as __DAV_C220_VEC__.
#define __ASC_GET_VENDOR_MACROS
#include "Basic/Chips.inc"
#if __ASC_CHIP(SharesCore)
#define g_coreType (::AscendC::MIX)
#elif defined(__ASC_CUBE_VIEW__)
#define __DAV_CUBE__ 1
#define SPLIT_CORE_CUBE
#define g_coreType (::AscendC::AIC)
#else
#define __DAV_VEC__ 1
#define SPLIT_CORE_VEC
#define g_coreType (::AscendC::AIV)
#endif
#endif

#define ASCEND_IS_AIV constexpr(g_coreType == ::AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == ::AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != ::AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != ::AscendC::AIC)
#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC

// Kinds of function. asc/Basic/Annotations.h lists the annotations.
#define __global__ __attribute__((asc_kernel, annotate("asc.kernel")))
#define __aicore__ __attribute__((asc_device, annotate("asc.aicore")))
#define __host__ __attribute__((asc_host, annotate("asc.host")))
#define __host_aicore__ __host__ __aicore__
#define __simd_vf__ __attribute__((asc_device, annotate("asc.simd_vf")))
#define __simd_callee__ __attribute__((asc_device, annotate("asc.simd_callee")))
#define __simt_vf__ __attribute__((asc_device, annotate("asc.simt_vf")))
#define __simt_callee__ __attribute__((asc_device, annotate("asc.simt_callee")))
#define __callee__ __attribute__((asc_device, annotate("asc.callee")))
#define __aicpu__ __attribute__((annotate("asc.aicpu")))
#define __sk__ __aicore__
// What the plugin puts in the place of `[aicore]` and `[host, aicore]`.
#define __aicore __aicore__
#define __host_aicore __host_aicore__

// Precedes a block of an `__aicore__` function that is a vector function.
#define __VEC_SCOPE__                                                          \
  if (!::asc::emu::enterVectorScope()) {                                       \
  } else

// The shape of a block.
#define __mix__(cube, vector)                                                  \
  __attribute__((annotate("asc.cores", cube, vector)))
#define __cube__ __mix__(1, 0)
#define __vector__ __mix__(0, 1)
#define __launch_bounds__(threads)                                             \
  __attribute__((annotate("asc.launch_bounds", threads)))
#define __maxnreg__(registers)                                                 \
  __attribute__((annotate("asc.maxnreg", registers)))

// Memories. The numbers are those of asc::Space.
#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
#define __gm__ __attribute__((asc_gm))
#define __ubuf__ __attribute__((asc_ubuf))
#define __SIMT_DEVICE_FUNCTIONS_DECL__ __aicore__
#else
#define __gm__ __attribute__((address_space(1), asc_space))
#define __ubuf__ __attribute__((address_space(2), asc_space))
#define __SIMT_DEVICE_FUNCTIONS_DECL__ __simt_callee__
#endif
#define __cbuf__ __attribute__((address_space(3), asc_space))
#define __ca__ __attribute__((address_space(4), asc_space))
#define __cb__ __attribute__((address_space(5), asc_space))
#define __cc__ __attribute__((address_space(6), asc_space))
#define __fbuf__ __attribute__((address_space(7), asc_space))
#define __biasbuf__ __attribute__((address_space(8), asc_space))
#define __ssbuf__ __attribute__((address_space(9), asc_space))
#define __local_mem__ __ubuf__
#define GM_ADDR __gm__ uint8_t *

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ __inline__ __attribute__((always_inline))

// A variable of which each core has its own, outside its memories.
#define __BLOCK_LOCAL__ __attribute__((section("asc.core")))
#define __WORKGROUP_LOCAL__ __BLOCK_LOCAL__

// A kernel's parameter whose first part becomes the library's workspace.
#define __kfc_workspace__ __attribute__((annotate("asc.workspace")))

// Hints to the vendor's compiler, which cannot change a result here.
#define __schedmode__(mode)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __sync_alias__
#define __check_sync_alias__
#define __sync_noalias__
#define __sync_in__
#define __sync_out__
#define __no_simd_vf_fusion__
#define __disable_kernel_type_autoinfer__

#include "asc/builtins.h"

// The vendor's CPU debugging brings these to every kernel.
#ifdef ASCENDC_CPU_DEBUG
#include <cstdio>
#include <cstring>
#endif

#endif // ASC_PRELUDE_H
