//===- SignalGraph.h - Order among the blocks of a launch -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A clock has no room for the tracks of other blocks. So a block only counts
// the signals that it has read, and what follows from them is worked out for
// the few pairs of accesses that need it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_SIGNALS_SIGNALGRAPH_H
#define ASC_LIB_RUNTIME_MODELS_SIGNALS_SIGNALGRAPH_H

#include "Models/Clock.h"

#include <map>
#include <memory>

namespace asc::runtime {

/// A number of barriers among all cube cores, and among all vector cores.
using Phases = std::array<int32_t, 2>;
inline constexpr int32_t Never = INT32_MAX;

/// A write to memory that other cores may be waiting for.
struct MemorySignal {
  /// What has finished before it.
  Clock Sent;
  uint64_t Block;
  /// Later signals of one block and sender have higher numbers, and carry more.
  unsigned Sender;
  uint64_t Number;
};

/// Which signals each block has read. It is asked only once all blocks have
/// ended.
class SignalGraph : public State {
public:
  /// An epoch of a track.
  struct Work {
    uint64_t Block;
    unsigned Track;
    int32_t Epoch;
  };

  /// A time at which a block's clock had these counters.
  struct Moment {
    uint64_t Block;
    int32_t Heard;
    Phases After;
  };

  /// The block \p Reader has read \p Signal, which raised its counter to
  /// \p Heard.
  void addRead(std::shared_ptr<const MemorySignal> Signal, uint64_t Reader,
               int32_t Heard);
  /// \p Block has come to a barrier among all cores of a kind.
  void addArrival(uint64_t Block, CoreKind Kind, const Clock &Sent);

  /// Whether \p Later follows \p Earlier by one signal.
  bool isDirectlyBefore(const Work &Earlier, const Moment &Later);
  /// Whether it does by any chain of signals and barriers.
  bool isBefore(const Work &Earlier, const Moment &Later);

  /// Whether some block is taken to have read a signal that it may not have.
  bool HasGuesses = false;
  static constexpr const char *GapOfGuesses =
      "its threads signal in too many cache lines to be followed, so any wait "
      "is taken to have seen the rest of their signals";

private:
  struct Read {
    std::shared_ptr<const MemorySignal> Signal;
    int32_t Heard;
  };
  /// The reads of one block's signals, by their reader and their sender.
  using Reads = std::map<std::pair<uint64_t, unsigned>, std::vector<Read>>;

  struct Arrival {
    unsigned Kind;
    int32_t Heard, Phase;
  };

  /// The first moments that follow some work.
  struct Reach {
    std::map<uint64_t, int32_t> Heard;
    Phases Barriers{Never, Never};
  };

  void prepare();
  Reach reachOf(const Work &Start);

  std::map<uint64_t, Reads> BySource;
  std::map<uint64_t, std::vector<Arrival>> Arrivals;
  std::map<std::tuple<uint64_t, unsigned, int32_t>, Reach> Known;
  bool IsPrepared = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_SIGNALS_SIGNALGRAPH_H
