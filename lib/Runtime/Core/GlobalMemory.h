//===- GlobalMemory.h - The device's memory ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CORE_GLOBALMEMORY_H
#define ASC_LIB_RUNTIME_CORE_GLOBALMEMORY_H

#include <cstdint>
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

  /// An allocation is padded, as on the chip, so that a copy of whole 32-byte
  /// blocks can cover its last bytes.
  uint64_t paddedSize() const;

  std::string name() const;
};

/// More than any chip has. A host that overcommits would grant terabytes.
inline constexpr uint64_t MaxAllocationBytes = uint64_t{256} << 30;

/// Returns zeroed memory, or null for the reason that whyNotAllocated() gives.
void *allocateGlobal(uint64_t Bytes);
std::string whyNotAllocated(uint64_t Bytes);

/// Fails unless \p Pointer is the start of a live allocation.
bool freeGlobal(void *Pointer);

/// The live allocation that holds \p Address, or whose padding does.
std::optional<Region> findAllocation(uint64_t Address);

/// The same among those that were freed most recently.
std::optional<Region> findFreedAllocation(uint64_t Address);

/// All live allocations, in the order of their addresses.
std::vector<Region> allocations();

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CORE_GLOBALMEMORY_H
