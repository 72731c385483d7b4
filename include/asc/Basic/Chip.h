//===- Chip.h - Memories, pipes and cores of the chips ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler, the runtime and users' kernels all include this file, so it
// uses no library and no name that a user is likely to define as a macro.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_CHIP_H
#define ASC_BASIC_CHIP_H

#include <stdint.h>

namespace asc {

/// A memory. The value is the number of its address space in Clang and LLVM.
enum class Space : uint8_t {
  /// What an unqualified pointer reaches: the stack, or anything in pure SIMT.
  Generic,
  Global,
  Unified,
  Level1,
  Level0A,
  Level0B,
  Level0C,
  Fixpipe,
  Bias,
  Shared,
};
inline constexpr unsigned NumSpaces = 10;

enum class CoreKind : uint8_t { Cube, Vector };

/// A queue of instructions within a core. The values are those of `pipe_t`.
enum class Pipe : uint8_t {
  Scalar = 0,
  Vector = 1,
  Matrix = 2,
  MTE1 = 3,
  MTE2 = 4,
  MTE3 = 5,
  All = 6,
  Fixpipe = 10,
};

inline constexpr Pipe SinglePipes[] = {Pipe::Scalar, Pipe::Vector, Pipe::Matrix,
                                       Pipe::MTE1,   Pipe::MTE2,   Pipe::MTE3,
                                       Pipe::Fixpipe};

constexpr bool hasPipe(CoreKind Kind, Pipe Which) {
  if (Which == Pipe::Matrix || Which == Pipe::MTE1 || Which == Pipe::Fixpipe)
    return Kind == CoreKind::Cube;
  return Which != Pipe::Vector || Kind == CoreKind::Vector;
}

struct SpaceInfo {
  const char *Name;
  const char *Keyword;
  /// What the hardware requires of an operand's address.
  uint32_t Alignment;
  /// Whether scalar code may dereference a pointer to it.
  bool ScalarAccess;
};

inline constexpr SpaceInfo SpaceInfos[NumSpaces] = {
    {"the stack", "", 1, true},       {"GM", "__gm__", 1, true},
    {"UB", "__ubuf__", 32, true},     {"L1", "__cbuf__", 32, false},
    {"L0A", "__ca__", 512, false},    {"L0B", "__cb__", 512, false},
    {"L0C", "__cc__", 64, false},     {"FB", "__fbuf__", 64, false},
    {"BT", "__biasbuf__", 64, false}, {"SSBUF", "__ssbuf__", 32, true},
};

constexpr const SpaceInfo &describe(Space Memory) {
  return SpaceInfos[static_cast<unsigned>(Memory)];
}

constexpr bool isOnChip(Space Memory) { return Memory > Space::Global; }

/// The name of \p Which without its `PIPE_` prefix.
constexpr const char *pipeName(Pipe Which) {
  switch (Which) {
  case Pipe::Scalar:
    return "S";
  case Pipe::Vector:
    return "V";
  case Pipe::Matrix:
    return "M";
  case Pipe::MTE1:
    return "MTE1";
  case Pipe::MTE2:
    return "MTE2";
  case Pipe::MTE3:
    return "MTE3";
  case Pipe::All:
    return "ALL";
  case Pipe::Fixpipe:
    return "FIX";
  }
  return "?";
}

/// SIMT threads need the rest of UB as their data cache.
inline constexpr uint32_t MaxUnifiedBytesWithSIMT = 216 * 1024;

struct Chip {
  /// The value of `__NPU_ARCH__`.
  uint32_t Arch;
  /// The value of `--npu-arch`.
  const char *Name;
  /// One product that has this chip.
  const char *Product;
  /// The size of each on-chip memory in KiB, indexed by Space.
  uint32_t KiB[NumSpaces];
  /// The bytes at the end of UB and of L1 that variables may not occupy.
  uint32_t ReservedBytes;
  /// Each cube core comes with two vector cores.
  uint32_t CubeCores;
  bool HasSIMT;

  constexpr uint32_t size(Space Memory) const {
    return KiB[static_cast<unsigned>(Memory)] * 1024;
  }

  /// With the end of dav-3510's UB, which the vendor's compiler keeps for
  /// spills and for scratch.
  constexpr uint32_t physicalSize(Space Memory) const {
    return size(Memory) +
           (Memory == Space::Unified && Arch == 3510 ? 8 * 1024 : 0);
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
};

inline constexpr Chip Chips[] = {
    {2201,
     "dav-2201",
     "Ascend910B1",
     {0, 0, 192, 512, 64, 64, 128, 2, 1, 0},
     256,
     24,
     false},
    {3510,
     "dav-3510",
     "Ascend950PR_9589",
     {0, 0, 248, 512, 64, 64, 256, 4, 4, 3},
     0,
     32,
     true},
};

constexpr const Chip *findChip(uint32_t Arch) {
  for (const Chip &Candidate : Chips)
    if (Candidate.Arch == Arch)
      return &Candidate;
  return nullptr;
}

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

#endif // ASC_BASIC_CHIP_H
