//===- VectorCompute.h - Vector operations on UB ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The runtime walks an instruction's repeats, strides and mask. It hands each
// contiguous run of blocks to a loop that is compiled with the kernel.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_VECTORCOMPUTE_H
#define ASC_EMU_VECTORCOMPUTE_H

#include "asc/emu/Arithmetic.h"
#include "asc/emu/Memory.h"

#include <initializer_list>

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Makes the core's mask a count of elements, or else one bit for each element
/// of a repeat. The mask's bits stay as they are.
void setMaskCountsElements(bool CountsElements);

/// Sets the bits of the core's mask. A count is in \p Low.
void setVectorMask(uint64_t High, uint64_t Low);

/// Sets every bit of the core's mask. The mode stays as it is.
inline void resetVectorMask() { setVectorMask(UINT64_MAX, UINT64_MAX); }

/// An operand with its strides, which count 32-byte blocks.
struct Strided {
  /// As a repeat stride: each repeat starts where the one before it ends.
  static constexpr uint32_t Packed = UINT32_MAX;

  Operand Start;
  uint32_t BlockStride = 1;
  uint32_t RepeatStride = Packed;
};

/// An operand whose elements have 1, 4, 8, 16, 32 or 64 bits. Those that share
/// a byte fill it from its low end.
struct Sized : Strided {
  unsigned ElementBits;
};

/// Which elements an instruction works on.
struct Extent {
  /// The first \p Count elements.
  static Extent first(uint64_t Count) { return {true, Count, {}}; }
  /// \p Count repeats under the core's mask.
  static Extent repeats(uint64_t Count);
  /// Like first(), as the C API does it: the count passes through the core's
  /// mask, which is left in normal mode with \p Count as its bits.
  static Extent firstThroughMask(uint64_t Count);

  bool CountsElements;
  /// Elements or repeats.
  uint64_t Count;
  /// One bit for each element of a repeat, unless CountsElements.
  uint64_t Mask[2];
};

/// Computes \p Blocks contiguous blocks. \p Operation is what was given to
/// elementwise().
using BlockLoop = void (*)(const void *Operation, char *Dst,
                           const char *const *Sources, size_t Blocks);

/// Runs \p Loop over operands whose elements all have \p ElementBytes bytes.
/// Masked-off elements of \p Dst keep their value.
void elementwise(BlockLoop Loop, const void *Operation, unsigned ElementBytes,
                 const Extent &Elements, const Strided &Dst,
                 std::initializer_list<Strided> Sources);

/// Like the above, for operands whose elements differ in size. A repeat has as
/// many elements as fill eight blocks of the widest operand, and so takes fewer
/// blocks of the others. \p Loop is given whole repeats, packed, and its count
/// is of blocks of the widest operand. \p Dst may be a source too.
void elementwise(BlockLoop Loop, const void *Operation, const Extent &Elements,
                 const Sized &Dst, std::initializer_list<Sized> Sources);

template <typename T> BlockOf<T> loadBlock(const char *Start, size_t Index) {
  BlockOf<T> Values;
  __builtin_memcpy(&Values, Start + Index * DataBlockBytes, DataBlockBytes);
  return Values;
}

template <typename T, typename Op, size_t... Source>
void blockLoop(const void *Operation, char *Dst, const char *const *Sources,
               size_t Blocks) {
  const Op Compute = *static_cast<const Op *>(Operation);
  const char *const From[] = {Sources[Source]..., nullptr};
  for (size_t Index = 0; Index != Blocks; ++Index) {
    BlockOf<T> Result =
        compute<T>(Compute, loadBlock<T>(From[Source], Index)...);
    __builtin_memcpy(Dst + Index * DataBlockBytes, &Result, DataBlockBytes);
  }
}

template <typename Op, typename T>
void binary(const Extent &Elements, const Strided &Dst, const Strided &Left,
            const Strided &Right) {
  Op Operation;
  elementwise(blockLoop<T, Op, 0, 1>, &Operation, sizeof(T), Elements, Dst,
              {Left, Right});
}

template <typename Op, typename T>
void unary(const Extent &Elements, const Strided &Dst, const Strided &Src,
           const Op &Operation = {}) {
  elementwise(blockLoop<T, Op, 0>, &Operation, sizeof(T), Elements, Dst, {Src});
}

/// Like binary(), with \p Right for every element of the right operand.
template <typename Op, typename T>
void binaryScalar(const Extent &Elements, const Strided &Dst,
                  const Strided &Left, T Right) {
  unary<WithScalar<Op, T>, T>(Elements, Dst, Left, WithScalar<Op, T>(Right));
}

/// \p Op is ShiftLeft or ShiftRight.
template <typename Op, typename T>
void shift(const Extent &Elements, const Strided &Dst, const Strided &Src,
           uint32_t Distance) {
  unary<Op, T>(Elements, Dst, Src, {Distance});
}

/// Fills \p Dst with the \p ElementBytes bytes at \p Value.
void duplicateBytes(const Extent &Elements, const Strided &Dst,
                    const void *Value, unsigned ElementBytes);

template <typename T>
void duplicate(const Extent &Elements, const Strided &Dst, T Value) {
  static_assert(DataBlockBytes % sizeof(T) == 0);
  duplicateBytes(Elements, Dst, &Value, sizeof(T));
}

// The C API's spellings, with a count or with repeats and strides.

template <typename Op, typename T>
void binary(Ref<T> Dst, Ref<T> Left, Ref<T> Right, uint64_t Count) {
  binary<Op, T>(Extent::firstThroughMask(Count), {Dst}, {Left}, {Right});
}

template <typename Op, typename T>
void binary(Ref<T> Dst, Ref<T> Left, Ref<T> Right, uint64_t Repeats,
            uint32_t DstBlock, uint32_t LeftBlock, uint32_t RightBlock,
            uint32_t DstRepeat, uint32_t LeftRepeat, uint32_t RightRepeat) {
  binary<Op, T>(Extent::repeats(Repeats), {Dst, DstBlock, DstRepeat},
                {Left, LeftBlock, LeftRepeat},
                {Right, RightBlock, RightRepeat});
}

template <typename Op, typename T>
void unary(Ref<T> Dst, Ref<T> Src, uint64_t Count) {
  unary<Op, T>(Extent::firstThroughMask(Count), {Dst}, {Src});
}

template <typename Op, typename T>
void unary(Ref<T> Dst, Ref<T> Src, uint64_t Repeats, uint32_t DstBlock,
           uint32_t SrcBlock, uint32_t DstRepeat, uint32_t SrcRepeat) {
  unary<Op, T>(Extent::repeats(Repeats), {Dst, DstBlock, DstRepeat},
               {Src, SrcBlock, SrcRepeat});
}

template <typename Op, typename T>
void binaryScalar(Ref<T> Dst, Ref<T> Left, T Right, uint64_t Count) {
  binaryScalar<Op>(Extent::firstThroughMask(Count), {Dst}, {Left}, Right);
}

template <typename Op, typename T>
void binaryScalar(Ref<T> Dst, Ref<T> Left, T Right, uint64_t Repeats,
                  uint32_t DstBlock, uint32_t LeftBlock, uint32_t DstRepeat,
                  uint32_t LeftRepeat) {
  binaryScalar<Op>(Extent::repeats(Repeats), {Dst, DstBlock, DstRepeat},
                   {Left, LeftBlock, LeftRepeat}, Right);
}

template <typename Op, typename T>
void shift(Ref<T> Dst, Ref<T> Src, uint32_t Distance, uint64_t Count) {
  shift<Op, T>(Extent::firstThroughMask(Count), {Dst}, {Src}, Distance);
}

template <typename Op, typename T>
void shift(Ref<T> Dst, Ref<T> Src, uint32_t Distance, uint64_t Repeats,
           uint32_t DstBlock, uint32_t SrcBlock, uint32_t DstRepeat,
           uint32_t SrcRepeat) {
  shift<Op, T>(Extent::repeats(Repeats), {Dst, DstBlock, DstRepeat},
               {Src, SrcBlock, SrcRepeat}, Distance);
}

template <typename T> void duplicate(Ref<T> Dst, T Value, uint64_t Count) {
  duplicate(Extent::firstThroughMask(Count), {Dst}, Value);
}

template <typename T>
void duplicate(Ref<T> Dst, T Value, uint64_t Repeats, uint32_t DstBlock,
               uint32_t DstRepeat) {
  duplicate(Extent::repeats(Repeats), {Dst, DstBlock, DstRepeat}, Value);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_VECTORCOMPUTE_H
