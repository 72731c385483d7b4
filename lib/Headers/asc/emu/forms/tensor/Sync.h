//===- Sync.h - The tensor API's barriers among cores -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_SYNC_H
#define ASC_EMU_FORMS_TENSOR_SYNC_H

#include "asc/emu/core/Types.h"
#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/forms/tensor/System.h"
#include "asc/emu/ops/sync/MemorySync.h"

#include "basic_api/kernel_tensor.h"

namespace AscendC {

/// The memory whose accesses a data barrier waits for.
enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

/// The pipe that must finish before a barrier, and the pipe that waits for it.
struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// A barrier among the launch's vector cores, or among all its cores.
inline void syncAll(bool VectorsOnly, const AscendC::SyncAllConfig &Config =
                                          AscendC::DEFAULT_SYNC_ALL_CONFIG) {
  // The counters that the vendor reserves for it.
  enum : uint32_t { AmongCubes = 11, ToCube, FromCube, AmongVectors };
  constexpr CrossCoreMode All = CrossCoreMode::AllOfKind;
  constexpr CrossCoreMode Across = CrossCoreMode::CubeAndVectors;

  if (VectorsOnly || ThisChip.SharesCore) {
    if (!runsOn(CoreKind::Vector))
      return barrier(Pipe::All);
    auto Single = [](pipe_t Which) {
      return Which == PIPE_ALL ? Pipe::Scalar : Pipe(Which);
    };
    barrier(Pipe(Config.triggerPipe));
    crossCoreSet(All, Single(Config.triggerPipe), AmongVectors);
    crossCoreWait(All, Single(Config.waitPipe), AmongVectors);
    return;
  }

  barrier(Pipe::All);
  if (runsOn(CoreKind::Vector)) {
    crossCoreSet(Across, Pipe::Scalar, ToCube);
    crossCoreWait(Across, Pipe::Scalar, FromCube);
    return;
  }
  crossCoreWait(Across, Pipe::Scalar, ToCube);
  crossCoreSet(All, Pipe::Scalar, AmongCubes);
  crossCoreWait(All, Pipe::Scalar, AmongCubes);
  crossCoreSet(Across, Pipe::Scalar, FromCube);
}

inline void syncAllThrough(const Operand &Workspace, const Operand &Scratch,
                           uint64_t Members, bool VectorsOnly) {
  if (Members == 0)
    Members = VectorsOnly ? blockCount() : coreCount();
  beginMemoryBarrier(Scratch, Members * DataBlockBytes);
  meet(Workspace, VectorsOnly ? blockIndex() : coreIndex(), Members);
}

inline void toggleThrough(const Operand &Workspace, const Operand &Scratch,
                          int64_t Index, int64_t Event, bool VectorsOnly,
                          bool Raises) {
  int64_t Cores = blockCount() * (VectorsOnly || ThisChip.SharesCore
                                      ? 1
                                      : ThisChip.cores(CoreKind::Vector).Count);
  beginMemoryBarrier(Scratch, DataBlockBytes);
  toggle(Workspace.advanced((Event * Cores + Index) * DataBlockBytes), Raises);
}

inline void beginTurns(const Operand &Scratch) {
  beginMemoryBarrier(Scratch, (blockCount() + 1) * DataBlockBytes);
}

inline void prepareTurns(const Operand &Scratch) {
  beginTurns(Scratch);
  // One core clears the workspace, with a Duplicate.
  if (coreIndex() == 0)
    leaveDefaultMask();
}

inline void awaitTurnThrough(const Operand &Workspace, const Operand &Scratch) {
  beginTurns(Scratch);
  awaitTurn(Workspace, coreIndex(), coreCount());
}

inline void endTurnThrough(const Operand &Workspace, const Operand &Scratch) {
  beginTurns(Scratch);
  endTurn(Workspace, coreCount());
  leaveDefaultMask();
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_SYNC_H
