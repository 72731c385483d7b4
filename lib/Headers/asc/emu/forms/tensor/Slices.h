//===- Slices.h - Copies of slices and of N-d boxes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_SLICES_H
#define ASC_EMU_FORMS_TENSOR_SLICES_H

#include "asc/emu/forms/tensor/DataMove.h"
#include "asc/emu/ops/copy/StridedCopy.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The rows that a list of slices selects, which are the runs of its first.
class SliceRows {
public:
  static constexpr uint32_t MaxDimensions = AscendC::K_MAX_DIM;

  /// A length that the slices lack is taken from \p Shape.
  SliceRows(const AscendC::SliceInfo *Slices, uint32_t Dimensions,
            const AscendC::ShapeInfo &Shape)
      : Slices(Slices), Dimensions(Dimensions) {
    if (Dimensions == 0 || Dimensions > MaxDimensions)
      fail(Fault::ArgumentRange, "'dimValue' is %u; it must be from 1 to %u",
           Dimensions, MaxDimensions);
    for (uint32_t Dim = 0; Dim != Dimensions; ++Dim) {
      Lengths[Dim] = Slices[0].shapeValue == 0 && Dim < Shape.shapeDim
                         ? Shape.shape[Dim]
                         : Slices[Dim].shapeValue;
      if (Slices[Dim].endIndex < Slices[Dim].startIndex ||
          (Dimensions > 1 && Slices[Dim].endIndex > Lengths[Dim]))
        fail(Fault::ArgumentRange,
             "slice %u runs from %u to %u, in a dimension of length %u", Dim,
             Slices[Dim].startIndex, Slices[Dim].endIndex, Lengths[Dim]);
      if (Dim != 0 && Slices[Dim].burstLen != 1)
        report(Fault::ArgumentRange,
               "slice %u has a 'burstLen' of %u; after the first it must be 1",
               Dim, Slices[Dim].burstLen);
    }
  }

  /// How many runs of \p Run elements the slice of \p Dim has.
  uint64_t runs(uint32_t Dim, uint64_t Run = 1) const {
    const AscendC::SliceInfo &Slice = Slices[Dim];
    return (uint64_t{Slice.endIndex} - Slice.startIndex + 1 + Slice.stride) /
           (Run + Slice.stride);
  }

  uint64_t size() const {
    uint64_t Rows = 1;
    for (uint32_t Dim = 1; Dim != Dimensions; ++Dim)
      Rows *= runs(Dim);
    return Rows;
  }

  /// The index of the first element that is selected in \p Row.
  uint64_t start(uint64_t Row) const {
    uint64_t Index = Slices[0].startIndex, Pitch = 1;
    for (uint32_t Dim = 1; Dim != Dimensions; Row /= runs(Dim++)) {
      Pitch *= Lengths[Dim - 1];
      Index += Pitch * (Slices[Dim].startIndex +
                        Row % runs(Dim) * (Slices[Dim].stride + uint64_t{1}));
    }
    return Index;
  }

private:
  const AscendC::SliceInfo *Slices;
  uint32_t Dimensions;
  uint32_t Lengths[MaxDimensions];
};

template <typename T>
void copySlices(const Ref<T> &Dst, const Ref<T> &Src,
                const AscendC::SliceInfo *DstSlices,
                const AscendC::SliceInfo *SrcSlices, uint32_t Dimensions,
                const AscendC::ShapeInfo &DstShape,
                const AscendC::ShapeInfo &SrcShape) {
  if (!ownsPath(Dst.Memory, Src.Memory))
    return;
  SliceRows To(DstSlices, Dimensions, DstShape);
  SliceRows From(SrcSlices, Dimensions, SrcShape);
  uint64_t Bytes = uint64_t{SrcSlices->burstLen} * DataBlockBytes;
  if (Bytes == 0 || SrcSlices->burstLen != DstSlices->burstLen)
    fail(Fault::ArgumentRange,
         "the first slices have a 'burstLen' of %u and %u; it must be the "
         "same, and not 0",
         DstSlices->burstLen, SrcSlices->burstLen);
  if (To.size() < From.size())
    fail(Fault::ArgumentRange,
         "the source's slices select %lu rows, but the destination's only %lu",
         From.size(), To.size());

  uint64_t Bursts = From.runs(0, Bytes / sizeof(T));
  for (uint64_t Row = 0; Bursts != 0 && Row != From.size(); ++Row) {
    Operand Target = Dst.advanced(To.start(Row) * sizeof(T));
    Operand Source = Src.advanced(From.start(Row) * sizeof(T));
    requireAlignedTo<DataBlockBytes>(isOnChip(Dst.Memory) ? Target : Source);
    copyBursts(Target, Source, Bursts, Bytes,
               Bytes + SrcSlices->stride * sizeof(T),
               Bytes + DstSlices->stride * sizeof(T));
  }
}

template <typename T, uint8_t Dimensions>
void copyBox(const Ref<T> &Dst, const Ref<T> &Src,
             const AscendC::NdDmaParams<T, Dimensions> &Params,
             const AscendC::NdDmaConfig &Config) {
  if (Dst.Memory != Space::Unified)
    fail(Fault::ArgumentRange, "'dst' is in %s; it must be in UB",
         describe(Dst.Memory).Name);
  auto Pick = [](uint16_t ForAll, uint8_t Own) -> uint32_t {
    return ForAll == AscendC::NdDmaConfig::unsetPad ? Own : ForAll;
  };
  const auto &Loops = Params.loopInfo;
  CopyAxes Shape;
  for (unsigned Dim = 0; Dim != Dimensions; ++Dim)
    Shape.Axes[Dim] = {Loops.loopSize[Dim], Loops.loopSrcStride[Dim],
                       Loops.loopDstStride[Dim],
                       Pick(Config.loopLpSize, Loops.loopLpSize[Dim]),
                       Pick(Config.loopRpSize, Loops.loopRpSize[Dim])};
  __builtin_memcpy(&Shape.PadBits, &Params.constantValue, sizeof(T));
  copyAxes(Dst, Src, sizeof(T), Shape, Config.isNearestValueMode);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_SLICES_H
