//===- ThreadFlags.h - Which flags SIMT threads raise and read --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A thread follows an access if it has read a flag that was raised after it, or
// one whose raiser follows it. That is worked out only for the few accesses
// that conflict. The lanes of a warp count as one, and each doubt is settled in
// favour of an order.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_THREADFLAGS_H
#define ASC_LIB_RUNTIME_CHECKERS_THREADFLAGS_H

#include "Checkers/ThreadHistory.h"
#include "Core/State.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace asc::runtime {

/// Of one launch. Any host thread may use it.
class ThreadFlags : public State {
public:
  /// A warp, its core's time, and the time of that core's last barrier.
  struct Moment {
    uint32_t Agent, Warp, Time, Barrier;
  };

  /// For some warps, the times before which one warp follows their work.
  class Knowledge {
    friend class ThreadFlags;

    /// Returns whether that is news.
    bool learn(const Moment &Of);
    bool covers(uint32_t Agent, uint32_t Warp, uint32_t Time) const;

    uint32_t Owner = AnyWarp;
    std::unordered_map<uint64_t, uint32_t> Times;
  };

  enum class Verdict : uint8_t {
    Unordered,
    Ordered,
    /// Only a core that listens to all may lie between the two.
    Guessed,
    /// There was no room or no time to find out.
    Unknown
  };

  /// The words from this one on stand for the chip's signals between cores.
  static constexpr uint64_t FirstSignal = uint64_t{1} << 62;

  /// The warp \p By is about to read the flag in \p Word; or to store to it,
  /// which raises it if it is a flag. An atomic does both.
  void listen(uint64_t Word, const Moment &By);
  void store(uint64_t Word, const Moment &By);
  /// A core has waited in a way that is not followed here.
  void listenToAll(uint32_t Agent);
  /// Advances the \p Times of the agents to their raises of a signal.
  void readRaises(uint64_t Word, std::vector<uint32_t> &Times);
  /// Drops what one core has done with a signal.
  void forget(uint64_t Word, uint32_t Agent);

  /// Whether a chain of flags leads from \p Earlier to \p Later, whose warp
  /// has last listened to \p Word. \p Known belongs to that core, and saves
  /// most searches.
  Verdict compare(const ThreadAccess &Earlier, const Moment &Later,
                  uint64_t Word, Knowledge &Known);

private:
  static constexpr uint32_t AnyWarp = AnyRank, Never = UINT32_MAX;

  /// What one warp has done with one flag.
  struct Use {
    /// The latest raise.
    Moment Raised;
    uint32_t FirstHeard = Never;
  };
  /// What the warps of one core have.
  struct Uses {
    uint64_t Word;
    std::vector<Use> ByWarp;
    bool IsHeard = false;
  };

  /// A set of words that may seem to hold others too.
  class WordFilter {
  public:
    void add(uint64_t Word);
    bool mayHave(uint64_t Word) const;

  private:
    std::array<std::atomic<uint64_t>, 1 << 16> Bits{};
  };

  Use *useOf(uint64_t Word, const Moment &By, bool Listens);
  bool hasRaisedSince(const ThreadAccess &Earlier, uint64_t Word) const;
  Verdict search(const ThreadAccess &Earlier, const Moment &Later);

  /// The words that are known to be flags, and those whose plain stores before
  /// that have found no room.
  WordFilter Listened, Stored;
  std::atomic<uint32_t> NumEarlyStores{0};
  std::atomic<bool> IsFull{false};

  std::mutex Mutex;
  std::unordered_map<uint64_t, std::map<uint32_t, Uses>> ByWord;
  /// The flags that each has heard.
  std::unordered_map<uint32_t, std::vector<const Uses *>> ByAgent;
  std::unordered_set<uint32_t> ListenToAll;
  size_t NumUses = 0;
  /// How many more steps the searches may take.
  int64_t Budget = 1 << 24;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_THREADFLAGS_H
