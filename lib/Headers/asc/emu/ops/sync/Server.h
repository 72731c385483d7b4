//===- Server.h - A cube core that serves vector cores ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Once a kernel has registered its Matmul objects, the cube core only does what
// its vector cores ask for. That includes their copies to L1.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_SYNC_SERVER_H
#define ASC_EMU_OPS_SYNC_SERVER_H

#include "asc/emu/core/Memory.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Whether the running core is a vector core that its cube core serves.
bool hasServer();

/// Has the cube core run \p Copy, from GM to L1, on MTE2.
void askServer(void (*Copy)(void *), void *Closure);
template <typename Function> void askServer(Function Copy) {
  askServer([](void *Given) { (*static_cast<Function *>(Given))(); }, &Copy);
}

/// Has the cube core copy bursts to L1. Those in UB go by way of MTE3.
void copyThroughServer(const Operand &Dst, const Operand &Src, uint64_t Count,
                       int64_t Bytes, int64_t SrcStride, int64_t DstStride);

/// Makes MTE3 wait until the cube core has read L1 for all earlier requests.
void awaitServerReads();

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_SYNC_SERVER_H
