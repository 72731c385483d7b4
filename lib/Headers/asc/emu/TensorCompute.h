//===- TensorCompute.h - Vector operations on tensors -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in VectorCompute.h. They differ
// from the C API's in taking the mask as an argument.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_TENSORCOMPUTE_H
#define ASC_EMU_TENSORCOMPUTE_H

#include "basic_api/kernel_struct_binary.h"
#include "basic_api/kernel_struct_unary.h"
#include "basic_api/kernel_tensor.h"
#include "asc/emu/VectorCompute.h"

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL, COUNTER };

/// What to pass for a mask that `isSetMask = false` makes unused.
inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Makes the core's mask select the first \p Count elements: of the whole
/// operation if \p CountsElements, or else of each repeat.
template <typename T> void setLeadingMask(int64_t Count, bool CountsElements) {
  if (CountsElements)
    return setVectorMask(0, Count);
  constexpr int64_t PerRepeat = VectorBytes / sizeof(T);
  if (Checked && (Count < 0 || Count > PerRepeat))
    fail(Fault::ArgumentRange,
         "the mask is %ld; it must be in the range [0, %ld] for %zu-byte "
         "elements",
         Count, PerRepeat, sizeof(T));
  auto LowBits = [](int64_t Bits) {
    return Bits <= 0 ? 0 : Bits >= 64 ? UINT64_MAX : (uint64_t{1} << Bits) - 1;
  };
  setVectorMask(LowBits(Count - 64), LowBits(Count));
}

template <typename T, AscendC::MaskMode Mode> void setLeadingMask(int Count) {
  setLeadingMask<T>(Count, Mode == AscendC::MaskMode::COUNTER);
}

template <typename T, bool SetsMask>
Extent maskedRepeats(uint64_t Mask, uint8_t Repeats) {
  if (SetsMask)
    setLeadingMask<T>(Mask, Extent::repeats(0).CountsElements);
  return Extent::repeats(Repeats);
}

template <typename T, bool SetsMask>
Extent maskedRepeats(const uint64_t *Mask, uint8_t Repeats) {
  if (SetsMask) {
    const char *Bits = read({operand(Mask, "mask"), 2 * sizeof(uint64_t)});
    uint64_t Words[2];
    __builtin_memcpy(Words, Bits, sizeof(Words));
    setVectorMask(Words[1], Words[0]);
  }
  return Extent::repeats(Repeats);
}

/// The first \p Count elements. dav-2201 counts them in the core's mask, and
/// puts that back to its default.
template <bool SetsMask = true> Extent leadingElements(int32_t Count) {
  if (__NPU_ARCH__ == 2201) {
    if (!SetsMask)
      return Extent::repeats(1);
    setMaskCountsElements(false);
    resetVectorMask();
  }
  return Extent::first(Count);
}

template <typename Op, typename T>
void tensorBinary(Ref<T> Dst, Ref<T> Left, Ref<T> Right, int32_t Count) {
  binary<Op, T>(leadingElements(Count), {Dst}, {Left}, {Right});
}

template <typename Op, bool SetsMask, typename T, typename MaskType>
void tensorBinary(Ref<T> Dst, Ref<T> Left, Ref<T> Right, MaskType Mask,
                  uint8_t Repeats, const AscendC::BinaryRepeatParams &Strides) {
  binary<Op, T>(maskedRepeats<T, SetsMask>(Mask, Repeats),
                {Dst, Strides.dstBlkStride, Strides.dstRepStride},
                {Left, Strides.src0BlkStride, Strides.src0RepStride},
                {Right, Strides.src1BlkStride, Strides.src1RepStride});
}

template <typename Op, bool SetsMask, typename T>
void tensorScalar(Ref<T> Dst, Ref<T> Left, T Right, int32_t Count) {
  binaryScalar<Op>(leadingElements<SetsMask>(Count), {Dst}, {Left}, Right);
}

template <typename Op, bool SetsMask, typename T, typename MaskType>
void tensorScalar(Ref<T> Dst, Ref<T> Left, T Right, MaskType Mask,
                  uint8_t Repeats, const AscendC::UnaryRepeatParams &Strides) {
  binaryScalar<Op>(maskedRepeats<T, SetsMask>(Mask, Repeats),
                   {Dst, Strides.dstBlkStride, Strides.dstRepStride},
                   {Left, Strides.srcBlkStride, Strides.srcRepStride}, Right);
}

template <typename T> void tensorDuplicate(Ref<T> Dst, T Value, int32_t Count) {
  duplicate(leadingElements(Count), {Dst}, Value);
}

template <typename T>
void tensorDuplicate(Ref<T> Dst, Ref<T> Src, int32_t Count) {
  tensorDuplicate(Dst, loadElement<T>(Src), Count);
}

template <bool SetsMask, typename T, typename MaskType>
void tensorDuplicate(Ref<T> Dst, T Value, MaskType Mask, uint8_t Repeats,
                     uint16_t DstBlock, uint8_t DstRepeat) {
  duplicate(maskedRepeats<T, SetsMask>(Mask, Repeats),
            {Dst, DstBlock, DstRepeat}, Value);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_TENSORCOMPUTE_H
