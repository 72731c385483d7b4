//===- AxisCache.cpp - The cache of strided copies ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/copy/AxisCache.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "asc/emu/ops/copy/StridedCopy.h"

#include <cstring>
#include <deque>

using namespace asc;
using namespace asc::runtime;

/// Its lines and its ways are not published. So a copy counts as cached only
/// while all that the later ones span, in lines of the greatest likely size,
/// would fit beside it.
static constexpr uint64_t CacheBytes = uint64_t{32} * 1024, LineBytes = 512;

namespace {
struct CachedRead {
  Instruction Instr;
  Pattern Bytes;
  /// From its first byte to its last, with the gaps.
  std::string Values;
};

struct AxisCache : State {
  std::deque<CachedRead> Reads;
  uint64_t Occupied = 0;
};
} // namespace

static uint64_t roomFor(Range Bytes) {
  return alignTo(Bytes.End, LineBytes) - Bytes.Begin / LineBytes * LineBytes;
}

static void compare(const CachedRead &Old, const Pattern &Bytes) {
  auto HasChanged = [&](Range Piece) {
    return std::memcmp(Old.Values.data() + (Piece.Begin - Old.Bytes.Begin),
                       hostBytes(Piece.Begin), Piece.size()) != 0;
  };
  if (!Old.Bytes.meets(Bytes) || !HasChanged(Old.Bytes.clippedTo(Bytes)))
    return;
  for (Range Piece : Old.Bytes.common(Bytes))
    if (HasChanged(Piece))
      return reportPair(
          emu::Fault::CoreRace,
          format("reads %s, which have changed since %s left them in the "
                 "NDDMA cache\ncall NdDmaDci or asc_ndim_copy_dci after the "
                 "change, before this copy",
                 describeGlobalBytes(Core::current().TheLaunch, Piece).c_str(),
                 toString(Old.Instr).c_str()),
          Old.Instr);
}

void runtime::readThroughAxisCache(const emu::Footprint &Given) {
  Core &C = Core::current();
  if (!C.TheLaunch.Statics.IsChecked || C.TheBlock.isReplaying() ||
      Given.Start.Memory != Space::Global)
    return;
  uint64_t Start = Given.Start.Address;
  Range Extent{Start, Start + static_cast<uint64_t>(spanOf(Given).End)};
  Pattern Bytes(Given, Extent);
  auto &[Reads, Occupied] = C.States.get<AxisCache>();
  for (const CachedRead &Old : Reads) {
    compare(Old, Bytes);
    if (Old.Bytes == Bytes)
      return;
  }

  for (Occupied += roomFor(Extent); Occupied > CacheBytes; Reads.pop_front()) {
    if (Reads.empty())
      return emu::clearAxisCache();
    Occupied -= roomFor(Reads.front().Bytes);
  }
  Reads.push_back({emu::instruction(), Bytes,
                   std::string(hostBytes(Start), Extent.size())});
}

void emu::clearAxisCache() { Core::current().States.get<AxisCache>() = {}; }
