//===- quantization_types.h - The arguments of quantisation -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_QUANTIZATION_TYPES_H
#define ASC_HEADERS_ADV_API_QUANTIZATION_TYPES_H

#include "basic_api/kernel_operator_vec_vconv_intf.h"
#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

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

} // namespace AscendC

#endif // ASC_HEADERS_ADV_API_QUANTIZATION_TYPES_H
