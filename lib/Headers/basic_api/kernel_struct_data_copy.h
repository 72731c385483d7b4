//===- kernel_struct_data_copy.h - The shape of a copy ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_STRUCT_DATA_COPY_H
#define ASC_HEADERS_BASIC_API_KERNEL_STRUCT_DATA_COPY_H

#include <stdint.h>

namespace AscendC {

/// Bursts with gaps between them. Lengths and gaps count 32-byte blocks.
struct DataCopyParams {
  constexpr DataCopyParams() {}
  constexpr DataCopyParams(uint16_t count, uint16_t len, uint16_t srcStrideIn,
                           uint16_t dstStrideIn)
      : blockCount(count), blockLen(len), srcGap(srcStrideIn),
        dstGap(dstStrideIn) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  // Each gap also goes by an older name.
  union {
    uint16_t srcGap = 0;
    uint16_t srcStride;
  };
  union {
    uint16_t dstGap = 0;
    uint16_t dstStride;
  };
};

} // namespace AscendC

#endif // ASC_HEADERS_BASIC_API_KERNEL_STRUCT_DATA_COPY_H
