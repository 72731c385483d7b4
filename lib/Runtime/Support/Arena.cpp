//===- Arena.cpp - Zeroed memory that is freed at once --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Arena.h"
#include "Support/Fiber.h"

#include <cstring>
#include <sys/mman.h>
#include <utility>

using namespace asc::runtime;

void *Arena::allocate(size_t Bytes) {
  // With a line between them, tables that are walked in step do not all compete
  // for the same sets of the host's cache.
  constexpr size_t LineBytes = 64;
  Bytes = (Bytes + 2 * LineBytes - 1) / LineBytes * LineBytes;
  if (Slabs.empty() || Used + Bytes > SlabBytes) {
    madvise(Slabs.emplace_back(mapPages(SlabBytes)), SlabBytes, MADV_HUGEPAGE);
    Used = 0;
  }
  return Slabs.back() + std::exchange(Used, Used + Bytes);
}

void Arena::release(size_t Kept) {
  for (; Slabs.size() > Kept; Slabs.pop_back()) {
    munmap(Slabs.back(), SlabBytes);
    Used = SlabBytes;
  }
}

void Arena::clear() {
  release(1);
  if (!Slabs.empty())
    std::memset(Slabs.front(), 0, std::exchange(Used, 0));
}
