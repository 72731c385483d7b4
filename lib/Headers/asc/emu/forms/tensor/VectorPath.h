//===- VectorPath.h - Tensors between L0C and UB ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_VECTORPATH_H
#define ASC_EMU_FORMS_TENSOR_VECTORPATH_H

#include "asc/emu/forms/tensor/Layout.h"
#include "asc/emu/forms/tensor/Places.h"
#include "asc/emu/ops/cube/VectorPath.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The form of DataCopy that reaches L0C on a chip without a fixpipe.
template <typename To, typename From>
void copyTensorEnhanced(const Ref<To> &Dst, const Ref<From> &Src,
                        const AscendC::DataCopyParams &Bursts,
                        const AscendC::DataCopyEnhancedParams &Given) {
  using AscendC::BlockMode;
  bool LeavesL0C = Src.Memory == Space::Level0C;
  if constexpr (std::is_same_v<To, From>)
    if (!LeavesL0C && Dst.Memory != Space::Level0C)
      return copyTensor(Dst, Src, Bursts);

  bool IsVector = Given.blockMode == BlockMode::BLOCK_MODE_VECTOR;
  if (!IsVector && Given.blockMode != BlockMode::BLOCK_MODE_MATRIX)
    fail(Fault::ArgumentRange, "for a tensor in L0C, 'blockMode' must be "
                               "BLOCK_MODE_MATRIX or BLOCK_MODE_VECTOR");
  auto Mode = static_cast<Dequantization>(Given.deqScale);
  if (!LeavesL0C) {
    requireIn<Space::Unified>(Src);
    requireIn<Space::Level0C>(Dst);
    if (!std::is_same_v<To, From> || bitsOf(FormatOf<To>) < 16 ||
        Mode != Dequantization::None || Given.isRelu)
      fail(Fault::ArgumentRange, "a conversion on the way to L0C is not "
                                 "emulated, since it is not documented");
    return moveSumsToL0C(Dst, Src,
                         {Bursts.blockCount, Bursts.blockLen, Bursts.dstGap,
                          Bursts.srcGap, IsVector},
                         FormatOf<To>, /*Repeats=*/false);
  }

  requireIn<Space::Unified>(Dst);
  if (sizeof(From) != 4 && !std::is_same_v<From, half>)
    fail(Fault::ArgumentRange,
         "the elements in L0C must be half, float, int32_t or uint32_t");
  require(Given.sidStoreMode <= 2, Given.sidStoreMode, "sidStoreMode",
          "0, 1 or 2");
  // A mode with a parameter for each column follows its twin.
  bool HasTable = static_cast<unsigned>(Mode) % 2 == 0;
  moveSumsToUB(Dst, Src,
               {Bursts.blockCount, Bursts.blockLen, Bursts.srcGap,
                Bursts.dstGap, IsVector},
               {FormatOf<To>, FormatOf<From>, Given.isRelu, Mode,
                HasTable ? Given.deqTensorAddr : Given.deqValue,
                Given.sidStoreMode});
}

template <typename T>
void broadcastToL0C(const Ref<T> &Dst, const Operand &Src, uint64_t Count,
                    uint8_t Length, uint8_t SrcGap, uint8_t DstGap) {
  requireAlignedTo<FractalRows * FractalRows * sizeof(T)>(Dst);
  moveSumsToL0C(Dst, Src,
                {Count, Length, DstGap, SrcGap, /*FirstRowsOnly=*/true},
                FormatOf<T>, /*Repeats=*/true);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_VECTORPATH_H
