//===- Cube.h - The builtins' forms of cube operations ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_BUILTIN_CUBE_H
#define ASC_EMU_FORMS_BUILTIN_CUBE_H

#include "asc/emu/forms/c/Cube.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

inline void copyToLevel1(const Operand &Dst, const Operand &Src, uint64_t Count,
                         int64_t Length, int64_t SrcGap, int64_t DstGap,
                         pad_t Mode) {
  if (Mode == PAD_NONE)
    copyBlocksWithGaps(Dst, Src, Count, Length, SrcGap, DstGap);
  else
    copyChannelsWithGaps(Dst, Src, Mode, Count, Length, SrcGap, DstGap);
}

template <typename T>
void loadFractalRun(const Ref<T> &Dst, const Operand &Src, int64_t First,
                    int64_t Count, int64_t SrcStride, int64_t DstGap,
                    addr_cal_mode_t Direction, bool Transposes = false) {
  if (Direction == dec)
    SrcStride = -SrcStride;
  if (!Transposes)
    return copyFractals(Dst, Src, First, Count, SrcStride, DstGap);
  if (!std::is_same_v<T, half> && !std::is_same_v<T, bfloat16_t>)
    fail(Fault::ArgumentRange,
         "'transpose' needs 16-bit elements; for others, use the builtin whose "
         "name ends in _transpose");
  transposeSquares(Dst, Src, {First, Count, SrcStride, DstGap}, 16);
}

template <typename T>
void moveRectangle(const Ref<T> &Dst, const Operand &Src,
                   const FractalRectangle &Part, bool Transposes) {
  if (Transposes)
    transposeRectangle(Dst, Src, Part);
  else
    copyRectangle(Dst, Src, Part);
}

template <typename T, typename Value>
void fillPacked(const Ref<T> &Dst, uint64_t Config, Value With) {
  fillConfigured(Dst, With, {Config});
}

inline void setResultBatchBits(uint64_t Bits) {
  asc_set_l0c_copy_params_config Batch{Bits};
  setResultBatch(Batch.nd_num, Batch.src_nd_stride * FractalRows,
                 Batch.dst_nd_stride);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_BUILTIN_CUBE_H
