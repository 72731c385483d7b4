//===- ScalarFaults.cpp - Faults that compiled code finds -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Launch.h"
#include "Core/Threads/Threads.h"

using namespace asc;
using namespace asc::runtime;
using emu::Fault;

/// A fault of scalar code or a thread that is not in any instruction.
static Instruction stepAt(const char *Name, const abi::Site *Where) {
  const Instruction &Last = emu::instruction();
  return {Name, Where, Last.Number, Pipe::Scalar, 0, Last.When};
}

void __asc_zero_divisor(const abi::Site *Where) {
  emu::instruction() = stepAt("division", Where);
  emu::fail(Fault::ArgumentRange, "the divisor is 0");
}

void __asc_zero_divisor_for_member(const abi::Site *Where) {
  InstructionScope As(stepAt("division", Where));
  if (Core::current().TheLaunch.Statics.IsChecked)
    emu::warn(Fault::ArgumentRange,
              "the divisor is 0, so the member that takes the result is unset");
}

void __asc_bad_index(int64_t Index, int64_t Count, uint32_t Writes,
                     const abi::Site *Where) {
  InstructionScope As(stepAt(Writes ? "store" : "load", Where));
  const char *Verb = Writes ? "writes" : "reads";
  if (Count < 0)
    emu::report(Fault::OutOfBounds,
                "%s element %ld of a pointer, which is outside the "
                "variable that it points into",
                Verb, Index);
  else
    emu::report(Fault::OutOfBounds, "%s element %ld of an array that has %ld",
                Verb, Index, Count);
}

void __asc_offset_overflow(int64_t Exact, const abi::Site *Where) {
  InstructionScope As(stepAt("arithmetic", Where));
  emu::report(Fault::OutOfBounds,
              "an offset into GM comes to %ld, but is computed in 32 bits\n"
              "convert an operand to int64_t first",
              Exact);
}

void __asc_unset_variable(const abi::Site *Where) {
  InstructionScope As(stepAt("the statement", Where));
  emu::report(Fault::Uninitialized,
              "depends on a variable or a field that was never set");
}

void __asc_unset_argument(const abi::Site *Where) {
  InstructionScope As(stepAt("the call", Where));
  emu::warn(Fault::Uninitialized,
            "is passed a variable or a field that was never set, which counts "
            "as 0 here");
}

namespace {
struct ChipStack : State {
  uint64_t Bytes = 0;
};
} // namespace

void __asc_grow_stack(int64_t Bytes, const abi::Site *Function) {
  Core &C = Core::current();
  ThreadBlock *Threads = ThreadBlock::running();
  uint64_t InUse = Threads ? Threads->chipStackBytes() += Bytes
                           : C.States.get<ChipStack>().Bytes += Bytes;
  uint64_t Limit =
      Threads ? C.TheLaunch.On.ThreadStackBytes : C.TheLaunch.On.CoreStackBytes;
  if (InUse <= Limit || Bytes < 0)
    return;
  InstructionScope As(stepAt("the function", Function));
  emu::report(Fault::Capacity,
              "overflows the %s's stack: it takes %ld bytes or more, which "
              "makes %lu, and the stack holds %lu\n"
              "move large arrays to UB, turn recursion into a loop, or give "
              "aclInit a file that raises '%s'",
              Threads ? "thread" : "core", Bytes, InUse, Limit,
              Threads ? "simt_stack_size" : "aicore_stack_size");
}
