//===- Compute.h - Vector operations on UB ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The runtime walks an instruction's repeats, strides and mask. It hands the
// elements, side by side, to a loop that is compiled with the kernel.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_VECTOR_COMPUTE_H
#define ASC_EMU_OPS_VECTOR_COMPUTE_H

#include "asc/emu/core/Memory.h"
#include "asc/emu/numeric/Arithmetic.h"
#include "asc/emu/numeric/Estimates.h"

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
struct ElementSelection {
  /// The first \p Count elements.
  static ElementSelection first(uint64_t Count) { return {true, Count, {}}; }
  /// \p Count repeats under the core's mask.
  static ElementSelection repeats(uint64_t Count);
  /// \p Count repeats, whatever the core's mask is.
  static ElementSelection wholeRepeats(uint64_t Count) {
    return {false, Count, {UINT64_MAX, UINT64_MAX}};
  }
  /// Like first(), as the C API does it: the count passes through the core's
  /// mask, which is left in normal mode with \p Count as its bits.
  static ElementSelection firstThroughMask(uint64_t Count);

  /// What is left without the later repeats.
  ElementSelection firstRepeat(unsigned ElementBytes) const {
    uint64_t Most = CountsElements ? VectorBytes / ElementBytes : 1;
    return {CountsElements, Count < Most ? Count : Most, {Mask[0], Mask[1]}};
  }

  bool CountsElements;
  /// Elements or repeats.
  uint64_t Count;
  /// One bit for each element of a repeat, unless CountsElements.
  uint64_t Mask[2];
};

/// Computes \p Blocks contiguous blocks. \p Operation is what was given to
/// elementwise(). Each call starts at the first repeat that no call has
/// reached.
using BlockLoop = void (*)(const void *Operation, char *Dst,
                           const char *const *Sources, size_t Blocks);

/// Runs \p Loop over operands whose elements all have \p ElementBytes bytes.
/// Masked-off elements of \p Dst keep their value.
void elementwise(BlockLoop Loop, const void *Operation, unsigned ElementBytes,
                 const ElementSelection &Elements, const Strided &Dst,
                 std::initializer_list<Strided> Sources);

/// Like the above, for operands whose elements differ in size. A repeat has as
/// many elements as fill eight blocks of the widest operand, and so takes fewer
/// blocks of the others. \p Loop is given whole repeats, packed, and its count
/// is of blocks of the widest operand. \p Dst may be a source too.
void elementwise(BlockLoop Loop, const void *Operation,
                 const ElementSelection &Elements, const Sized &Dst,
                 std::initializer_list<Sized> Sources);

/// The \p Index-th vector of \p Count elements.
template <typename T, unsigned Count>
Lanes<Stored<T>, Count> loadLanes(const char *Start, size_t Index) {
  Lanes<Stored<T>, Count> Values;
  __builtin_memcpy(&Values, Start + Index * sizeof(Values), sizeof(Values));
  return Values;
}

template <typename T> BlockOf<T> loadBlock(const char *Start, size_t Index) {
  return loadLanes<T, DataBlockBytes / sizeof(T)>(Start, Index);
}

template <typename Vector>
void storeLanes(char *Start, size_t Index, Vector Values) {
  __builtin_memcpy(Start + Index * sizeof(Values), &Values, sizeof(Values));
}

/// Whether \p Op is one of Transcendental.h, which take whole arrays.
template <typename Op, typename = Op>
inline constexpr bool IsTranscendental = false;
template <typename Op>
inline constexpr bool IsTranscendental<Op, typename Op::TakesArrays> = true;

template <typename T, typename Op, size_t... Source>
void blockLoop(const void *Operation, char *Dst, const char *const *Sources,
               size_t Blocks) {
  if constexpr (std::is_same_v<T, float> && IsTranscendental<Op> &&
                !FloatsMaySaturate)
    return Op::apply(reinterpret_cast<float *>(Dst),
                     reinterpret_cast<const float *>(Sources[Source])...,
                     Blocks * DataBlockBytes / sizeof(T));
  const Op Compute = *static_cast<const Op *>(Operation);
  const char *const From[] = {Sources[Source]..., nullptr};
  for (size_t Index = 0; Index != Blocks; ++Index)
    storeLanes(Dst, Index,
               compute<T>(Compute, loadBlock<T>(From[Source], Index)...));
}

/// \p Op, with the old value of the destination as a last operand.
template <typename Op> struct WithOldValue : Op {};

template <typename Op> inline constexpr bool ReadsOldValue = false;
template <typename Op>
inline constexpr bool ReadsOldValue<WithOldValue<Op>> = true;
template <typename Op, typename T>
inline constexpr bool ReadsOldValue<WithScalar<Op, T>> = ReadsOldValue<Op>;

/// `Left * Old + Right`, where \p Op multiplies and adds.
template <typename Op> struct ScaleOldValue {
  template <typename Vector>
  Vector operator()(Vector Left, Vector Right, Vector Old) const {
    return Op()(Left, Old, Right);
  }
};

/// Like blockLoop(), from sources of the narrower type \p U to floats.
template <typename U, typename Op, size_t... Source>
void wideningLoop(const void *Operation, char *Dst, const char *const *Sources,
                  size_t Blocks) {
  constexpr unsigned Count = DataBlockBytes / sizeof(float);
  const Op Compute = *static_cast<const Op *>(Operation);
  for (size_t Index = 0; Index != Blocks; ++Index) {
    auto Apply = [&](auto... Old) {
      return roundResult<float>(Compute(
          widen<U>(loadLanes<U, Count>(Sources[Source], Index))..., Old...));
    };
    if constexpr (ReadsOldValue<Op>)
      storeLanes(Dst, Index,
                 Apply(loadBlock<float>(Sources[sizeof...(Source)], Index)));
    else
      storeLanes(Dst, Index, Apply());
  }
}

/// Applies \p Operation to \p Sources of type \p U, which \p Source numbers.
template <typename T, typename U, size_t... Source, typename Op,
          typename... Operands>
void applyToElements(const Op &Operation, const ElementSelection &Elements,
                     const Strided &Dst, const Operands &...Sources) {
  static_assert(std::is_same_v<T, U> || std::is_same_v<T, float>);
  Sized To{Dst, 8 * sizeof(T)};
  BlockLoop Loop;
  if constexpr (!std::is_same_v<T, U>)
    Loop = wideningLoop<U, Op, Source...>;
  else if constexpr (ReadsOldValue<Op>)
    Loop = blockLoop<T, Op, Source..., sizeof...(Source)>;
  else
    Loop = blockLoop<T, Op, Source...>;
  if constexpr (ReadsOldValue<Op>)
    elementwise(Loop, &Operation, Elements, To,
                {Sized{Sources, 8 * sizeof(U)}..., To});
  else
    elementwise(Loop, &Operation, Elements, To,
                {Sized{Sources, 8 * sizeof(U)}...});
}

/// The result has type \p T, and the sources \p U.
template <typename Op, typename T, typename U = T>
void binary(const ElementSelection &Elements, const Strided &Dst,
            const Strided &Left, const Strided &Right) {
  applyToElements<T, U, 0, 1>(Op(), Elements, Dst, Left, Right);
}

template <typename Op, typename T, typename U = T>
void unary(const ElementSelection &Elements, const Strided &Dst,
           const Strided &Src, const Op &Operation = {}) {
  applyToElements<T, U, 0>(Operation, Elements, Dst, Src);
}

/// Like binary(), with \p Right for every element of the right operand.
template <typename Op, typename T, typename U = T>
void binaryScalar(const ElementSelection &Elements, const Strided &Dst,
                  const Strided &Left, U Right) {
  unary<WithScalar<Op, U>, T, U>(Elements, Dst, Left, WithScalar<Op, U>(Right));
}

/// ShiftRight, plus the last bit that is shifted out.
struct ShiftRightRounding {
  template <typename Vector> Vector operator()(Vector Values) const {
    if (Distance == 0)
      return Values;
    return ShiftRight{Distance}(Values) +
           (ShiftRight{Distance - 1}(Values) & 1);
  }

  uint32_t Distance;
};

/// \p Op is a shift, such as ShiftLeft.
template <typename Op, typename T>
void shift(const ElementSelection &Elements, const Strided &Dst,
           const Strided &Src, uint32_t Distance) {
  unary<Op, T>(Elements, Dst, Src, {Distance});
}

/// Fills \p Dst with the \p ElementBytes bytes at \p Value.
void duplicateBytes(const ElementSelection &Elements, const Strided &Dst,
                    const void *Value, unsigned ElementBytes);

template <typename T>
void duplicate(const ElementSelection &Elements, const Strided &Dst, T Value) {
  static_assert(DataBlockBytes % sizeof(T) == 0);
  showNumbers<T>(ValueRole::Scalar, Value);
  duplicateBytes(Elements, Dst, &Value, sizeof(T));
}

/// Stores \p Elements of one repeat, which are side by side at \p Values.
void storeRepeat(unsigned ElementBytes, const ElementSelection &Elements,
                 const Strided &Dst, const void *Values);

/// Overwrites scratch that the chip would have used, with NaNs.
inline void clobber(const Operand &Scratch, uint64_t Bytes) {
  __builtin_memset(write({Scratch, Bytes}), 0xff, Bytes);
}

/// Either half of the products may replace a source.
template <typename T>
void multiplyWide(const Operand &Low, const Operand &High, const Operand &Left,
                  const Operand &Right, uint64_t Count) {
  uint64_t Bytes = Count * sizeof(T);
  const char *First = read({Left, Bytes}), *Second = read({Right, Bytes});
  char *Lows = write({Low, Bytes}), *Highs = write({High, Bytes});
  for (uint64_t Index = 0; Index != Count; ++Index) {
    auto Factor0 = loadLanes<T, 1>(First, Index);
    auto Factor1 = loadLanes<T, 1>(Second, Index);
    storeLanes(Lows, Index, WrappingMul()(Factor0, Factor1));
    storeLanes(Highs, Index, MulHigh()(Factor0, Factor1));
  }
}

template <typename T> struct IndexSequence {
  Stored<T> First;
  /// The elements of the repeats that are done.
  mutable uint32_t Done;
};

template <typename T>
void indexLoop(const void *Operation, char *Dst, const char *const *,
               size_t Blocks) {
  constexpr unsigned Count = DataBlockBytes / sizeof(T);
  const auto &Sequence = *static_cast<const IndexSequence<T> *>(Operation);
  auto First = widen<T>(BlockOf<T>(Sequence.First));
  Lanes<uint32_t, Count> Steps;
  for (unsigned Lane = 0; Lane != Count; ++Lane)
    Steps[Lane] = Sequence.Done + Lane;
  for (size_t Index = 0; Index != Blocks; ++Index, Steps += Count)
    storeLanes(Dst, Index,
               roundResult<T>(Add()(
                   First, __builtin_convertvector(Steps, decltype(First)))));
  Sequence.Done += (Blocks + 7) / 8 * 8 * Count;
}

template <typename T>
void countUp(const ElementSelection &Elements, const Strided &Dst, T First) {
  IndexSequence<T> Sequence{__builtin_bit_cast(Stored<T>, First), 0};
  elementwise(indexLoop<T>, &Sequence, sizeof(T), Elements, Dst, {});
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_VECTOR_COMPUTE_H
