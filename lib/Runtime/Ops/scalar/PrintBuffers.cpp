//===- PrintBuffers.cpp - The room that printing takes on the chip --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/scalar/PrintBuffers.h"
#include "Core/Launch.h"
#include "Core/Threads/Threads.h"

using namespace asc;
using namespace asc::runtime;

/// The part of UB that all the printing of one vector function shares.
static constexpr uint64_t RoomOfFunction = 2048;

namespace {
struct PrintedInFunction : State {
  uint64_t Function = 0, Bytes = 0;
};
} // namespace

void runtime::takePrintBuffer(uint64_t Bytes, uint64_t HeaderBytes) {
  Core &C = Core::current();
  if (!C.TheLaunch.Statics.IsChecked || ThreadBlock::running())
    return;
  const Instruction &Instr = emu::instruction();
  if (Instr.kind() != abi::InstructionKind::VectorFunction) {
    if (uint64_t Room = C.TheLaunch.On.PrintBytes; Bytes > Room)
      emu::warn(emu::Fault::Capacity,
                "prints %lu bytes at once; the chip prints nothing above %lu\n"
                "simd_printf_fifo_size_per_core in aclInit's file sets that",
                Bytes, Room);
    return;
  }
  auto &Printed = C.States.get<PrintedInFunction>();
  if (std::exchange(Printed.Function, Instr.Number) != Instr.Number)
    Printed.Bytes = 0;
  Printed.Bytes += HeaderBytes + Bytes;
  if (Printed.Bytes > RoomOfFunction)
    emu::report(emu::Fault::Capacity,
                "this vector function has printed %lu bytes, with their "
                "headers\nthe chip has %lu for that, and overwrites the UB "
                "beyond",
                Printed.Bytes, RoomOfFunction);
}
