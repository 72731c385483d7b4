//===- kernel_base_types.h - Positions and events ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASIC_API_KERNEL_BASE_TYPES_H
#define ASC_HEADERS_BASIC_API_KERNEL_BASE_TYPES_H

#include "basic_api/kernel_constants.h"
#include "asc/emu/pool/Buffers.h"

namespace AscendC {

using ::fp8_e8m0_t;
using ::int4b_t;

/// The role of a buffer, from which its memory follows.
enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

// Each event with the pipe that raises it and the pipe that waits for it.
#define __ASC_HARD_EVENTS(EVENT)                                               \
  EVENT(MTE2_MTE1, MTE2, MTE1)                                                 \
  EVENT(MTE1_MTE2, MTE1, MTE2)                                                 \
  EVENT(MTE1_M, MTE1, Matrix)                                                  \
  EVENT(M_MTE1, Matrix, MTE1)                                                  \
  EVENT(MTE2_V, MTE2, Vector)                                                  \
  EVENT(V_MTE2, Vector, MTE2)                                                  \
  EVENT(MTE3_V, MTE3, Vector)                                                  \
  EVENT(V_MTE3, Vector, MTE3)                                                  \
  EVENT(M_V, Matrix, Vector)                                                   \
  EVENT(V_M, Vector, Matrix)                                                   \
  EVENT(V_V, Vector, Vector)                                                   \
  EVENT(MTE3_MTE1, MTE3, MTE1)                                                 \
  EVENT(MTE1_MTE3, MTE1, MTE3)                                                 \
  EVENT(MTE1_V, MTE1, Vector)                                                  \
  EVENT(MTE2_M, MTE2, Matrix)                                                  \
  EVENT(M_MTE2, Matrix, MTE2)                                                  \
  EVENT(V_MTE1, Vector, MTE1)                                                  \
  EVENT(M_FIX, Matrix, Fixpipe)                                                \
  EVENT(FIX_M, Fixpipe, Matrix)                                                \
  EVENT(MTE3_MTE2, MTE3, MTE2)                                                 \
  EVENT(MTE2_MTE3, MTE2, MTE3)                                                 \
  EVENT(S_V, Scalar, Vector)                                                   \
  EVENT(V_S, Vector, Scalar)                                                   \
  EVENT(S_MTE2, Scalar, MTE2)                                                  \
  EVENT(MTE2_S, MTE2, Scalar)                                                  \
  EVENT(S_MTE3, Scalar, MTE3)                                                  \
  EVENT(MTE3_S, MTE3, Scalar)                                                  \
  EVENT(MTE2_FIX, MTE2, Fixpipe)                                               \
  EVENT(FIX_MTE2, Fixpipe, MTE2)                                               \
  EVENT(FIX_S, Fixpipe, Scalar)                                                \
  EVENT(M_S, Matrix, Scalar)                                                   \
  EVENT(FIX_MTE3, Fixpipe, MTE3)                                               \
  EVENT(MTE1_FIX, MTE1, Fixpipe)                                               \
  EVENT(FIX_MTE1, Fixpipe, MTE1)                                               \
  EVENT(FIX_FIX, Fixpipe, Fixpipe)                                             \
  EVENT(FIX_V, Fixpipe, Vector)                                                \
  EVENT(V_FIX, Vector, Fixpipe)

/// A kind of flag, named `SOURCE_DESTINATION` after its two pipes.
enum class HardEvent : uint8_t {
#define __ASC_EVENT(name, from, to) name,
  __ASC_HARD_EVENTS(__ASC_EVENT)
#undef __ASC_EVENT
      MAX
};

using TEventID = int8_t;
using MutexID = uint8_t;

} // namespace AscendC

/// The cores of a block, for KERNEL_TASK_TYPE_DEFAULT.
enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  // These are for chips whose cores have both the cube and the vector pipes.
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

/// What the vendor's runtime tells a kernel that gives hints to the L2 cache.
struct OpSystemRunCfg {
  uint64_t l2Cacheoffset;
};

/// In a kernel without `__vector__`, `__cube__` or `__mix__`, says the same.
/// Kernels use it with and without a semicolon.
#define KERNEL_TASK_TYPE_DEFAULT(value) ::asc::emu::declareKernelType<value>();

__ASC_BEGIN_EMULATION

namespace asc::emu {

// The compiler looks for calls of these two to give a kernel its cores.
template <unsigned Cube, unsigned Vector>
__attribute__((annotate("asc.cores", Cube, Vector))) void declareCores() {}

template <Space Memory>
__attribute__((annotate("asc.uses_memory", unsigned(Memory)))) void
usesMemory() {}

/// The cores of each KernelMetaType.
inline constexpr unsigned CubeCoresOf[] = {0, 1, 0, 1, 1,
                                           1, 1, 0, 1, !ThisChip.SharesCore},
                          VectorCoresOf[] = {1, 0, 1, 0, 1, 2, 0, 1, 0, 0};

/// A kernel that asks for neither kind of core runs its blocks on both.
template <KernelMetaType Type> void declareKernelType() {
  if constexpr (Type <
                (ThisChip.SharesCore ? KERNEL_TYPE_MAX : KERNEL_TYPE_AICORE))
    declareCores<CubeCoresOf[Type], VectorCoresOf[Type]>();
}

template <uint64_t Key, KernelMetaType Type>
__attribute__((annotate("asc.keyed_cores", CubeCoresOf[Type],
                        VectorCoresOf[Type], Key))) void
declareKeyedType() {}

/// For a file that is compiled for one key, which then needs none at launch.
template <bool Chosen, uint64_t Key, KernelMetaType Type>
void declareChosenType() {
  if constexpr (Chosen) {
    declareKeyedType<0, Type>();
    declareKeyedType<Key, Type>();
  }
}

/// The pipes of \p Event. Those of `MAX` are Pipe::All.
constexpr Edge edgeOf(AscendC::HardEvent Event) {
  switch (Event) {
#define __ASC_EVENT(name, from, to)                                            \
  case AscendC::HardEvent::name:                                               \
    return {Pipe::from, Pipe::to};
    __ASC_HARD_EVENTS(__ASC_EVENT)
#undef __ASC_EVENT
  default:
    return {Pipe::All, Pipe::All};
  }
}

/// The memory of \p Position, or Space::Generic if it has none.
constexpr Space memoryOf(AscendC::TPosition Position) {
  using AscendC::TPosition;
  switch (Position) {
  case TPosition::GM:
    return Space::Global;
  case TPosition::CO2:
    return ThisChip.KeepsResultsInUB ? Space::Unified : Space::Global;
  case TPosition::C1:
    return ThisChip.HasFixpipe ? Space::Level1 : Space::Unified;
  case TPosition::VECIN:
  case TPosition::VECOUT:
  case TPosition::VECCALC:
  case TPosition::C2PIPE2LOCAL:
    return Space::Unified;
  case TPosition::A1:
  case TPosition::B1:
  case TPosition::SPM:
  case TPosition::TSCM:
    return Space::Level1;
  case TPosition::A2:
    return Space::Level0A;
  case TPosition::B2:
    return Space::Level0B;
  case TPosition::CO1:
    return Space::Level0C;
  case TPosition::C2:
    return ThisChip.HasFixpipe ? Space::Bias : Space::Level0C;
  case TPosition::C2PIPE2GM:
    return Space::Fixpipe;
  default:
    return Space::Generic;
  }
}

/// The position of a tensor in \p Memory for which none is given.
constexpr AscendC::TPosition defaultPosition(AscendC::Hardware Memory) {
  using AscendC::TPosition;
  constexpr TPosition Positions[] = {
      TPosition::GM, TPosition::VECCALC,   TPosition::A1,
      TPosition::A2, TPosition::B2,        TPosition::CO1,
      TPosition::C2, TPosition::C2PIPE2GM, TPosition::MAX};
  return Positions[static_cast<unsigned>(Memory)];
}

} // namespace asc::emu

__ASC_END_EMULATION

#undef __ASC_HARD_EVENTS

#endif // ASC_HEADERS_BASIC_API_KERNEL_BASE_TYPES_H
