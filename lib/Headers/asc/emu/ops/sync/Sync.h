//===- Sync.h - Ordering within and between cores ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction for a pipe that the running kind of core lacks does nothing,
// so both kinds can run the same unguarded code. Misuse that the emulator can
// survive is reported only if `Strict` is set.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_SYNC_SYNC_H
#define ASC_EMU_OPS_SYNC_SYNC_H

#include "asc/emu/core/BuiltinTypes.h"
#include "asc/emu/core/Memory.h"

using namespace asc::builtin_types::data_barriers;

/// Whether a lock stalls its pipe.
enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Waits until \p Which, or every pipe, has finished its work.
void barrier(Pipe Which);

/// Raises a flag once \p From has finished its earlier work.
void setFlag(Pipe From, Pipe To, uint32_t Id, bool Strict = Checked);

/// Stalls \p To until the flag is raised, and lowers it.
void waitFlag(Pipe From, Pipe To, uint32_t Id);

/// Makes scalar code wait for the earlier work of \p Which, within a call of
/// the vendor's library.
void awaitPipe(Pipe Which);

/// Makes V and both copying pipes wait for the earlier work of \p From.
inline void orderAfterCopies(Pipe From, Pipe Other, uint32_t Id) {
  setFlag(From, Other, Id);
  setFlag(From, Pipe::Vector, Id);
  waitFlag(From, Other, Id);
  waitFlag(From, Pipe::Vector, Id);
  barrier(From);
}

/// Waits for the earlier loads and stores of scalar code in \p Memory.
void orderScalarAccesses(mem_dsb_t Memory);

/// Writes back and drops lines of the data cache, so that later loads see what
/// other cores have stored: the line that holds \p Within, or all lines. Caches
/// are coherent here, but the race checker takes such a load for a possible
/// wait.
void cleanCacheLine(const Operand &Within);
void cleanCache();

/// Orders the accesses of a vector function that \p Kinds names. They run in
/// program order here, so only the observers learn of it.
void showMemoryBarrier(MEM_TYPE Kinds);
inline void memoryBarrier(MEM_TYPE Kinds) {
  if (Checked)
    showMemoryBarrier(Kinds);
}
/// The same for a pair of the API's `MemType`s.
template <auto Earlier, auto Later> void memoryBarrier() {
  using Kind = decltype(Earlier);
  auto IsVector = [](Kind Each) {
    return Each == Kind::VEC_STORE || Each == Kind::VEC_LOAD ||
           Each == Kind::VEC_ALL;
  };
  memoryBarrier(IsVector(Earlier) ? IsVector(Later) ? VV_ALL : VS_ALL
                : IsVector(Later) ? SV_ALL
                                  : SS_ALL);
}

/// Stalls \p Which, if \p Blocking, until the earlier unlocks of \p Id are
/// done.
void lock(Pipe Which, uint32_t Id, bool Blocking = true, bool Strict = Checked);

/// Releases \p Id once \p Which has finished its earlier work.
void unlock(Pipe Which, uint32_t Id, bool Blocking = true,
            bool Strict = Checked);

/// Signals once \p Which has finished its earlier work. Except in
/// CubeAndOneVector, only the low four bits of \p Id count.
void crossCoreSet(CrossCoreMode Mode, Pipe Which, uint32_t Id,
                  bool Strict = Checked);

/// Waits until the running core's counter \p Id is not zero, and decrements it.
/// All modes but CubeAndOneVector share their counters. On some chips the whole
/// core waits, whatever \p Which is.
void crossCoreWait(CrossCoreMode Mode, Pipe Which, uint32_t Id);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_SYNC_SYNC_H
