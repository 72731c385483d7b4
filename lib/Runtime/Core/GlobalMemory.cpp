//===- GlobalMemory.cpp - The device's memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/GlobalMemory.h"
#include "Support/Format.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace asc;
using namespace asc::runtime;

static constexpr size_t MaxFreed = 256;

/// Linux allows a process about 65,000 mappings, but counts adjacent ones with
/// the same settings as one. So allocations below this size all get the same
/// settings, and leave no holes when they are freed.
static constexpr uint64_t HugePageBytes = uint64_t{2} << 20;

uint64_t Region::paddedSize() const {
  return Number == 0 ? Size : Size + DataBlockBytes - 1;
}

std::string Region::name() const {
  if (Number != 0)
    return format("GM allocation %lu", Number);
  return *VariableName ? format("'%s'", VariableName) : "a constant";
}

static uint64_t mappedBytesOf(const Region &R) {
  return alignTo(R.paddedSize(), getpagesize());
}

static char *startOf(const Region &R) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): regions hold addresses so.
  return reinterpret_cast<char *>(R.Begin);
}

/// Maps fresh pages, in place of those at \p Address unless that is null.
static char *mapFresh(char *Address, uint64_t Bytes, int Protection) {
  void *Pages =
      mmap(Address, Bytes, Protection,
           MAP_PRIVATE | MAP_ANONYMOUS | (Address ? MAP_FIXED : 0), -1, 0);
  return Pages == MAP_FAILED ? nullptr : static_cast<char *>(Pages);
}

char *GlobalMemory::takePages(uint64_t Bytes) {
  if (auto Reused = Spare.extract(Bytes))
    return Reused.mapped();
  char *Pages = mapFresh(nullptr, Bytes, PROT_READ | PROT_WRITE);
  // A hint that spares a large array most of its page faults and TLB misses.
  if (Pages && Bytes >= HugePageBytes)
    madvise(Pages, Bytes, MADV_HUGEPAGE);
  return Pages;
}

void GlobalMemory::releasePages(char *Pages, uint64_t Bytes) {
  if (Bytes < HugePageBytes && mapFresh(Pages, Bytes, PROT_READ | PROT_WRITE))
    Spare.emplace(Bytes, Pages);
  else
    munmap(Pages, Bytes);
}

void *GlobalMemory::allocate(uint64_t Bytes, uint64_t Capacity,
                             bool IsWorkspace) {
  std::scoped_lock Lock(Mutex);
  if (Bytes > Capacity || InUse > Capacity - Bytes)
    return nullptr;
  Region R{0, Bytes, Count + 1, nullptr, IsWorkspace};
  char *Pages = takePages(mappedBytesOf(R));
  if (!Pages)
    return nullptr;
  R.Begin = reinterpret_cast<uint64_t>(Pages);
  Live.emplace(R.Begin, R);
  ++Count;
  InUse += Bytes;
  return Pages;
}

bool GlobalMemory::free(void *Pointer) {
  std::scoped_lock Lock(Mutex);
  auto Entry = Live.extract(reinterpret_cast<uint64_t>(Pointer));
  if (!Entry)
    return false;
  if (Freed.size() == MaxFreed) {
    releasePages(startOf(Freed.front()), mappedBytesOf(Freed.front()));
    Freed.pop_front();
  }
  const Region &R = Freed.emplace_back(Entry.mapped());
  InUse -= R.Size;
  return mapFresh(startOf(R), mappedBytesOf(R), PROT_NONE) != nullptr;
}

uint64_t GlobalMemory::bytesInUse() const {
  std::scoped_lock Lock(Mutex);
  return InUse;
}

std::optional<Region> GlobalMemory::find(uint64_t Address) const {
  std::scoped_lock Lock(Mutex);
  auto After = Live.upper_bound(Address);
  if (After == Live.begin())
    return std::nullopt;
  const Region &R = std::prev(After)->second;
  return Address - R.Begin < R.paddedSize() ? std::optional(R) : std::nullopt;
}

std::optional<Region> GlobalMemory::findFreed(uint64_t Address) const {
  std::scoped_lock Lock(Mutex);
  for (const Region &R : Freed)
    if (Address - R.Begin < R.paddedSize())
      return R;
  return std::nullopt;
}

std::vector<Region> GlobalMemory::allocations() const {
  std::scoped_lock Lock(Mutex);
  std::vector<Region> Regions;
  Regions.reserve(Live.size());
  for (const auto &Entry : Live)
    Regions.push_back(Entry.second);
  return Regions;
}
