//===- normalization_types.h - The arguments of the norms -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_NORMALIZATION_TYPES_H
#define ASC_HEADERS_ADV_API_NORMALIZATION_TYPES_H

#include "adv_api/reduce_pattern.h"
#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false,
       isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM;

struct LayerNormPara {
  uint32_t aLength, rLength, rLengthWithPadding;
};

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};

constexpr NormalizeConfig GetNormalizeConfig(bool isNoBeta, bool isNoGamma) {
  return {ReducePattern::AR, -1, isNoBeta, isNoGamma};
}
inline constexpr NormalizeConfig NLCFG_NORM = GetNormalizeConfig(false, false),
                                 NLCFG_NOBETA = GetNormalizeConfig(true, false),
                                 NLCFG_NOGAMMA =
                                     GetNormalizeConfig(false, true),
                                 NLCFG_NOOPT = GetNormalizeConfig(true, true);

struct NormalizePara {
  uint32_t aLength, rLength, rLengthWithPadding;
};

struct WelfordUpdateConfig {
  constexpr WelfordUpdateConfig(bool isInplace) : isInplace(isInplace) {}
  bool isInplace;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG(false);

struct WelfordUpdateParam {
  uint32_t rnLength, abLength, abComputeLength;
  float nRec;
};

struct WelfordFinalizeConfig {
  constexpr WelfordFinalizeConfig(bool isCorrection)
      : isCorrection(isCorrection) {}
  bool isCorrection;
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG(false);

struct WelfordFinalizePara {
  uint32_t rnLength, abLength, headCount, headCountLength, tailCount,
      tailCountLength;
  float abRec, rRec;
#if __ASC_CHIP(HasRegisters)
  float rRecWithCorrection;
#endif
};

} // namespace AscendC

#endif // ASC_HEADERS_ADV_API_NORMALIZATION_TYPES_H
