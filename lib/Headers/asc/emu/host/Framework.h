//===- Framework.h - What a tensor framework needs --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The stand-in for torch_npu is made of these and of acl/acl.h. Bindings reach
// this header through the stand-in's, so GCC must be able to compile it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_HOST_FRAMEWORK_H
#define ASC_EMU_HOST_FRAMEWORK_H

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace asc::emu {

/// From now on the host's uses of GM are checked, and reports wait for
/// takeReports() instead of ending the process.
void startFramework();

/// The reports since the last call, as the JSON that the Python package reads.
std::string takeReports();

/// The stream that all threads start with, and the one that the calling thread
/// has chosen. Asking also gives the thread its device.
void *defaultFrameworkStream();
void *currentStream();
void setCurrentStream(void *Stream);

/// The N of "GM allocation N" in a report, or 0 if \p Address is in none.
uint64_t allocationNumber(const void *Address);

/// While it lives, reports say that the allocation at \p Address is \p Text.
class AllocationName {
public:
  AllocationName(const void *Address, std::string Text);
  ~AllocationName();
  AllocationName(const AllocationName &) = delete;
  AllocationName &operator=(const AllocationName &) = delete;

private:
  uint64_t Number;
  std::string Text;
};

/// Where a tensor's elements lie. The strides count elements, and none is
/// negative.
struct TensorLayout {
  /// The bytes from its first element to the end of its last.
  size_t span() const;

  size_t ElementBytes;
  std::vector<int64_t> Sizes, Strides;
};

/// Which of the bytes that a copy takes out of GM are going to matter.
enum class Relevance { All, Some, None };

/// Nonzero for each byte of a tensor's span that is uninitialised; or empty if
/// none is.
using GarbageMap = std::vector<uint8_t>;
GarbageMap findGarbage(const void *Start, const TensorLayout &Layout);

/// Copies the elements of a tensor, and nothing between them, to the same
/// offsets from \p Dst. That is work of \p Stream, for which the host does not
/// wait. Reports call it \p What. If \p Src is the host's, \p Garbage says
/// which of its bytes stay uninitialised.
void copyElements(void *Dst, const void *Src, const TensorLayout &Layout,
                  void *Stream, const char *What,
                  Relevance Matters = Relevance::All,
                  const GarbageMap &Garbage = {});

/// Frees \p Allocation as a caching allocator does when it gives the bytes to
/// new work of \p Stream. The streams \p Awaited have finished with them.
void recycle(void *Allocation, void *Stream,
             const std::vector<void *> &Awaited);
/// Frees it when nothing else is going to have its bytes.
void discard(void *Allocation);

/// The bytes of GM that are not allocated, and all that there are.
struct MemoryTotals {
  uint64_t Free, Total;
};
MemoryTotals memoryTotals();

} // namespace asc::emu

#endif // ASC_EMU_HOST_FRAMEWORK_H
