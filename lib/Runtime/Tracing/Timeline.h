//===- Timeline.h - A Chrome trace of what each pipe does -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_TRACING_TIMELINE_H
#define ASC_LIB_RUNTIME_TRACING_TIMELINE_H

#include "Profile/Timing/Schedule.h"
#include "Support/GrowingFile.h"
#include "Support/Json.h"

namespace asc::runtime {

/// Each core is a process, and each pipe a thread. Times are in nanoseconds.
class Timeline {
public:
  explicit Timeline(const std::string &Path);

  /// A launch starts where the one before it has ended.
  void beginLaunch(const profile::Recording &Of);
  void draw(const profile::Slice &Spent);
  void endLaunch();

private:
  /// Where an arrow starts.
  struct Tail {
    uint64_t Track;
    int64_t Time;
  };
  struct BlockState {
    /// Where the last slice of each pipe ends.
    std::array<int64_t, size_t{MaxCoresPerBlock} * profile::NumSinglePipes>
        Ends{};
    /// By the number of the signal.
    std::map<uint32_t, Tail> Tails;
  };

  BlockState &stateOf(uint64_t Block);
  void addEvent(uint64_t Track, Json Event);
  void addArrow(const Tail &From, const Tail &To);

  GrowingFile File;
  std::string Events;
  const profile::Recording *Drawn = nullptr;
  std::map<uint64_t, BlockState> Blocks;
  int64_t LaunchStart = 0, End = 0;
  uint64_t NumArrows = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_TRACING_TIMELINE_H
