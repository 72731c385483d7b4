//===- TensorSystem.h - The C++ API's flags and indices ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_TENSORSYSTEM_H
#define ASC_EMU_TENSORSYSTEM_H

#include "basic_api/kernel_base_types.h"
#include "asc/emu/Sync.h"
#include "asc/emu/SystemVariables.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// An event within one pipe is a barrier, which leaves nothing to wait for.
template <AscendC::HardEvent Event> void setEvent(int32_t Id) {
  constexpr Edge Pipes = edgeOf(Event);
  if (Pipes.From == Pipes.To)
    barrier(Pipes.From);
  else
    setFlag(Pipes.From, Pipes.To, Id);
}

template <AscendC::HardEvent Event> void waitEvent(int32_t Id) {
  constexpr Edge Pipes = edgeOf(Event);
  if (Pipes.From != Pipes.To)
    waitFlag(Pipes.From, Pipes.To, Id);
}

/// The running core's index among all the launch's cores of its kind.
inline int64_t coreIndex() {
  return blockIndex() * subBlockCount() + subBlockIndex();
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_TENSORSYSTEM_H
