//===- softmax.h - Softmax, declared only -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_SOFTMAX_H
#define ASC_HEADERS_ADV_API_DECLARED_SOFTMAX_H

#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED("compose it from ReduceMax, Exp, ReduceSum and Div")      \
  __aicore__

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

__ASC_DECLARED SoftMaxTiling SoftMaxFlashV2TilingFunc(
    const SoftMaxShapeInfo &shapeInfo, uint32_t dataTypeSize1,
    uint32_t dataTypeSize2, uint32_t localWorkSpaceSize, bool isUpdate = false,
    bool isBasicBlock = false, bool isDataFormatNZ = false,
    bool isFlashOutputBrc = false);

__ASC_DECLARED bool
SoftMaxTilingFunc(uint32_t workLocalSize, const SoftMaxShapeInfo &ndinfo,
                  SoftMaxTiling &softmaxTiling, uint32_t dataTypeSize1,
                  uint32_t dataTypeSize2, bool isBasicBlock = false,
                  bool isDataFormatNZ = false);

__ASC_DECLARED bool
SoftMaxFlashTilingFunc(uint32_t workLocalSize, const LastAxisShapeND &ndinfo,
                       SoftMaxTiling &softmaxTiling, uint32_t elementNumPerBlk,
                       bool isUpdate = false, bool isBasicBlock = false);

__ASC_DECLARED bool
SoftMaxGradTilingFunc(uint32_t workLocalSize, const LastAxisShapeND &ndinfo,
                      SoftMaxTiling &softmaxTiling, uint32_t elementNumPerBlk,
                      bool isFront = false, bool isBasicBlock = false,
                      bool isDataFormatNZ = false);

template <typename T1, typename T2, bool isDataFormatNZ = false,
          uint8_t stepSizeMode = 0>
__ASC_DECLARED bool AdjustSoftMaxRes(const LocalTensor<T1> &softMaxRes,
                                     const LocalTensor<T2> &maxTensor,
                                     uint32_t from, T1 to,
                                     const SoftMaxShapeInfo &softmaxShapeInfo);

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void
SoftMax(const LocalTensor<T> &dstTensor, const LocalTensor<T> &sumTensor,
        const LocalTensor<T> &maxTensor, const LocalTensor<T> &srcTensor,
        const SoftMaxTiling &tiling,
        const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void
SoftMax(const LocalTensor<half> &dstTensor, const LocalTensor<float> &sumTensor,
        const LocalTensor<float> &maxTensor, const LocalTensor<half> &srcTensor,
        const SoftMaxTiling &tiling,
        const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftMax(const LocalTensor<T> &dstTensor,
                            const LocalTensor<T> &srcTensor,
                            const SoftMaxTiling &tiling,
                            const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftMax(const LocalTensor<T> &dstTensor,
                            const LocalTensor<T> &srcTensor,
                            const LocalTensor<uint8_t> &sharedTmpBuffer,
                            const SoftMaxTiling &tiling,
                            const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void
SoftMax(const LocalTensor<T> &dstTensor, const LocalTensor<T> &sumTensor,
        const LocalTensor<T> &maxTensor, const LocalTensor<T> &srcTensor,
        const LocalTensor<uint8_t> &sharedTmpBuffer,
        const SoftMaxTiling &tiling,
        const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void
SoftMax(const LocalTensor<half> &dstTensor, const LocalTensor<float> &sumTensor,
        const LocalTensor<float> &maxTensor, const LocalTensor<half> &srcTensor,
        const LocalTensor<uint8_t> &sharedTmpBuffer,
        const SoftMaxTiling &tiling,
        const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SimpleSoftMax(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &inSumTensor,
    const LocalTensor<T> &inMaxTensor, const LocalTensor<T> &srcTensor,
    const SoftMaxTiling &tiling, const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SimpleSoftMax(
    const LocalTensor<half> &dstTensor, const LocalTensor<float> &inSumTensor,
    const LocalTensor<float> &inMaxTensor, const LocalTensor<half> &srcTensor,
    const SoftMaxTiling &tiling, const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SimpleSoftMax(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &inSumTensor,
    const LocalTensor<T> &inMaxTensor, const LocalTensor<T> &srcTensor,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SimpleSoftMax(
    const LocalTensor<half> &dstTensor, const LocalTensor<float> &inSumTensor,
    const LocalTensor<float> &inMaxTensor, const LocalTensor<half> &srcTensor,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
__ASC_DECLARED void
LogSoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &sum,
           const LocalTensor<T> &max, const LocalTensor<T> &src,
           const LocalTensor<uint8_t> &sharedTmpBuffer,
           const LogSoftMaxTiling &tiling,
           const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV2(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &expSumTensor,
    const LocalTensor<T> &maxTensor, const LocalTensor<T> &srcTensor,
    const LocalTensor<T> &expMaxTensor, const LocalTensor<T> &inExpSumTensor,
    const LocalTensor<T> &inMaxTensor, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV2(
    const LocalTensor<half> &dstTensor, const LocalTensor<float> &expSumTensor,
    const LocalTensor<float> &maxTensor, const LocalTensor<half> &srcTensor,
    const LocalTensor<half> &expMaxTensor,
    const LocalTensor<float> &inExpSumTensor,
    const LocalTensor<float> &inMaxTensor, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV2(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &expSumTensor,
    const LocalTensor<T> &maxTensor, const LocalTensor<T> &srcTensor,
    const LocalTensor<T> &expMaxTensor, const LocalTensor<T> &inExpSumTensor,
    const LocalTensor<T> &inMaxTensor,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV2(
    const LocalTensor<half> &dstTensor, const LocalTensor<float> &expSumTensor,
    const LocalTensor<float> &maxTensor, const LocalTensor<half> &srcTensor,
    const LocalTensor<half> &expMaxTensor,
    const LocalTensor<float> &inExpSumTensor,
    const LocalTensor<float> &inMaxTensor,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV2(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &outReduceMax,
    const LocalTensor<T> &outExpSum, const LocalTensor<T> &outMax,
    const LocalTensor<T> &srcTensor, const LocalTensor<T> &outExpMax,
    const LocalTensor<T> &inExpSum, const LocalTensor<T> &inMax,
    const SoftMaxTiling &tiling, const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV2(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &outReduceMax,
    const LocalTensor<T> &outExpSum, const LocalTensor<T> &outMax,
    const LocalTensor<T> &srcTensor, const LocalTensor<T> &outExpMax,
    const LocalTensor<T> &inExpSum, const LocalTensor<T> &inMax,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, typename U, bool isUpdate = false,
          bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV3(
    const LocalTensor<T> &dstTensor, const LocalTensor<U> &meanTensor,
    const LocalTensor<U> &expSumTensor, const LocalTensor<U> &maxTensor,
    const LocalTensor<T> &srcTensor, const LocalTensor<T> &expMaxTensor,
    const LocalTensor<U> &inMeanTensor, const LocalTensor<U> &inExpSumTensor,
    const LocalTensor<U> &inMaxTensor, const SoftMaxTiling &tiling,
    const SoftMaxParams &params);

template <typename T, typename U, bool isUpdate = false,
          bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false,
          const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG>
__ASC_DECLARED void SoftmaxFlashV3(
    const LocalTensor<T> &dstTensor, const LocalTensor<U> &meanTensor,
    const LocalTensor<U> &expSumTensor, const LocalTensor<U> &maxTensor,
    const LocalTensor<T> &srcTensor, const LocalTensor<T> &expMaxTensor,
    const LocalTensor<U> &inMeanTensor, const LocalTensor<U> &inExpSumTensor,
    const LocalTensor<U> &inMaxTensor,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxParams &params);

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
__ASC_DECLARED void
SoftmaxGrad(const LocalTensor<T> &dstTensor, const LocalTensor<T> &gradTensor,
            const LocalTensor<T> &srcTensor, const SoftMaxTiling &tiling,
            bool isFront = false,
            const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
__ASC_DECLARED void
SoftmaxGradFront(const LocalTensor<T> &dstTensor,
                 const LocalTensor<T> &gradTensor,
                 const LocalTensor<T> &srcTensor, const SoftMaxTiling &tiling,
                 const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
__ASC_DECLARED void
SoftmaxGrad(const LocalTensor<T> &dstTensor, const LocalTensor<T> &gradTensor,
            const LocalTensor<T> &srcTensor,
            const LocalTensor<uint8_t> &sharedTmpBuffer,
            const SoftMaxTiling &tiling, bool isFront = false,
            const SoftMaxShapeInfo &softmaxShapeInfo = {});

template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
__ASC_DECLARED void SoftmaxGradFront(
    const LocalTensor<T> &dstTensor, const LocalTensor<T> &gradTensor,
    const LocalTensor<T> &srcTensor,
    const LocalTensor<uint8_t> &sharedTmpBuffer, const SoftMaxTiling &tiling,
    const SoftMaxShapeInfo &softmaxShapeInfo = {});

} // namespace AscendC

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_SOFTMAX_H
