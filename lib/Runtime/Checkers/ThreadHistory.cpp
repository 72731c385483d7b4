//===- ThreadHistory.cpp - Who touched a word last ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/ThreadHistory.h"
#include "Support/Fiber.h"

#include <sys/mman.h>

using namespace asc;
using namespace asc::runtime;

namespace {
/// What is left of an old access. It is never 0, since its mask is not.
struct Summary {
  /// In a launch with few cores, the agent has six bits for the warp below it.
  uint32_t Thread : 17, HasWarp : 1, Mask : 4, How : 3, Line : 7;
};
} // namespace

static constexpr uint32_t WarpBits = 6;

ThreadHistory::Storage &ThreadHistory::storage() {
  static Storage *Pages = [] {
    char *Low = mapPages(sizeof(Storage));
    // The cells of a small array already outnumber what the TLB covers.
    madvise(Low, sizeof(Storage), MADV_HUGEPAGE);
    return reinterpret_cast<Storage *>(Low);
  }();
  return *Pages;
}

ThreadHistory::ThreadHistory() : Store(storage()) {
  // Each launch has later times than the last, until the 30 bits run out.
  static uint32_t Launches = 0;
  if (++Launches == 1 << (30 - TickBits)) {
    madvise(&Store, sizeof(Store), MADV_DONTNEED);
    Launches = 1;
  }
  Origin = Launches << TickBits;
}

ThreadHistory::~ThreadHistory() {
  for (size_t Index : Made)
    munmap(Store.Chunks[Index].exchange(nullptr), sizeof(Summary) << IndexBits);
}

uint32_t ThreadHistory::numberOf(const abi::Site *Where) {
  for (uint32_t Number = 1; Number != Sites.size(); ++Number) {
    const abi::Site *Known = Sites[Number].load(std::memory_order_relaxed);
    if (Known == Where ||
        (!Known && (Sites[Number].compare_exchange_strong(Known, Where) ||
                    Known == Where)))
      return Number;
  }
  return 0;
}

void ThreadHistory::summarize(Cell Old, bool Exclusive, uint64_t Address) {
  uint64_t Tag = Old[1] >> SiteBits;
  auto &Slot = Store.Chunks[Tag / 4];
  if (!Slot.load(std::memory_order_acquire)) {
    std::scoped_lock Lock(Mutex);
    if (!Slot) {
      char *Pages = mapPages(sizeof(Summary) << IndexBits);
      madvise(Pages, sizeof(Summary) << IndexBits, MADV_HUGEPAGE);
      Slot = reinterpret_cast<std::atomic<uint32_t> *>(Pages);
      Made.push_back(Tag / 4);
    }
  }

  uint64_t Word = Address / 4 + (tagOf(Address) - Tag) * Skew;
  std::atomic<uint32_t> &Place =
      Slot.load(std::memory_order_relaxed)[Word % (1 << IndexBits)];
  if (!Exclusive && Place.load(std::memory_order_relaxed) != 0)
    return;
  ThreadAccess A = unpack(Old, Exclusive);
  bool HasWarp = A.Agent >> (AgentBits - WarpBits) == 0;
  Summary New{HasWarp ? A.Agent << WarpBits | A.Rank / WarpThreads : A.Agent,
              HasWarp, A.Mask, static_cast<uint32_t>(A.How), numberOf(A.Where)};
  Place.store(__builtin_bit_cast(uint32_t, New), std::memory_order_relaxed);
}

ThreadAccess ThreadHistory::expand(uint32_t Bits) const {
  auto Old = __builtin_bit_cast(Summary, Bits);
  uint32_t Thread = Old.Thread;
  // It is given the earliest time, so any barrier or fence orders it.
  return {Sites[Old.Line].load(std::memory_order_relaxed),
          Origin + 1,
          Old.HasWarp ? Thread >> WarpBits : Thread,
          Old.HasWarp ? Thread % (1 << WarpBits) * WarpThreads : AnyRank,
          Old.Mask,
          Role(Old.How),
          /*IsSummary=*/true};
}
