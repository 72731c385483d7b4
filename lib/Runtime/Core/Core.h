//===- Core.h - One cube or vector core, running one block ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_CORE_H
#define ASC_LIB_RUNTIME_CORE_CORE_H

#include "Core/GlobalMemory.h"
#include "Core/Observer.h"
#include "Core/State.h"
#include "Support/ReadAhead.h"
#include "asc/emu/core/Types.h"

#include <array>
#include <csetjmp>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace asc::runtime {

class Launch;
class ThreadBlock;
struct Block;

/// Makes \p Other the current instruction again, and returns the one that it
/// replaces. The number stays, so that numbers go on rising whichever core
/// runs, and no two instructions of a block share one.
inline Instruction resumeInstruction(Instruction Other) {
  Other.Number = emu::instruction().Number;
  return std::exchange(emu::instruction(), Other);
}

/// Makes another instruction the current one, for as long as it lives. No other
/// core may run meanwhile.
class InstructionScope {
public:
  explicit InstructionScope(const Instruction &Other)
      : Saved(std::exchange(emu::instruction(), Other)) {}
  ~InstructionScope() { emu::instruction() = Saved; }
  InstructionScope(const InstructionScope &) = delete;
  InstructionScope &operator=(const InstructionScope &) = delete;

private:
  const Instruction Saved;
};

class Core {
public:
  Core(Block &Parent, CoreKind Kind, uint32_t SubIndex);
  ~Core();

  /// The core whose code is running on this host thread.
  static Core &current() {
    if (!Active)
      failOutsideKernel();
    return *Active;
  }

  /// Points the thread-local state that compiled code reads at this core.
  void activate();

  /// Runs the kernel to its end. This is the body of the core's scalar task.
  void run();

  /// Makes it a fresh core of its block, which has a new index. It is running,
  /// and the block is reusable.
  void restart();

  /// The size of \p Memory, or 0 if this core has none.
  uint64_t size(Space Memory) const {
    return Sizes[static_cast<unsigned>(Memory)];
  }
  char *base(Space Memory) const;
  /// Lets the kernel reach the reserved bytes at the end of \p Memory too.
  void unlockReserved(Space Memory);

  /// The one among RecentRegions that holds \p Address, or null.
  const Region *recentRegionOf(uint64_t Address) const {
    for (const Region *R : RecentRegions)
      if (R && Address - R->Begin < R->Size)
        return R;
    return nullptr;
  }

  /// Waits for the SIMT threads that this core has started, if any.
  void joinThreads();

  /// Has \p Gate called at the start of each instruction, until it returns
  /// false. A gate may wait, or report a fault.
  void addGate(std::function<bool()> Gate);
  void passGates();

  /// The same as emu::instruction(), without a look-up of thread-local storage.
  Instruction &instruction() const { return Context.Current; }

  /// Shows the observers an event of the current instruction.
  void notify(const ResultEvent &Event) {
    notify(Topic::Results, &Observer::onResult, Event);
  }
  [[gnu::always_inline]] void notify(const SyncEvent &Event) {
    notify(Topic::LocalSyncs, &Observer::onSync, Event);
  }
  void notify(const CrossCoreEvent &Event) {
    notify(Topic::CrossCoreSyncs, &Observer::onCrossCore, Event);
  }
  void notify(const CacheEvent &Event) {
    notify(Topic::Caches, &Observer::onCache, Event);
  }
  [[gnu::always_inline]] void notify(const QueueEvent &Event) {
    notify(Topic::Queues, &Observer::onQueue, Event);
  }
  void notify(const ExtremumEvent &Event) {
    notify(Topic::Extrema, &Observer::onExtremum, Event);
  }
  void notify(const WorkEvent &Event) {
    notify(Topic::Work, &Observer::onWork, Event);
  }
  void notify(const MemoryBarrierEvent &Event) {
    notify(Topic::MemoryBarriers, &Observer::onMemoryBarrier, Event);
  }

  /// Shows the observers the batches that they must see before the \p Next
  /// access, or all of them. See AccessBatching.h.
  void endBatches(const AccessEvent *Next = nullptr) {
    if (BatchesOpen != 0)
      endBatchesBefore(Next);
  }

  /// Whether it is making a read that can end a loop which waits.
  bool testsForEndOfWait() const { return WaitLoops >= abi::WaitTest; }

  /// Such as "block 3, vector core 1".
  std::string name() const;

  Launch &TheLaunch;
  const Chip &Target;
  Block &TheBlock;
  /// That of its host thread.
  abi::Context &Context = __asc_context;
  const CoreKind Kind;
  /// Its index among the block's cores of this kind.
  const uint32_t SubIndex;
  const uint32_t IndexInBlock;
  /// The pipes and the memories that it has.
  const CoreInfo Info;
  /// A bit for each batch that is open.
  uint8_t BatchesOpen = 0;
  /// The sum of the changes given to `__asc_wait_loop`, and a digest of what it
  /// has read in this iteration.
  uint32_t WaitLoops = 0;
  uint64_t Watched = 0;

  ReadAhead NextTile;
  StateSet States;
  std::unique_ptr<ThreadBlock> Threads;
  /// What the kernel has printed.
  std::string Output;
  /// The parts of GM that were last found, which spare most searches.
  std::array<const Region *, 4> RecentRegions{};
  /// The latest addresses that emu::lend() has returned, newest first.
  std::array<uint64_t, 4> LentElements{UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                       UINT64_MAX};
  /// While it fills UB with a scalar, the 32-byte block that it repeats.
  const char *FillBlock = nullptr;
  /// Their copies in emu::Current are what inline code reads.
  bool SaturatesHalves;
  uint64_t Control;

private:
  [[noreturn]] static void failOutsideKernel();
  template <typename Handler, typename Event>
  [[gnu::always_inline]] inline void notify(Topic About, Handler Handle,
                                            const Event &What);
  void endBatchesBefore(const AccessEvent *Next);
  /// Sets how many instructions may be issued before passGates() is called.
  void grantSteps();
  bool stopsAtEachInstruction() const;

  static inline thread_local Core *Active = nullptr;

  char *Memories;
  std::array<uint64_t, NumSpaces> Sizes{};
  std::vector<std::function<bool()>> Gates;
  int32_t GatedInstructions = 0;
};

/// The cores that share one block index. They run on one host thread.
struct Block {
  Block(Launch &Parent, uint64_t Index);
  ~Block();

  /// Whether this is its first report of \p Kind at these places. The rest
  /// would be merged with it, and need not be worded.
  bool isFirstReport(emu::Fault Kind, const abi::Site *Where,
                     const abi::Site *Other = nullptr) {
    return !isReplaying() && Reported.emplace(Kind, Where, Other).second;
  }

  /// The same for a warning, which must not hide an error at its place.
  bool isFirstWarning(emu::Fault Kind, const abi::Site *Where) {
    static constexpr abi::Site AsWarning{};
    return isFirstReport(Kind, Where, &AsWarning);
  }

  /// Whether an instruction is only being run again; see Replay.h.
  bool isReplaying() const { return ReplayExit != nullptr; }

  /// Whether it has left nothing behind but the contents of UB, so that it can
  /// stand for another block of the launch.
  bool isReusable() const;

  /// Whether it runs on a vector core of a chip that shares its core. Such
  /// blocks are a task of their own, which the registers `block_idx` and
  /// `block_num` describe. Any other launch is one task.
  bool isVectorOnly() const;
  uint64_t indexInTask() const;
  uint64_t blocksInTask() const;

  Launch &TheLaunch;
  uint64_t Index;
  /// The cube core, if any, comes first.
  std::vector<std::unique_ptr<Core>> Cores;
  StateSet States;
  ObserverSet Observers;
  unsigned RunningCores = 0;
  /// Its place on the chip, if it has asked. Blocks in one place take turns.
  std::optional<uint64_t> Place;
  /// Where a fault leads while an instruction is only replayed.
  std::jmp_buf *ReplayExit = nullptr;
  /// Copies of parts of GM, by their addresses, which a replay reads instead.
  std::vector<std::pair<uint64_t, std::string>> Substitutes;
  std::set<std::tuple<emu::Fault, const abi::Site *, const abi::Site *>>
      Reported;
};

template <typename Handler, typename Event>
void Core::notify(Topic About, Handler Handle, const Event &What) {
  const std::vector<Observer *> &Audience = TheBlock.Observers.of(About);
  if (Audience.empty())
    return;
  NextTile.fetchSome();
  endBatches();
  for (Observer *O : Audience)
    (O->*Handle)(*this, instruction(), What);
}

bool AccessEvent::polls() const {
  // Flags are small, even with a cache line for each core.
  constexpr uint64_t MaxPolledBytes = uint64_t{32} * 1024;
  return By.WaitLoops != 0 && isShared() && !writes() && !InThread &&
         Bytes.size() <= MaxPolledBytes &&
         (!isScalar() || By.testsForEndOfWait());
}

/// The chip that the running kernel is built for.
inline const Chip &runningChip() { return Core::current().Target; }

/// Finds the memory that a pointer without a space points into. One into the
/// running task's stack stays as it is.
emu::Operand resolve(const Core &C, emu::Operand Start);

/// The core whose memory \p Start is in, for an instruction of \p Running.
/// Reports one that the block does not have.
Core &ownerOf(Core &Running, const emu::Operand &Start);

/// The end of the array, buffer or memory that on-chip \p Start is within, or 0
/// if it is not.
uint64_t endOfBuffer(const Core &C, const emu::Operand &Start);

/// Such as "UB+0x100" or "GM allocation 2+0x40", the same in every run.
std::string describeAddress(const emu::Operand &Start);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_CORE_H
