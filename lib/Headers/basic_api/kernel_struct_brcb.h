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
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_BRCB_H
