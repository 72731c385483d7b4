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
#include <string>

namespace asc::runtime {

struct Block;

/// A copy of some pieces of the host's memory. It keeps its room when it is
/// used again, since a kernel that is replayed once mostly is in each
/// iteration.
class Snapshot {
public:
  void add(char *Start, uint64_t Size) {
    Pieces.push_back({Start, Size});
    Bytes.append(Start, Size);
  }
  /// From the first byte of \p On to its last.
  void add(const AccessEvent &On);
  /// Adds the pieces of \p Other as they are now.
  void addAgain(const Snapshot &Other) {
    for (const Piece &Each : Other.Pieces)
      add(Each.Start, Each.Size);
  }
  void clear() {
    Pieces.clear();
    Bytes.clear();
  }

  /// Where pieces overlap, the earliest prevails.
  void restore() const;

  /// Those of all pieces, one after another.
  const std::string &bytes() const { return Bytes; }

private:
  struct Piece {
    char *Start;
    uint64_t Size;
  };

  std::vector<Piece> Pieces;
  std::string Bytes;
};

/// Calls \p Body on the running core, and then \p Inspect. After that
/// its memories, registers and output are as they were, and no observer has
/// seen anything. Returns false if the instruction faults or writes GM.
bool replay(const std::function<void()> &Body,
            const std::function<void()> &Inspect);

/// What one write has left.
struct Written {
  std::string Bytes;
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
