//===- ByteSetTest.cpp - Sets of addresses, against a bitmap --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/ByteSet.h"

#include <gtest/gtest.h>
#include <random>

using namespace asc;
using namespace asc::runtime;

static Ranges runsOf(const std::vector<bool> &Bits, Range Window) {
  Ranges Runs;
  for (uint64_t Next = Window.Begin; Next != Window.End; ++Next) {
    if (!Bits[Next])
      continue;
    if (Runs.empty() || Runs.back().End != Next)
      Runs.push_back({Next, Next});
    ++Runs.back().End;
  }
  return Runs;
}

TEST(ByteSet, HoldsExactlyWhatIsAdded) {
  constexpr uint64_t Size = 300000;
  for (unsigned Seed = 0; Seed != 30; ++Seed) {
    std::mt19937 Random(Seed);
    auto Below = [&](uint64_t Limit) { return Random() % Limit; };
    ByteSet Halves[2];
    std::vector<bool> Bits(Size);
    for (uint64_t Count = Below(900); Count != 0; --Count) {
      // A few equal tiles, at equal distances.
      uint64_t Piece = 1 + Below(12), Rows = 1 + Below(5);
      uint64_t Pitch = Piece + Below(200), Step = Below(2) ? Below(30) : Below(2000);
      uint64_t Start = Below(Size - 10000);
      ByteSet &Into = Halves[Below(2)];
      for (uint64_t Copies = 1 + Below(4); Copies != 0; --Copies, Start += Step) {
        emu::Footprint Tile{{Start, "tile", Space::Global},
                            Piece,
                            {{Rows, static_cast<int64_t>(Pitch)}}};
        Into.add(Pattern(Tile, {Start, Start + (Rows - 1) * Pitch + Piece}));
        for (uint64_t Byte = 0; Byte != Rows * Piece; ++Byte)
          Bits[Start + Byte / Piece * Pitch + Byte % Piece] = true;
      }
    }

    Halves[0].add(Halves[1]);
    EXPECT_EQ(Halves[0].within({0, Size}), runsOf(Bits, {0, Size})) << Seed;
    EXPECT_EQ(subtract(runsOf(Bits, {0, Size}), Halves[0].extents()), Ranges());
    for (int Try = 0; Try != 50; ++Try) {
      uint64_t Begin = Below(Size - 3000);
      Range Window{Begin, Begin + 1 + Below(2999)};
      EXPECT_EQ(Halves[0].within(Window), runsOf(Bits, Window)) << Seed;
    }
  }
}
