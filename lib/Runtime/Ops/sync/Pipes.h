//===- Pipes.h - The pipes of a core, and their stalls ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wait on any pipe but the scalar one holds up only that pipe, and the
// kernel goes on issuing. Instructions run in program order here, so a wait
// that is not yet satisfied is kept as a stall until something depends on it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_SYNC_PIPES_H
#define ASC_LIB_RUNTIME_OPS_SYNC_PIPES_H

#include "Core/Core.h"

#include <list>

namespace asc::runtime {

/// The mutexes that a kernel can name.
inline constexpr uint32_t NumMutexIds = 32;

[[noreturn]] void failOnPipe(Pipe Which);

/// Whether \p C has the pipe \p Which. Reports a value that is not one pipe.
inline bool hasPipe(const Core &C, Pipe Which) {
  if (Which <= Pipe::Fixpipe && C.Info.has(Which))
    return true;
  if (Which >= Pipe::All && Which != Pipe::Fixpipe)
    failOnPipe(Which);
  return false;
}

/// Those of emu/ops/sync/Sync.h, for a caller that has the running core.
void setFlag(Core &C, Pipe From, Pipe To, uint32_t Id, bool Strict);
void waitFlag(Core &C, Pipe From, Pipe To, uint32_t Id);

class Stalls : public State {
public:
  /// Waits for what the pipe waits for, or reports that it will never come. It
  /// runs as the instruction that stalled; \p Need says what cannot go on.
  using Resolver = std::function<void(const std::string &Need)>;

  struct Stall {
    Pipe Stalled;
    Resolver Resolve;
    abi::Instruction Waiting;
  };
  using Handle = std::list<Stall>::iterator;

  /// Stalls \p Which at the current instruction.
  Handle add(Pipe Which, Resolver Resolve);
  void remove(Handle Satisfied) { Pending.erase(Satisfied); }

  /// Resolves the stalls of \p Which, or of every pipe, because the current
  /// instruction comes after them.
  void settle(Pipe Which) {
    if (!Pending.empty())
      resolve(Which, /*AtEnd=*/false);
  }

  void finish() override { resolve(Pipe::All, /*AtEnd=*/true); }

private:
  void resolve(Pipe Which, bool AtEnd);

  std::list<Stall> Pending;
  bool HasGate = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_SYNC_PIPES_H
