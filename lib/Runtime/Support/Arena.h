//===- Arena.h - Zeroed memory that is freed at once ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_ARENA_H
#define ASC_LIB_RUNTIME_SUPPORT_ARENA_H

#include <cstddef>
#include <vector>

namespace asc::runtime {

/// For tables that grow with a kernel's data. It uses the host's huge pages,
/// since faulting in small ones would take longer than the tables' use.
class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena() { release(0); }

  /// A \p T whose bytes are all zero. It is never destroyed.
  template <typename T> T *make() {
    static_assert(sizeof(T) <= SlabBytes / 8);
    return static_cast<T *>(allocate(sizeof(T)));
  }

  /// Frees everything, but keeps a little room ready.
  void clear();

private:
  static constexpr size_t SlabBytes = size_t{8} << 20;

  void *allocate(size_t Bytes);
  void release(size_t Kept);

  std::vector<char *> Slabs;
  /// Of the last slab.
  size_t Used = 0;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_ARENA_H
