//===- softmax_types.h - The arguments of softmax ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_SOFTMAX_TYPES_H
#define ASC_HEADERS_ADV_API_SOFTMAX_TYPES_H

#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  constexpr SoftmaxConfig(bool isCheckTiling, uint32_t oriSrcM = 0,
                          uint32_t oriSrcK = 0,
                          SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL)
      : isCheckTiling(isCheckTiling), oriSrcM(oriSrcM), oriSrcK(oriSrcK),
        mode(mode) {}

  bool isCheckTiling;
  uint32_t oriSrcM, oriSrcK;
  SoftmaxMode mode;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG(true);

/// The rows and the columns, with their padding and without it.
struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

struct SoftMaxParams {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
  uint32_t loopCnt = 1, splitMeanCnt = 8;
  float alpha = 0.9375F;
};

struct LastAxisShapeND {
  uint32_t m, k;
};

} // namespace AscendC

#endif // ASC_HEADERS_ADV_API_SOFTMAX_TYPES_H
