//===- MemorySignals.h - Cores that wait through memory ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A core may wait for another by reading a flag in memory: with a volatile,
// atomic or uncached load, or with any read in a loop that the flag ends. The
// reader then follows whatever had finished before the writes that it has seen.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_MEMORYSIGNALS_H
#define ASC_LIB_RUNTIME_MODELS_MEMORYSIGNALS_H

#include "Models/Findings.h"
#include "Models/Ordering.h"
#include "Models/SignalGraph.h"

#include <optional>

namespace asc::runtime {

/// It must see each event before Ordering does.
class MemorySignals final : public Observer {
public:
  explicit MemorySignals(Block &Watched);
  void follow(Ordering &Pipes) { Order = &Pipes; }

  void onAccess(const AccessEvent &T) override;
  void onSync(Core &By, const Instruction &, const SyncEvent &) override {
    settle(By);
  }
  void onCrossCore(Core &By, const Instruction &,
                   const CrossCoreEvent &) override {
    settle(By);
  }
  void onCache(Core &By, const Instruction &, const CacheEvent &) override {
    onClean(By);
  }
  void onReturn(Core &By) override { onClean(By); }

  /// What each signal has carried. Later work is not covered by it.
  const Findings<Clock> &sent() const { return Sent; }

private:
  /// An access is shown before it is made, so its effect on its own core waits
  /// until that core's next event.
  struct Unsettled {
    /// Whether either of the next two is set.
    bool Exists = false;
    /// The track that has sent a signal; and the one that has read some bytes.
    std::optional<unsigned> Sender, Reader;
    Pattern Bytes;
    /// The signals of stores that are still in the data cache.
    std::vector<std::shared_ptr<MemorySignal>> Cached;
  };

  void settle(Core &By) {
    if (Cores[By.IndexInBlock].Exists)
      finishAccess(By);
  }
  void finishAccess(Core &By);
  void onClean(Core &By);
  void onThreadSignal(const AccessEvent &T);
  Clock clockOfSignal(const Core &By, unsigned Track) const;
  void send(const AccessEvent &T);
  void receive(unsigned Track, const Pattern &Bytes);

  Block &Watched;
  Ordering *Order = nullptr;
  /// Whether a plain write may be a signal.
  const bool Waits;
  bool HasThreadSignals = false;
  std::array<Unsettled, MaxCoresPerBlock> Cores;
  uint64_t NumSent = 0, NumRead = 0;
  int32_t Heard = 0;
  /// The number of the latest signal that a track has read from each sender.
  std::map<std::tuple<unsigned, uint64_t, unsigned>, uint64_t> Latest;
  Findings<Clock> Sent;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_MEMORYSIGNALS_H
