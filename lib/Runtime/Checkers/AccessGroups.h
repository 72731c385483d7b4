//===- AccessGroups.h - What all blocks have touched in GM ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_CHECKERS_ACCESSGROUPS_H
#define ASC_LIB_RUNTIME_CHECKERS_ACCESSGROUPS_H

#include "Checkers/WrittenValues.h"
#include "Models/Signals/SignalGraph.h"
#include "Report/Place.h"
#include "Support/ByteSet.h"

#include <list>

namespace asc::runtime {

/// What one line of one core has touched between two signals.
struct AccessGroup {
  enum Route : uint8_t {
    Direct,
    /// Stores through the data cache, which last until they are written back.
    StoredBytes,
    /// The whole lines that such stores are in. Only other writes suffer.
    StoredLines
  };

  /// One access of several.
  struct Member {
    Range Extent;
    abi::Iterations When;
  };

  void add(const AccessEvent &T) {
    Touched.add(T.Bytes);
    Last.Extent = T.Bytes;
    Last.When = T.Instr.When;
    if (First.Extent.End == 0)
      First = Last;
  }

  /// Where and, if it is known, when it has touched \p Address.
  runtime::Place placeOf(uint64_t Address) const;

  // Each access looks at the first few of these, in every open group.
  Instruction Instr;
  emu::Access How;
  Route Way;
  SignalGraph::Work Start;
  /// What it follows.
  SignalGraph::Moment Since;
  /// The first barrier of each kind that it precedes.
  Phases Before{Never, Never};
  /// See Ordering::isOfUninformedThread(). Warps of both kinds take turns, so a
  /// line has a group for each.
  bool IsUninformed = false;

  /// Blocks mostly collide at the ends of their shares.
  Member First = {}, Last = {};
  ByteSet Touched = {};
  WrittenValues Values = {};
  /// Of StoredLines: they are all CacheLine::IsScratch.
  bool IsScratch = false;
  /// SIMT threads have made it.
  bool IsOfThreads = false;

  /// Filled in when the block ends; the name only if it has several cores.
  std::optional<uint64_t> Place = std::nullopt;
  std::string CoreName = {};
};

/// Compares the groups of all blocks when their launch ends, and reports races.
struct AccessGroups : State {
  AccessGroups() = default;
  AccessGroups(const AccessGroups &) = delete;
  AccessGroups &operator=(const AccessGroups &) = delete;

  void finish() override;

  Launch *TheLaunch = nullptr;
  std::list<AccessGroup> Groups;
  /// Two groups of threads are left to ThreadRaceChecker, unless that has had
  /// to guess, and the groups know of every flag that threads may have raised.
  bool ComparesThreads = false, MissesFlagsOfThreads = false;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_CHECKERS_ACCESSGROUPS_H
