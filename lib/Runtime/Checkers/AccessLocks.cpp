//===- AccessLocks.cpp - One host thread at a time for a word -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/AccessLocks.h"
#include "Support/Hash.h"

#include <thread>

using namespace asc::runtime;

static constexpr uint64_t BytesPerLock = 256;
static constexpr unsigned TableBits = 12;

/// Each has a line of the host's cache to itself.
static struct alignas(64) {
  std::atomic<bool> IsHeld;
} Table[1 << TableBits];

void AccessLocks::acquire(Range Bytes) {
  for (uint64_t Part = Bytes.Begin / BytesPerLock;
       Part * BytesPerLock < Bytes.End; ++Part)
    Held.push_back(&Table[hashInto(TableBits, Part)].IsHeld);
  // All take them in the same order, so that none waits for another in a ring.
  if (Held.size() > 1) {
    std::sort(Held.begin(), Held.end());
    Held.erase(std::unique(Held.begin(), Held.end()), Held.end());
  }
  for (std::atomic<bool> *Lock : Held)
    while (Lock->exchange(true, std::memory_order_acquire))
      std::this_thread::yield();
}
