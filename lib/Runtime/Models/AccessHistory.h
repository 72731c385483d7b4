//===- AccessHistory.h - Accesses in a block that nothing orders *- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each access is logged whole, in a list for its pipe, and is compared only
// with those that its pipe has not waited for. Where the vendor's compiler or
// the hardware would order such a pair by itself, this model adds that order.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_MODELS_ACCESSHISTORY_H
#define ASC_LIB_RUNTIME_MODELS_ACCESSHISTORY_H

#include "Core/Registers/RegisterTails.h"
#include "Models/AccessLog.h"
#include "Models/Findings.h"
#include "Models/Ordering.h"
#include "Models/Signals/PolledCopies.h"

#include <set>

namespace asc::runtime {

/// Two accesses that share bytes, of which at least one writes.
struct AccessPair {
  LoggedAccess Earlier, Later;
  unsigned EarlierTrack, LaterTrack;
  int32_t EarlierEpoch;
  Ranges Shared;
  /// Of two writes: what the earlier left, from the start of the later's bytes.
  std::string Overwritten = {};
};

/// A pair whose order decides a result, and which nothing orders.
struct Conflict {
  const AccessPair &Pair;
  /// The pair's later access; or, of two writes, the read of what they left.
  const AccessEvent &Revealing;
  bool IsRevealedByRead;
  /// A scalar store, and either a copy out that waits for a later signal of the
  /// vector pipe, or a vector instruction that waits for a later copy in. No
  /// rule orders those, but the vendor's kernels rely on the delay.
  bool IsFarApart = false;
  /// It is on the tail of a register, whose use is only LaneUse::Unmasked.
  bool MayBePadding = false;
};

class AccessHistory : public Observer {
public:
  AccessHistory(const Chip &Target, Ordering &Order)
      : Order(Order), OrdersVectorPipe(Target.OrdersVectorPipe) {}

  void onAccess(const AccessEvent &T) override;
  uint64_t canWaitUntil(const AccessEvent &First, uint64_t End) override;

  /// Publishes the conflicts of \p Copy, if it has turned out to be of data.
  void onVerdict(const PolledCopy &Copy);

  const Findings<Conflict> &conflicts() const { return Conflicts; }

private:
  /// One on-chip memory of one core, or GM.
  struct Memory {
    std::vector<AccessLog> Reads, Writes;
    /// Pairs of writes, each with the bytes that nothing has overwritten since.
    /// Which of the two wins matters only once those are read, if they differ.
    std::vector<AccessPair> Contested;
  };

  Memory &memoryOf(const AccessEvent &T);
  bool isSerial(Pipe Which) const;
  bool isInOrder(const LoggedAccess &Earlier, unsigned EarlierTrack,
                 const LoggedAccess &Later, unsigned LaterTrack) const;
  bool isInOrderOnMTE1(const LoggedAccess &Earlier, unsigned EarlierTrack,
                       int32_t Epoch, const AccessEvent &Later) const;
  bool isOrderedImplicitly(const LoggedAccess &Earlier, unsigned EarlierTrack,
                           const AccessEvent &Later) const;
  void compare(Memory &In, const AccessEvent &T);
  void onPolledCopy(const AccessEvent &T);
  bool isHeldBack(AccessPair &Pair, const AccessEvent &T);
  void onPiecemeal(const AccessEvent &T);
  void check(const AccessEvent &T, bool MayJoin);
  void settleContested(Memory &In, const AccessEvent &T,
                       const LoggedAccess &New);
  bool isFarApart(const AccessPair &Pair, const Memory &In,
                  const AccessEvent &T) const;
  static uint64_t writerOf(const Memory &In, uint64_t Address, uint64_t Before);
  static LaneUse useOf(AccessPair &Pair, const Memory &In, Core &Owner);
  void judge(Memory &In, const AccessEvent &T);

  Ordering &Order;
  const bool OrdersVectorPipe;
  std::array<Memory, size_t{MaxCoresPerBlock} * NumSpaces> Memories;
  /// Those of the current access.
  std::vector<AccessPair> Candidates;
  Findings<Conflict> Conflicts;
  /// The conflicts of the polled copies that have no verdict, by their numbers;
  /// and the lines of those that have been of data.
  std::map<uint64_t, std::vector<AccessPair>> HeldBack;
  std::set<const abi::Site *> CopyData;
};

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_MODELS_ACCESSHISTORY_H
