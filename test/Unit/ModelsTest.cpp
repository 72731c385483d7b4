//===- ModelsTest.cpp - What the models know, with no checker -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Models.h"
#include "Kernels.h"
#include "Models/AccessHistory.h"
#include "Models/Initialization.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;
using namespace asc::test;

namespace {
class ModelsTest : public testing::Test {
protected:
  /// Runs \p Body, and notes what the models find.
  void watch(std::function<void()> Body) {
    auto Subscribe = [&](Block &Started) {
      Known = addModels(Started);
      Known.History->conflicts().subscribe([&](const Conflict &Found) {
        Conflicts.push_back(format("%s %s", Found.Pair.Earlier.Instr.Name,
                                   Found.Pair.Later.Instr.Name));
      });
      Known.Garbage->uses().subscribe(
          [&](const GarbageUse &Use) { Unwritten.push_back(Use.First.Bytes); });
    };
    EXPECT_TRUE(run(Subscribe, std::move(Body)).Reports.empty());
  }

  /// Whether the next instruction of \p Later follows the first of \p Earlier.
  bool follows(Pipe Later, Pipe Earlier) const {
    const Core &C = Core::current();
    return Known.Order->clockOf(trackOf(C, Later))[trackOf(C, Earlier)] >= 1;
  }

  Models Known;
  std::vector<std::string> Conflicts;
  Ranges Unwritten;
};
} // namespace

TEST_F(ModelsTest, OrderIsOneWayAndTransitive) {
  watch([&] {
    emu::setFlag(Pipe::MTE2, Pipe::Vector, 0);
    EXPECT_FALSE(follows(Pipe::Vector, Pipe::MTE2));
    emu::waitFlag(Pipe::MTE2, Pipe::Vector, 0);
    EXPECT_TRUE(follows(Pipe::Vector, Pipe::MTE2));
    EXPECT_FALSE(follows(Pipe::MTE2, Pipe::Vector));
    EXPECT_FALSE(follows(Pipe::MTE3, Pipe::MTE2));
    flag(Pipe::Vector, Pipe::MTE3);
    EXPECT_TRUE(follows(Pipe::MTE3, Pipe::MTE2));
  });
}

TEST_F(ModelsTest, AWaitOfScalarCodeHoldsUpEveryPipe) {
  watch([&] {
    flag(Pipe::MTE2, Pipe::Scalar);
    EXPECT_TRUE(follows(Pipe::MTE3, Pipe::MTE2));
    EXPECT_FALSE(follows(Pipe::MTE3, Pipe::Vector));
    emu::barrier(Pipe::All);
    EXPECT_TRUE(follows(Pipe::MTE3, Pipe::Vector));
  });
}

TEST_F(ModelsTest, OnlyUnorderedAccessesOfTheSameBytesConflict) {
  watch([] {
    call("fill", Pipe::MTE2);
    emu::write(inUnified(0, 64));
    call("beside", Pipe::Vector);
    emu::write(inUnified(64, 32));
    call("early", Pipe::Vector);
    emu::read(inUnified(32, 32));
    flag(Pipe::MTE2, Pipe::Vector);
    call("late", Pipe::Vector);
    emu::read(inUnified(0, 64));
  });
  EXPECT_EQ(Conflicts, std::vector<std::string>{"fill early"});
}

TEST_F(ModelsTest, AutomaticFlagsOrderTensorCode) {
  watch([&] {
    call("compute", Pipe::Vector);
    emu::write(inUnified(0, 32, /*ViaTensor=*/true));
    call("GetValue", Pipe::Scalar);
    emu::read(inUnified(0, 4, /*ViaTensor=*/true));
    EXPECT_TRUE(follows(Pipe::Scalar, Pipe::Vector));
  });
  EXPECT_TRUE(Conflicts.empty());
}

TEST_F(ModelsTest, TheInstructionsOfOneCallAreNotOrdered) {
  watch([] {
    call("composite", Pipe::MTE2);
    emu::runInstruction(Pipe::MTE2, [] { emu::write(inUnified(0, 32)); });
    emu::runInstruction(Pipe::MTE2, [] { emu::read(inUnified(0, 32)); });
  });
  EXPECT_EQ(Conflicts, std::vector<std::string>{"composite composite"});
}

TEST_F(ModelsTest, GarbageIsFollowedThroughTheInstructionsOfOneCall) {
  watch([&] {
    call("composite", Pipe::Vector);
    emu::runInstruction(Pipe::Vector, [] {
      const char *From = emu::read(inUnified(0, 32));
      char *To = emu::write(inUnified(64, 32));
      std::memset(To, 0, 16);
      std::memcpy(To + 16, From, 16);
    });
    flag(Pipe::Vector, Pipe::Scalar);
    call("load", Pipe::Scalar);
    emu::read(inUnified(64, 4));
    EXPECT_TRUE(Unwritten.empty());
    emu::read(inUnified(80, 4));
  });
  EXPECT_EQ(Unwritten, (Ranges{{0, 32}}));
}
