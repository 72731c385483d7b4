//===- AccessGroups.cpp - What all blocks have touched in GM --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/AccessGroups.h"
#include "Core/Launch.h"
#include "Core/Names.h"

#include <algorithm>
#include <deque>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

/// Each piece is compared with so many of the others that cover its start.
static constexpr size_t MaxRivals = 4096;

namespace {
/// A part of a group, by its bytes or by what encloses them.
struct Piece {
  uint64_t block() const { return Of->Start.Block; }

  Range Bytes;
  AccessGroup *Of;
};

class Comparison {
public:
  Comparison(Launch &In, bool SkipsThreads)
      : In(In), SkipsThreads(SkipsThreads),
        Signals(In.States.get<SignalGraph>()) {}

  /// The extents are in the order of their starts.
  void compareExtents(const Piece *First, const Piece *Last);
  void reportRaces() const;

private:
  /// The file and the line of each frame.
  using Stack = std::vector<std::pair<std::string_view, uint64_t>>;

  bool areOrdered(const AccessGroup &A, const AccessGroup &B);
  const Digest &leftBy(const AccessGroup &Writes);
  bool writeTheSame(AccessGroup &A, AccessGroup &B, Range Shared);
  void compare(const Piece &Old, const Piece &New);
  void comparePieces(std::vector<Piece> &Pieces);
  void report(const Piece &A, const Piece &B) const;

  Launch &In;
  const bool SkipsThreads;
  SignalGraph &Signals;
  /// For each two stacks, the pieces of the lowest blocks.
  std::map<std::pair<Stack, Stack>, std::pair<Piece, Piece>> Races;
  std::map<const AccessGroup *, Digest> Left;
  /// The pieces that cover the current address, by their kind of access.
  std::deque<Piece> Covering[3];
  bool HasGap = false;
};
} // namespace

Place AccessGroup::placeOf(uint64_t Address) const {
  runtime::Place At(Instr.Where);
  for (const Member &Each : {Last, First})
    if (Each.Extent.meets({Address, Address + 1}))
      At.When = Each.When;
  return At;
}

static void sortByStart(std::vector<Piece> &Pieces) {
  // Blocks end in any order, but the groups of one stay in theirs.
  std::stable_sort(Pieces.begin(), Pieces.end(),
                   [](const Piece &A, const Piece &B) {
                     return std::pair(A.Bytes.Begin, A.block()) <
                            std::pair(B.Bytes.Begin, B.block());
                   });
}

void Comparison::report(const Piece &A, const Piece &B) const {
  bool IsFirst = A.block() < B.block();
  const AccessGroup &Low = IsFirst ? *A.Of : *B.Of;
  const AccessGroup &High = IsFirst ? *B.Of : *A.Of;
  auto NameOf = [](const AccessGroup &G) {
    return G.CoreName.empty() ? format("block %lu", G.Start.Block) : G.CoreName;
  };
  auto Describe = [&](const AccessGroup &G) {
    return format("%s %s on %s of %s", toString(G.Instr).c_str(), verbOf(G.How),
                  G.IsOfThreads ? "a thread" : pipeName(pipeOf(G.Start.Track)),
                  NameOf(G).c_str());
  };
  Range Shared = A.Bytes.clippedTo(B.Bytes);
  Report R{emu::Fault::CoreRace,
           In.Kernel.Name,
           NameOf(High),
           {High.placeOf(Shared.Begin), Low.placeOf(Shared.Begin)},
           {Describe(High), Describe(Low),
            "both touch " + describeGlobalBytes(In, Shared)}};
  AccessGroup::Route Way = std::max(Low.Way, High.Way);
  if (Way == AccessGroup::StoredLines)
    R.Lines.emplace_back("a scalar store writes its whole 64-byte line back");
  R.Lines.emplace_back(
      Way == AccessGroup::Direct
          ? "no barrier among the cores, such as SyncAll, comes between them"
          : "only DataCacheCleanAndInvalid after the store, and then a barrier "
            "among the cores, such as SyncAll, would order them");
  // Each core sees its own values, and perhaps nobody reads what stays in GM.
  R.IsWarning = Low.IsScratch && High.IsScratch && allowsWarnings();
  In.noteAllocation(R, B.Bytes.Begin);
  In.keep(High.Start.Block, std::move(R));
}

void Comparison::reportRaces() const {
  for (const auto &Entry : Races)
    report(Entry.second.first, Entry.second.second);
}

bool Comparison::areOrdered(const AccessGroup &A, const AccessGroup &B) {
  auto HasBarrier = [](const AccessGroup &First, const AccessGroup &Second) {
    return First.Before[0] <= Second.Since.After[0] ||
           First.Before[1] <= Second.Since.After[1];
  };
  if (A.Start.Block == B.Start.Block || (A.Place && A.Place == B.Place) ||
      HasBarrier(A, B) || HasBarrier(B, A))
    return true;
  bool HasSignal = Signals.isDirectlyBefore(A.Start, B.Since) ||
                   Signals.isDirectlyBefore(B.Start, A.Since) ||
                   Signals.isBefore(A.Start, B.Since) ||
                   Signals.isBefore(B.Start, A.Since);
  if (HasSignal && std::exchange(Signals.HasGuesses, false))
    In.noteGap(SignalGraph::GapOfGuesses);
  return HasSignal;
}

/// What GM holds in the bytes of \p Writes, now that the launch has ended.
const Digest &Comparison::leftBy(const AccessGroup &Writes) {
  auto [Known, IsNew] = Left.try_emplace(&Writes);
  if (IsNew)
    Writes.Touched.forEachPiece([&Sum = Known->second](Range Piece) {
      Sum.add(Piece, hostBytes(Piece.Begin));
    });
  return Known->second;
}

bool Comparison::writeTheSame(AccessGroup &A, AccessGroup &B, Range Shared) {
  if (A.Values.agreesWith(B.Values, Shared))
    return true;
  const Digest &OfA = A.Values.digest(), &OfB = B.Values.digest();
  if (OfA.size() == 0 || OfB.size() == 0)
    return false;
  // Either both have written what GM still holds, or they have written each of
  // the same bytes once, with the same values.
  if ((OfA == leftBy(A) && OfB == leftBy(B)) ||
      (OfA == OfB && OfA.size() == leftBy(A).size() &&
       OfB.size() == leftBy(B).size()))
    return true;
  A.Values.keepOuterTiles();
  B.Values.keepOuterTiles();
  return A.Values.agreesWith(B.Values, Shared);
}

void Comparison::compare(const Piece &Old, const Piece &New) {
  AccessGroup &A = *Old.Of, &B = *New.Of;
  // A store counts by its bytes against a read, and by its line against a
  // write.
  bool HasRead = A.How == Access::Read || B.How == Access::Read;
  auto Unfit = HasRead ? AccessGroup::StoredLines : AccessGroup::StoredBytes;
  if (A.Way == Unfit || B.Way == Unfit ||
      (SkipsThreads && A.IsOfThreads && B.IsOfThreads) || areOrdered(A, B))
    return;
  // Threads may store equal values, however many.
  if (A.IsOfThreads && B.IsOfThreads && A.How == Access::Write &&
      B.How == Access::Write &&
      !A.Values.differsFrom(B.Values, Old.Bytes.clippedTo(New.Bytes)))
    return;

  auto StackOf = [](const AccessGroup &G) {
    Stack Frames;
    for (const abi::Site *Where = G.Instr.Where; Where; Where = Where->Caller)
      Frames.emplace_back(Where->File, Where->Line);
    return Frames;
  };
  auto RankOf = [](const std::pair<Piece, Piece> &Pair) {
    uint64_t First = Pair.first.block(), Second = Pair.second.block();
    return std::pair(std::max(First, Second), std::min(First, Second));
  };
  std::pair Key(StackOf(A), StackOf(B));
  auto Known = Races.find(Key);
  if ((Known != Races.end() && RankOf(Known->second) <= RankOf({Old, New})) ||
      (A.How == Access::Write && B.How == Access::Write &&
       writeTheSame(A, B, Old.Bytes.clippedTo(New.Bytes))))
    return;
  Races.insert_or_assign(Key, std::pair(Old, New));
}

void Comparison::comparePieces(std::vector<Piece> &Pieces) {
  sortByStart(Pieces);
  for (const Piece &New : Pieces) {
    auto Prune = [&](std::deque<Piece> &Rivals) {
      Rivals.erase(std::remove_if(Rivals.begin(), Rivals.end(),
                                  [&](const Piece &Old) {
                                    return Old.Bytes.End <= New.Bytes.Begin;
                                  }),
                   Rivals.end());
    };
    for (Access How : {Access::Read, Access::Write, Access::Update}) {
      if (How == New.Of->How && How != Access::Write)
        continue;
      std::deque<Piece> &Rivals = Covering[static_cast<size_t>(How)];
      Prune(Rivals);
      auto Count = static_cast<long>(std::min(Rivals.size(), MaxRivals));
      std::for_each(Rivals.end() - Count, Rivals.end(),
                    [&](const Piece &Old) { compare(Old, New); });
      if (Rivals.size() > MaxRivals && !std::exchange(HasGap, true))
        In.noteGap(
            "too many lines, blocks and barriers share some bytes of GM, "
            "so not all races on those are found");
    }
    Covering[static_cast<size_t>(New.Of->How)].push_back(New);
  }
  for (std::deque<Piece> &Each : Covering)
    Each.clear();
}

/// A window at a time, since all the pieces might not fit into memory.
void Comparison::compareExtents(const Piece *First, const Piece *Last) {
  std::vector<Piece> Active, Pieces;
  for (Range Window{0, First->Bytes.Begin}; First != Last || !Active.empty();) {
    Window = {Window.End, Window.End + ByteSet::WindowBytes};
    for (; First != Last && First->Bytes.Begin < Window.End; ++First)
      Active.push_back(*First);
    Pieces.clear();
    for (const Piece &Extent : Active)
      for (Range Bytes :
           Extent.Of->Touched.within(Extent.Bytes.clippedTo(Window)))
        Pieces.push_back({Bytes, Extent.Of});
    comparePieces(Pieces);
    Active.erase(std::remove_if(Active.begin(), Active.end(),
                                [&](const Piece &Extent) {
                                  return Extent.Bytes.End <= Window.End;
                                }),
                 Active.end());
  }
}

void AccessGroups::finish() {
  bool SkipsThreads = !ComparesThreads || MissesFlagsOfThreads;
  if (std::all_of(Groups.begin(), Groups.end(), [&](const AccessGroup &G) {
        return SkipsThreads && G.IsOfThreads;
      }))
    return;
  std::vector<Piece> Extents;
  for (AccessGroup &G : Groups)
    for (Range Bytes : G.Touched.extents())
      Extents.push_back({Bytes, &G});
  sortByStart(Extents);

  // Only where the extents of two blocks run into each other, and something is
  // written, are the pieces themselves needed.
  Comparison All(*TheLaunch, SkipsThreads);
  const Piece *Stop = Extents.data() + Extents.size();
  for (const Piece *First = Extents.data(), *Last = First; First != Stop;
       First = Last) {
    bool IsShared = false, IsWritten = false, IsOfThreads = true;
    for (uint64_t End = First->Bytes.End;
         Last != Stop && Last->Bytes.Begin < End; ++Last) {
      End = std::max(End, Last->Bytes.End);
      IsShared |= Last->block() != First->block();
      IsWritten |= Last->Of->How != Access::Read;
      IsOfThreads &= Last->Of->IsOfThreads;
    }
    if (IsShared && IsWritten && !(SkipsThreads && IsOfThreads))
      All.compareExtents(First, Last);
  }
  All.reportRaces();
}
