//===- Pattern.h - A footprint as a set of addresses ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_PATTERN_H
#define ASC_LIB_RUNTIME_SUPPORT_PATTERN_H

#include "asc/emu/core/Memory.h"

#include <algorithm>
#include <vector>

namespace asc::runtime {

/// The bytes [Begin, End).
struct Range {
  bool meets(const Range &Other) const {
    return Begin < Other.End && Other.Begin < End;
  }
  uint64_t size() const { return End - Begin; }
  /// The bytes that are in \p Other too, which it must meet.
  Range clippedTo(const Range &Other) const {
    return {std::max(Begin, Other.Begin), std::min(End, Other.End)};
  }
  /// Grows so as to enclose \p Other.
  void cover(const Range &Other) {
    Begin = std::min(Begin, Other.Begin);
    End = std::max(End, Other.End);
  }
  bool operator==(const Range &Other) const {
    return Begin == Other.Begin && End == Other.End;
  }

  uint64_t Begin = 0, End = 0;
};

/// Sorted ranges with gaps between them.
using Ranges = std::vector<Range>;

/// Adds \p Next, and joins it to the last piece if that ends where it starts.
inline void append(Ranges &Pieces, Range Next) {
  if (!Pieces.empty() && Pieces.back().End == Next.Begin)
    Pieces.back().End = Next.End;
  else
    Pieces.push_back(Next);
}

/// Sorts \p Pieces, and joins those that touch.
void normalize(Ranges &Pieces);
Ranges intersect(const Ranges &A, const Ranges &B);
Ranges subtract(const Ranges &From, const Ranges &Removed);

/// Calls \p Visit with each of \p Count copies of \p First, \p Stride bytes
/// apart, that meets \p Window.
template <typename Function>
void forEachCopyIn(Range First, uint64_t Count, uint64_t Stride, Range Window,
                   Function Visit) {
  uint64_t Index = 0;
  if (First.End <= Window.Begin)
    Index = Stride ? (Window.Begin - First.End) / Stride + 1 : Count;
  for (; Index < Count && First.Begin + Index * Stride < Window.End; ++Index)
    Visit(Range{First.Begin + Index * Stride, First.End + Index * Stride});
}

/// The bytes of a footprint in their simplest form: dimensions that only extend
/// a piece or another dimension are folded into it. As a Range, it runs from
/// the first byte to the last.
class Pattern : public Range {
public:
  Pattern(Range Contiguous = {})
      : Range(Contiguous), Piece(Contiguous.End - Contiguous.Begin) {}

  /// \p Bytes touches at least one byte, and \p Extent is from its first to its
  /// last.
  Pattern(const emu::Footprint &Bytes, Range Extent);

  bool isContiguous() const { return Rank == 0 && !IsMasked; }

  /// Whether \p Other differs at most in where it starts.
  bool hasShapeOf(const Pattern &Other) const;
  bool operator==(const Pattern &Other) const {
    return Range::operator==(Other) &&
           (isContiguous() ? Other.isContiguous() : hasShapeOf(Other));
  }

  /// Calls \p Visit with each contiguous Range, in no particular order.
  template <typename Function> void forEachPiece(Function Visit) const {
    if (isContiguous())
      Visit(Range{Begin, End});
    else
      forEachOfSeveralPieces(Visit);
  }

  /// The same for those that meet \p Window, and perhaps some others.
  template <typename Function>
  void forEachPieceNear(Range Window, Function Visit) const {
    visitSteps<2>(*this, Window, Visit);
  }

  Ranges ranges() const;
  /// The bytes that are in \p Other too.
  Ranges common(const Pattern &Other) const;
  bool shares(const Pattern &Other) const {
    return isContiguous() && Other.isContiguous() ? meets(Other)
                                                  : !common(Other).empty();
  }

private:
  struct Step {
    uint64_t Count = 1, Stride = 0;
  };

  /// Apart, so that the usual case needs none of the loops' registers.
  template <typename Function>
  [[gnu::noinline]] void forEachOfSeveralPieces(Function &Visit) const {
    for (uint64_t K = 0; K != Steps[2].Count; ++K)
      for (uint64_t J = 0; J != Steps[1].Count; ++J)
        for (uint64_t I = 0; I != Steps[0].Count; ++I) {
          uint64_t Start = Begin + K * Steps[2].Stride + J * Steps[1].Stride +
                           I * Steps[0].Stride;
          if (IsMasked)
            forEachMasked(Start, Visit);
          else
            Visit(Range{Start, Start + Piece});
        }
  }

  template <typename Function>
  void forEachMasked(uint64_t Start, Function &Visit) const {
    uint64_t Block = Start - Lead;
    for (uint64_t Bits : Mask.Blocks) {
      while (Bits != 0) {
        unsigned First = __builtin_ctzll(Bits);
        unsigned Last = First + __builtin_ctzll(~(Bits >> First));
        Visit(Range{Block + First, Block + Last});
        Bits = Bits >> Last << Last;
      }
      Block += BlockStride;
    }
  }

  /// Visits \p Part, which the steps up to \p Level cover.
  template <int Level, typename Function>
  void visitSteps(Range Part, Range Window, Function &Visit) const {
    if constexpr (Level < 0) {
      if (IsMasked)
        forEachMasked(Part.Begin, Visit);
      else
        Visit(Part);
    } else {
      auto [Count, Stride] = Steps[Level];
      Part.End -= (Count - 1) * Stride;
      forEachCopyIn(Part, Count, Stride, Window, [&](Range Copy) {
        visitSteps<Level - 1>(Copy, Window, Visit);
      });
    }
  }

  void addStep(uint64_t Count, uint64_t Stride);

  /// The length of a piece. If IsMasked, a piece is a vector with holes.
  uint64_t Piece;
  Step Steps[3];
  uint8_t Rank = 0;
  bool IsMasked = false;
  /// The bytes from a masked vector's start to its lowest active byte.
  int32_t Lead = 0;
  int64_t BlockStride = 0;
  emu::ByteMask Mask;
};

/// The bytes [Begin, End) from an operand's start. No count or stride that an
/// instruction can be given overflows these.
struct Span {
  __int128 Begin, End;
};

/// From the first byte that \p Bytes touches to the last. It is empty if there
/// are none.
Span spanOf(const emu::Footprint &Bytes);

/// Tells the checkers that \p Writes copies \p Reads, which start at \p From on
/// the host. A stride of 0 lets a copy have any number of pieces. Only those of
/// a sensible one are few enough for the checkers to go through.
inline void setSource(emu::Footprint &Writes, const emu::Footprint &Reads,
                      const char *From) {
  const auto &[Bursts, Inner, Outer] = Writes.Dimensions;
  if (Writes.Start.Memory == Space::Global &&
      Writes.PieceBytes == Reads.PieceBytes &&
      std::max({Bursts.Count, Inner.Count, Outer.Count}) <= UINT16_MAX &&
      Bursts.Count * Inner.Count * Outer.Count <= UINT16_MAX) {
    Writes.Source = From;
    Writes.SourceDimensions = Reads.Dimensions;
  }
}

/// Calls \p Visit with each piece of \p Write, which has a Source, and with the
/// values that go there, in the order in which they are written.
template <typename Function>
void forEachCopiedPiece(const emu::Footprint &Write, Function Visit) {
  const emu::Footprint::Dimension *To = Write.Dimensions,
                                  *From = Write.SourceDimensions;
  uint64_t Start = Write.Start.Address;
  if (!From)
    return Visit(Range{Start, Start + Write.PieceBytes}, Write.Source);
  for (uint64_t K = 0; K != To[2].Count; ++K)
    for (uint64_t J = 0; J != To[1].Count; ++J)
      for (uint64_t I = 0; I != To[0].Count; ++I) {
        auto OffsetIn = [&](const emu::Footprint::Dimension *Side) {
          return static_cast<int64_t>(K * Side[2].Stride + J * Side[1].Stride +
                                      I * Side[0].Stride);
        };
        uint64_t Begin = Start + OffsetIn(To);
        Visit(Range{Begin, Begin + Write.PieceBytes},
              Write.Source + OffsetIn(From));
      }
}

/// The number of \p Bytes, which have a mask, if they are the first bytes of
/// one vector; or else 0. The last round of most loops has such a mask.
uint64_t maskedSizeOf(const emu::Footprint &Bytes);

/// The number of \p Bytes if each piece starts where the one before it ends, or
/// else 0.
inline uint64_t packedSizeOf(const emu::Footprint &Bytes) {
  if (Bytes.Mask)
    return maskedSizeOf(Bytes);
  uint64_t Size = Bytes.PieceBytes;
  for (const auto &[Count, Stride] : Bytes.Dimensions)
    if (Count != 1 && (Stride < 0 || static_cast<uint64_t>(Stride) != Size ||
                       __builtin_mul_overflow(Size, Count, &Size)))
      return 0;
  return Size;
}

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_PATTERN_H
