//===- Sizes.h - The scratch of TopK and transposes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_REARRANGE_SIZES_H
#define ASC_EMU_LIBRARY_REARRANGE_SIZES_H

#include "adv_api/rearrange_types.h"
#include "asc/emu/library/common/ScratchNeed.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// That of TopK by merging.
constexpr ScratchNeed topKNeed(uint64_t Rows, uint64_t Columns, bool HasIndices,
                               AscendC::TopKMode Mode, bool Descends,
                               bool HasRegisters) {
  uint64_t Made = HasIndices ? 0 : sizeof(int32_t);
  if (Mode == AscendC::TopKMode::TOPK_NORMAL)
    return {Columns * (16 + Made)};
  return {Rows * Columns * (8 + Made + (Descends || HasRegisters ? 0 : 4)) +
          (HasRegisters ? 0 : 64)};
}

/// It works on 16 elements at a time.
constexpr ScratchNeed padNeed(uint64_t Count) {
  return {0, 1024, roundUpTo(Count, 16) / 16};
}

/// \p Type is a TransposeType. The first two work on 16 of \p Rows at a time.
constexpr ScratchNeed transposeNeed(uint32_t Type, uint64_t Rows,
                                    uint64_t Bytes) {
  if (Type <= 2)
    return {0, 256 * Bytes, roundUpTo(Rows, 16) / 16};
  return {Type <= 6 ? 512 * Bytes : 0};
}

/// A tensor of the shape [N, C, D, H, W]. Its elements have 16 bits.
struct Volume {
  constexpr uint64_t paddedArea() const { return roundUpTo(H * W, 16); }

  constexpr ScratchNeed need(const AscendC::TransDataConfig &Config) const {
    using AscendC::DataFormat;
    uint64_t Plane = 2 * D * paddedArea(), AllN = roundUpTo(N, 16),
             AllC = roundUpTo(C, 16);
    if (Config.dstFormat == DataFormat::NDC1HWC0)
      return {Plane * (AllC + 1)};
    if (Config.srcFormat == DataFormat::NDC1HWC0)
      return {Plane * AllC + 512};
    if (Config.srcFormat == DataFormat::FRACTAL_Z_3D)
      return {Plane * AllC * AllN * (AllN == N && AllC == C ? 1 : 2)};
    uint64_t Filters = 2 * D * H * W * AllN;
    return {Plane * AllC * AllN + (Plane * C > Filters ? Plane * C : Filters)};
  }

  uint64_t N, C, D, H, W;
};

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_REARRANGE_SIZES_H
