//===- Select.h - Comparing and choosing in UB ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A comparison yields a bit for each element, from the low end of each byte.
// The bits go to UB or to the core's 128-bit compare mask.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_VECTOR_SELECT_H
#define ASC_EMU_OPS_VECTOR_SELECT_H

#include "asc/emu/core/Modes.h"
#include "asc/emu/ops/vector/Compute.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The relation that holds when the operands trade places.
constexpr Relation mirrored(Relation Holds) {
  return Holds == Relation::LT   ? Relation::GT
         : Holds == Relation::GT ? Relation::LT
         : Holds == Relation::LE ? Relation::GE
         : Holds == Relation::GE ? Relation::LE
                                 : Holds;
}

/// A value for every element of an operand.
struct Broadcast {
  template <typename T> static Broadcast of(T Value) {
    showNumbers<T>(ValueRole::Scalar, Value);
    return {__builtin_bit_cast(UnsignedOfSize<sizeof(T)>, Value)};
  }

  uint64_t Bits;
};

/// A source that is either in UB or a scalar.
struct VectorOrScalar {
  VectorOrScalar(const Strided &Vector) : Vector(Vector) {}
  VectorOrScalar(Broadcast Scalar) : IsScalar(true), Scalar(Scalar) {}

  bool IsScalar = false;
  Strided Vector = {};
  Broadcast Scalar = {};
};

/// How to compare elements of one type.
struct Comparison {
  unsigned ElementBytes;
  /// Whether Loop takes the operands in each other's place.
  bool Mirrors;
  /// Compares the elements of a repeat.
  void (*Loop)(char *Bits, const char *Left, const char *Right);
};

/// Whether the running chip's NE is false for a NaN, as every other relation
/// is. IEEE 754 makes it true.
bool notEqualIsOrdered();

template <Relation How, typename T, bool Ordered = false>
void compareRepeat(char *Bits, const char *Left, const char *Right) {
  // Two blocks yield whole bytes, whatever the type is.
  constexpr unsigned Count = 2 * DataBlockBytes / sizeof(T);
  for (size_t Index = 0; Index != VectorBytes / DataBlockBytes / 2; ++Index) {
    auto Truths = __builtin_convertvector(
        holds<How, Ordered>(widen<T>(loadLanes<T, Count>(Left, Index)),
                            widen<T>(loadLanes<T, Count>(Right, Index))),
        Lanes<bool, Count>);
    __builtin_memcpy(Bits + Index * Count / 8, &Truths, Count / 8);
  }
}

template <typename T> Comparison comparison(Relation Holds) {
  bool Mirrors = Holds == Relation::GT || Holds == Relation::GE;
  Holds = Mirrors ? mirrored(Holds) : Holds;
  return {sizeof(T), Mirrors,
          Holds == Relation::LT   ? compareRepeat<Relation::LT, T>
          : Holds == Relation::LE ? compareRepeat<Relation::LE, T>
          : Holds == Relation::EQ ? compareRepeat<Relation::EQ, T>
          : notEqualIsOrdered()
              ? compareRepeat<Relation::NE, T, /*Ordered=*/true>
              : compareRepeat<Relation::NE, T>};
}

/// Stores the bits of one repeat after those of another. Elements that are not
/// selected yield 0.
void compare(const Comparison &How, const ElementSelection &Elements,
             const Operand &Dst, const Strided &Left,
             const VectorOrScalar &Right);

/// Compares the first repeat of \p Elements, into the core's compare mask.
void compareToMask(const Comparison &How, const ElementSelection &Elements,
                   const Strided &Left, const Strided &Right);

void loadCompareMask(const Operand &Src);
void storeCompareMask(const Operand &Dst);
/// The low half of the core's compare mask.
uint64_t compareMaskLow();

/// Takes an element from \p IfSet where its bit in \p Bits is set, and else
/// from \p IfClear. Without \p Bits, each repeat uses the core's compare mask.
void select(unsigned ElementBytes, const ElementSelection &Elements,
            const Strided &Dst, const Strided *Bits,
            const VectorOrScalar &IfSet, const VectorOrScalar &IfClear);

/// Which elements compress() keeps.
struct Pattern {
  /// 1 and 2 keep that one of every two elements, 3 to 6 the first to fourth of
  /// every four, and 7 all. With 0, \c Bits has a bit for each element.
  uint8_t Fixed;
  Strided Bits = {};
};

/// Packs into \p Dst what \p Keeps of the first \p PerRepeat elements of each
/// repeat, which may take any number of blocks. Returns how many that is.
uint64_t compress(unsigned ElementBytes, uint64_t PerRepeat, uint64_t Repeats,
                  const Operand &Dst, const Strided &Src, const Pattern &Keeps);

/// The same for the first \p Count elements of repeats of the usual size.
uint64_t compressFirst(unsigned ElementBytes, uint64_t Count,
                       const Operand &Dst, const Strided &Src,
                       const Pattern &Keeps);

/// The last result of either.
uint64_t compressedCount();

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_VECTOR_SELECT_H
