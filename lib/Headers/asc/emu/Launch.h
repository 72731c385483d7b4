//===- Launch.h - Starting kernels and SIMT threads -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LAUNCH_H
#define ASC_EMU_LAUNCH_H

#include "asc/emu/Core.h"
#include "asc/emu/Types.h"

#include <type_traits>

namespace asc::emu {

struct Configuration {
  dim3 Grid;
  /// The threads of a pure SIMT block.
  dim3 Block;
  uint64_t DynamicBytes;
  void *Stream;
};

/// The dynamic UB of a launch: a number of bytes, or `nullptr` for none.
struct DynamicSize {
  template <typename T,
            typename = std::enable_if_t<std::is_convertible_v<T, uint64_t>>>
  constexpr DynamicSize(T Bytes) : Bytes(Bytes) {}
  constexpr DynamicSize(decltype(nullptr)) {}

  uint64_t Bytes = 0;
};

/// The next kernel that this host thread calls is launched with \p Config.
void pushConfiguration(const Configuration &Config);

__ASC_BEGIN_EMULATION

/// Starts \p Shape threads on this core. \p Body is given a copy of \p Closure,
/// and runs threads for as long as __asc_next_thread() finds one.
void startThreads(dim3 Shape, void (*Body)(void *), const void *Closure,
                  size_t ClosureBytes);

/// Makes the block's next thread current, if any is yet to start. The entry of
/// a pure SIMT kernel calls this too.
extern "C" bool __asc_next_thread();

/// Waits until every thread of the block has come here or has returned.
void synchronizeThreads();

__ASC_END_EMULATION

} // namespace asc::emu

#endif // ASC_EMU_LAUNCH_H
