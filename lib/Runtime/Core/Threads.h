//===- Threads.h - The SIMT threads of one block ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_THREADS_H
#define ASC_LIB_RUNTIME_CORE_THREADS_H

#include "asc/emu/Types.h"

#include <memory>
#include <vector>

namespace asc::runtime {

class Core;
struct Task;

/// Threads run one after another in a loop on one fiber. Only when a thread has
/// to wait does another fiber take over the loop, so a kernel without barriers
/// never switches.
class ThreadBlock {
public:
  using Body = void (*)(void *Arguments);

  /// Starts \p Shape threads on the current core.
  static ThreadBlock &start(dim3 Shape, Body Loop, void *Arguments);

  ThreadBlock(Core &Owner, dim3 Shape, Body Loop, void *Arguments);

  void activate() const;
  bool isDone() const { return LiveTasks == 0; }

  /// Ends the running task's thread, and gives it the next if there is one.
  bool next();

  void synchronize();

  /// Has another task run the threads that are yet to start.
  void continueElsewhere();

  /// Makes Arguments a copy of its \p Bytes bytes, which the block owns.
  void keepArguments(size_t Bytes);

private:
  void releaseIfAllArrived();

  struct alignas(64) CacheLine {
    char Bytes[64];
  };

  Core &Owner;
  dim3 Shape;
  Body Loop;
  void *Arguments;
  std::vector<CacheLine> OwnArguments;
  uint32_t Count;
  uint32_t Started = 0, Finished = 0, LiveTasks = 0;
  dim3 NextPosition{0, 0, 0};
  /// A task that will continue the loop has been spawned, but has not yet run.
  bool HasFreshTask = false;
  std::vector<Task *> AtBarrier;
};

/// The number of positions in \p Shape, or UINT64_MAX if that overflows.
uint64_t volume(dim3 Shape);

/// The \p Index-th position in \p Shape, where x changes fastest.
dim3 positionIn(dim3 Shape, uint64_t Index);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_THREADS_H
