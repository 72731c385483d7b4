//===- Select.h - Comparing and choosing in tensors -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in ops/vector/Select.h.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_SELECT_H
#define ASC_EMU_FORMS_TENSOR_SELECT_H

#include "basic_api/kernel_struct_gather.h"
#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/ops/vector/Select.h"

namespace AscendC {

enum class SELMODE : uint8_t {
  /// Two tensors. Every repeat uses the bits of the first.
  VSEL_CMPMASK_SPR,
  /// A tensor and a scalar, with a bit for each element.
  VSEL_TENSOR_SCALAR_MODE,
  /// Two tensors, with a bit for each element.
  VSEL_TENSOR_TENSOR_MODE,
};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T> Comparison tensorComparison(Relation Holds) {
  if (Checked && !ThisChip.OrdersIntegers && std::is_integral_v<T> &&
      Holds != Relation::EQ)
    fail(Fault::ArgumentRange, "%s compares integers only with CMPMODE::EQ",
         ThisChip.Name);
  return comparison<T>(Holds);
}

/// A comparison's count. On some chips only whole repeats take part.
template <typename T> ElementSelection comparedElements(uint64_t Count) {
  if (ThisChip.ComparesAnyElements)
    return ElementSelection::first(Count);
  constexpr uint64_t PerRepeat = VectorBytes / sizeof(T);
  if (Checked && Count % PerRepeat != 0)
    fail(Fault::ArgumentRange,
         "'count' is %lu; it must be a multiple of %lu for %zu-byte elements",
         Count, PerRepeat, sizeof(T));
  return ElementSelection::first(Count - Count % PerRepeat);
}

/// Those chips ignore the mask of a comparison into UB.
template <typename T, bool SetsMask, typename MaskType>
ElementSelection comparedElements(MaskType Mask, uint8_t Repeats) {
  return !ThisChip.ComparesAnyElements
             ? ElementSelection::wholeRepeats(Repeats)
             : maskedRepeats<T, SetsMask>(Mask, Repeats);
}

template <typename T, bool SetsMask = true>
void tensorCompare(const Operand &Dst, const Operand &Left,
                   const Operand &Right, Relation Holds, uint64_t Count) {
  compare(tensorComparison<T>(Holds), comparedElements<T>(Count), Dst, {Left},
          Strided{Right});
}

template <typename T, bool SetsMask, typename MaskType>
void tensorCompare(const Operand &Dst, const Operand &Left,
                   const Operand &Right, Relation Holds, MaskType Mask,
                   uint8_t Repeats,
                   const AscendC::BinaryRepeatParams &Strides) {
  compare(tensorComparison<T>(Holds),
          comparedElements<T, SetsMask>(Mask, Repeats), Dst,
          {Left, Strides.src0BlkStride, Strides.src0RepStride},
          Strided{Right, Strides.src1BlkStride, Strides.src1RepStride});
}

template <typename T, bool SetsMask = true>
void tensorCompare(const Operand &Dst, const Operand &Left, T Right,
                   Relation Holds, uint64_t Count) {
  compare(tensorComparison<T>(Holds), comparedElements<T>(Count), Dst, {Left},
          Broadcast::of(Right));
}

template <typename T, bool SetsMask, typename MaskType>
void tensorCompare(const Operand &Dst, const Operand &Left, T Right,
                   Relation Holds, MaskType Mask, uint8_t Repeats,
                   const AscendC::UnaryRepeatParams &Strides) {
  compare(tensorComparison<T>(Holds),
          comparedElements<T, SetsMask>(Mask, Repeats), Dst,
          {Left, Strides.srcBlkStride, Strides.srcRepStride},
          Broadcast::of(Right));
}

template <typename T, bool SetsMask, int ScalarIndex, typename Left,
          typename Right, typename... Parts>
void tensorCompareEitherScalar(const Operand &Dst, const Left &First,
                               const Right &Second, Relation Holds,
                               const Parts &...Shape) {
  VectorAndScalar<T, ScalarIndex, Left, Right> Sources(First, Second);
  tensorCompare<T, SetsMask>(Dst, Sources.Vector, Sources.Scalar,
                             Sources.ScalarFirst ? mirrored(Holds) : Holds,
                             Shape...);
}

template <bool SetsMask, typename T, typename MaskType>
void tensorCompareToMask(Ref<T> Left, Ref<T> Right, Relation Holds,
                         MaskType Mask,
                         const AscendC::BinaryRepeatParams &Strides) {
  compareToMask(comparison<T>(Holds), maskedRepeats<T, SetsMask>(Mask, 1),
                {Left, Strides.src0BlkStride}, {Right, Strides.src1BlkStride});
}

/// `Left < Right` and its like, until it is assigned to a tensor.
template <Relation Holds, typename T> struct TensorRelation {
  using IsFormula = void;

  template <typename U>
  void assignTo(const AscendC::LocalTensor<U> &Dst) const {
    Operand Operands[] = {operand(Dst, "dst"), operand(Left, "src0"),
                          operand(Right, "src1")};
    for (const Operand &Each : Operands)
      requireAlignedTo<DataBlockBytes>(Each);
    tensorCompare<T>(Operands[0], Operands[1], Operands[2], Holds,
                     Left.GetSize());
  }

  AscendC::LocalTensor<T> Left, Right;
};

inline VectorOrScalar withStrides(const Operand &Vector, uint32_t Block,
                                  uint32_t Repeat) {
  return Strided{Vector, Block, Repeat};
}

inline VectorOrScalar withStrides(Broadcast Scalar, uint32_t, uint32_t) {
  return Scalar;
}

/// Each source is an Operand or a Broadcast.
template <typename T, typename Set, typename Clear>
void selectStrided(const ElementSelection &Elements, const Operand &Dst,
                   const Strided *Bits, const Set &IfSet, const Clear &IfClear,
                   const AscendC::BinaryRepeatParams &Strides = {}) {
  select(sizeof(T), Elements, {Dst, Strides.dstBlkStride, Strides.dstRepStride},
         Bits, withStrides(IfSet, Strides.src0BlkStride, Strides.src0RepStride),
         withStrides(IfClear, Strides.src1BlkStride, Strides.src1RepStride));
}

inline Strided selectionBits(const Operand &Bits, AscendC::SELMODE Mode) {
  bool IsShared = Mode == AscendC::SELMODE::VSEL_CMPMASK_SPR;
  return {Bits, 1, IsShared ? 0 : Strided::Packed};
}

/// Where Select is one instruction, its bits, their address or its scalar reach
/// it through the core's compare mask. The last two get there by way of UB.
template <typename T, typename Clear>
void prepareSelect(const Operand &Bits, const Clear &IfClear,
                   AscendC::SELMODE Mode) {
  if (!ThisChip.CallsUseEndOfUB)
    return;
  auto Stage = [](auto Value) {
    constexpr uint64_t Copies = 32;
    duplicate(ElementSelection::first(Copies), {endOfUB()}, Value);
    barrier(Pipe::Vector);
    loadCompareMask(endOfUB());
  };
  if constexpr (std::is_same_v<Clear, Broadcast>)
    Stage(static_cast<UnsignedOfSize<sizeof(T)>>(IfClear.Bits));
  else if (Mode == AscendC::SELMODE::VSEL_TENSOR_TENSOR_MODE)
    Stage(static_cast<uint32_t>(Bits.Address));
  else
    loadCompareMask(Bits);
  barrier(Pipe::Vector);
}

template <typename T, typename Set, typename Clear>
void tensorSelect(const Operand &Dst, const Operand &Bits, const Set &IfSet,
                  const Clear &IfClear, AscendC::SELMODE Mode, uint64_t Count) {
  prepareSelect<T>(Bits, IfClear, Mode);
  Strided Choices = selectionBits(Bits, Mode);
  selectStrided<T>(leadingElements(Count), Dst, &Choices, IfSet, IfClear);
  if (ThisChip.CallsUseEndOfUB && !std::is_same_v<Clear, Broadcast>)
    barrier(Pipe::Vector);
}

/// The mask applies whatever `isSetMask` is.
template <typename T, typename Set, typename Clear, typename MaskType>
void tensorSelect(const Operand &Dst, const Operand &Bits, const Set &IfSet,
                  const Clear &IfClear, AscendC::SELMODE Mode, MaskType Mask,
                  uint8_t Repeats, const AscendC::BinaryRepeatParams &Strides) {
  prepareSelect<T>(Bits, IfClear, Mode);
  Strided Choices = selectionBits(Bits, Mode);
  selectStrided<T>(maskedRepeats<T, true>(Mask, Repeats), Dst, &Choices, IfSet,
                   IfClear, Strides);
}

template <typename T, int ScalarIndex = 1, typename Left, typename Right,
          typename... Parts>
void tensorSelectScalar(const Operand &Dst, const Operand &Bits,
                        const Left &First, const Right &Second,
                        const Parts &...Rest) {
  VectorAndScalar<T, ScalarIndex, Left, Right> Sources(First, Second);
  Broadcast Scalar = Broadcast::of(Sources.Scalar);
  if constexpr (decltype(Sources)::ScalarFirst)
    tensorSelect<T>(Dst, Bits, Scalar, Sources.Vector, Rest...);
  else
    tensorSelect<T>(Dst, Bits, Sources.Vector, Scalar, Rest...);
}

/// The core's compare mask holds the bits, or else their address.
template <typename T, AscendC::SELMODE Mode>
void tensorSelectByMask(const Operand &Dst, const Operand &IfSet,
                        const Operand &IfClear, uint8_t Repeats,
                        const AscendC::BinaryRepeatParams &Strides) {
  Strided Bits{{static_cast<uint32_t>(compareMaskLow()), "selMask",
                Space::Unified, /*ViaTensor=*/true}};
  selectStrided<T>(ElementSelection::repeats(Repeats), Dst,
                   Mode == AscendC::SELMODE::VSEL_CMPMASK_SPR ? nullptr : &Bits,
                   IfSet, IfClear, Strides);
}

/// The core's compare mask holds the scalar.
template <typename T>
void tensorSelectOrMask(const Operand &Dst, const Operand &Bits,
                        const Operand &IfSet, uint8_t Repeats,
                        const AscendC::BinaryRepeatParams &Strides) {
  Strided Choices{Bits};
  selectStrided<T>(ElementSelection::repeats(Repeats), Dst, &Choices, IfSet,
                   Broadcast{compareMaskLow()}, Strides);
}

inline Pattern patternOf(uint8_t Fixed, uint32_t) { return {Fixed}; }
inline Pattern patternOf(const Operand &Bits, uint32_t RepeatStride) {
  return {0, {Bits, 1, RepeatStride}};
}

template <typename T, typename PatternType>
void tensorCompress(Ref<T> Dst, Ref<T> Src, const PatternType &Keeps,
                    bool IsCounted, uint32_t Count,
                    const AscendC::GatherMaskParams &Shape, uint64_t &Kept) {
  setMaskCountsElements(false);
  resetVectorMask();
  leaveMask(0, Count);
  constexpr uint32_t PerRepeat = VectorBytes / sizeof(T);
  Strided From{Src, Shape.src0BlockStride, Shape.src0RepeatStride};
  Pattern Which = patternOf(Keeps, Shape.src1RepeatStride);
  Kept = IsCounted && ThisChip.GatherMaskCountsAll
             ? compressFirst(sizeof(T), Count, Dst, From, Which)
             : compress(sizeof(T), IsCounted ? Count : PerRepeat,
                        Shape.repeatTimes, Dst, From, Which);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_SELECT_H
