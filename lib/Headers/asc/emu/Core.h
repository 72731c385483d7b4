//===- Core.h - The running core, as an instruction sees it -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_H
#define ASC_EMU_CORE_H

#include "asc/emu/Support.h"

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

/// What inline code needs to know, beyond abi::Context.
struct Running {
  /// The API function that is being emulated, and the pipe that it runs on.
  const char *Intrinsic;
  Pipe OnPipe;
  CoreKind Kind;
  /// Arithmetic on `half` clamps infinities, and turns a NaN into 0.
  bool SaturatesHalves;
  /// The instructions until schedule() must be called.
  int32_t Steps;
  /// The size of UB, or 0 if every access must reach the observers.
  uint32_t DirectBytes;
  /// The bits of the control register that govern saturation, among others.
  uint64_t Control;
};
extern __ASC_THREAD_LOCAL Running Current;

inline bool runsOn(CoreKind Kind) { return Current.Kind == Kind; }

/// Waits for whatever the current instruction must follow, and lets other cores
/// run now and then, so that a loop which polls GM makes progress.
void schedule();

/// Starts an instruction within a vector function.
inline void enter(const char *Intrinsic, Pipe OnPipe) {
  Current.Intrinsic = Intrinsic;
  Current.OnPipe = OnPipe;
}

/// Starts an instruction of the scalar unit.
inline void issue(const char *Intrinsic, Pipe OnPipe) {
  enter(Intrinsic, OnPipe);
  if (--Current.Steps < 0)
    schedule();
}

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
};

/// Reports a fault of the current instruction at the user's line, and ends the
/// program. Each line of the message becomes a line of the report.
[[noreturn]] void fail(Fault Kind, const char *Format, ...)
    __attribute__((cold, format(printf, 2, 3)));

/// The same for a fault that the emulator can survive. It returns if the report
/// is suppressed, or the user has asked to go on.
void report(Fault Kind, const char *Format, ...)
    __attribute__((cold, format(printf, 2, 3)));

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_H
