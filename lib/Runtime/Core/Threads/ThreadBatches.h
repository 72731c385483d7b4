//===- ThreadBatches.h - Plain accesses of threads, in bulk -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To the observers of a core's pipes, all its threads are the vector pipe. So
// as long as none of those has anything to report, what each line of the
// threads has touched is only collected, and is shown to them when the threads
// stop.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_THREADS_THREADBATCHES_H
#define ASC_LIB_RUNTIME_CORE_THREADS_THREADBATCHES_H

#include "Core/Core.h"
#include "Support/ByteSet.h"
#include "Support/Hash.h"

namespace asc::runtime {

class ThreadBatches {
public:
  /// The \p Asked observers say what can wait. \p Model is only shown it.
  ThreadBatches(Core &Watched, const Instruction &Caller,
                std::vector<Observer *> Asked, Observer &Model);

  /// What one line of the source touches in 64 bytes.
  struct Line {
    bool isFor(uint64_t OtherIndex, const abi::Site *OtherWhere) const {
      return Index == OtherIndex && Where == OtherWhere;
    }
    /// Returns false if the access of these bytes must be shown at once.
    bool add(uint64_t Bits) {
      if (Bits & ~CanWait)
        return false;
      Touched |= Bits;
      return true;
    }

    /// Their address on the host, divided by 64.
    uint64_t Index;
    const abi::Site *Where;
    /// Masks of the bytes.
    uint64_t CanWait, Touched;
  };

  /// The result may be kept, and used for as long as it isFor() the same.
  [[gnu::always_inline]] Line &lineFor(uint64_t Index, bool Writes,
                                       const abi::Site *Where) {
    // Adjacent lines stay adjacent, so that they are collected in long runs.
    uint64_t Start = hashInto(LineBits, (Index >> LineBits) +
                                            reinterpret_cast<uint64_t>(Where));
    Line &Own = Lines[Writes][(Start + Index) % (1 << LineBits)];
    if (!Own.isFor(Index, Where))
      replace(Own, Index, Writes, Where);
    return Own;
  }

  /// Shows all that it has collected, since other code is about to run.
  void show();

private:
  static constexpr unsigned LineBits = 7;

  [[clang::preserve_most]] void replace(Line &Old, uint64_t Index, bool Writes,
                                        const abi::Site *Where);
  void collect(const Line &Old, bool Writes);
  uint64_t canWaitUntil(uint64_t Address, bool Writes, const abi::Site *Where);
  template <typename Function>
  void withEvent(Range Bytes, bool Writes, const abi::Site *Where,
                 Function Use);

  Core &Watched;
  /// The call that has started the threads.
  const Instruction Caller;
  const std::vector<Observer *> Asked;
  Observer &Model;
  const Range Unified;

  // Each array has those of loads, and those of stores.
  Line Lines[2][1 << LineBits]{};
  /// The host's addresses at which an access is known to be able to wait.
  Ranges Clear[2];
  /// In the order of their first use, which makes the reports repeatable.
  std::vector<std::pair<const abi::Site *, ByteSet>> Collected[2];
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_THREADS_THREADBATCHES_H
