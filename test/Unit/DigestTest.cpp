//===- DigestTest.cpp - Checksums of bytes and their addresses ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Digest.h"

#include <gtest/gtest.h>
#include <random>

using namespace asc;
using namespace asc::runtime;

namespace {
class DigestTest : public testing::Test {
protected:
  static constexpr uint64_t Size = 9000;

  DigestTest() {
    for (char &Byte : Values)
      Byte = static_cast<char>(Random());
  }

  uint64_t below(uint64_t Limit) { return Random() % Limit; }
  /// The values are those of the addresses from 0 on.
  Digest digestOf(Range Bytes) const {
    Digest Sum;
    Sum.add(Bytes, &Values[Bytes.Begin]);
    return Sum;
  }

  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)
  std::string Values = std::string(Size, 0);
};
} // namespace

TEST_F(DigestTest, DoesNotDependOnTheCutsOrTheirOrder) {
  for (int Trial = 0; Trial != 200; ++Trial) {
    Range Whole{below(100), Size - below(100)};
    Ranges Pieces;
    for (uint64_t Next = Whole.Begin; Next != Whole.End; Next = Pieces.back().End)
      Pieces.push_back({Next, std::min(Whole.End, Next + below(below(2) ? 70 : 3000))});
    std::shuffle(Pieces.begin(), Pieces.end(), Random);
    Digest Sum;
    for (Range Piece : Pieces)
      Sum.add(Piece, &Values[Piece.Begin]);
    ASSERT_TRUE(Sum == digestOf(Whole)) << Trial;
  }
}

TEST_F(DigestTest, TakesAStridedCopyAsItsPieces) {
  for (uint64_t Bytes : {1, 30, 32, 64, 100}) {
    emu::Footprint::Dimension From[3] = {{20, 128}, {3, 2560}};
    emu::Footprint Write{{4096, "", Space::Global}, Bytes, {{20, 224}, {3, -96}}};
    Write.Source = Values.data();
    Write.SourceDimensions = From;
    Digest Whole, ByPiece;
    Whole.add(Write);
    for (uint64_t Index = 0; Index != 60; ++Index) {
      uint64_t Begin = 4096 + Index % 20 * 224 - Index / 20 * 96;
      ByPiece.add({Begin, Begin + Bytes}, &Values[Index * 128]);
    }
    EXPECT_TRUE(Whole == ByPiece) << Bytes;
  }
}

TEST_F(DigestTest, ShowsEveryChangedBit) {
  const Digest Original = digestOf({0, Size});
  for (uint64_t Bit = 0; Bit < Size * 8; Bit += 1 + below(10)) {
    char Old = Values[Bit / 8];
    Values[Bit / 8] = static_cast<char>(Old ^ 1 << Bit % 8);
    ASSERT_FALSE(digestOf({0, Size}) == Original) << Bit;
    Values[Bit / 8] = Old;
  }
}

TEST_F(DigestTest, ShowsSwappedRows) {
  const Digest Original = digestOf({0, Size});
  for (long Distance : {32, 256, 2048, 4096}) {
    auto Swap = [&] {
      std::swap_ranges(Values.begin(), Values.begin() + 32, Values.begin() + Distance);
    };
    Swap();
    EXPECT_FALSE(digestOf({0, Size}) == Original) << Distance;
    Swap();
  }
}
