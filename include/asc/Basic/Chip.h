//===- Chip.h - Memories, pipes and cores of the chips ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chips.td has the data, and ChipSchema.td explains it.
//
// The compiler, the runtime and users' kernels all include this file, so it
// uses no library and no name that a user is likely to define as a macro.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_CHIP_H
#define ASC_BASIC_CHIP_H

#include <stdint.h>

namespace asc {

// The enumerations Space, Pipe and CoreKind, and the struct ChipFacts.
#define __ASC_GET_CHIP_TYPES
#include "asc/Basic/Chips.inc"

inline constexpr Pipe SinglePipes[] = {Pipe::Scalar, Pipe::Vector, Pipe::Matrix,
                                       Pipe::MTE1,   Pipe::MTE2,   Pipe::MTE3,
                                       Pipe::Fixpipe};

struct SpaceInfo {
  const char *Name;
  const char *Keyword;
  /// What the hardware requires of an operand's address.
  uint32_t Alignment;
  /// Whether scalar code may dereference a pointer to it.
  bool ScalarAccess;
};

constexpr bool isOnChip(Space Memory) { return Memory > Space::Global; }

/// A chip's cores of one kind.
struct CoreInfo {
  constexpr bool has(Pipe Which) const {
    return Pipes >> static_cast<unsigned>(Which) & 1;
  }
  constexpr bool has(Space Memory) const {
    return Memories >> static_cast<unsigned>(Memory) & 1;
  }

  /// The most that a block can have.
  uint32_t Count;
  uint32_t Pipes, Memories;
};

/// How `DataCopy` moves plain bytes from one memory to another.
struct DataPath {
  constexpr bool exists() const { return Unit != 0; }

  /// The unit of lengths and of the destination's gaps, in bytes.
  uint8_t Unit;
  CoreKind Core;
  Pipe OnPipe;
  /// `DataCopyPad` can take it too.
  bool TakesAnyLength;
};

/// SIMT threads need the rest of UB as their data cache.
inline constexpr uint32_t MaxUnifiedBytesWithSIMT = 216 * 1024;

struct Chip : ChipFacts {
  constexpr uint32_t size(Space Memory) const {
    return KiB[static_cast<unsigned>(Memory)] * 1024;
  }

  /// With the end of UB that the vendor's toolkit keeps for itself.
  constexpr uint32_t physicalSize(Space Memory) const {
    return size(Memory) + (Memory == Space::Unified
                               ? HiddenScratchBytes + HiddenStackBytes
                               : 0);
  }

  /// The bytes of \p Memory that variables may occupy. \p ExtraUnifiedBytes is
  /// reserved UB that a flag has freed.
  constexpr uint32_t capacity(Space Memory, bool WithThreads = false,
                              uint32_t ExtraUnifiedBytes = 0) const {
    if (Memory != Space::Unified)
      return size(Memory) - (Memory == Space::Level1 ? ReservedBytes : 0);
    return (WithThreads && HasSIMT ? MaxUnifiedBytesWithSIMT
                                   : size(Memory) - ReservedBytes) +
           ExtraUnifiedBytes;
  }

  /// The bytes of UB that the vendor's tensor library knows of.
  constexpr uint32_t countedUnifiedBytes() const {
    return size(Space::Unified) - UncountedBytes;
  }

  constexpr const CoreInfo &cores(CoreKind Kind) const {
    return CoreKinds[static_cast<unsigned>(Kind)];
  }

  /// Whether it shares its core, and has vector cores beside those.
  constexpr bool hasVectorOnlyCores() const {
    return SharesCore && cores(CoreKind::Vector).Count != 0;
  }

  constexpr const DataPath &path(Space From, Space To) const {
    return DataPaths[static_cast<unsigned>(From)][static_cast<unsigned>(To)];
  }

  uint32_t KiB[NumSpaces];
  CoreInfo CoreKinds[NumCoreKinds];
  DataPath DataPaths[NumSpaces][NumSpaces];
};

// The arrays Chips and SpaceInfos, and pipeName(), which gives the name of a
// pipe without its `PIPE_` prefix.
#define __ASC_GET_CHIP_TABLES
#include "asc/Basic/Chips.inc"

constexpr const SpaceInfo &describe(Space Memory) {
  return SpaceInfos[static_cast<unsigned>(Memory)];
}

constexpr const Chip *findChip(uint32_t Arch) {
  for (const Chip &Candidate : Chips)
    if (Candidate.Arch == Arch)
      return &Candidate;
  return nullptr;
}

/// The most cores that a block has on any chip.
inline constexpr unsigned MaxCoresPerBlock = [] {
  unsigned Most = 0;
  for (const Chip &Each : Chips) {
    unsigned Cores = 0;
    for (const CoreInfo &OfKind : Each.CoreKinds)
      Cores += OfKind.Count;
    Most = Cores > Most ? Cores : Most;
  }
  return Most;
}();

/// The unit in which UB is addressed, in bytes.
inline constexpr uint32_t DataBlockBytes = 32;
/// The size of a vector register, and of one repeat of a vector operation.
inline constexpr uint32_t VectorBytes = 256;

inline constexpr uint32_t MaxBlocksPerLaunch = 65535;
inline constexpr uint32_t WarpThreads = 32;
inline constexpr uint32_t MaxThreadsPerBlock = 2048;
/// The limit on threads where no `__launch_bounds__` is given.
inline constexpr uint32_t DefaultThreadBound = 1024;
inline constexpr uint32_t MaxRegistersPerThread = 128;

/// The most threads that fit a block under `__maxnreg__(Registers)`.
constexpr uint32_t threadsWithRegisters(uint64_t Registers) {
  uint32_t Threads = MaxThreadsPerBlock;
  for (uint64_t Granted = 16; Granted < Registers && Threads > 1; Granted *= 2)
    Threads /= 2;
  return Threads;
}

} // namespace asc

#ifdef __ASC_ARCH__
/// A number or a `bool` among the facts of the chip that the including file is
/// compiled for, in a form that `#if` accepts.
#define __ASC_CHIP(fact) __ASC_CHIP_##fact()
#define __ASC_GET_CHIP_MACROS
#include "asc/Basic/Chips.inc"
#endif

#endif // ASC_BASIC_CHIP_H
