//===- kernel_struct_binary.h - Strides of three operands -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BINARY_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BINARY_H

#include <stdint.h>

namespace AscendC {

/// Which of two tensors stands for a scalar: 0 or 1.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {};

/// What to give for a template parameter that is reserved.
struct BinaryDefaultType {};

/// The 32-byte blocks from one block of an operand to the next, and from one
/// repeat to the next. By default every operand is contiguous.
struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk,
                               uint8_t dstRep, uint8_t src0Rep, uint8_t src1Rep)
      : dstBlkStride(dstBlk), src0BlkStride(src0Blk), src1BlkStride(src1Blk),
        dstRepStride(dstRep), src0RepStride(src0Rep), src1RepStride(src1Rep) {}

  uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
  uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;

  // Reserved: they change nothing.
  uint32_t blockNumber = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BINARY_H
