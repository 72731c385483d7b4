//===- ShadowTest.cpp - The shadow against an array of flags --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Shadow.h"

#include <gtest/gtest.h>
#include <random>

using namespace asc;
using namespace asc::runtime;

TEST(ShadowTest, FollowsWritesAndGarbage) {
  constexpr uint64_t Size = 20000;
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  auto AnyRange = [&] {
    uint64_t Longest = Random() % 4 != 0 ? 200 : 9000;
    uint64_t Begin = Random() % (Size - Longest);
    return Range{Begin, Begin + 1 + Random() % Longest};
  };

  Shadow Memory(Size);
  std::vector<bool> IsDefined(Size);
  for (int Step = 0; Step != 2000; ++Step) {
    if (Range Changed = AnyRange(); Random() % 2 != 0) {
      Memory.define(Changed);
      for (uint64_t Address = Changed.Begin; Address != Changed.End; ++Address)
        IsDefined[Address] = true;
    } else if (Random() % 20 == 0) {
      Memory.forget(Changed);
      for (uint64_t Address = Changed.Begin; Address != Changed.End; ++Address)
        IsDefined[Address] = false;
    } else {
      Memory.spoil(Changed.Begin, {{1, 2}, 3});
      IsDefined[Changed.Begin] = false;
    }

    Range Asked = AnyRange();
    uint64_t First = Asked.Begin;
    while (First != Asked.End && IsDefined[First])
      ++First;
    ASSERT_EQ(Memory.firstGarbage(Asked), First) << Step;
    ASSERT_EQ(Memory.isDefined(Asked), First == Asked.End) << Step;
    ASSERT_EQ(Memory.garbageIn(Asked).empty(), First == Asked.End) << Step;
  }
}

TEST(ShadowTest, KeepsWhereGarbageCameFrom) {
  Shadow Memory(256);
  EXPECT_EQ(Memory.garbageAt(10).Origin, 0);
  Memory.spoil(10, {{5, 6}, 7});
  Memory.spoil(11, {{5, 6}, 7});
  EXPECT_EQ(Memory.garbageAt(10).Origin, 7);
  EXPECT_EQ(Memory.garbageAt(11).InWorld[1], 6);
  EXPECT_EQ(Memory.countAlike({10, 20}), 2U);
}
