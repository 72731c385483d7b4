//===- Calls.h - The calls of Broadcast -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_BROADCAST_CALLS_H
#define ASC_EMU_LIBRARY_BROADCAST_CALLS_H

#include "asc/emu/library/broadcast/Broadcast.h"
#include "asc/emu/library/common/Scratch.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

template <typename T>
void broadcastAxis(int Rank, int Axis, Scratch Memory, Ref<T> Dst, Ref<T> Src,
                   const uint32_t *DstShape, const uint32_t *SrcShape) {
  broadcastTo(Dst, Src, sizeof(T), Rank, DstShape, SrcShape);
  bool Repeats = Rank == 2 && DstShape[Axis != 0] != SrcShape[Axis != 0] &&
                 SrcShape[Axis == 0] != 1;
  if (Checked && Repeats)
    requireApart(Dst, Src);
  if (Checked && !ThisChip.HasRegisters && Repeats && Axis == 0 &&
      SrcShape[1] * sizeof(T) % DataBlockBytes != 0)
    fail(Fault::ArgumentRange,
         "a row of the source has %zu bytes; it must be a multiple of 32",
         SrcShape[1] * sizeof(T));
  Memory.use(Repeats && Axis == 1 ? VectorBytes : 0);
}

inline void planBroadcast(uint32_t Rank, const uint32_t *DstShape,
                          const uint32_t *SrcShape,
                          AscendC::BroadcastTiling &Plan) {
  Plan.oriRank = Rank;
  size_t Bytes = (Rank < MaxRank ? Rank : MaxRank) * sizeof(uint32_t);
  __builtin_memcpy(Plan.oriDstShape,
                   read({operand(DstShape, "dstShape"), Bytes}), Bytes);
  __builtin_memcpy(Plan.oriSrcShape,
                   read({operand(SrcShape, "srcShape"), Bytes}), Bytes);
}

template <typename T>
void broadcastAsPlanned(Ref<T> Dst, Ref<T> Src,
                        const AscendC::BroadcastTiling *Plan) {
  const auto &Shapes = *reinterpret_cast<const AscendC::BroadcastTiling *>(
      read({operand(Plan, "tiling"), sizeof(*Plan)}));
  broadcastTo(Dst, Src, sizeof(T), Shapes.oriRank, Shapes.oriDstShape,
              Shapes.oriSrcShape);
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_BROADCAST_CALLS_H
