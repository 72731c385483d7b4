//===- Sync.h - Ordering within and between cores ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_SYNC_H
#define ASC_EMU_SYNC_H

#include "asc/emu/Core.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Waits until \p Which, or every pipe, has finished its work.
void barrier(Pipe Which);

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_SYNC_H
