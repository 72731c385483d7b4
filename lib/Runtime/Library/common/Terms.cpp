//===- Terms.cpp - The operands of the library's functions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/library/common/Terms.h"
#include "asc/emu/pool/Buffers.h"

#include <algorithm>
#include <cstring>

using namespace asc;
using namespace asc::emu;
using namespace asc::emu::library;

void library::spoilScratch(const Operand *Given, uint32_t Available,
                           uint64_t Least, uint64_t Most) {
  Operand Start{0, "the stack buffer", Space::Unified, /*ViaTensor=*/true};
  if (Given) {
    Start = *Given;
  } else {
    Buffer Stack = stackBuffer(Space::Unified);
    Start.Address = Stack.Begin;
    Available = Stack.End - Stack.Begin;
  }
  // The chip goes by its tiling, so the rest of the tensor's buffer will do.
  uint64_t Room =
      std::max<int64_t>(Available, Start.BufferEnd - int64_t(Start.Address));
  if (Room != 0 && Room < Least)
    fail(Fault::Capacity,
         "needs %lu bytes of scratch memory, but %s has %lu\nthe host's "
         "Get...TmpSize functions give the size, and the tiling must be made "
         "for it",
         Least, Given ? "its tensor" : Start.Name, Room);
  Footprint Used{
      Start, std::min<uint64_t>(
                 Most, std::max<uint64_t>(Available, std::min(Least, Room)))};
  Used.LeavesGarbage = true;
  if (Used.PieceBytes != 0)
    std::memset(write(Used), 0xff, Used.PieceBytes);
}
