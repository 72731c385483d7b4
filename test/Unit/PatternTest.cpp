//===- PatternTest.cpp - Patterns against sets of addresses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Pattern.h"

#include <gtest/gtest.h>
#include <random>
#include <set>

using namespace asc;
using namespace asc::runtime;

using Addresses = std::set<uint64_t>;

/// Each byte that the definition of a footprint names.
static Addresses addressesOf(const emu::Footprint &Bytes) {
  Addresses All;
  const auto &[Inner, Middle, Outer] = Bytes.Dimensions;
  for (uint64_t K = 0; K != Outer.Count; ++K)
    for (uint64_t J = 0; J != Middle.Count; ++J)
      for (uint64_t I = 0; I != Inner.Count; ++I)
        for (uint64_t Byte = 0; Byte != Bytes.PieceBytes; ++Byte)
          if (!Bytes.Mask || Bytes.Mask->Blocks[I] >> Byte & 1)
            All.insert(Bytes.Start.Address + K * Outer.Stride +
                       J * Middle.Stride + I * Inner.Stride + Byte);
  return All;
}

static Addresses addressesOf(const Ranges &Pieces) {
  Addresses All;
  for (const Range &Piece : Pieces)
    for (uint64_t Address = Piece.Begin; Address != Piece.End; ++Address)
      All.insert(Address);
  return All;
}

static Pattern patternOf(const emu::Footprint &Bytes) {
  Span Relative = spanOf(Bytes);
  return {Bytes,
          {Bytes.Start.Address + static_cast<uint64_t>(Relative.Begin),
           Bytes.Start.Address + static_cast<uint64_t>(Relative.End)}};
}

namespace {
class PatternTest : public testing::Test {
protected:
  /// It points to \p Mask if it is masked.
  emu::Footprint anyFootprint(emu::ByteMask &Mask) {
    emu::Footprint Bytes{{10000 + below(300), "", Space::Unified},
                         1 + below(40)};
    for (emu::Footprint::Dimension &D : Bytes.Dimensions)
      D = {1 + below(3), 8 * (static_cast<int64_t>(below(16)) - 4)};
    if (below(3) != 0)
      return Bytes;
    for (uint32_t &Block : Mask.Blocks)
      Block = below(2) != 0 ? Random() : 0;
    Mask.Blocks[below(8)] |= 1U << below(32);
    Bytes.PieceBytes = DataBlockBytes;
    Bytes.Dimensions[0] = {8, static_cast<int64_t>(DataBlockBytes * below(3))};
    Bytes.Mask = &Mask;
    return Bytes;
  }

private:
  uint64_t below(uint64_t Limit) { return Random() % Limit; }

  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)
};
} // namespace

TEST_F(PatternTest, HoldsExactlyTheBytesOfItsFootprint) {
  for (int Trial = 0; Trial != 500; ++Trial) {
    emu::ByteMask Mask;
    emu::Footprint Bytes = anyFootprint(Mask);
    Addresses Expected = addressesOf(Bytes);
    Pattern Simplified = patternOf(Bytes);
    ASSERT_EQ(addressesOf(Simplified.ranges()), Expected) << Trial;
    ASSERT_EQ(Simplified.Begin, *Expected.begin()) << Trial;
    ASSERT_EQ(Simplified.End, *Expected.rbegin() + 1) << Trial;
  }
}

TEST_F(PatternTest, IntersectsAndSubtractsAsSetsDo) {
  for (int Trial = 0; Trial != 500; ++Trial) {
    emu::ByteMask Masks[2];
    emu::Footprint A = anyFootprint(Masks[0]), B = anyFootprint(Masks[1]);
    Addresses Both, OnlyFirst, Second = addressesOf(B);
    for (uint64_t Address : addressesOf(A))
      (Second.count(Address) ? Both : OnlyFirst).insert(Address);
    ASSERT_EQ(addressesOf(patternOf(A).common(patternOf(B))), Both) << Trial;
    ASSERT_EQ(patternOf(A).shares(patternOf(B)), !Both.empty()) << Trial;
    ASSERT_EQ(addressesOf(subtract(patternOf(A).ranges(), patternOf(B).ranges())),
              OnlyFirst)
        << Trial;
  }
}

TEST_F(PatternTest, RowsThatAdjoinAreContiguous) {
  emu::Footprint Rows{{64, "", Space::Unified}, 32, {{4, 32}, {2, 128}}};
  EXPECT_TRUE(patternOf(Rows).isContiguous());
  EXPECT_EQ(packedSizeOf(Rows), 256U);
  Rows.Dimensions[1].Stride = 160;
  EXPECT_FALSE(patternOf(Rows).isContiguous());
  EXPECT_EQ(packedSizeOf(Rows), 0U);
}

TEST_F(PatternTest, AMaskOfTheFirstBytesIsPacked) {
  emu::ByteMask Mask{};
  emu::Footprint Vector{{64, "", Space::Unified}, 32, {{8, 32}}, &Mask};
  auto Flip = [&](unsigned Byte) { Mask.Blocks[Byte / 32] ^= 1U << Byte % 32; };
  for (unsigned Size = 0; Size != 256; Flip(Size++)) {
    EXPECT_EQ(packedSizeOf(Vector), Size);
    for (unsigned Stray = Size + 1; Stray < 256; Stray += 13) {
      Flip(Stray);
      EXPECT_EQ(packedSizeOf(Vector), 0U) << Size << ", " << Stray;
      Flip(Stray);
    }
  }
  EXPECT_EQ(packedSizeOf(Vector), 256U);
  Vector.Dimensions[0].Stride = 64;
  EXPECT_EQ(packedSizeOf(Vector), 0U);
}
