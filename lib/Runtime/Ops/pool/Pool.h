//===- Pool.h - What a core knows of its TPipe ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_POOL_POOL_H
#define ASC_LIB_RUNTIME_OPS_POOL_POOL_H

#include "Core/Launch.h"
#include "asc/emu/pool/Buffers.h"

#include <array>
#include <optional>

namespace asc::runtime {

/// One pipe has finished with a buffer, and another may take it.
struct HandOver {
  emu::Edge Pipes;
  /// That of its flag, or none if it goes through the buffer's mutex.
  std::optional<int> EventId;
  /// Whether the core's flag was set, and not just its id taken.
  bool IsSet = false;
};

/// A buffer of the pool.
struct Slot {
  enum Phase : uint8_t { Free, Held, Queued };

  emu::Buffer Bytes;
  /// Generic if no checker is shown it: without checks, or if a pool of the
  /// kernel's own has placed it.
  Space Memory = Space::Generic;
  Phase Now = Free;
  /// That of its last EnQue or FreeTensor, until it is waited for.
  std::optional<HandOver> Pending = std::nullopt;
  /// It has been freed while it was queued, so it can be allocated in any
  /// phase.
  bool IsFreedEarly = false;
  /// SIMT threads were running when the vector pipe unlocked its mutex.
  bool FollowsThreads = false;
  /// Orders the queued buffers.
  uint64_t Ticket = 0;
  /// The call that began this phase.
  const abi::Site *Since = nullptr;
  int32_t Tag = 0;
  /// The position among whose tensors it counts, while it is in use.
  std::optional<uint8_t> CountsAt = std::nullopt;
};

struct Pool : State {
  static constexpr unsigned PipeValues =
      static_cast<unsigned>(Pipe::Fixpipe) + 1;

  uint8_t &takenIds(emu::Edge Pipes) {
    return TakenIds[static_cast<unsigned>(Pipes.From) * PipeValues +
                    static_cast<unsigned>(Pipes.To)];
  }
  uint32_t &top(Space Memory) { return Tops[static_cast<unsigned>(Memory)]; }

  void *Owner = nullptr;
  const abi::Site *Opened = nullptr;
  std::vector<Slot> Buffers;
  /// The handle of Buffers[0].
  uint32_t FirstHandle = 1;
  /// The buffers that count against the TPipe's limit.
  unsigned OwnBuffers = 0;
  uint64_t Tickets = 0;
  /// Where fillStackBuffer() last wrote.
  std::optional<uint64_t> Filled;
  /// The bytes that makeQueueAtEnd() has taken.
  uint64_t TakenAtEnd = 0;
  std::array<uint32_t, NumSpaces> Tops{};
  /// The tensors that queues have handed out, for each TPosition.
  std::array<uint16_t, UINT8_MAX + 1> InUse{};
  std::array<uint8_t, size_t{PipeValues} * PipeValues> TakenIds{};
};

inline Pool &pool(Core &C = Core::current()) { return C.States.get<Pool>(); }
Pool &openedPool(emu::Fault Otherwise = emu::Fault::QueueMisuse);

inline int eventIds(const Core &C = Core::current()) {
  return static_cast<int>(C.Target.EventIds);
}
/// The name of its HardEvent.
std::string nameOf(emu::Edge Pipes);
[[noreturn]] void failOnTakenIds(emu::Edge Pipes);
void reportFreeId(emu::Edge Pipes, int Id);

inline int lowestFreeId(Core &C, emu::Edge Pipes) {
  int Id = __builtin_ctz(~unsigned{pool(C).takenIds(Pipes)});
  if (Id == eventIds(C))
    failOnTakenIds(Pipes);
  return Id;
}

/// Takes the lowest event id of \p Pipes that is free.
inline int takeId(Core &C, emu::Edge Pipes) {
  int Id = lowestFreeId(C, Pipes);
  pool(C).takenIds(Pipes) |= 1U << Id;
  return Id;
}

inline void releaseId(Core &C, emu::Edge Pipes, int Id) {
  uint8_t &Taken = pool(C).takenIds(Pipes);
  if (Id < 0 || Id >= eventIds(C) || (Taken >> Id & 1) == 0)
    return reportFreeId(Pipes, Id);
  Taken &= ~(1U << Id);
}

inline bool usesMutexes(const Core &C) {
  return C.Kind == CoreKind::Vector && C.Target.QueuesUseMutexes;
}
/// What resetting a pool of mutexes waits for: each copy for its pipe, and
/// copies out for the vector pipe.
void drainCopies();

/// Waits for Slot::Pending, if there is one.
void awaitHandOver(Core &C, Slot &S);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_POOL_POOL_H
