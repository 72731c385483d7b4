//===- Tiling.h - Scratch sizes of reductions -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_REDUCE_TILING_H
#define ASC_EMU_LIBRARY_REDUCE_TILING_H

#include "adv_api/reduce_pattern.h"
#include "asc/emu/library/common/Tiling.h"

namespace AscendC {

inline void GetCumSumMaxMinTmpSize(const TensorShape &srcShape,
                                   uint32_t typeSize, bool /*isLastAxis*/,
                                   bool /*isReuseSource*/, uint32_t &maxValue,
                                   uint32_t &minValue) {
  ::asc::tiling::scratchRange(2, srcShape, typeSize, maxValue, minValue);
}

inline void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize,
                                bool /*isReuseSource*/, uint32_t &maxValue,
                                uint32_t &minValue) {
  // One element for each repeat.
  ::asc::tiling::scratchRange(
      1, TensorShape({n * typeSize / ::asc::VectorBytes + 1}), typeSize,
      maxValue, minValue);
  minValue = maxValue;
}

inline void GetMeanMaxMinTmpSize(uint32_t n, uint32_t /*srcTypeSize*/,
                                 uint32_t accTypeSize, bool isReuseSource,
                                 uint32_t &maxValue, uint32_t &minValue) {
  GetSumMaxMinTmpSize(n, accTypeSize, isReuseSource, maxValue, minValue);
}

inline void GetMeanTmpBufferFactorSize(uint32_t /*typeSize*/,
                                       uint32_t &maxLiveNodeCount,
                                       uint32_t &extraBuf) {
  maxLiveNodeCount = 1;
  extraBuf = 0;
}

#define __ASC_REDUCTION(name)                                                  \
  inline void GetReduce##name##MaxMinTmpSize(                                  \
      const TensorShape &srcShape, TensorDataType dataType, ReducePattern,     \
      bool /*isSrcInnerPad*/, bool /*isReuseSource*/, uint32_t &maxValue,      \
      uint32_t &minValue) {                                                    \
    ::asc::tiling::scratchRange(1, srcShape, ge::GetSizeByDataType(dataType),  \
                                maxValue, minValue);                           \
  }
__ASC_REDUCTION(All)
__ASC_REDUCTION(Any)
__ASC_REDUCTION(Max)
__ASC_REDUCTION(Mean)
__ASC_REDUCTION(Min)
__ASC_REDUCTION(Prod)
__ASC_REDUCTION(Sum)
#undef __ASC_REDUCTION

} // namespace AscendC

#endif // ASC_EMU_LIBRARY_REDUCE_TILING_H
