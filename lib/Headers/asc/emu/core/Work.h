//===- Work.h - What an instruction's time depends on -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Footprints show how much an instruction moves, but not what it computes. The
// generated definitions say that here, by include/asc/Intrinsics/Work.td, and
// the profile reads it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_CORE_WORK_H
#define ASC_EMU_CORE_WORK_H

#include "asc/emu/core/Core.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Sorts the instructions of the pipe V by their throughput.
enum class WorkKind : uint8_t {
  Plain,
  Transcendental,
  /// It goes at half the plain rate.
  Slow,
  Reduction,
  BlockReduction,
  /// It packs the selected elements, and leaves their number in a register.
  Compaction,
  Sort,
  Gather,
  /// What the vendor's library makes of many instructions.
  Library,
  // The rest are only counted in vector functions.
  /// One more turn on its unit, for an instruction that needs two.
  SecondTurn,
  /// The move that keeps a result's inactive elements as they were.
  Merge,
  /// It waits for the earlier loads or stores.
  Barrier,
  // These two move a register.
  Load,
  Store,
};
inline constexpr unsigned NumWorkKinds =
    static_cast<unsigned>(WorkKind::Store) + 1;

/// What has been declared since the profile last looked.
struct Work {
  WorkKind Kind;
  /// Not 0 if the next footprint is made of repeats.
  uint8_t ElementBits;
  /// Of the kind Library: about how many plain instructions it takes.
  uint8_t Passes;
};
extern __thread Work DeclaredWork;

inline void declareWork(WorkKind Kind) { DeclaredWork.Kind = Kind; }

inline void declareLibraryWork(uint8_t Passes) {
  declareWork(WorkKind::Library);
  DeclaredWork.Passes = Passes;
}

/// For an instruction of a vector function. The compiler's pass takes each call
/// away, and counts instead: see lib/CodeGen/WorkCounts.h.
void countWork(WorkKind Kind) noexcept __asm__("__asc_work");

/// The pass counts the calls as they are written, so this cannot be a loop.
template <WorkKind Kind, unsigned Times> void countWork() {
  if constexpr (Times != 0) {
    countWork(Kind);
    countWork<Kind, Times - 1>();
  }
}

/// Says whether the running core's reads, its writes, or both, pass L2 by in
/// the allocation that holds \p Address.
void hintCache(uint64_t Address, bool Bypasses, bool OfReads, bool OfWrites);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_CORE_WORK_H
