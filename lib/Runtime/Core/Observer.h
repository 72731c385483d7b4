//===- Observer.h - How checkers watch a core -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_OBSERVER_H
#define ASC_LIB_RUNTIME_CORE_OBSERVER_H

#include "asc/emu/Memory.h"

#include <memory>

namespace asc::runtime {

class Core;

/// A synchronisation instruction that has taken effect.
struct SyncEvent {
  enum Kind : uint8_t {
    Barrier,
    SetFlag,
    WaitFlag,
    Lock,
    Unlock,
    CrossCoreSet,
    CrossCoreWait,
  };

  Kind TheKind;
  /// The pipe that signals, and the pipe that waits; the same if it has one.
  Pipe From, To;
  uint32_t Id = 0;
};

/// Watches one core for one block, and never changes a result. The instruction,
/// its pipe and its line are in emu::Current and __asc_context.
class Observer {
public:
  virtual ~Observer() = default;

  /// \p Bytes is known to be within its memory, and is not yet touched.
  virtual void onAccess(const emu::Footprint &Bytes, emu::Access How) {}
  virtual void onSync(const SyncEvent &Event) {}
};

/// Writes each event of \p Watched among its output.
std::unique_ptr<Observer> createTracer(Core &Watched);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_OBSERVER_H
