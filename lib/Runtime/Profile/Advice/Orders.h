//===- Orders.h - Which pipes a core must keep in order ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a core's accesses need is written down once, between its flags and
// barriers. That short script can then be played with some of those changed, to
// see whether every need is still met.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_ADVICE_ORDERS_H
#define ASC_LIB_RUNTIME_PROFILE_ADVICE_ORDERS_H

#include "Profile/Advice/Segments.h"

namespace asc::runtime::profile {

/// What becomes of a flag or a barrier.
struct SyncChange {
  enum Kind : uint8_t { Keep, Remove, Narrow };

  Kind TheKind = Keep;
  /// Of a PIPE_ALL that is narrowed: the flag, or if both are the same the
  /// barrier of one pipe, that takes its place.
  Pipe From = Pipe::Scalar, To = Pipe::Scalar;
};

class Orders {
public:
  /// For each pipe, the number of its last step that is known to be done.
  using Clock = uint32_t __attribute__((ext_vector_type(8)));

  Orders(const Recording &Of, const CoreClass &Core,
         const OnChipSegments &OnChip, const GlobalSegments &Global);

  /// Whether all that was in order stays so. \p Changes has an entry for each
  /// operation.
  bool holdWith(const std::vector<SyncChange> &Changes) const;

private:
  class Builder;
  class Player;

  struct Entry {
    enum Kind : uint8_t { Work, Need, Post, Await, Barrier, Drain };

    Kind TheKind;
    /// Indices into SinglePipes. Only a Need has the Other, which it waits for.
    uint8_t Own, Other = 0;
    uint32_t Op = 0;
    /// The number of a step, or of a signal.
    uint32_t Value = 0;
  };

  CoreInfo Info;
  std::vector<Entry> Script;
  uint32_t NumSignals = 0;
};

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_ADVICE_ORDERS_H
