//===- CrossCore.h - Who takes part in a cross-core signal ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_CROSSCORE_H
#define ASC_LIB_RUNTIME_OPS_CROSSCORE_H

#include "Core/Core.h"

namespace asc::runtime {

/// The most that a cross-core counter holds.
inline constexpr uint64_t MaxCrossCoreCount = 15;

/// The cores of its own block to which \p Sender signals, each with the id that
/// it waits for.
std::vector<std::pair<Core *, uint32_t>>
receiversOf(Core &Sender, emu::CrossCoreMode Mode, uint32_t Id);

/// Whether the block's other senders have already given the signal \p Event,
/// which goes to the other kind of core.
bool isLastSender(Core &Sender, const SyncEvent &Event);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_CROSSCORE_H
