//===- ReadAhead.h - Fetches the next tile into the host's cache *- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_READAHEAD_H
#define ASC_LIB_RUNTIME_SUPPORT_READAHEAD_H

#include <cstdint>

namespace asc::runtime {

/// A copy waits for the host's memory, which stands idle while the checkers
/// work. So the tile that is likely to be copied next is fetched a little at
/// each event, and only what is left of it during the next copy.
struct ReadAhead {
  static constexpr uint64_t LineBytes = 64;
  /// With many more, the checkers' own loads would queue behind these.
  static constexpr uint64_t LinesAtOnce = 6;

  void fetchLine() {
    __builtin_prefetch(Next, /*rw=*/0, /*locality=*/2);
    Next += LineBytes;
  }
  [[gnu::always_inline]] void fetchSome() {
    if (Next >= End)
      return;
    for (uint64_t Line = 0; Line != LinesAtOnce; ++Line)
      __builtin_prefetch(Next + Line * LineBytes, /*rw=*/0, /*locality=*/2);
    Next += LinesAtOnce * LineBytes;
  }

  const char *Next = nullptr, *End = nullptr;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_READAHEAD_H
