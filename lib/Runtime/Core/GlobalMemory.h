//===- GlobalMemory.h - The device's memory ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_GLOBALMEMORY_H
#define ASC_LIB_RUNTIME_CORE_GLOBALMEMORY_H

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace asc::runtime {

constexpr uint64_t alignTo(uint64_t Value, uint64_t Alignment) {
  return (Value + Alignment - 1) / Alignment * Alignment;
}

/// An allocation, or a variable of the program that kernels use.
struct Region {
  uint64_t Begin, Size;
  /// For an allocation, how many the program had made with this one, else 0.
  uint64_t Number;
  const char *VariableName;
  /// It holds garbage at first, and nobody reads it after the launch.
  bool IsWorkspace = false;

  /// An allocation is padded, as on the chip, so that a copy of whole 32-byte
  /// blocks can cover its last bytes.
  uint64_t paddedSize() const;

  std::string name() const;
};

/// The allocations in one device's GM. Any thread may use it.
class GlobalMemory {
public:
  /// Returns zeroed memory, or null if the host has no room, or if all live
  /// allocations would have more than \p Capacity bytes.
  void *allocate(uint64_t Bytes, uint64_t Capacity, bool IsWorkspace = false);

  /// Fails unless \p Pointer is the start of a live allocation.
  bool free(void *Pointer);

  uint64_t bytesInUse() const;

  /// The live allocation that holds \p Address, or whose padding does.
  std::optional<Region> find(uint64_t Address) const;

  /// The same among those that were freed most recently.
  std::optional<Region> findFreed(uint64_t Address) const;

  /// All live allocations, in the order of their addresses.
  std::vector<Region> allocations() const;

private:
  char *takePages(uint64_t Bytes);
  void releasePages(char *Pages, uint64_t Bytes);

  mutable std::mutex Mutex;
  std::map<uint64_t, Region> Live;
  uint64_t Count = 0, InUse = 0;
  /// The latest that were freed. Their pages stay reserved and inaccessible, so
  /// that a stale pointer does not lead into a newer allocation.
  std::deque<Region> Freed;
  /// Zeroed runs of pages that can be used again, by their size.
  std::multimap<uint64_t, char *> Spare;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_GLOBALMEMORY_H
