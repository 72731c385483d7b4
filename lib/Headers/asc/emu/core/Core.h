//===- Core.h - The running core, as an instruction sees it -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_CORE_H
#define ASC_EMU_CORE_CORE_H

#include "asc/emu/core/Support.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

// For the table's records, whose names are looked up here.
using asc::Pipe;
using asc::Space;

/// Whether the including file is compiled with run-time checks.
#ifdef __ASC_UNCHECKED__
static constexpr bool Checked = false;
#else
static constexpr bool Checked = true;
#endif

#ifdef __ASC_ARCH__
/// The chip that the including file is compiled for.
static constexpr const Chip &ThisChip = *findChip(__ASC_ARCH__);
#endif

/// What inline code needs to know, beyond abi::Context.
struct Running {
  /// A bit for each CoreKind whose instructions the core runs.
  uint8_t Kinds;
  /// Arithmetic on `half` clamps infinities, and turns a NaN into 0.
  bool SaturatesHalves;
  /// The instructions until schedule() must be called.
  int32_t Steps;
  /// The size of UB, or 0 if every access must reach the observers.
  uint32_t DirectBytes;
  /// The bits of the control register that govern saturation, among others.
  uint64_t Control;
};
extern __thread Running Current;

/// On a chip that shares its core, this holds for both kinds.
inline bool runsOn(CoreKind Kind) {
  return Current.Kinds & 1U << static_cast<unsigned>(Kind);
}

/// Reports the current instruction if this is a vector core of such a chip.
void refuseOnVectorOnlyCore();

/// Waits for whatever the current instruction must follow, and lets other cores
/// run now and then, so that a loop which polls GM makes progress.
void schedule();

/// The instruction that the running core is executing.
inline abi::Instruction &instruction() { return __asc_context.Current; }

/// Starts an instruction within a vector function.
inline void enter(const char *Name, Pipe OnPipe, uint8_t Traits = 0) {
  instruction().Name = Name;
  instruction().OnPipe = OnPipe;
  instruction().Traits = Traits;
}

/// Starts an instruction that scalar code issues.
inline void issue(const char *Name, Pipe OnPipe, uint8_t Traits = 0) {
  enter(Name, OnPipe, Traits);
  if (--Current.Steps < 0)
    schedule();
}

/// Has the current instruction make its further accesses on \p OnPipe.
inline void moveToPipe(Pipe OnPipe) { instruction().OnPipe = OnPipe; }

/// Issues the current instruction to \p OnPipe, for one whose pipe depends on
/// its operands.
inline void reissue(Pipe OnPipe) {
  issue(instruction().Name, OnPipe, instruction().Traits);
}

/// Gives the current instruction a new number, so that the checkers take what
/// follows for another instruction.
inline void renumber(abi::InstructionKind Kind) {
  uint64_t &Number = instruction().Number;
  Number = (Number | (abi::NumInstructionKinds - 1)) + 1 +
           static_cast<uint64_t>(Kind);
}

/// Finds out which results of the last instruction depend on uninitialised
/// memory. \p Again runs that instruction, given \p Closure.
void followGarbage(void (*Again)(void *), void *Closure);

/// Runs \p Body as one of the several instructions of an API call, on the pipe
/// \p OnPipe. Like the user's own instructions, it is ordered with the others
/// only by flags and barriers. To follow uninitialised data it may be run
/// again, so it must do nothing but compute on memory.
template <typename Function> void runInstruction(Pipe OnPipe, Function Body) {
  if (Checked)
    renumber(abi::InstructionKind::Plain);
  reissue(OnPipe);
  Body();
  if (Checked && __asc_context.HasReadGarbage)
    followGarbage([](void *Again) { (*static_cast<Function *>(Again))(); },
                  &Body);
}

/// Who takes part in a cross-core signal. The values are the vendor's.
enum class CrossCoreMode : uint8_t {
  /// All cores of the launch that are of the sender's kind.
  AllOfKind = 0,
  /// The vector cores of the block.
  VectorPair = 1,
  /// The block's cube core on one side, and all its vector cores on the other.
  CubeAndVectors = 2,
  /// The block's cube core and one vector core. The cube core adds 16 to an id
  /// to mean the second vector core.
  CubeAndOneVector = 4,
};

/// The most that the counter of a cross-core signal holds.
inline constexpr uint64_t MaxCrossCoreCount = 15;

/// The kinds of run-time report.
enum class Fault : uint8_t {
  OutOfBounds,
  Misaligned,
  ArgumentRange,
  Overlap,
  Capacity,
  Uninitialized,
  PipeRace,
  CoreRace,
  ThreadRace,
  Deadlock,
  EventMisuse,
  QueueMisuse,
  StackBuffer,
  BarrierDivergence,
  Leak,
  NaN,
  Unchecked,
};

/// Reports a fault of the current instruction at the user's line, and stops
/// the launch. Each line of the message becomes a line of the report.
[[noreturn]] void fail(Fault Kind, const char *Format, ...)
    __attribute__((cold, format(printf, 2, 3)));

/// The same for a fault that the emulator can survive. It returns if the report
/// is suppressed, or the user has asked to go on.
void report(Fault Kind, const char *Format, ...)
    __attribute__((cold, format(printf, 2, 3)));

/// The same for what is legal, but almost always a mistake. It returns unless
/// the user has made warnings errors.
void warn(Fault Kind, const char *Format, ...)
    __attribute__((cold, format(printf, 2, 3)));

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_CORE_H
