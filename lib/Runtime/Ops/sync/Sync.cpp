//===- Sync.cpp - Ordering between the pipes of a core --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/sync/Sync.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Ops/sync/Pipes.h"
#include "Support/Processor.h"

#include <array>
#include <bitset>
#include <utility>

using namespace asc;
using namespace asc::runtime;

static constexpr uint32_t NumEventIds = 8;

namespace {
struct Flag {
  Pipe From, To;
  uint32_t Id;
  /// The sets that no wait has consumed. Without checks it may exceed one.
  uint64_t Raised = 0;
  Place LastSet = {};
  /// The function that has made that set.
  const char *SetBy = nullptr;
  /// SIMT threads were running when the vector pipe set it.
  bool FollowsThreads = false;
  /// The waits that came before their sets, oldest first.
  std::list<Stalls::Handle> EarlyWaits = {};
};

struct Flags : State {
  static constexpr size_t NumPipes = static_cast<size_t>(Pipe::Fixpipe) + 1;

  /// One more than the flag's index in InUse, or 0.
  uint16_t &slotOf(Pipe From, Pipe To, uint32_t Id) {
    return Slots[static_cast<size_t>(From)][static_cast<size_t>(To)][Id];
  }
  void finish() override;

  uint16_t Slots[NumPipes][NumPipes][NumEventIds] = {};
  std::vector<Flag> InUse;
};

struct Mutex {
  Pipe Holder = Pipe::Scalar;
  /// The pipes that held it when another asked for it, and have yet to unlock
  /// it.
  std::bitset<16> Overtaken;
  bool Held = false;
  bool Blocking = false;
  const abi::Site *LastLock = nullptr;
  /// SIMT threads were running when the vector pipe unlocked it.
  bool FollowsThreads = false;
};

struct Mutexes : State {
  void finish() override;

  std::array<Mutex, NumMutexIds> ById;
};
} // namespace

static void requireId(uint32_t Id, uint32_t Count, const char *What) {
  if (Id >= Count)
    emu::fail(emu::Fault::ArgumentRange,
              "the %s id is %d; it must be from 0 to %u", What,
              static_cast<int32_t>(Id), Count - 1);
}

void emu::barrier(Pipe Which) {
  if (Which != Pipe::Vector)
    orderMemory();
  Core &C = Core::current();
  if (Which != Pipe::All && !hasPipe(C, Which)) {
    // The APIs leave such a barrier out, but a builtin is the instruction
    // itself.
    if (instruction().has(abi::IsBuiltin) && C.TheLaunch.Statics.IsChecked)
      warn(Fault::ArgumentRange, "a %s core has no pipe %s",
           C.Kind == CoreKind::Cube ? "cube" : "vector", pipeName(Which));
    return;
  }
  C.States.get<Stalls>().settle(Which);
  if (Which == Pipe::All)
    C.joinThreads();
  C.notify(SyncEvent{SyncEvent::Barrier, Which, Which});
}

void emu::orderScalarAccesses(mem_dsb_t Memory) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  if (Memory == DSB_ALL || Memory == DSB_DDR)
    Core::current().notify(MemoryBarrierEvent{MemoryBarrierEvent::Global});
}

void emu::cleanCacheLine(const Operand &Within) {
  orderMemory();
  Core::current().notify(CacheEvent{&Within});
}

void emu::cleanCache() {
  orderMemory();
  Core::current().notify(CacheEvent{nullptr});
}

void emu::showMemoryBarrier(MEM_TYPE Kinds) {
  if (Kinds < SS_ALL)
    Core::current().notify(MemoryBarrierEvent{
        Kinds < VS_ALL   ? MemoryBarrierEvent::VectorToVector
        : Kinds < SV_ALL ? MemoryBarrierEvent::VectorToScalar
                         : MemoryBarrierEvent::ScalarToVector});
}

//===----------------------------------------------------------------------===//
// Flags
//===----------------------------------------------------------------------===//

[[gnu::noinline]] static Flag *addFlag(Core &C, Pipe From, Pipe To,
                                       uint32_t Id) {
  requireId(Id, NumEventIds, "event");
  bool HasFrom = hasPipe(C, From);
  bool HasTo = hasPipe(C, To);
  if (!HasFrom || !HasTo)
    return nullptr;
  Flags &All = C.States.get<Flags>();
  All.InUse.push_back({From, To, Id});
  All.slotOf(From, To, Id) = All.InUse.size();
  return &All.InUse.back();
}

/// Null if \p C lacks one of the pipes.
[[gnu::always_inline]] static inline Flag *findFlag(Core &C, Pipe From, Pipe To,
                                                    uint32_t Id) {
  Flags &All = C.States.get<Flags>();
  if (Id < NumEventIds && From <= Pipe::Fixpipe && To <= Pipe::Fixpipe)
    if (uint16_t Slot = All.slotOf(From, To, Id))
      return &All.InUse[Slot - 1];
  return addFlag(C, From, To, Id);
}

static std::string flagName(const Flag &F) {
  return format("flag %s->%s id %u", pipeName(F.From), pipeName(F.To), F.Id);
}

/// Where it was last set. A TPipe and a queue set flags that no line names.
static std::string lastSetOf(const Flag &F) {
  std::string_view By = F.SetBy;
  std::string Line = toString(F.LastSet.Where);
  if (By == "TPipe::TPipe")
    return Line + ", by TPipe's constructor";
  return By.find("::") == By.npos || By.find("SetFlag") != By.npos
             ? Line
             : Line + ", by " + F.SetBy;
}

void Flags::finish() {
  Core &C = Core::current();
  // A wait that never ends is the graver fault, and often the cause.
  C.States.get<Stalls>().finish();
  for (const Flag &F : InUse) {
    if (F.Raised == 0 || !C.TheLaunch.Statics.IsChecked)
      continue;
    emu::instruction().Where = F.LastSet.Where;
    emu::instruction().When = F.LastSet.When;
    emu::enter("the set", F.From);
    emu::report(
        emu::Fault::EventMisuse,
        "%s is still set when the kernel ends, which can break the next\n"
        "it was set at %s",
        flagName(F).c_str(), lastSetOf(F).c_str());
  }
}

[[gnu::always_inline]] static inline void consume(Core &C, Flag &F) {
  --F.Raised;
  if (F.FollowsThreads)
    C.joinThreads();
  C.notify(SyncEvent{SyncEvent::WaitFlag, F.From, F.To, F.Id});
}

[[noreturn]] static void reportMissingSet(const Flag &F,
                                          const std::string &Need) {
  std::string History =
      F.SetBy ? format("its last set, at %s, went to an earlier wait",
                       lastSetOf(F).c_str())
              : "this core has not set it so far";
  emu::fail(emu::Fault::Deadlock,
            "pipe %s waits for %s, and the matching set is missing\n%s\n"
            "the wait holds up %s",
            pipeName(F.To), flagName(F).c_str(), History.c_str(), Need.c_str());
}

[[gnu::noinline]] static void reportSecondSet(const Flag &F) {
  reportPair(
      emu::Fault::EventMisuse,
      format("%s is set twice with no wait in between\nit was first set at %s",
             flagName(F).c_str(), lastSetOf(F).c_str()),
      F.LastSet);
}

[[gnu::noinline]] static void beginEarlyWait(Core &C, Flag &F) {
  if (F.To == Pipe::Scalar)
    reportMissingSet(F, "the rest of the kernel");
  F.EarlyWaits.push_back(C.States.get<Stalls>().add(
      F.To, [&C, From = F.From, To = F.To, Id = F.Id](const std::string &Need) {
        reportMissingSet(*findFlag(C, From, To, Id), Need);
      }));
}

[[gnu::noinline]] static void endEarlyWait(Core &C, Flag &F) {
  C.States.get<Stalls>().remove(F.EarlyWaits.front());
  F.EarlyWaits.pop_front();
  consume(C, F);
}

[[gnu::hot, gnu::always_inline]] void
runtime::setFlag(Core &C, Pipe From, Pipe To, uint32_t Id, bool Strict) {
  Flag *F = findFlag(C, From, To, Id);
  if (!F)
    return;
  C.States.get<Stalls>().settle(From);
  if (Strict && F->Raised != 0)
    reportSecondSet(*F);

  ++F->Raised;
  F->LastSet.Where = C.instruction().Where;
  F->LastSet.When = C.instruction().When;
  F->SetBy = C.instruction().Name;
  F->FollowsThreads = From == Pipe::Vector && C.Threads;
  C.notify(SyncEvent{SyncEvent::SetFlag, From, To, Id});
  if (!F->EarlyWaits.empty())
    endEarlyWait(C, *F);
}

[[gnu::hot, gnu::always_inline]] void runtime::waitFlag(Core &C, Pipe From,
                                                        Pipe To, uint32_t Id) {
  if (To == Pipe::Scalar)
    orderMemory();
  if (Flag *F = findFlag(C, From, To, Id))
    F->Raised != 0 ? consume(C, *F) : beginEarlyWait(C, *F);
}

[[gnu::hot]] void emu::setFlag(Pipe From, Pipe To, uint32_t Id, bool Strict) {
  runtime::setFlag(Core::current(), From, To, Id, Strict);
}

[[gnu::hot]] void emu::waitFlag(Pipe From, Pipe To, uint32_t Id) {
  runtime::waitFlag(Core::current(), From, To, Id);
}

//===----------------------------------------------------------------------===//
// Mutexes
//===----------------------------------------------------------------------===//

/// Null if \p C lacks the pipe.
static Mutex *findMutex(Core &C, Pipe Which, uint32_t Id) {
  requireId(Id, NumMutexIds, "mutex");
  return hasPipe(C, Which) ? &C.States.get<Mutexes>().ById[Id] : nullptr;
}

void Mutexes::finish() {
  for (const Mutex &M : ById) {
    if ((!M.Held && M.Overtaken.none()) ||
        !Core::current().TheLaunch.Statics.IsChecked)
      continue;
    emu::instruction().Where = M.LastLock;
    emu::enter("the lock", Pipe::Scalar);
    emu::report(emu::Fault::EventMisuse,
                "mutex %ld is still locked when the kernel ends",
                &M - ById.data());
  }
}

static void release(Core &C, Mutex &M, Pipe Which, uint32_t Id) {
  C.States.get<Stalls>().settle(Which);
  M.FollowsThreads |= Which == Pipe::Vector && C.Threads;
  C.notify(SyncEvent{SyncEvent::Unlock, Which, Which, Id});
}

void emu::lock(Pipe Which, uint32_t Id, bool Blocking, bool Strict) {
  if (Which == Pipe::Scalar)
    orderMemory();
  Core &C = Core::current();
  Mutex *M = findMutex(C, Which, Id);
  if (!M)
    return;
  // This pipe waits for the holder's unlock, which is still to come. The
  // holder's work so far is certain to be before that.
  if (M->Held && M->Holder != Which) {
    M->Overtaken.set(static_cast<unsigned>(M->Holder));
    release(C, *M, M->Holder, Id);
    M->Held = false;
  }
  if (Strict && M->Held)
    report(Fault::EventMisuse,
           "mutex %u is locked twice with no unlock in between\n"
           "it was first locked at %s",
           Id, toString(M->LastLock).c_str());
  M->Held = true;
  M->Holder = Which;
  M->Blocking = Blocking;
  M->LastLock = emu::instruction().Where;
  if (!Blocking)
    return;
  if (Which != Pipe::Vector && std::exchange(M->FollowsThreads, false))
    C.joinThreads();
  C.notify(SyncEvent{SyncEvent::Lock, Which, Which, Id});
}

void emu::unlock(Pipe Which, uint32_t Id, bool Blocking, bool Strict) {
  Core &C = Core::current();
  Mutex *M = findMutex(C, Which, Id);
  if (!M)
    return;
  if (auto Bit = static_cast<unsigned>(Which); M->Overtaken.test(Bit)) {
    M->Overtaken.reset(Bit);
    return release(C, *M, Which, Id);
  }
  if (Strict && !M->Held)
    report(Fault::EventMisuse, "mutex %u is not locked", Id);
  if (Strict && M->Blocking != Blocking)
    report(Fault::EventMisuse,
           "mutex %u is unlocked in another mode than it was locked in\n"
           "it was locked at %s",
           Id, toString(M->LastLock).c_str());
  M->Held = false;
  release(C, *M, Which, Id);
}
