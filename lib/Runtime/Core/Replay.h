//===- Replay.h - Runs an instruction again without effect ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_REPLAY_H
#define ASC_LIB_RUNTIME_CORE_REPLAY_H

#include "Core/Observer.h"

#include <functional>
#include <optional>

namespace asc::runtime {

struct Block;

/// A copy of some bytes of the host's memory.
class Snapshot {
public:
  Snapshot(char *Start, uint64_t Size)
      : Start(Start), Bytes(Start, Start + Size) {}
  /// From the first byte of \p On to its last.
  explicit Snapshot(const AccessEvent &On);

  /// The same bytes as they are now.
  Snapshot retaken() const { return {Start, Bytes.size()}; }
  void restore() const { std::copy(Bytes.begin(), Bytes.end(), Start); }

  char *Start;
  std::vector<char> Bytes;
};

/// Calls \p Body on the running core, and then \p Inspect. After that
/// its memories, registers and output are as they were, and no observer has
/// seen anything. Returns false if the instruction faults or writes GM.
bool replay(const std::function<void()> &Body,
            const std::function<void()> &Inspect);

/// What one write has left.
struct Written {
  std::vector<char> Bytes;
  /// It may be that of a whole register, with no lane masked off.
  bool IsWholeRegister;
};

/// Replays \p Body, and returns its writes unless it faults.
std::optional<std::vector<Written>>
resultOfReplay(const std::function<void()> &Body);

/// Is given what runs the instruction that has just ended.
using ReplayFollower = std::function<void(const std::function<void()> &Again)>;

/// Has \p Follow called after each instruction of \p Watched that can be run
/// again, if an observer has set abi::Context::HasReadGarbage meanwhile.
void followReplays(Block &Watched, ReplayFollower Follow);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_REPLAY_H
