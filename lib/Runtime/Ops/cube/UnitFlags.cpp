//===- UnitFlags.cpp - The flags of the blocks of L0C ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/cube/UnitFlags.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "asc/emu/ops/cube/Fixpipe.h"

#include <bitset>

using namespace asc;
using namespace asc::runtime;

static constexpr uint64_t BlockBytes = 512;

/// A bit for each block of the largest L0C.
using Blocks = std::bitset<1024>;

namespace {
struct UnitFlags : State {
  /// Those that hold a result which is ready to be copied out.
  Blocks Full;
  const abi::Site *LastFilled = nullptr;
};
} // namespace

/// None unless the instruction has a unit flag, and is checked.
static Blocks blocksOf(const emu::Footprint &Bytes, unsigned UnitFlag) {
  Blocks Touched;
  if (UnitFlag < 2 || !Core::current().TheLaunch.Statics.IsChecked)
    return Touched;
  Span Extent = spanOf(Bytes);
  uint64_t Start = Bytes.Start.Address;
  // An operand that leaves L0C has a report of its own.
  if (Extent.Begin >= Extent.End || Start + Extent.Begin < 0 ||
      Start + Extent.End > Core::current().size(Space::Level0C))
    return Touched;
  Pattern(Bytes, {Start + static_cast<uint64_t>(Extent.Begin),
                  Start + static_cast<uint64_t>(Extent.End)})
      .forEachPiece([&](Range Piece) {
        for (uint64_t Index = Piece.Begin / BlockBytes;
             Index * BlockBytes < Piece.End; ++Index)
          Touched.set(Index);
      });
  return Touched;
}

static std::string describeFirst(const Blocks &Some) {
  uint64_t Index = 0;
  while (!Some[Index])
    ++Index;
  return describeBytes(Core::current(), Space::Level0C,
                       {Index * BlockBytes, (Index + 1) * BlockBytes});
}

void runtime::writeWithUnitFlag(const emu::Footprint &Result,
                                unsigned UnitFlag) {
  Blocks Own = blocksOf(Result, UnitFlag);
  if (Own.none())
    return;
  auto &Flags = Core::current().States.get<UnitFlags>();
  // A copy of fewer rows than a fractal has leaves its second block behind,
  // which the chip tolerates.
  if ((Own & ~Flags.Full).none())
    emu::report(emu::Fault::Deadlock,
                "its unit flag waits for a copy out of %s\n"
                "the multiply at %s has filled them, and no copy with the unit "
                "flag 3 has followed",
                describeFirst(Own).c_str(), toString(Flags.LastFilled).c_str());
  Flags.Full = UnitFlag == 3 ? Flags.Full | Own : Flags.Full & ~Own;
  if (UnitFlag == 3)
    Flags.LastFilled = emu::instruction().Where;
}

void runtime::readWithUnitFlag(const std::array<emu::Footprint, 2> &Source,
                               unsigned UnitFlag) {
  Blocks Own = blocksOf(Source[0], UnitFlag) | blocksOf(Source[1], UnitFlag);
  if (Own.none())
    return;
  auto &Flags = Core::current().States.get<UnitFlags>();
  if (Blocks Missing = Own & ~Flags.Full; Missing.any())
    emu::report(emu::Fault::Deadlock,
                "its unit flag waits for a multiply into %s\n"
                "the last multiply into them must have the unit flag 3",
                describeFirst(Missing).c_str());
  if (UnitFlag == 3)
    Flags.Full &= ~Own;
}

void emu::resetUnitFlags() {
  Core::current().States.get<UnitFlags>().Full.reset();
}
