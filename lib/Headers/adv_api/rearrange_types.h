//===- rearrange_types.h - The arguments of TopK and padding ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_REARRANGE_TYPES_H
#define ASC_HEADERS_ADV_API_REARRANGE_TYPES_H

#include "basic_api/kernel_shape_info.h"
#include "kernel_tiling/kernel_tiling.h"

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

} // namespace AscendC

#endif // ASC_HEADERS_ADV_API_REARRANGE_TYPES_H
