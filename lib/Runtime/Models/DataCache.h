//===- DataCache.h - The data cache of scalar code --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the chip, each core's scalar loads and stores of GM go through a cache of
// its own, which nothing keeps coherent. A line reaches GM whole, when it is
// cleaned or replaced. Here every access reaches GM at once, and this model
// keeps what each core would see instead.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_DATACACHE_H
#define ASC_LIB_RUNTIME_MODELS_DATACACHE_H

#include "Models/Findings.h"
#include "Models/Ordering.h"
#include "Models/Signals/SignalGraph.h"

namespace asc::runtime {

struct CacheLine {
  static constexpr uint64_t Size = 64;

  Range bytes() const { return {Address, Address + Size}; }

  uint64_t Address;
  /// A bit for each byte that has been stored.
  uint64_t Dirty;
  /// Since its last store, the core has loaded stored bytes again, and has not
  /// cleaned the line itself. It may well be the only one to use them.
  bool IsScratch;
  Core *Owner;
  /// Its first store, or else the load that has fetched it.
  Instruction Instr;
  /// The counters of the clock at that store.
  Phases After;
  int32_t Heard;
  /// The epoch of scalar code in which it goes to GM.
  int32_t Epoch;
  /// What the core sees.
  char Bytes[Size];
};

/// A line and GM differ in a way that decides a result.
struct Incoherence {
  enum Kind : uint8_t {
    /// A load gets old bytes; or a store dirties a line that has some.
    StaleLine,
    /// Something reads bytes whose new values have not reached GM.
    ReadsOldBytes,
    /// Something writes bytes that the line will overwrite.
    WritesUnderLine,
    /// The kernel ends, and drops the line.
    Lost
  };

  Kind TheKind;
  const CacheLine &Line;
  Range Bytes;
  /// Null if the line is lost.
  const AccessEvent *Revealing;
};

class DataCache final : public Observer {
public:
  DataCache(const abi::Kernel &Kernel, const Ordering &Order)
      : Kernel(Kernel), Order(Order) {}

  void onAccess(const AccessEvent &T) override {
    settle();
    if (T.Memory == Space::Global && (NumDirty != 0 || T.isScalar()))
      onGlobal(T);
  }
  uint64_t canWaitUntil(const AccessEvent &First, uint64_t End) override {
    settle();
    return First.Memory == Space::Global ? firstDirty({First.Bytes.Begin, End})
                                         : End;
  }
  void onCrossCore(Core &, const Instruction &,
                   const CrossCoreEvent &) override {
    settle();
  }
  void onCache(Core &By, const Instruction &Instr,
               const CacheEvent &Event) override;
  void onReturn(Core &By) override;

  /// Each dirty line, as it goes to GM.
  const Findings<CacheLine> &writeBacks() const { return WriteBacks; }
  /// Those of them that the kernel has asked for.
  const Findings<CacheLine> &cleans() const { return Cleans; }
  /// Those that can be seen within the block.
  const Findings<Incoherence> &incoherences() const { return Incoherences; }

private:
  /// 32 KiB, which no chip's cache exceeds.
  static constexpr size_t Sets = 64, Ways = 8, NumLines = Sets * Ways;

  /// Why a line leaves its cache.
  enum class Cause : uint8_t { Implicit, Clean, KernelEnd };

  struct Cache {
    /// Leaves the lines uninitialised, since most are never used.
    Cache() {} // NOLINT(modernize-use-equals-default)

    /// The address of each line, or 0.
    std::array<uint64_t, NumLines> Tags{};
    std::array<uint8_t, Sets> NextWay{};
    /// The indices of the dirty lines.
    std::vector<uint16_t> Dirty;
    std::array<CacheLine, NumLines> Lines;
  };

  /// A store is shown before it is made, so its value is read afterwards.
  void settle() {
    if (!Stored.empty())
      readStores();
  }
  void readStores();
  /// The start of the first dirty line that meets \p Bytes, or else their end.
  uint64_t firstDirty(Range Bytes) const;
  void onGlobal(const AccessEvent &T);
  void onCached(const AccessEvent &T, Range Bytes);
  void onBypass(const AccessEvent &T);
  void drop(Cache &From, size_t Index, Cause Why = Cause::Implicit);
  void clean(const Core &Owner, uint64_t Address, Cause Why = Cause::Implicit);

  const abi::Kernel &Kernel;
  const Ordering &Order;
  std::array<std::unique_ptr<Cache>, MaxCoresPerBlock> Caches;
  size_t NumDirty = 0;
  std::vector<std::pair<CacheLine *, Range>> Stored;
  Findings<CacheLine> WriteBacks, Cleans;
  Findings<Incoherence> Incoherences;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_DATACACHE_H
