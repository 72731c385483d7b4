//===- tiling_api.h - Scratch sizes, for host code --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How much scratch memory to give each high-level function. The figures are
// those of the emulation, which works with any amount. They are near the
// vendor's for dav-2201, and not always the same.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_TILING_API_H
#define ASC_HEADERS_ADV_API_TILING_API_H

#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"

// IWYU pragma: begin_exports
#include "asc/emu/library/broadcast/Tiling.h"
#include "asc/emu/library/generate/Tiling.h"
#include "asc/emu/library/math/Tiling.h"
#include "asc/emu/library/reduce/Tiling.h"
#include "asc/emu/library/select/Tiling.h"
#include "asc/emu/library/sort/Tiling.h"
// IWYU pragma: end_exports

// The host's side of the functions that are only declared. The first use of one
// is the last error that is shown.
#define __ASC_ABSENT(name, part)                                               \
  struct __attribute__((annotate("asc.absent"),                                \
                        unavailable(part " is not emulated"))) name {}

namespace matmul_tiling {
__ASC_ABSENT(MatmulApiTiling, "Matmul");
__ASC_ABSENT(MultiCoreMatmulTiling, "Matmul");
__ASC_ABSENT(BatchMatmulTiling, "Matmul");
} // namespace matmul_tiling

namespace AscendC {
__ASC_ABSENT(GetSoftMaxMaxTmpSize, "softmax");
__ASC_ABSENT(GetSoftMaxMinTmpSize, "softmax");
__ASC_ABSENT(GetSoftMaxFlashV2MaxTmpSize, "softmax");
__ASC_ABSENT(GetSoftMaxFlashV2MinTmpSize, "softmax");
__ASC_ABSENT(GetSoftMaxFlashV3MaxMinTmpSize, "softmax");
__ASC_ABSENT(GetSoftMaxGradMaxTmpSize, "softmax");
__ASC_ABSENT(GetSoftMaxGradMinTmpSize, "softmax");
__ASC_ABSENT(GetLogSoftMaxMaxTmpSize, "softmax");
__ASC_ABSENT(GetLogSoftMaxMinTmpSize, "softmax");
__ASC_ABSENT(GetBatchNormMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetDeepNormMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetGroupNormMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetLayerNormMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetLayerNormGradMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetRmsNormMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetWelfordUpdateMaxMinTmpSize, "normalisation");
__ASC_ABSENT(GetTopKMaxMinTmpSize, "TopK");
} // namespace AscendC

#undef __ASC_ABSENT

#endif // ASC_HEADERS_ADV_API_TILING_API_H
