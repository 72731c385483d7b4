//===- AccessLocks.h - One host thread at a time for a word -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If two host threads compared their accesses to a word with its history in the
// same instant, neither would find the other's. So an access holds a lock from
// its comparison until the history has it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_ACCESSLOCKS_H
#define ASC_LIB_RUNTIME_CHECKERS_ACCESSLOCKS_H

#include "Support/Pattern.h"

#include <atomic>

namespace asc::runtime {

/// The locks that one core holds. All cores share a table of them.
class AccessLocks {
public:
  ~AccessLocks() { release(); }

  /// Waits until no other core holds any of \p Bytes. This one must hold none.
  void acquire(Range Bytes);

  void release() {
    for (std::atomic<bool> *Lock : Held)
      Lock->store(false, std::memory_order_release);
    Held.clear();
  }

private:
  std::vector<std::atomic<bool> *> Held;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_ACCESSLOCKS_H
