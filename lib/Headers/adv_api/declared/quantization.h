//===- quantization.h - Quantisation, declared only -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_QUANTIZATION_H
#define ASC_HEADERS_ADV_API_DECLARED_QUANTIZATION_H

#include "basic_api/kernel_operator_vec_vconv_intf.h"
#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED("compose it from Mul, Add and Cast") __aicore__

namespace AscendC {

struct AscendQuantConfig {
  constexpr AscendQuantConfig(uint32_t calcCount, uint32_t offsetCount,
                              uint32_t scaleCount, uint32_t workLocalSize,
                              bool hasOffset = false, int32_t kDim = 1,
                              RoundMode roundMode = RoundMode::CAST_RINT)
      : calcCount(calcCount), offsetCount(offsetCount), scaleCount(scaleCount),
        workLocalSize(workLocalSize), hasOffset(hasOffset), kDim(kDim),
        roundMode(roundMode) {}
  constexpr AscendQuantConfig(bool hasOffset, int32_t kDim = 1,
                              RoundMode roundMode = RoundMode::CAST_RINT)
      : AscendQuantConfig(0, 0, 0, 0, hasOffset, kDim, roundMode) {}

  uint32_t calcCount, offsetCount, scaleCount, workLocalSize;
  bool hasOffset;
  int32_t kDim;
  RoundMode roundMode;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG(false);

enum class AscendQuantPolicy : int32_t {
  PER_TENSOR,
  PER_CHANNEL,
  PER_TOKEN,
  PER_GROUP,
  PER_CHANNEL_PER_GROUP,
  PER_TOKEN_PER_GROUP
};
struct AscendQuantParam {
  uint32_t m, n, calCount, groupSize = 0;
};

struct DequantParams {
  uint32_t m, n, calCount;
};

enum class DeQuantMode : uint8_t {
  DEQUANT_WITH_SINGLE_ROW,
  DEQUANT_WITH_MULTI_ROW
};

struct AscendDeQuantConfig {
  bool hasOffset;
  int32_t kDim = 1;
};
enum class AscendDeQuantPolicy : int32_t {
  PER_TOKEN,
  PER_GROUP,
  PER_CHANNEL_PER_GROUP,
  PER_TOKEN_PER_GROUP
};
struct AscendDeQuantParam {
  uint32_t m, n, calCount, groupSize = 0;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

#if __ASC_CHIP(HasRegisters)
struct AscendAntiQuantConfig {
  bool hasOffset, isTranspose;
  int32_t kDim = 1;
};
enum class AscendAntiQuantPolicy : int32_t {
  PER_TENSOR,
  PER_CHANNEL,
  PER_TOKEN,
  PER_GROUP,
  PER_CHANNEL_PER_GROUP,
  PER_TOKEN_PER_GROUP
};
struct AscendAntiQuantParam {
  uint32_t m, n, calCount, groupSize = 0;
};

#endif

enum class QuantizePolicy : int32_t {
  PER_TENSOR,
  PER_CHANNEL,
  PER_TOKEN,
  PER_GROUP
};
struct QuantizeConfig {
  QuantizePolicy policy;
  bool hasOffset;
  RoundMode roundMode = RoundMode::CAST_RINT;
  int32_t kDim = 1;
};
struct QuantizeParams {
  uint32_t m, n, groupSize = 0;
};

enum class DequantizePolicy : int32_t {
  PER_TENSOR,
  PER_CHANNEL,
  PER_TOKEN,
  PER_GROUP
};
struct DequantizeConfig {
  DequantizePolicy policy;
  bool hasOffset = false;
  int32_t kDim = 1;
};
struct DequantizeParams {
  uint32_t m, n, groupSize = 0;
};

enum class AntiQuantizePolicy : int32_t {
  PER_TENSOR,
  PER_CHANNEL,
  PER_TOKEN,
  PER_GROUP
};
struct AntiQuantizeConfig {
  AntiQuantizePolicy policy;
  bool hasOffset;
  int32_t kDim = 1;
};
struct AntiQuantizeParams {
  uint32_t m, n, groupSize = 0;
};

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                float scale, float offset, uint32_t calCount);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor, float scale,
                                float offset, uint32_t calCount);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                float scale, float offset);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor, float scale,
                                float offset);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<T> &scaleTensor, T offset,
                                uint32_t scaleCount, uint32_t calCount);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<T> &scaleTensor, T offset,
                                uint32_t scaleCount, uint32_t calCount);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<T> &scaleTensor, T offset);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<T> &scaleTensor, T offset);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<T> &scaleTensor,
                                const LocalTensor<T> &offsetTensor,
                                uint32_t scaleCount, uint32_t offsetCount,
                                uint32_t calCount);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void
AscendQuant(const LocalTensor<int8_t> &dstTensor,
            const LocalTensor<T> &srcTensor, const LocalTensor<T> &scaleTensor,
            const LocalTensor<T> &offsetTensor, uint32_t scaleCount,
            uint32_t offsetCount, uint32_t calCount);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<T> &scaleTensor,
                                const LocalTensor<T> &offsetTensor);

template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG>
__ASC_DECLARED void AscendQuant(const LocalTensor<int8_t> &dstTensor,
                                const LocalTensor<T> &srcTensor,
                                const LocalTensor<T> &scaleTensor,
                                const LocalTensor<T> &offsetTensor);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const LocalTensor<scaleT> &deqScale,
                                  const LocalTensor<uint8_t> &sharedTmpBuffer,
                                  DequantParams params);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const LocalTensor<scaleT> &deqScale,
                                  DequantParams params);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const LocalTensor<scaleT> &deqScale,
                                  const LocalTensor<uint8_t> &sharedTmpBuffer,
                                  uint32_t calCount);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const LocalTensor<scaleT> &deqScale,
                                  uint32_t calCount);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const LocalTensor<scaleT> &deqScale,
                                  const LocalTensor<uint8_t> &sharedTmpBuffer);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const LocalTensor<scaleT> &deqScale);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const scaleT deqScale,
                                  const LocalTensor<uint8_t> &sharedTmpBuffer,
                                  DequantParams params);

template <typename dstT, typename scaleT,
          DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<int32_t> &srcTensor,
                                  const scaleT deqScale, DequantParams params);

template <typename dstT, typename srcT, typename scaleT,
          const AscendDeQuantConfig &config, const AscendDeQuantPolicy &policy>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<srcT> &srcTensor,
                                  const LocalTensor<scaleT> &scaleTensor,
                                  const LocalTensor<scaleT> &offsetTensor,
                                  const AscendDeQuantParam &para);

template <typename dstT, typename srcT, typename scaleT,
          const AscendDeQuantConfig &config, const AscendDeQuantPolicy &policy>
__ASC_DECLARED void AscendDequant(const LocalTensor<dstT> &dstTensor,
                                  const LocalTensor<srcT> &srcTensor,
                                  const LocalTensor<scaleT> &scaleTensor,
                                  const LocalTensor<scaleT> &offsetTensor,
                                  const LocalTensor<uint8_t> &sharedTmpBuffer,
                                  const AscendDeQuantParam &para);

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const LocalTensor<OutputDataType> &offset,
                                    const LocalTensor<OutputDataType> &scale,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const LocalTensor<OutputDataType> &scale,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const LocalTensor<OutputDataType> &offset,
                                    const LocalTensor<OutputDataType> &scale,
                                    uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void
AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                const LocalTensor<InputDataType> &src,
                const OutputDataType offset, const OutputDataType scale,
                const LocalTensor<uint8_t> &sharedTmpBuffer, uint32_t k,
                const AntiQuantShapeInfo &shapeInfo = {});

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const OutputDataType scale,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const OutputDataType offset,
                                    const OutputDataType scale, uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <const QuantizeConfig &config, typename DstT, typename SrcT,
          typename ScaleT, typename OffsetT>
__ASC_DECLARED void Quantize(const LocalTensor<DstT> &dstTensor,
                             const LocalTensor<SrcT> &srcTensor,
                             const ScaleT &scale, const OffsetT &offset,
                             const QuantizeParams &params);

template <const QuantizeConfig &config, typename DstT, typename SrcT,
          typename ScaleT, typename OffsetT>
__ASC_DECLARED void
Quantize(const LocalTensor<DstT> &dstTensor, const LocalTensor<SrcT> &srcTensor,
         const LocalTensor<uint8_t> &sharedTmpBuffer, const ScaleT &scale,
         const OffsetT &offset, const QuantizeParams &params);

template <const DequantizeConfig &config, typename DstT, typename SrcT,
          typename ScaleT, typename OffsetT>
__ASC_DECLARED void Dequantize(const LocalTensor<DstT> &dstTensor,
                               const LocalTensor<SrcT> &srcTensor,
                               const ScaleT &scale, const OffsetT &offset,
                               const LocalTensor<uint8_t> &sharedTmpBuffer,
                               const DequantizeParams &params);

template <const DequantizeConfig &config, typename DstT, typename SrcT,
          typename ScaleT, typename OffsetT>
__ASC_DECLARED void Dequantize(const LocalTensor<DstT> &dstTensor,
                               const LocalTensor<SrcT> &srcTensor,
                               const ScaleT &scale, const OffsetT &offset,
                               const DequantizeParams &params);

template <const AntiQuantizeConfig &config, typename DstT, typename SrcT,
          typename ScaleT, typename OffsetT>
__ASC_DECLARED void AntiQuantize(const LocalTensor<DstT> &dstTensor,
                                 const LocalTensor<SrcT> &srcTensor,
                                 const ScaleT &scale, const OffsetT &offset,
                                 const LocalTensor<uint8_t> &sharedTmpBuffer,
                                 const AntiQuantizeParams &params);

template <const AntiQuantizeConfig &config, typename DstT, typename SrcT,
          typename ScaleT, typename OffsetT>
__ASC_DECLARED void AntiQuantize(const LocalTensor<DstT> &dstTensor,
                                 const LocalTensor<SrcT> &srcTensor,
                                 const ScaleT &scale, const OffsetT &offset,
                                 const AntiQuantizeParams &params);

#if __ASC_CHIP(HasRegisters)
template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor, float scale,
                                float offset, uint32_t calCount);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor, float scale,
                                float offset);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                float scale, float offset);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                float scale, float offset, uint32_t calCount);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<srcT> &scaleTensor,
                                const LocalTensor<srcT> &offsetTensor);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<srcT> &scaleTensor,
                                const LocalTensor<srcT> &offsetTensor,
                                uint32_t scaleCount, uint32_t offsetCount,
                                uint32_t calCount);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<srcT> &scaleTensor,
                                const LocalTensor<srcT> &offsetTensor);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<srcT> &scaleTensor,
                                const LocalTensor<srcT> &offsetTensor,
                                uint32_t scaleCount, uint32_t offsetCount,
                                uint32_t calCount);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<srcT> &scaleTensor,
                                const srcT offset, uint32_t scaleCount,
                                uint32_t calCount);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<srcT> &scaleTensor,
                                const srcT offset);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<srcT> &scaleTensor,
                                const srcT offset, uint32_t scaleCount,
                                uint32_t calCount);

template <typename dstT, typename srcT, bool isReuseSource = false>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<srcT> &scaleTensor,
                                const srcT offset);

template <typename dstT, typename srcT, typename scaleT,
          bool isReuseSource = false, const AscendQuantConfig &config,
          const AscendQuantPolicy &policy>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<scaleT> &scaleTensor,
                                const LocalTensor<scaleT> &offsetTensor,
                                const AscendQuantParam &para);

template <typename dstT, typename srcT, typename scaleT,
          bool isReuseSource = false, const AscendQuantConfig &config,
          const AscendQuantPolicy &policy>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<scaleT> &scaleTensor,
                                const LocalTensor<scaleT> &offsetTensor,
                                const AscendQuantParam &para);

template <typename dstT, typename srcT, typename scaleT,
          bool isReuseSource = false, const AscendQuantConfig &config,
          const AscendQuantPolicy &policy>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<scaleT> &scaleTensor,
                                const scaleT offset,
                                const AscendQuantParam &para);

template <typename dstT, typename srcT, typename scaleT,
          bool isReuseSource = false, const AscendQuantConfig &config,
          const AscendQuantPolicy &policy>
__ASC_DECLARED void AscendQuant(const LocalTensor<dstT> &dstTensor,
                                const LocalTensor<srcT> &srcTensor,
                                const LocalTensor<uint8_t> &sharedTmpBuffer,
                                const LocalTensor<scaleT> &scaleTensor,
                                const scaleT offset,
                                const AscendQuantParam &para);

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const LocalTensor<fp8_e8m0_t> &scale,
                                    uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <typename InputDataType, typename OutputDataType, bool isTranspose>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<OutputDataType> &dst,
                                    const LocalTensor<InputDataType> &src,
                                    const LocalTensor<fp8_e8m0_t> &scale,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    uint32_t k,
                                    const AntiQuantShapeInfo &shapeInfo = {});

template <typename dstT, typename srcT, typename scaleT,
          const AscendAntiQuantConfig &config,
          const AscendAntiQuantPolicy &policy>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<dstT> &dstTensor,
                                    const LocalTensor<srcT> &srcTensor,
                                    const LocalTensor<scaleT> &scaleTensor,
                                    const LocalTensor<scaleT> &offsetTensor,
                                    const AscendAntiQuantParam &para);

template <typename dstT, typename srcT, typename scaleT,
          const AscendAntiQuantConfig &config,
          const AscendAntiQuantPolicy &policy>
__ASC_DECLARED void AscendAntiQuant(const LocalTensor<dstT> &dstTensor,
                                    const LocalTensor<srcT> &srcTensor,
                                    const LocalTensor<scaleT> &scaleTensor,
                                    const LocalTensor<scaleT> &offsetTensor,
                                    const LocalTensor<uint8_t> &sharedTmpBuffer,
                                    const AscendAntiQuantParam &para);
#endif

} // namespace AscendC

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_QUANTIZATION_H
