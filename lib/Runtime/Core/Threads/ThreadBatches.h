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

  /// Adds the \p Bits of the 64 bytes around the host's \p Address. Returns
  /// false if the access must be shown at once.
  [[gnu::always_inline]] bool add(uint64_t Address, uint64_t Bits, bool Writes,
                                  const abi::Site *Where) {
    // Adjacent lines stay adjacent, so that they are collected in long runs.
    uint64_t Start = hashInto(LineBits, (Address / 64 >> LineBits) +
                                            reinterpret_cast<uint64_t>(Where));
    Line &Own = Lines[Writes][(Start + Address / 64) % (1 << LineBits)];
    if (Own.Index != Address / 64 || Own.Where != Where)
      replace(Own, Address / 64, Writes, Where);
    if (Bits & ~Own.CanWait)
      return false;
    Own.Touched |= Bits;
    return true;
  }

  /// Shows all that it has collected, since other code is about to run.
  void show();

private:
  struct Line {
    /// Its address, divided by 64.
    uint64_t Index;
    const abi::Site *Where;
    /// Masks of its bytes.
    uint64_t CanWait, Touched;
  };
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
