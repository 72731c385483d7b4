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

/// The first use of one is the last error that is shown.
#define __ASC_NOT_EMULATED(name, part)                                         \
  struct __attribute__((annotate("asc.absent"),                                \
                        unavailable(part " is not emulated"))) name {}

namespace asc::emu {
struct Anything {
  Anything() = default;
  template <typename T> constexpr Anything(const T &) {}
};
} // namespace asc::emu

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

// Whatever a program may name before it names one of those.
namespace AscendC {
__ASC_NOT_EMULATED(SoftMaxShapeInfo, "softmax");
__ASC_NOT_EMULATED(SoftMaxParams, "softmax");
__ASC_NOT_EMULATED(SoftmaxConfig, "softmax");
__ASC_NOT_EMULATED(SoftmaxMode, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxMaxTmpSize, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxMinTmpSize, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxFlashV2MaxTmpSize, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxFlashV2MinTmpSize, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxFlashV3MaxMinTmpSize, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxGradMaxTmpSize, "softmax");
__ASC_NOT_EMULATED(GetSoftMaxGradMinTmpSize, "softmax");
__ASC_NOT_EMULATED(GetLogSoftMaxMaxTmpSize, "softmax");
__ASC_NOT_EMULATED(GetLogSoftMaxMinTmpSize, "softmax");
__ASC_NOT_EMULATED(LayerNormConfig, "normalisation");
__ASC_NOT_EMULATED(LayerNormPara, "normalisation");
__ASC_NOT_EMULATED(NormalizeConfig, "normalisation");
__ASC_NOT_EMULATED(NormalizePara, "normalisation");
__ASC_NOT_EMULATED(WelfordFinalizeConfig, "normalisation");
__ASC_NOT_EMULATED(WelfordUpdateConfig, "normalisation");
__ASC_NOT_EMULATED(GetBatchNormMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(GetDeepNormMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(GetGroupNormMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(GetLayerNormMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(GetLayerNormGradMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(GetRmsNormMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(GetWelfordUpdateMaxMinTmpSize, "normalisation");
__ASC_NOT_EMULATED(TopKConfig, "TopK");
__ASC_NOT_EMULATED(TopKInfo, "TopK");
__ASC_NOT_EMULATED(TopKMode, "TopK");
__ASC_NOT_EMULATED(GetTopKMaxMinTmpSize, "TopK");
} // namespace AscendC

// Kernels name them with and without their namespace.
using namespace AscendC::tiling; // NOLINT(google-global-names-in-headers)

#endif // ASC_HEADERS_KERNEL_TILING_KERNEL_TILING_H
