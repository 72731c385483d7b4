//===- Compute.h - Vector operations on tensors -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tensor API's spellings of the operations in ops/vector/Compute.h.
// They differ from the C API's in taking the mask as an argument.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_COMPUTE_H
#define ASC_EMU_FORMS_TENSOR_COMPUTE_H

#include "basic_api/kernel_complex.h"
#include "basic_api/kernel_compute_modes.h"
#include "basic_api/kernel_struct_binary.h"
#include "basic_api/kernel_struct_unary.h"
#include "basic_api/kernel_tensor.h"
#include "asc/emu/core/Intrinsic.h"
#include "asc/emu/numeric/Transcendental.h"
#include "asc/emu/ops/sync/Sync.h"
#include "asc/emu/ops/vector/Complex.h"
#include "asc/emu/ops/vector/Compute.h"

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL, COUNTER };

/// What to pass for a mask that `isSetMask = false` makes unused.
inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

template <typename T> inline constexpr bool IsComplex = false;
template <typename T>
inline constexpr bool IsComplex<AscendC::Complex<T>> = true;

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
ElementSelection maskedRepeats(uint64_t Mask, uint64_t Repeats) {
  if (SetsMask)
    setLeadingMask<T>(Mask, ElementSelection::repeats(0).CountsElements);
  return ElementSelection::repeats(Repeats);
}

template <typename T, bool SetsMask>
ElementSelection maskedRepeats(const uint64_t *Mask, uint64_t Repeats) {
  if (SetsMask) {
    const char *Bits = read({operand(Mask, "mask"), 2 * sizeof(uint64_t)});
    uint64_t Words[2];
    __builtin_memcpy(Words, Bits, sizeof(Words));
    setVectorMask(Words[1], Words[0]);
  }
  return ElementSelection::repeats(Repeats);
}

/// Ends a call that leaves the mask in normal mode, with these bits.
inline void leaveMask(uint64_t High, uint64_t Low) {
  if (!ThisChip.CallsLeaveMask)
    return;
  setMaskCountsElements(false);
  setVectorMask(High, Low);
}

inline void leaveDefaultMask() { leaveMask(UINT64_MAX, UINT64_MAX); }

/// Ends a call that has worked through \p Count elements, \p Step at a time,
/// with a mask for each step. The mode stays as it is.
template <typename T> void leaveMaskOfLastStep(uint64_t Count, uint64_t Step) {
  if (ThisChip.CallsLeaveMask && Count != 0)
    setLeadingMask<T>((Count - 1) % Step + 1, /*CountsElements=*/false);
}

/// The first \p Count elements, for a call that counts them in the core's mask
/// and puts that back to its default.
template <bool SetsMask = true>
ElementSelection leadingElements(uint64_t Count) {
  if (ThisChip.CallsLeaveMask && !SetsMask)
    return ElementSelection::repeats(1);
  leaveDefaultMask();
  return ElementSelection::first(Count);
}

inline constexpr uint32_t EndOfUBBytes = 8 * 1024;

inline Operand endOfUB() {
  return {ThisChip.size(Space::Unified) - EndOfUBBytes, "the last 8 KiB of UB",
          Space::Unified, /*ViaTensor=*/true};
}

/// The type whose size decides how many elements a repeat has.
template <typename T, typename U>
using Wider = std::conditional_t<(sizeof(U) > sizeof(T)), U, T>;

/// \p Op as dav-3510 computes it on \p T with the algorithm \p Which.
template <typename Op, typename T, auto Which>
using ByAlgorithm = std::conditional_t<keepsSubnormals(Which) || IsComplex<T>,
                                       Op, FlushingToZero<Op, T>>;

/// \p Estimated on a chip that estimates reciprocals, and else \p Exact.
template <typename Estimated, typename Exact>
using IfEstimated =
    std::conditional_t<ThisChip.EstimatesReciprocals, Estimated, Exact>;

/// `Left * Right + Addend`, as this chip computes it for a result of type \p T.
template <typename T>
using MultiplyAdd = std::conditional_t<ThisChip.RoundsProducts,
                                       MultiplyThenAdd<T>, FusedMultiplyAdd<T>>;

// In these spellings the result has type T, and the sources have type U.

template <typename Op, typename T, typename U = T>
void tensorBinary(const Operand &Dst, const Operand &Left, const Operand &Right,
                  uint64_t Count) {
  if constexpr (IsComplex<T>)
    binary<OnComplex<Op>, typename T::EleType>(
        ElementSelection::first(2 * Count), {Dst}, {Left}, {Right});
  else
    binary<Op, T, U>(leadingElements(Count), {Dst}, {Left}, {Right});
}

template <typename Op, typename T, typename U, bool SetsMask, typename MaskType>
void tensorBinary(const Operand &Dst, const Operand &Left, const Operand &Right,
                  MaskType Mask, uint8_t Repeats,
                  const AscendC::BinaryRepeatParams &Strides) {
  binary<Op, T, U>(maskedRepeats<Wider<T, U>, SetsMask>(Mask, Repeats),
                   {Dst, Strides.dstBlkStride, Strides.dstRepStride},
                   {Left, Strides.src0BlkStride, Strides.src0RepStride},
                   {Right, Strides.src1BlkStride, Strides.src1RepStride});
}

template <typename Op, typename T, typename U = T, bool SetsMask = true>
void tensorUnary(const Operand &Dst, const Operand &Src, uint64_t Count,
                 const Op &Operation = {}) {
  unary<Op, T, U>(leadingElements<SetsMask>(Count), {Dst}, {Src}, Operation);
}

template <typename Op, typename T, typename U, bool SetsMask, typename MaskType>
void tensorUnary(const Operand &Dst, const Operand &Src, MaskType Mask,
                 uint8_t Repeats, const AscendC::UnaryRepeatParams &Strides,
                 const Op &Operation = {}) {
  unary<Op, T, U>(maskedRepeats<Wider<T, U>, SetsMask>(Mask, Repeats),
                  {Dst, Strides.dstBlkStride, Strides.dstRepStride},
                  {Src, Strides.srcBlkStride, Strides.srcRepStride}, Operation);
}

/// \p Shape is a count, or a mask, repeats and strides.
template <typename Op, typename T, typename U, bool SetsMask = true,
          typename... Parts>
void tensorScalar(const Operand &Dst, const Operand &Left, U Right,
                  const Parts &...Shape) {
  if (Checked && std::is_same_v<T, float> && std::is_same_v<U, half>)
    requireApart(Dst, Left);
  if constexpr (IsComplex<T>)
    tensorUnary<WithComplexScalar<Op, T>, typename T::EleType>(
        Dst, Left, 2 * uint64_t(Shape)..., {Right});
  else
    tensorUnary<WithScalar<Op, U>, T, U, SetsMask>(Dst, Left, Shape...,
                                                   WithScalar<Op, U>(Right));
}

/// Enables a template if \p T can stand for a scalar operand.
template <typename T>
using IfScalar = std::enable_if_t<!std::is_class_v<T> || IsComplex<T>, bool>;

/// Two sources, of which one is a scalar or the first element of a tensor. Of
/// two tensors, \p ScalarIndex says which.
template <typename T, int ScalarIndex, typename Left, typename Right>
struct VectorAndScalar {
  static constexpr bool ScalarFirst =
      !std::is_same_v<Left, Ref<T>> ||
      (std::is_same_v<Right, Ref<T>> && ScalarIndex == 0);

  VectorAndScalar(const Left &First, const Right &Second) {
    if constexpr (ScalarFirst)
      set(Second, First);
    else
      set(First, Second);
  }

  template <typename Source> void set(const Operand &All, const Source &One) {
    requireAlignedTo<DataBlockBytes>(All);
    Vector = All;
    if constexpr (std::is_same_v<Source, Ref<T>>)
      Scalar = loadElement<T>(One);
    else
      Scalar = static_cast<T>(One);
  }

  Operand Vector;
  T Scalar;
};

template <typename Op, typename T, bool SetsMask, int ScalarIndex,
          typename Left, typename Right, typename... Parts>
void tensorEitherScalar(const Operand &Dst, const Left &First,
                        const Right &Second, const Parts &...Shape) {
  VectorAndScalar<T, ScalarIndex, Left, Right> Sources(First, Second);
  using Ordered =
      std::conditional_t<decltype(Sources)::ScalarFirst, Commuted<Op>, Op>;
  tensorScalar<Ordered, T, T, SetsMask>(Dst, Sources.Vector, Sources.Scalar,
                                        Shape...);
}

template <typename T> uint32_t shiftDistance(T Distance) {
  constexpr T Width = 8 * sizeof(T);
  require(Distance >= 0, Distance, "scalarValue", "at least 0");
  require(!ThisChip.LimitsShiftDistance || Distance <= Width, Distance,
          "scalarValue", Width == 16 ? "at most 16" : "at most 32");
  return Distance < 0 || Distance > Width ? Width + 1 : Distance;
}

template <typename Op, typename T, bool SetsMask, typename... Parts>
void tensorShift(const Operand &Dst, const Operand &Src, T Distance,
                 const Parts &...Shape) {
  tensorUnary<Op, T, T, SetsMask>(Dst, Src, Shape...,
                                  Op{shiftDistance(Distance)});
}

template <typename T, bool SetsMask, typename MaskType>
void tensorShiftRight(const Operand &Dst, const Operand &Src, T Distance,
                      MaskType Mask, uint8_t Repeats,
                      const AscendC::UnaryRepeatParams &Strides, bool Rounds) {
  require(ThisChip.HasRoundingShift || !Rounds, Rounds, "roundEn",
          "false on this chip");
  if (Rounds && std::is_signed_v<T>)
    tensorShift<ShiftRightRounding, T, SetsMask>(Dst, Src, Distance, Mask,
                                                 Repeats, Strides);
  else
    tensorShift<ShiftRight, T, SetsMask>(Dst, Src, Distance, Mask, Repeats,
                                         Strides);
}

template <typename T>
void tensorModulus(const Operand &Dst, const Operand &Src, uint64_t Count) {
  elementwise(modulusLoop<T>, nullptr, ElementSelection::first(Count),
              {{Dst}, 8 * sizeof(T)}, {{{Src}, 16 * sizeof(T)}});
}

// The vendor's scalar code writes the first block, or under a mask of bits the
// first repeat. Vector instructions add the other blocks of that repeat, and
// then the other repeats.

template <typename T> void tensorIndices(Ref<T> Dst, T First, uint64_t Count) {
  countUp(ElementSelection::first(Count), {Dst}, First);
  if (uint64_t Bytes = Count * sizeof(T); Bytes > DataBlockBytes)
    leaveMaskOfLastStep<T>(
        Count,
        (Bytes > VectorBytes ? VectorBytes : DataBlockBytes) / sizeof(T));
}

template <typename T, typename MaskType>
void tensorIndices(Ref<T> Dst, T First, MaskType Mask, uint8_t Repeats,
                   uint16_t DstBlock, uint8_t DstRepeat) {
  ElementSelection Before = ElementSelection::repeats(0);
  countUp(maskedRepeats<T, true>(Mask, Repeats), {Dst, DstBlock, DstRepeat},
          First);
  if (Repeats > 1 || Before.CountsElements)
    return;
  leaveMask(Before.Mask[1], Before.Mask[0]);
  if constexpr (std::is_integral_v<MaskType>)
    if (Mask != DataBlockBytes / sizeof(T))
      leaveMaskOfLastStep<T>(Mask, DataBlockBytes / sizeof(T));
}

/// `Left + Right` and its like, until it is assigned to a tensor.
template <typename Op, typename T, typename Element = T> struct TensorFormula {
  using IsFormula = void;

  void assignTo(const AscendC::LocalTensor<T> &Dst) const {
    Operand Operands[] = {operand(Dst, "dst"), operand(Left, "src0"),
                          operand(Right, "src1")};
    for (const Operand &Each : Operands)
      requireAlignedTo<DataBlockBytes>(Each);
    tensorBinary<Op, Element>(Operands[0], Operands[1], Operands[2],
                              Dst.GetSize() * sizeof(T) / sizeof(Element));
  }

  AscendC::LocalTensor<T> Left, Right;
};

template <typename Formula, typename T>
Formula formula(const AscendC::LocalTensor<T> &Left,
                const AscendC::LocalTensor<T> &Right) {
  return {Left, Right};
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

#endif // ASC_EMU_FORMS_TENSOR_COMPUTE_H
