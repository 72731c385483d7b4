//===- GlobalMemory.cpp - The device's memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/GlobalMemory.h"
#include "Core/Launch.h"

#include <deque>
#include <map>
#include <sys/mman.h>

using namespace asc;
using namespace asc::runtime;

namespace {
struct Heap {
  std::mutex Mutex;
  std::map<uint64_t, Region> Live;
  uint64_t Count = 0;
  /// The latest that were freed. Their addresses stay reserved, so that a stale
  /// pointer does not lead into a newer allocation.
  std::deque<Region> Freed;
};
} // namespace

static constexpr size_t MaxFreed = 256;

/// Never destroyed, since static destructors may still free memory.
static Heap &heap() {
  static auto *TheHeap = new Heap;
  return *TheHeap;
}

uint64_t Region::paddedSize() const {
  return Number == 0 ? Size : Size + DataBlockBytes - 1;
}

std::string Region::name() const {
  if (Number != 0)
    return format("GM allocation %lu", Number);
  return *VariableName ? format("'%s'", VariableName) : "a constant";
}

void *runtime::allocateGlobal(uint64_t Bytes) {
  if (Bytes > MaxAllocationBytes)
    return nullptr;
  Region R{0, Bytes, 1, nullptr};
  void *Pages = mmap(nullptr, R.paddedSize(), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Pages == MAP_FAILED)
    return nullptr;
  // A hint that spares a large array most of its page faults and TLB misses.
  madvise(Pages, Bytes, MADV_HUGEPAGE);
  std::scoped_lock Lock(heap().Mutex);
  R.Begin = reinterpret_cast<uint64_t>(Pages);
  R.Number = ++heap().Count;
  heap().Live.emplace(R.Begin, R);
  return Pages;
}

std::string runtime::whyNotAllocated(uint64_t Bytes) {
  if (Bytes > MaxAllocationBytes)
    return format("it asks for %lu bytes; an allocation can have %lu GiB",
                  Bytes, MaxAllocationBytes >> 30);
  return format("the host has no room for %lu bytes", Bytes);
}

bool runtime::freeGlobal(void *Pointer) {
  // A kernel that another host thread has launched may be using it.
  std::scoped_lock Lock(Launch::deviceMutex(), heap().Mutex);
  auto Entry = heap().Live.extract(reinterpret_cast<uint64_t>(Pointer));
  if (!Entry)
    return false;
  std::deque<Region> &Freed = heap().Freed;
  if (Freed.size() == MaxFreed) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    munmap(reinterpret_cast<void *>(Freed.front().Begin),
           Freed.front().paddedSize());
    Freed.pop_front();
  }
  return mmap(Pointer, Freed.emplace_back(Entry.mapped()).paddedSize(),
              PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1,
              0) != MAP_FAILED;
}

std::optional<Region> runtime::findFreedAllocation(uint64_t Address) {
  std::scoped_lock Lock(heap().Mutex);
  for (const Region &R : heap().Freed)
    if (Address - R.Begin < R.paddedSize())
      return R;
  return std::nullopt;
}

std::optional<Region> runtime::findAllocation(uint64_t Address) {
  std::scoped_lock Lock(heap().Mutex);
  auto After = heap().Live.upper_bound(Address);
  if (After == heap().Live.begin())
    return std::nullopt;
  const Region &R = std::prev(After)->second;
  return Address - R.Begin < R.paddedSize() ? std::optional(R) : std::nullopt;
}

std::vector<Region> runtime::allocations() {
  std::scoped_lock Lock(heap().Mutex);
  std::vector<Region> Regions;
  Regions.reserve(heap().Live.size());
  for (const auto &Entry : heap().Live)
    Regions.push_back(Entry.second);
  return Regions;
}
