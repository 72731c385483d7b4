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
// What is left of an old access, in one of two forms. It is never 0, since its
// mask is not.
struct Summary {
  uint32_t HasThread : 1, Mask : 4, Agent : 17, How : 3, Line : 7;
};
struct ThreadSummary {
  uint32_t HasThread : 1, Mask : 4, Rank : 11, Stretch : 16;
};
} // namespace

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
      HasSummaries = true;
    }
  }

  uint64_t Word = Address / 4 + (tagOf(Address) - Tag) * Skew;
  std::atomic<uint32_t> &Place =
      Slot.load(std::memory_order_relaxed)[Word % (1 << IndexBits)];
  ThreadAccess A = unpack(Old, Exclusive);
  uint32_t Since = publishedBy(A.Agent).Barrier.load(std::memory_order_relaxed);
  bool IsBehindBarrier = A.Time < Since;
  uint32_t Displaced = 0;
  if (uint32_t Known = Exclusive ? 0 : Place.load(std::memory_order_acquire)) {
    // A shared access replaces only what its own core can no longer race with.
    if (IsBehindBarrier)
      return;
    ThreadAccess Before = expand(Known);
    if (Before.Agent != A.Agent ||
        (Before.Rank != AnyRank && Before.Time >= Since))
      return;
    if (std::optional<ThreadAccess> Stored = expand(Known, /*Exclusive=*/true))
      Displaced = withoutThread(*Stored);
  }
  Place.store(IsBehindBarrier ? withoutThread(A)
                              : withThread(A, Since, Displaced),
              std::memory_order_release);
}

uint32_t ThreadHistory::withoutThread(const ThreadAccess &A) {
  Summary New{false, A.Mask, A.Agent, static_cast<uint32_t>(A.How),
              numberOf(A.Where)};
  return __builtin_bit_cast(uint32_t, New);
}

/// \p Since is the time of the last barrier before \p A.
uint32_t ThreadHistory::withThread(const ThreadAccess &A, uint32_t Since,
                                   uint32_t Displaced) {
  auto Summarize = [&](uint32_t Index) {
    return __builtin_bit_cast(uint32_t,
                              ThreadSummary{true, A.Mask, A.Rank, Index});
  };
  // It may be left from an earlier launch.
  std::atomic<uint32_t> &Latest = publishedBy(A.Agent).Latest;
  uint32_t First = Latest;
  if (First >= NumStretches)
    First = 0;
  for (uint32_t Index = First; Index != 0;) {
    const Stretch &Each = Store.Stretches[Index];
    if (Each.Agent != A.Agent || Each.Time != Since)
      break;
    if (Each.Where == A.Where && Each.How == A.How &&
        Each.Displaced == Displaced)
      return Summarize(Index);
    Index = Each.Previous;
  }

  std::scoped_lock Lock(Mutex);
  uint32_t Index = NumStretches;
  if (Index == std::size(Store.Stretches)) {
    HasOverflowed = true;
    return Displaced ? Displaced : withoutThread(A);
  }
  Store.Stretches[Index] = {A.Where, Since, A.Agent, A.How, Displaced, First};
  ++NumStretches;
  Latest = Index;
  return Summarize(Index);
}

ThreadAccess ThreadHistory::expand(uint32_t Bits) const {
  if (auto Old = __builtin_bit_cast(Summary, Bits); !Old.HasThread)
    return {Sites[Old.Line].load(std::memory_order_relaxed),
            Origin + 1,
            Old.Agent,
            AnyRank,
            Old.Mask,
            Role(Old.How)};
  auto Old = __builtin_bit_cast(ThreadSummary, Bits);
  const Stretch &In = Store.Stretches[Old.Stretch];
  return {In.Where, In.Time, In.Agent, Old.Rank, Old.Mask, In.How};
}

std::optional<ThreadAccess> ThreadHistory::expand(uint32_t Bits,
                                                  bool Exclusive) const {
  if (ThreadAccess A = expand(Bits); isExclusive(A.How) == Exclusive)
    return A;
  auto Old = __builtin_bit_cast(ThreadSummary, Bits);
  uint32_t Displaced =
      Old.HasThread ? Store.Stretches[Old.Stretch].Displaced : 0;
  return Displaced ? std::optional(expand(Displaced)) : std::nullopt;
}
