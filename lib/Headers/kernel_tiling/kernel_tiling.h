//===- kernel_tiling.h - The library's tiling data --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The functions that take these are not emulated, so naming one is an error.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H
#define ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H

#define __ASC_NOT_EMULATED(name, part)                                         \
  struct __attribute__((unavailable(part " is not emulated"))) name {}

namespace AscendC::tiling {
__ASC_NOT_EMULATED(TCubeTiling, "Matmul");
__ASC_NOT_EMULATED(SoftMaxTiling, "softmax");
__ASC_NOT_EMULATED(LogSoftMaxTiling, "softmax");
__ASC_NOT_EMULATED(BatchNormTiling, "BatchNorm");
__ASC_NOT_EMULATED(DeepNormTiling, "DeepNorm");
__ASC_NOT_EMULATED(GroupNormTiling, "GroupNorm");
__ASC_NOT_EMULATED(LayerNormTiling, "LayerNorm");
__ASC_NOT_EMULATED(LayerNormSeparateTiling, "LayerNorm");
__ASC_NOT_EMULATED(LayerNormGradTiling, "LayerNormGrad");
__ASC_NOT_EMULATED(LayerNormGradBetaTiling, "LayerNormGradBeta");
__ASC_NOT_EMULATED(RmsNormTiling, "RmsNorm");
__ASC_NOT_EMULATED(PadTiling, "Pad");
__ASC_NOT_EMULATED(UnPadTiling, "UnPad");
__ASC_NOT_EMULATED(TopkTiling, "TopK");
__ASC_NOT_EMULATED(ConfusionTransposeTiling, "the high-level Transpose");
} // namespace AscendC::tiling

#undef __ASC_NOT_EMULATED

// Kernels name them with and without their namespace.
using namespace AscendC::tiling; // NOLINT(google-global-names-in-headers)

#endif // ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H
