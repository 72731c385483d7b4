//===- Permute.h - Rearranging tensors --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in ops/vector/Permute.h.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_PERMUTE_H
#define ASC_EMU_FORMS_TENSOR_PERMUTE_H

#include "basic_api/kernel_struct_brcb.h"
#include "basic_api/kernel_struct_data_copy.h"
#include "basic_api/kernel_struct_gather.h"
#include "basic_api/kernel_struct_transpose.h"
#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/ops/vector/Interpolate.h"
#include "asc/emu/ops/vector/Permute.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T> void tensorCopy(Ref<T> Dst, Ref<T> Src, uint64_t Count) {
  copyElements(sizeof(T), leadingElements(Count), {Dst}, {Src});
}

template <bool SetsMask, typename T, typename MaskType>
void tensorCopy(Ref<T> Dst, Ref<T> Src, MaskType Mask, uint8_t Repeats,
                const AscendC::CopyRepeatParams &Strides) {
  Strided To{Dst, Strides.dstStride, Strides.dstRepeatSize};
  Strided From{Src, Strides.srcStride, Strides.srcRepeatSize};
  maskedRepeats<T, SetsMask>(Mask, Repeats);
  // A repeat has more bytes than the core's mask has bits.
  if constexpr (sizeof(T) == 1 && SetsMask && std::is_integral_v<MaskType>)
    copyLeadingBytes(Mask, Repeats, To, From);
  else
    copyRepeats(sizeof(T), Repeats, To, From);
}

template <typename T>
void tensorGather(Ref<T> Dst, Ref<T> Src, const Operand &Offsets, uint32_t Base,
                  uint64_t Count) {
  constexpr uint64_t PerRepeat = VectorBytes / sizeof(T);
  constexpr uint64_t Limit = (UINT8_MAX + 1) * PerRepeat;
  auto Gather = [&](uint64_t First, uint64_t Number) {
    gather(sizeof(T), ElementSelection::first(Number),
           Dst.advanced(First * sizeof(T)), Src,
           Offsets.advanced(First * sizeof(uint32_t)), Base);
    leaveMaskOfLastStep<T>(Number, PerRepeat);
  };
  if (!ThisChip.GatherWrapsRepeats || Count < Limit)
    return Gather(0, Count);

  if (Checked)
    report(Fault::ArgumentRange,
           "'count' is %lu; it must be less than %lu for %zu-byte elements\n"
           "the chip would leave most elements out, so split the call",
           Count, Limit, sizeof(T));
  uint64_t Tail = Count % PerRepeat;
  Gather(0, (Count - Tail) % Limit);
  Gather(Count - Tail, Tail);
}

template <typename T>
void tensorScatter(Ref<T> Dst, Ref<T> Src, const Operand &Offsets,
                   uint32_t Base, uint64_t Count) {
  scatter(sizeof(T), ElementSelection::first(Count), Dst, Src, Offsets, Base);
}

/// Ends a call that sets every bit of the mask, and leaves its mode.
inline void leaveEveryMaskBit() {
  if (ThisChip.CallsLeaveMask)
    resetVectorMask();
}

inline void tensorGatherBlocks(const Operand &Dst, const Operand &Src,
                               const Operand &Offsets, uint8_t Repeats,
                               const AscendC::GatherRepeatParams &Strides) {
  gatherBlocks(Dst, Src, Offsets, Repeats, Strides.dstBlkStride,
               Strides.dstRepStride);
  leaveEveryMaskBit();
}

template <typename T>
void tensorBroadcastToBlocks(Ref<T> Dst, Ref<T> Src, uint8_t Repeats,
                             const AscendC::BrcbRepeatParams &Strides) {
  broadcastToBlocks(sizeof(T), Dst, Src, Repeats, Strides.dstBlkStride,
                    Strides.dstRepStride);
  leaveEveryMaskBit();
}

template <typename T>
void tensorPad(Ref<T> Dst, Ref<T> Src, uint8_t Mode, bool IsRight,
               uint64_t Count) {
  padBlocks(sizeof(T), leadingElements(Count), {Dst}, {Src}, BlockPadding(Mode),
            IsRight);
}

template <bool SetsMask, typename T, typename MaskType>
void tensorPad(Ref<T> Dst, Ref<T> Src, uint8_t Mode, bool IsRight,
               MaskType Mask, uint8_t Repeats,
               const AscendC::UnaryRepeatParams &Strides) {
  padBlocks(sizeof(T), maskedRepeats<T, SetsMask>(Mask, Repeats),
            {Dst, Strides.dstBlkStride, Strides.dstRepStride},
            {Src, Strides.srcBlkStride, Strides.srcRepStride},
            BlockPadding(Mode), IsRight);
}

template <typename T>
void tensorTranspose(Ref<T> Dst, Ref<T> Src, const Operand &Scratch,
                     const AscendC::TransposeParamsExt &Shape) {
  using AscendC::TransposeType;
  if (Shape.transposeType == TransposeType::TRANSPOSE_TYPE_NONE)
    return;
  if (Shape.transposeType == TransposeType::TRANSPOSE_ND2ND_B16) {
    if (sizeof(T) != 2)
      fail(Fault::ArgumentRange, "TRANSPOSE_ND2ND_B16 needs 16-bit elements");
    return transpose(sizeof(T), Dst, Src);
  }

  uint64_t Channels = Shape.cSize, Pixels = uint64_t{Shape.hSize} * Shape.wSize;
  require(Pixels <= 4095, Pixels, "hSize * wSize", "at most 4095");
  require(Pixels * sizeof(T) % DataBlockBytes == 0, Pixels, "hSize * wSize",
          "a whole number of 32-byte blocks");
  if (Shape.nSize * Channels * Pixels == 0)
    return;
  if (Checked)
    requireApart(Dst, Src);
  bool ChannelsFirst =
      Shape.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
  transpose(sizeof(T), Dst, Src, ChannelsFirst ? Channels : Pixels,
            ChannelsFirst ? Pixels : Channels, Shape.nSize);
  if (!ThisChip.HasRegisters)
    clobber(Scratch, (ChannelsFirst ? Channels + 2 : 2 * Channels + 1) *
                         (sizeof(T) == 1 ? 32 : 16) * DataBlockBytes);
}

template <typename T>
void listBlocks(BlockList &List, const AscendC::LocalTensor<T> *Tensors,
                const char *Name) {
  for (Operand &Block : List.Blocks)
    Block = operand(*Tensors++, Name);
}

inline void listBlocks(BlockList &List, const Operand &Addresses,
                       const char *Name) {
  const char *Next = read({Addresses, 16 * sizeof(uint64_t)});
  for (size_t Index = 0; Index != 16; ++Index)
    List.Blocks[Index] = {loadLanes<uint64_t, 1>(Next, Index)[0], Name,
                          Space::Unified, /*ViaTensor=*/true};
}

inline void listBlocks(BlockList &List, const uint64_t *Addresses,
                       const char *Name) {
  listBlocks(List, operand(Addresses, Name), Name);
}

template <typename T, typename List>
void tensorTransposeBlocks(const List &Dst, const List &Src,
                           const AscendC::TransDataTo5HDParams &Shape) {
  BlockList To{{}, Shape.dstRepStride, Shape.dstHighHalf};
  BlockList From{{}, Shape.srcRepStride, Shape.srcHighHalf};
  listBlocks(To, Dst, "dstList");
  listBlocks(From, Src, "srcList");
  transposeBlocks(sizeof(T), To, From, Shape.repeatTimes);
}

template <typename T, typename MaskType>
void tensorInterpolate(Ref<T> Dst, Ref<T> Src, const Operand &Offsets,
                       Ref<T> Weights, MaskType Mask, uint8_t Terms,
                       bool WeighsBlocks, uint16_t DstBlock, uint16_t RowStep,
                       uint8_t Rows) {
  leaveDefaultMask();
  interpolate<T>(Dst, Src, Offsets, Weights, maskedRepeats<T, true>(Mask, 1),
                 Terms, WeighsBlocks, DstBlock, RowStep, Rows);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_PERMUTE_H
