//===- rearrange.h - TopK, padding and layouts, declared only ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_DECLARED_REARRANGE_H
#define ASC_HEADERS_ADV_API_DECLARED_REARRANGE_H

#include "basic_api/kernel_struct_transpose.h"
#include "basic_api/kernel_tensor.h"
#include "kernel_tiling/kernel_tiling.h"

#define __ASC_DECLARED                                                         \
  __ASC_NOT_EMULATED("compose it from the basic API") __aicore__

// The vendor's TopK leaves these names behind, and kernels have come to use
// them. lib/Frontend/Leniency/ForeignNames.h explains the namespace.
namespace __yielding {
inline constexpr uint32_t TWO = 2, THREE = 3, FOUR = 4, FIVE = 5, SIX = 6,
                          SEVEN = 7, EIGHT = 8, NINE = 9, TWELVE = 12,
                          SIXTEEN = 16, THIRTY_TWO = 32;
} // namespace __yielding
using namespace __yielding;

namespace AscendC {

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };

struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};
inline constexpr TopKConfig defaultTopKConfig;

struct TopKInfo {
  int32_t outter = 1, inner, n;
};

struct PadParams {
  uint16_t leftPad = 0, rightPad = 0;
  int32_t padValue = 0;

  PadParams() = default;
  constexpr PadParams(uint16_t leftPad, uint16_t rightPad, int32_t padValue)
      : leftPad(leftPad), rightPad(rightPad), padValue(padValue) {}
};

struct UnPadParams {
  uint16_t leftPad = 0, rightPad = 0;

  UnPadParams() = default;
  constexpr UnPadParams(uint16_t leftPad, uint16_t rightPad)
      : leftPad(leftPad), rightPad(rightPad) {}
};

struct TransDataConfig {
  DataFormat srcFormat, dstFormat;
};

template <typename T, typename U> struct TransDataParams {
  T srcLayout;
  U dstLayout;
};

template <typename T>
__ASC_DECLARED void Pad(const LocalTensor<T> &dstTensor,
                        const LocalTensor<T> &srcTensor, PadParams &padParams,
                        const LocalTensor<uint8_t> &sharedTmpBuffer,
                        PadTiling &tiling);

template <typename T>
__ASC_DECLARED void Pad(const LocalTensor<T> &dstTensor,
                        const LocalTensor<T> &srcTensor, PadParams &padParams,
                        PadTiling &tiling);

template <typename T>
__ASC_DECLARED void
UnPad(const LocalTensor<T> &dstTensor, const LocalTensor<T> &srcTensor,
      UnPadParams &unPadParams, LocalTensor<uint8_t> &sharedTmpBuffer,
      UnPadTiling &tiling);

template <typename T>
__ASC_DECLARED void UnPad(const LocalTensor<T> &dstTensor,
                          const LocalTensor<T> &srcTensor,
                          UnPadParams &unPadParams, UnPadTiling &tiling);

template <typename T>
__ASC_DECLARED void
Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const LocalTensor<uint8_t> &sharedTmpBuffer,
          TransposeType transposeType, ConfusionTransposeTiling &tiling);

template <typename T>
__ASC_DECLARED void
Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          TransposeType transposeType, ConfusionTransposeTiling &tiling);

template <const TransDataConfig &config, typename T, typename U, typename S>
__ASC_DECLARED void TransData(const LocalTensor<T> &dstTensor,
                              const LocalTensor<T> &srcTensor,
                              const LocalTensor<uint8_t> &sharedTmpBuffer,
                              const TransDataParams<U, S> &params);

template <const TransDataConfig &config, typename T, typename U, typename S>
__ASC_DECLARED void TransData(const LocalTensor<T> &dstTensor,
                              const LocalTensor<T> &srcTensor,
                              const TransDataParams<U, S> &params);

template <typename T, bool isInitIndex = false, bool isHasfinish = false,
          bool isReuseSrc = false,
          enum TopKMode topkMode = TopKMode::TOPK_NORMAL,
          const TopKConfig &config = defaultTopKConfig>
__ASC_DECLARED void
TopK(const LocalTensor<T> &dstValueLocal,
     const LocalTensor<int32_t> &dstIndexLocal, const LocalTensor<T> &srcLocal,
     const LocalTensor<int32_t> &srcIndexLocal,
     const LocalTensor<bool> &finishLocal, const LocalTensor<uint8_t> &tmpLocal,
     int32_t k, const TopkTiling &tilling, const TopKInfo &topKInfo,
     bool isLargest = true);

template <typename T, bool isInitIndex = false, bool isHasfinish = false,
          bool isReuseSrc = false,
          enum TopKMode topkMode = TopKMode::TOPK_NORMAL,
          const TopKConfig &config = defaultTopKConfig>
__ASC_DECLARED void
TopK(const LocalTensor<T> &dstValueLocal,
     const LocalTensor<int32_t> &dstIndexLocal, const LocalTensor<T> &srcLocal,
     const LocalTensor<int32_t> &srcIndexLocal,
     const LocalTensor<bool> &finishLocal, int32_t k, const TopkTiling &tilling,
     const TopKInfo &topKInfo, bool isLargest = true);

} // namespace AscendC

#undef __ASC_DECLARED

#endif // ASC_HEADERS_ADV_API_DECLARED_REARRANGE_H
