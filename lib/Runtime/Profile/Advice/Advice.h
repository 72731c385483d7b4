//===- Advice.h - What the author of a kernel could change ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_ADVICE_ADVICE_H
#define ASC_LIB_RUNTIME_PROFILE_ADVICE_ADVICE_H

#include "Profile/Advice/Orders.h"
#include "Profile/Timing/Schedule.h"

namespace asc::runtime::profile {

/// The launch as it would be if a piece of advice were taken.
struct Change {
  struct OfOperation {
    /// What is left of its time on its pipe, and of its share of GM and L2.
    double Busy = 1, Latency = 1, Traffic = 1;
    SyncChange Sync;
  };

  /// By the index of the operation.
  std::map<uint32_t, OfOperation> Operations;
  /// What is left of the time of the cores, beyond that.
  double Remaining = 1;
  /// How many more blocks the launch starts at once.
  uint64_t MorePlaces = 0;
};

struct Advice {
  /// One of the names in docs/profile.md.
  const char *Kind;
  SourceLine Where;
  /// The cause, and the change.
  std::string Message;
  Change Taken;
  /// Other lines that the change is about.
  std::vector<SourceLine> Related = {};
  /// What takes the place of a PIPE_ALL.
  std::optional<SyncChange> Replacement = std::nullopt;
  double GainedCycles = 0;
};

/// What the functions that find advice work from.
struct Evidence {
  explicit Evidence(const Schedule &Timed);

  const Recording &Of;
  const Schedule &Timed;
  const OnChipSegments OnChip;
  const std::vector<CoreClass> Cores;
  /// The indices of the operations of each line.
  std::map<SourceLine, std::vector<uint32_t>> ByLine;
};

using AdviceList = std::vector<Advice>;

void adviseOnSynchronization(const Evidence &From, AdviceList &Into);
void adviseOnDataFlow(const Evidence &From, AdviceList &Into);
void adviseOnBuffers(const Evidence &From, AdviceList &Into);
// These need the chip's figures.
void adviseOnBanks(const Evidence &From, AdviceList &Into);
void adviseOnCopies(const Evidence &From, AdviceList &Into);
void adviseOnOverlap(const Evidence &From, AdviceList &Into);
void adviseOnBalance(const Evidence &From, AdviceList &Into);

/// All the advice, with the greatest gain first.
AdviceList advise(const Evidence &From);

/// For each of the launch's buffers in order, whether anything touches it.
std::vector<bool> findUsedBuffers(const Recording &Of);

/// Such as "add.asc:20".
std::string toString(const SourceLine &Where);

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_ADVICE_ADVICE_H
