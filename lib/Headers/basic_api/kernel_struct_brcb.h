//===- kernel_struct_brcb.h - The strides of Brcb ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BRCB_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BRCB_H

#include <stdint.h>

namespace AscendC {

/// The blocks from one block of `dst` to the next, and from one repeat to the
/// next.
struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() = default;
  constexpr BrcbRepeatParams(uint16_t dstBlk, uint16_t dstRep)
      : dstRepStride(dstRep), dstBlkStride(dstBlk) {}

  uint16_t dstRepStride = 8, dstBlkStride = 1;

  // Reserved: they change nothing.
  uint32_t blockNumber = 8;
  uint8_t src0BlkStride = 1, src1BlkStride = 1;
  uint8_t src0RepStride = 8, src1RepStride = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BRCB_H
