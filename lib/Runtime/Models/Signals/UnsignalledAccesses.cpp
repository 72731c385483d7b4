//===- UnsignalledAccesses.cpp - What threads' flags leave out ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Signals/UnsignalledAccesses.h"
#include "Core/Core.h"
#include "Core/Threads/Threads.h"

using namespace asc;
using namespace asc::runtime;

ByteSet &UnsignalledAccesses::bytesLike(const Series &Wanted,
                                        std::vector<Series> &Among) {
  for (Series &Each : Among)
    if (Each.Instr.Where == Wanted.Instr.Where &&
        Each.Memory == Wanted.Memory && Each.How == Wanted.How)
      return Each.Bytes;
  Series &New =
      Among.emplace_back(Series{Wanted.Instr, Wanted.Memory, Wanted.How});
  New.Instr.When = {};
  return New.Bytes;
}

void UnsignalledAccesses::onAccess(const AccessEvent &T) {
  uint32_t Warp = ThreadBlock::rank() / WarpThreads;
  if (Warp >= ByWarp.size())
    ByWarp.resize(Warp + 1);
  if (T.writes() && (T.isSignal() || HaveFenced >> Warp & 1)) {
    HasSignals |= T.isSignal();
    ByWarp[Warp].clear();
    BeforeBarrier.clear();
  } else if (!T.isSignal()) {
    bytesLike({T.Instr, T.Memory, T.How}, ByWarp[Warp]).add(T.Bytes);
  }
}

void UnsignalledAccesses::onThreads(const ThreadEvent &Event) {
  switch (Event.TheKind) {
  case ThreadEvent::BlockFence:
  case ThreadEvent::DeviceFence:
    HaveFenced |= uint64_t{1} << Event.Warp;
    break;
  case ThreadEvent::Barrier:
  case ThreadEvent::TileBarrier:
  case ThreadEvent::End:
    for (std::vector<Series> &OfWarp : ByWarp) {
      for (const Series &Each : OfWarp)
        bytesLike(Each, BeforeBarrier).add(Each.Bytes);
      OfWarp.clear();
    }
    break;
  default:
    break;
  }
}

void UnsignalledAccesses::show(Core &By, Findings<AccessEvent> &To) const {
  for (const Series &Each : BeforeBarrier) {
    InstructionScope As(Each.Instr);
    Each.Bytes.forEachPiece([&](Range Piece) {
      emu::Footprint Given{{Piece.Begin, "*", Each.Memory}, Piece.size()};
      To.publish({emu::instruction(), By, By, Given, Each.Memory, Piece,
                  Each.How, /*InThread=*/true});
    });
  }
}
