//===- SystemVariables.h - What a core knows about itself -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_SCALAR_SYSTEMVARIABLES_H
#define ASC_EMU_OPS_SCALAR_SYSTEMVARIABLES_H

#include "asc/emu/core/Core.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

int64_t blockIndex();
/// These two count the blocks on vector-only cores apart from the others.
int64_t blockIndexInTask();
int64_t blockCount();

/// The running core's index among its block's cores of the same kind.
int64_t subBlockIndex();
/// The number of those cores.
int64_t subBlockCount();

/// The number of the physical core among those of its kind. Waits for the end
/// of any other block that has been told the same place on the chip.
int64_t coreId();

void getCoreVersion(uint32_t &Version);

constexpr int64_t vectorBytes() { return VectorBytes; }

inline uint64_t onChipAddress(uint64_t Offset) { return Offset; }

/// Grows with each call.
int64_t cycleCount();

int64_t control();
/// The value that the vendor documents as the default.
uint64_t defaultControl();
/// Reports a change of a bit whose effect is not emulated.
void setControl(uint64_t Bits);

int64_t crossCoreBase();
void setCrossCoreBase(uint64_t Address);

uint64_t &systemWorkspaceAddress();
/// Whether assumeWorkspace() has set it. The kernel may then use those bytes
/// too.
bool isWorkspaceAssumed();

uint32_t usableUnifiedBytes();

/// Whether the kernel counts on the flags that the vendor's compiler adds.
bool hasAutoSync();

/// The lowest mutex that is not taken.
uint8_t takeMutex();
void releaseMutex(uint8_t Id);

/// Puts the vector mask into normal mode, with every bit set, and turns the
/// atomic mode off.
void resetState();

/// What InitSocState does: the same, and the settings of loads and copies that
/// its page lists for the chip.
void resetAllState();

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_SCALAR_SYSTEMVARIABLES_H
