//===- AccessLog.h - The recent accesses of one pipe to one memory --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_ACCESSLOG_H
#define ASC_LIB_RUNTIME_CHECKERS_ACCESSLOG_H

#include "Checkers/Checkers.h"

#include <algorithm>

namespace asc::runtime {

struct LoggedAccess {
  Pattern Bytes;
  Actor By;
  uint64_t Instruction;
  emu::Access How;
  bool ViaTensor, UsesUnitFlag, IsOrderedInPipe;
};

/// Either the reads or the writes, oldest first. A pipe finishes in order as
/// far as others can tell, so an access replaces an earlier one of the same
/// bytes.
class AccessLog {
public:
  /// At least so many of the latest distinct accesses are kept. The chip's
  /// queues are far shorter, so an older one has finished there.
  static constexpr size_t Window = 1024;

  AccessLog(unsigned Lane, bool Writes) : Lane(Lane), Writes(Writes) {}

  void add(const LoggedAccess &New, int32_t Epoch);

  /// Adds contiguous bytes to a recent access by the same line, if they are
  /// within it or start at most \p Gap bytes after it.
  bool extend(const LoggedAccess &New, int32_t Epoch, uint64_t Gap);

  /// Calls \p Visit, newest first, with each access after the epoch \p Finished
  /// that may touch \p Bytes, and its epoch.
  template <typename Function>
  void forEachSince(int32_t Finished, const Range &Bytes,
                    Function Visit) const {
    if (!Bounds.meets(Bytes))
      return;
    for (auto It = Keys.rbegin(); It != Keys.rend() && It->Epoch > Finished;
         ++It)
      if (It->Bytes.meets(Bytes))
        Visit(Accesses[It->Index], It->Epoch);
  }

  const unsigned Lane;
  const bool Writes;

private:
  struct Key {
    Range Bytes;
    int32_t Epoch;
    uint32_t Index;
  };

  void cover(const Range &Bytes) {
    Bounds = {std::min(Bounds.Begin, Bytes.Begin),
              std::max(Bounds.End, Bytes.End)};
  }
  void compact();

  std::vector<Key> Keys;
  std::vector<LoggedAccess> Accesses;
  /// The indices in Accesses that no key has.
  std::vector<uint32_t> Free;
  Range Bounds{UINT64_MAX, 0};
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_ACCESSLOG_H
