//===- normalization.h - The norms, declared only ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_NORMALIZATION_H
#define ASC_HEADERS_ADV_API_DECLARED_NORMALIZATION_H

#include "adv_api/reduce_pattern.h"
#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED("compose it from ReduceSum and arithmetic") __aicore__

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

template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
__ASC_DECLARED void
BatchNorm(const LocalTensor<T> &output, const LocalTensor<T> &outputMean,
          const LocalTensor<T> &outputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<T> &gamm, const LocalTensor<T> &beta,
          const LocalTensor<uint8_t> &sharedTmpBuffer, T epsilon,
          BatchNormTiling &tiling);

template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
__ASC_DECLARED void
BatchNorm(const LocalTensor<T> &output, const LocalTensor<T> &outputMean,
          const LocalTensor<T> &outputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<T> &gamm, const LocalTensor<T> &beta, T epsilon,
          BatchNormTiling &tiling);

template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>
__ASC_DECLARED void
DeepNorm(const LocalTensor<T> &dstLocal, const LocalTensor<T> &meanLocal,
         const LocalTensor<T> &rstdLocal, const LocalTensor<T> &srcLocal,
         const LocalTensor<T> &gxLocal, const LocalTensor<T> &betaLocal,
         const LocalTensor<T> &gammaLocal,
         const LocalTensor<uint8_t> &sharedTmpBuffer, T alpha, T epsilon,
         DeepNormTiling &tiling);

template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>
__ASC_DECLARED void
DeepNorm(const LocalTensor<T> &dstLocal, const LocalTensor<T> &meanLocal,
         const LocalTensor<T> &rstdLocal, const LocalTensor<T> &srcLocal,
         const LocalTensor<T> &gxLocal, const LocalTensor<T> &betaLocal,
         const LocalTensor<T> &gammaLocal, T alpha, T epsilon,
         DeepNormTiling &tiling);

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void
GroupNorm(const LocalTensor<T> &output, const LocalTensor<T> &outputMean,
          const LocalTensor<T> &outputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
          const LocalTensor<uint8_t> &sharedTmpBuffer, T epsilon,
          GroupNormTiling &tiling);

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void
GroupNorm(const LocalTensor<T> &output, const LocalTensor<T> &outputMean,
          const LocalTensor<T> &outputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<T> &gamma, const LocalTensor<T> &beta, T epsilon,
          GroupNormTiling &tiling);

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void
LayerNorm(const LocalTensor<T> &output, const LocalTensor<T> &outputMean,
          const LocalTensor<T> &outputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
          const LocalTensor<uint8_t> &sharedTmpBuffer, T epsilon,
          LayerNormTiling &tiling);

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void
LayerNorm(const LocalTensor<T> &output, const LocalTensor<T> &outputMean,
          const LocalTensor<T> &outputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<T> &gamma, const LocalTensor<T> &beta, T epsilon,
          LayerNormTiling &tiling);

template <typename U, typename T, bool isReuseSource = false,
          const LayerNormConfig &config = LNCFG_NORM>
__ASC_DECLARED void
LayerNorm(const LocalTensor<T> &output, const LocalTensor<float> &outputMean,
          const LocalTensor<float> &outputRstd, const LocalTensor<T> &inputX,
          const LocalTensor<U> &gamma, const LocalTensor<U> &beta,
          float epsilon, const LayerNormPara &para,
          const LayerNormSeparateTiling &tiling);

template <typename U, typename T, bool isReuseSource = false,
          const LayerNormConfig &config = LNCFG_NORM>
__ASC_DECLARED void
LayerNorm(const LocalTensor<T> &output, const LocalTensor<float> &outputMean,
          const LocalTensor<float> &outputRstd, const LocalTensor<T> &inputX,
          const LocalTensor<U> &gamma, const LocalTensor<U> &beta,
          float epsilon, const LocalTensor<uint8_t> &sharedTmpBuffer,
          const LayerNormPara &para, const LayerNormSeparateTiling &tiling);

template <typename T, typename U, bool isReuseSource = false,
          const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG>
__ASC_DECLARED void WelfordUpdate(const LocalTensor<U> &outputMean,
                                  const LocalTensor<U> &outputVariance,
                                  const LocalTensor<U> &inputMean,
                                  const LocalTensor<U> &inputVariance,
                                  const LocalTensor<T> &inputX,
                                  const WelfordUpdateParam &para);

template <typename T, typename U, bool isReuseSource = false,
          const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG>
__ASC_DECLARED void WelfordUpdate(const LocalTensor<U> &outputMean,
                                  const LocalTensor<U> &outputVariance,
                                  const LocalTensor<U> &inputMean,
                                  const LocalTensor<U> &inputVariance,
                                  const LocalTensor<T> &inputX,
                                  const LocalTensor<uint8_t> &sharedTmpBuffer,
                                  const WelfordUpdateParam &para);

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void
LayerNormGrad(const LocalTensor<T> &outputPdX,
              const LocalTensor<T> &resForGamma, const LocalTensor<T> &inputDy,
              const LocalTensor<T> &inputX, const LocalTensor<T> &inputVariance,
              const LocalTensor<T> &inputMean, const LocalTensor<T> &inputGamma,
              LocalTensor<uint8_t> &sharedTmpBuffer, T epsilon,
              LayerNormGradTiling &tiling,
              const LayerNormGradShapeInfo &shapeInfo = {});

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void
LayerNormGrad(const LocalTensor<T> &outputPdX,
              const LocalTensor<T> &resForGamma, const LocalTensor<T> &inputDy,
              const LocalTensor<T> &inputX, const LocalTensor<T> &inputVariance,
              const LocalTensor<T> &inputMean, const LocalTensor<T> &inputGamma,
              T epsilon, LayerNormGradTiling &tiling,
              const LayerNormGradShapeInfo &shapeInfo = {});

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void LayerNormGradBeta(
    const LocalTensor<T> &outputPdGamma, const LocalTensor<T> &outputPdBeta,
    const LocalTensor<T> &resForGamma, const LocalTensor<T> &inputDy,
    const LocalTensor<uint8_t> &sharedTmpBuffer,
    const LayerNormGradBetaTiling &tiling);

template <typename T, bool isReuseSource = false>
__ASC_DECLARED void LayerNormGradBeta(const LocalTensor<T> &outputPdGamma,
                                      const LocalTensor<T> &outputPdBeta,
                                      const LocalTensor<T> &resForGamma,
                                      const LocalTensor<T> &inputDy,
                                      LayerNormGradBetaTiling &tiling);

template <typename U, typename T, bool isReuseSource = false,
          const NormalizeConfig &config = NLCFG_NORM>
__ASC_DECLARED void
Normalize(const LocalTensor<T> &output, const LocalTensor<float> &outputRstd,
          const LocalTensor<float> &inputMean,
          const LocalTensor<float> &inputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<U> &gamma, const LocalTensor<U> &beta,
          const LocalTensor<uint8_t> &sharedTmpBuffer, float epsilon,
          const NormalizePara &para);

template <typename U, typename T, bool isReuseSource = false,
          const NormalizeConfig &config = NLCFG_NORM>
__ASC_DECLARED void
Normalize(const LocalTensor<T> &output, const LocalTensor<float> &outputRstd,
          const LocalTensor<float> &inputMean,
          const LocalTensor<float> &inputVariance, const LocalTensor<T> &inputX,
          const LocalTensor<U> &gamma, const LocalTensor<U> &beta,
          float epsilon, const NormalizePara &para);

template <typename T, bool isBasicBlock = false>
__ASC_DECLARED void RmsNorm(const LocalTensor<T> &dstLocal,
                            const LocalTensor<T> &srcLocal,
                            const LocalTensor<T> &gammaLocal,
                            const LocalTensor<uint8_t> &sharedTmpBuffer,
                            T epsilon, const RmsNormTiling &tiling);

template <typename T, bool isBasicBlock = false>
__ASC_DECLARED void RmsNorm(const LocalTensor<T> &dstLocal,
                            const LocalTensor<T> &srcLocal,
                            const LocalTensor<T> &gammaLocal, T epsilon,
                            const RmsNormTiling &tiling);

template <bool isReuseSource = false,
          const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG>
__ASC_DECLARED void WelfordFinalize(const LocalTensor<float> &outputMean,
                                    const LocalTensor<float> &outputVariance,
                                    const LocalTensor<float> &inputMean,
                                    const LocalTensor<float> &inputVariance,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    WelfordFinalizePara &para);

template <bool isReuseSource = false,
          const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG>
__ASC_DECLARED void WelfordFinalize(const LocalTensor<float> &outputMean,
                                    const LocalTensor<float> &outputVariance,
                                    const LocalTensor<float> &inputMean,
                                    const LocalTensor<float> &inputVariance,
                                    const LocalTensor<int32_t> &counts,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    WelfordFinalizePara &para);

template <bool isReuseSource = false,
          const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG>
__ASC_DECLARED void WelfordFinalize(const LocalTensor<float> &outputMean,
                                    const LocalTensor<float> &outputVariance,
                                    const LocalTensor<float> &inputMean,
                                    const LocalTensor<float> &inputVariance,
                                    WelfordFinalizePara &para);

template <bool isReuseSource = false,
          const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG>
__ASC_DECLARED void WelfordFinalize(const LocalTensor<float> &outputMean,
                                    const LocalTensor<float> &outputVariance,
                                    const LocalTensor<float> &inputMean,
                                    const LocalTensor<float> &inputVariance,
                                    const LocalTensor<int32_t> &counts,
                                    WelfordFinalizePara &para);

} // namespace AscendC

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_NORMALIZATION_H
