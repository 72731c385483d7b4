//===- OtherLoads.h - Further loads of a word by threads --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_OTHERLOADS_H
#define ASC_LIB_RUNTIME_CHECKERS_OTHERLOADS_H

#include "Checkers/ThreadHistory.h"
#include "asc/emu/core/Threads.h"

#include <functional>
#include <unordered_map>

namespace asc::runtime {

/// ThreadHistory has room for one load of a word, and notes only how far apart
/// the others are. That is enough unless flags are to order them before a
/// store, so this keeps them too, for as long as there is room. Any thread may
/// use it.
class OtherLoads {
public:
  /// Adds the loads of one core, and leaves out those of a warp's later lanes.
  class Writer {
  public:
    explicit Writer(OtherLoads &All) : All(All) {}

    void add(uint64_t Word, ThreadAccess Load);

    OtherLoads &All;

  private:
    /// Digests, by their words.
    std::vector<uint64_t> Recent;
  };

  /// Whether some may be missing.
  bool isFull() const { return IsFull.load(std::memory_order_relaxed); }

  /// A load of some bytes in \p Mask that \p Races. If there is none, the loads
  /// of those bytes have been overwritten, and are dropped.
  std::optional<ThreadAccess>
  findOrForget(uint64_t Word, uint32_t Mask,
               const std::function<bool(const ThreadAccess &)> &Races);

private:
  std::atomic<bool> IsFull{false};
  std::mutex Mutex;
  /// Most kernels never ask, so loads are sorted by their words only then.
  std::vector<std::pair<uint64_t, ThreadAccess>> Unsorted;
  std::unordered_map<uint64_t, std::vector<ThreadAccess>> ByWord;
  size_t NumAdded = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_OTHERLOADS_H
