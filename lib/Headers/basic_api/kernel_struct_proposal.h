//===- kernel_struct_proposal.h - The operands of a merge -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_PROPOSAL_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_PROPOSAL_H

#include "basic_api/kernel_tensor.h"

namespace AscendC {

inline constexpr int32_t MRG_SORT_ELEMENT_LEN = 4;

struct MrgSort4Info {
  constexpr MrgSort4Info() = default;
  constexpr MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN],
                         bool suspends, uint16_t valid, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(suspends), validBit(valid), repeatTimes(repeats) {
  }

  /// The entries of each list.
  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  /// Whether to stop after the last entry of any list.
  bool ifExhaustedSuspension = false;
  /// A bit for each list that takes part.
  uint16_t validBit = 0;
  /// The number of merges. Each is past the last by the lists' total length.
  uint8_t repeatTimes = 1;
};

template <typename T> struct MrgSortSrcList {
  MrgSortSrcList() = default;
  constexpr MrgSortSrcList(const LocalTensor<T> &first,
                           const LocalTensor<T> &second,
                           const LocalTensor<T> &third,
                           const LocalTensor<T> &fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1, src2, src3, src4;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_PROPOSAL_H
