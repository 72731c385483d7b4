//===- kernel_struct_unary.h - Strides of two operands ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_UNARY_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_UNARY_H

#include <stdint.h>

namespace AscendC {

/// The 32-byte blocks from one block of an operand to the next, and from one
/// repeat to the next. By default both operands are contiguous.
struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint8_t dstRep,
                              uint8_t srcRep, bool isHalfBlock = false)
      : dstBlkStride(dstBlk), srcBlkStride(srcBlk), dstRepStride(dstRep),
        srcRepStride(srcRep), halfBlock(isHalfBlock) {}

  uint16_t dstBlkStride = 1, srcBlkStride = 1;
  uint8_t dstRepStride = 8, srcRepStride = 8;

  // Reserved: they change nothing.
  uint32_t blockNumber = 8;
  bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_UNARY_H
