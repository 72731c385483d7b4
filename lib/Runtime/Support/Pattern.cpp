//===- Pattern.cpp - A footprint as a set of addresses --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Pattern.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

using namespace asc;
using namespace asc::runtime;
using emu::Footprint;

void runtime::normalize(Ranges &Pieces) {
  auto ByStart = [](const Range &A, const Range &B) {
    return A.Begin < B.Begin;
  };
  if (!std::is_sorted(Pieces.begin(), Pieces.end(), ByStart))
    std::sort(Pieces.begin(), Pieces.end(), ByStart);
  size_t Kept = 0;
  for (const Range &Next : Pieces) {
    if (Kept != 0 && Next.Begin <= Pieces[Kept - 1].End)
      Pieces[Kept - 1].End = std::max(Pieces[Kept - 1].End, Next.End);
    else
      Pieces[Kept++] = Next;
  }
  Pieces.resize(Kept);
}

Ranges runtime::intersect(const Ranges &A, const Ranges &B) {
  Ranges Both;
  for (auto I = A.begin(), J = B.begin(); I != A.end() && J != B.end();) {
    if (I->meets(*J))
      Both.push_back(I->clippedTo(*J));
    ++(I->End < J->End ? I : J);
  }
  return Both;
}

Ranges runtime::subtract(const Ranges &From, const Ranges &Removed) {
  Ranges Gaps{{0, UINT64_MAX}};
  for (const Range &Hole : Removed) {
    Gaps.back().End = Hole.Begin;
    Gaps.push_back({Hole.End, UINT64_MAX});
  }
  return intersect(From, Gaps);
}

/// The same as spanOf(), for just one vector of a masked footprint. \p Active
/// is set to the number of its bytes.
static Span spanOfVector(const Footprint &Bytes, uint64_t &Active) {
  const Footprint::Dimension &Blocks = Bytes.Dimensions[0];
  Span Result{0, 0};
  Active = 0;
  for (uint64_t Block = 0; Block != Blocks.Count; ++Block) {
    uint32_t Bits = Bytes.Mask->Blocks[Block];
    if (Bits == 0)
      continue;
    __int128 Start = __int128{Blocks.Stride} * Block;
    Span Piece{Start + __builtin_ctz(Bits),
               Start + DataBlockBytes - __builtin_clz(Bits)};
    Result = Active ? Span{std::min(Result.Begin, Piece.Begin),
                           std::max(Result.End, Piece.End)}
                    : Piece;
    Active += Bits == UINT32_MAX ? DataBlockBytes : __builtin_popcount(Bits);
  }
  return Result;
}

uint64_t runtime::maskedSizeOf(const Footprint &Bytes) {
  const auto &[Blocks, Inner, Outer] = Bytes.Dimensions;
  if (Blocks.Stride != DataBlockBytes || Inner.Count != 1 || Outer.Count != 1)
    return 0;
  const uint32_t *First = Bytes.Mask->Blocks, *End = First + Blocks.Count;
  const uint32_t *Next = First;
  while (Next != End && *Next == UINT32_MAX)
    ++Next;
  uint64_t Size = (Next - First) * DataBlockBytes;
  if (Next != End && (*Next & (*Next + 1)) == 0)
    Size += __builtin_ctz(~*Next++);
  return std::all_of(Next, End, [](uint32_t Bits) { return Bits == 0; }) ? Size
                                                                         : 0;
}

Span runtime::spanOf(const Footprint &Bytes) {
  uint64_t Active = 0;
  Span Result =
      Bytes.Mask ? spanOfVector(Bytes, Active) : Span{0, Bytes.PieceBytes};
  if (Result.Begin == Result.End)
    return Result;
  for (unsigned Index = Bytes.Mask ? 1 : 0; Index != 3; ++Index) {
    auto [Count, Stride] = Bytes.Dimensions[Index];
    if (Count == 1)
      continue;
    if (Count == 0)
      return {0, 0};
    __int128 Reach =
        __int128{Stride} * std::min<uint64_t>(Count - 1, uint64_t{1} << 56);
    (Reach < 0 ? Result.Begin : Result.End) += Reach;
  }
  return Result;
}

Pattern::Pattern(const Footprint &Bytes, Range Extent)
    : Range(Extent), Piece(Bytes.PieceBytes) {
  if (Bytes.Mask) {
    uint64_t Active = 0;
    Span Vector = spanOfVector(Bytes, Active);
    Piece = Vector.End - Vector.Begin;
    BlockStride = Bytes.Dimensions[0].Stride;
    IsMasked = Active != Piece || std::abs(BlockStride) < DataBlockBytes;
    Lead = static_cast<int32_t>(Vector.Begin);
    Mask = {};
    std::copy_n(Bytes.Mask->Blocks, Bytes.Dimensions[0].Count, Mask.Blocks);
  }
  for (unsigned Index = Bytes.Mask ? 1 : 0; Index != 3; ++Index)
    if (auto [Count, Stride] = Bytes.Dimensions[Index];
        Count > 1 && Stride != 0)
      addStep(Count, std::abs(Stride));
}

void Pattern::addStep(uint64_t Count, uint64_t Stride) {
  if (!IsMasked && Stride <= Piece)
    Piece += (Count - 1) * Stride;
  else if (Rank != 0 &&
           Stride == Steps[Rank - 1].Count * Steps[Rank - 1].Stride)
    Steps[Rank - 1].Count *= Count;
  else
    Steps[Rank++] = {Count, Stride};
}

bool Pattern::hasShapeOf(const Pattern &Other) const {
  if (End - Begin != Other.End - Other.Begin || Rank != Other.Rank ||
      IsMasked != Other.IsMasked)
    return false;
  return isContiguous() ||
         (Piece == Other.Piece &&
          std::memcmp(Steps, Other.Steps, sizeof(Steps)) == 0 &&
          (!IsMasked || (BlockStride == Other.BlockStride &&
                         std::memcmp(&Mask, &Other.Mask, sizeof(Mask)) == 0)));
}

Ranges Pattern::ranges() const {
  Ranges Pieces;
  forEachPiece([&](Range Next) { Pieces.push_back(Next); });
  normalize(Pieces);
  return Pieces;
}

Ranges Pattern::common(const Pattern &Other) const {
  if (!meets(Other))
    return {};
  // Tiles side by side in one matrix have pieces that lie between each other.
  if (Rank == 1 && Other.Rank == 1 &&
      Steps[0].Stride == Other.Steps[0].Stride) {
    const Pattern &Low = Begin < Other.Begin ? *this : Other;
    const Pattern &High = Begin < Other.Begin ? Other : *this;
    uint64_t Column = (High.Begin - Low.Begin) % Steps[0].Stride;
    if (Column >= Low.Piece && Column + High.Piece <= Steps[0].Stride)
      return {};
  }
  return intersect(ranges(), Other.ranges());
}
