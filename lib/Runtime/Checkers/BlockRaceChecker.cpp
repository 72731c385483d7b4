//===- BlockRaceChecker.cpp - Accesses of two blocks that nothing orders --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Blocks run on several host threads, so each only collects what it touches in
// GM. The collections are compared when the launch has ended, which makes the
// reports independent of timing.
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Models/Ordering.h"
#include "Report/Suppressions.h"

#include <algorithm>
#include <list>
#include <set>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

static constexpr int32_t Never = INT32_MAX;

/// A block keeps so many groups that a barrier has ended.
static constexpr size_t MaxEndedGroups = 4096;

/// Each piece is compared with so many of the others that cover its start.
static constexpr size_t MaxRivals = 256;

/// Two groups that write the same values do not race, if they write no more
/// than this. Few groups start where an allocation does, so those can afford
/// more.
static constexpr uint64_t MaxHashedBytes = 4096,
                          MaxHashedBytesAtStart = uint64_t{256} * 1024;

namespace {
/// A number of barriers among all cube cores, and among all vector cores.
using Phases = std::array<int32_t, 2>;

/// Count copies of a pattern, each Stride bytes after the one before.
struct Series {
  Range extent() const {
    return {First.Begin, First.End + (Count - 1) * Stride};
  }

  Pattern First;
  uint64_t Count = 1, Stride = 0;
};

/// What one line of one core has touched between two barriers.
struct Group {
  void addStrided(const Pattern &Bytes);
  void addRange(Range Bytes);
  void flatten();
  void hash(const AccessEvent &T);
  bool writesSameAs(const Group &Other) const {
    return Hash && Hash == Other.Hash;
  }
  bool precedes(const Group &Other) const {
    return Before[0] <= Other.After[0] || Before[1] <= Other.After[1];
  }

  // Each access looks at the first few of these, in every open group.
  Instruction Instr;
  Access How;
  unsigned Track;
  int32_t FirstEpoch;
  /// The last barrier of each kind that it follows, and the first that it
  /// precedes.
  Phases After, Before;
  /// Of the addresses and values of all its writes, if those are known.
  std::optional<uint64_t> Hash = 0;
  Ranges Contiguous = {};
  size_t NormalizedSize = 0;
  std::vector<Series> Strided = {};
  uint64_t HashedBytes = 0, MostHashedBytes = MaxHashedBytes;

  /// Filled in when the block ends; the name only if it has several cores.
  uint64_t BlockIndex = 0;
  std::optional<uint64_t> Place = std::nullopt;
  std::string CoreName = {};
};

/// A part of a group, by its bytes or by what encloses them.
struct Piece {
  Range Bytes;
  const Group *Of;
  const Series *Repeats;
};

struct AllGroups : State {
  void finish() override;
  void compare(std::vector<Piece> &Pieces) const;
  void report(const Piece &A, const Piece &B) const;

  Launch *TheLaunch = nullptr;
  std::list<Group> Groups;
};

class BlockRaceChecker : public Observer {
public:
  BlockRaceChecker(Block &Watched, const Ordering &Order)
      : Watched(Watched), Order(Order) {}

  void onAccess(const AccessEvent &T) override;
  void onCrossCore(Core &By, const Instruction &Instr,
                   const CrossCoreEvent &Event) override;
  void onEnd() override;

private:
  Block &Watched;
  const Ordering &Order;
  std::list<Group> Open, Ended;
};
} // namespace

template <typename Function>
static void forEachPiece(const Series &Repeats, Function Visit) {
  Repeats.First.forEachPiece([&](Range Bytes) {
    // Tiles side by side make each row one piece.
    bool Adjoins = Repeats.Stride <= Bytes.End - Bytes.Begin;
    if (Adjoins)
      Bytes.End += (Repeats.Count - 1) * Repeats.Stride;
    for (uint64_t Index = 0; Index != (Adjoins ? 1 : Repeats.Count); ++Index)
      Visit(Range{Bytes.Begin + Index * Repeats.Stride,
                  Bytes.End + Index * Repeats.Stride});
  });
}

void Group::addRange(Range Bytes) {
  if (!Contiguous.empty() && Bytes.Begin >= Contiguous.back().Begin &&
      Bytes.Begin <= Contiguous.back().End) {
    Contiguous.back().End = std::max(Contiguous.back().End, Bytes.End);
    return;
  }
  Contiguous.push_back(Bytes);
  if (Contiguous.size() > 2 * NormalizedSize + 1024) {
    normalize(Contiguous);
    NormalizedSize = Contiguous.size();
  }
}

void Group::flatten() {
  for (const Series &Repeats : Strided)
    forEachPiece(Repeats, [&](Range Bytes) { addRange(Bytes); });
  Strided.clear();
}

[[gnu::noinline]] void Group::hash(const AccessEvent &T) {
  uint64_t Size = T.Bytes.End - T.Bytes.Begin;
  if (HashedBytes == 0 && T.Given.Source)
    if (const Region *Within = T.By.TheLaunch.findRegion(T.Bytes.Begin);
        Within && Within->Begin == T.Bytes.Begin)
      MostHashedBytes = MaxHashedBytesAtStart;
  HashedBytes += Size;
  if (!Hash || How != Access::Write || !T.Given.Source ||
      HashedBytes > MostHashedBytes)
    return Hash.reset();
  Hash = (*Hash * 0x9E3779B97F4A7C15 + T.Bytes.Begin) ^
         std::hash<std::string_view>()({T.Given.Source, Size});
}

[[gnu::noinline]] void Group::addStrided(const Pattern &Bytes) {
  if (!Strided.empty() && Strided.back().First.hasShapeOf(Bytes)) {
    Series &Last = Strided.back();
    uint64_t Distance = Bytes.Begin - Last.First.Begin;
    if (Last.Count == 1 && Bytes.Begin > Last.First.Begin)
      Last.Stride = Distance;
    if (Distance == Last.Count * Last.Stride) {
      Last.Count += Distance != 0;
      return;
    }
  }
  if (Strided.size() == 1024)
    flatten();
  Strided.push_back({Bytes});
}

void BlockRaceChecker::onAccess(const AccessEvent &T) {
  if (T.Memory != Space::Global || T.InThread)
    return;
  unsigned Track = trackOf(T.By, T.Instr.OnPipe);
  const Clock &Now = Order.clockOf(Track);
  if (Now[Clock::HasPolled] || T.isSignal())
    return;

  Phases After{Now[Clock::CubePhase], Now[Clock::VectorPhase]};
  auto Found = std::find_if(Open.begin(), Open.end(), [&](const Group &G) {
    return G.Instr.Where == T.Instr.Where && G.Track == Track &&
           G.How == T.How && G.After == After;
  });
  if (Found == Open.end())
    Found = Open.insert(
        Open.end(),
        {T.Instr, T.How, Track, Order.epochOf(Track), After, {Never, Never}});
  if (T.Bytes.isContiguous())
    Found->addRange(T.Bytes);
  else
    Found->addStrided(T.Bytes);
  if (Found->Hash)
    Found->hash(T);
}

void BlockRaceChecker::onCrossCore(Core &By, const Instruction &Instr,
                                   const CrossCoreEvent &Event) {
  if (Event.TheKind != CrossCoreEvent::Set ||
      Event.Mode != emu::CrossCoreMode::AllOfKind)
    return;
  // If the signal follows only a part of a group, the rest gets the benefit.
  const Clock &Signal = Order.lastSignal();
  Clock::Counter Phase = Clock::phaseOf(By.Kind);
  unsigned Kind = Phase - Clock::CubePhase;
  for (auto It = Open.begin(); It != Open.end();)
    if (auto Each = It++; Signal[Each->Track] >= Each->FirstEpoch)
      Ended.splice(Ended.end(), Open, Each);
  // With one kind of core, only the groups that have just ended lack a phase.
  bool IsMixed = Watched.Cores.front()->Kind != Watched.Cores.back()->Kind;
  for (auto It = Ended.rbegin(); It != Ended.rend(); ++It) {
    if (It->Before[Kind] != Never && !IsMixed)
      break;
    if (It->Before[Kind] == Never && Signal[It->Track] >= It->FirstEpoch)
      It->Before[Kind] = Signal[Phase];
  }
  while (Ended.size() > MaxEndedGroups)
    Ended.pop_front();
  while (Open.size() > MaxEndedGroups)
    Open.pop_front();
}

void BlockRaceChecker::onEnd() {
  Ended.splice(Ended.end(), Open);
  for (Group &G : Ended) {
    normalize(G.Contiguous);
    G.BlockIndex = Watched.Index;
    G.Place = Watched.Place;
    if (Watched.Cores.size() > 1)
      G.CoreName = Watched.Cores[G.Track / TracksPerCore]->name();
  }
  auto Lock = Watched.TheLaunch.lock();
  auto &All = Watched.TheLaunch.States.get<AllGroups>();
  All.TheLaunch = &Watched.TheLaunch;
  All.Groups.splice(All.Groups.end(), Ended);
}

static void sortByStart(std::vector<Piece> &Pieces) {
  // Blocks end in any order, but the groups of one stay in theirs.
  std::stable_sort(Pieces.begin(), Pieces.end(),
                   [](const Piece &A, const Piece &B) {
                     return std::pair(A.Bytes.Begin, A.Of->BlockIndex) <
                            std::pair(B.Bytes.Begin, B.Of->BlockIndex);
                   });
}

void AllGroups::report(const Piece &A, const Piece &B) const {
  bool IsFirst = A.Of->BlockIndex < B.Of->BlockIndex;
  const Group &Low = IsFirst ? *A.Of : *B.Of, &High = IsFirst ? *B.Of : *A.Of;
  auto NameOf = [](const Group &G) {
    return G.CoreName.empty() ? format("block %lu", G.BlockIndex) : G.CoreName;
  };
  auto Describe = [&](const Group &G) {
    return format("%s %s on %s of %s", toString(G.Instr).c_str(), verbOf(G.How),
                  pipeName(pipeOf(G.Track)), NameOf(G).c_str());
  };
  Report R{emu::Fault::CoreRace,
           TheLaunch->Kernel.Name,
           NameOf(High),
           {High.Instr.Where, Low.Instr.Where},
           {Describe(High), Describe(Low),
            "both touch " +
                describeGlobalBytes(*TheLaunch,
                                    intersect({A.Bytes}, {B.Bytes}).front()),
            "no barrier among the cores, such as SyncAll, comes between them"}};
  TheLaunch->noteAllocation(R, B.Bytes.Begin);
  if (!isSuppressed(R))
    TheLaunch->keep(High.BlockIndex, std::move(R));
}

void AllGroups::compare(std::vector<Piece> &Pieces) const {
  sortByStart(Pieces);
  // For each two lines, the pieces of the lowest blocks.
  using Line = std::pair<std::string_view, uint64_t>;
  auto LineOf = [](const Piece &P) {
    const abi::Site *Where = P.Of->Instr.Where;
    return Where ? Line(Where->File, Where->Line) : Line();
  };
  auto RankOf = [](const std::pair<Piece, Piece> &Pair) {
    uint64_t A = Pair.first.Of->BlockIndex, B = Pair.second.Of->BlockIndex;
    return std::pair(std::max(A, B), std::min(A, B));
  };
  std::map<std::pair<Line, Line>, std::pair<Piece, Piece>> Races;

  // The pieces that cover the current address, by their kind of access.
  std::deque<Piece> Covering[3];
  for (const Piece &New : Pieces) {
    const Group &G = *New.Of;
    for (Access How : {Access::Read, Access::Write, Access::Update}) {
      if (How == G.How && How != Access::Write)
        continue;
      std::deque<Piece> &Rivals = Covering[static_cast<size_t>(How)];
      Rivals.erase(std::remove_if(Rivals.begin(), Rivals.end(),
                                  [&](const Piece &Old) {
                                    return Old.Bytes.End <= New.Bytes.Begin;
                                  }),
                   Rivals.end());
      for (const Piece &Old : Rivals) {
        if (Old.Of->BlockIndex == G.BlockIndex ||
            (G.Place && G.Place == Old.Of->Place) || Old.Of->precedes(G) ||
            G.precedes(*Old.Of) || G.writesSameAs(*Old.Of))
          continue;
        std::pair Found(Old, New);
        auto Known = Races.try_emplace({LineOf(Old), LineOf(New)}, Found).first;
        if (RankOf(Found) < RankOf(Known->second))
          Known->second = Found;
      }
    }
    std::deque<Piece> &Own = Covering[static_cast<size_t>(G.How)];
    if (Own.size() == MaxRivals)
      Own.pop_front();
    Own.push_back(New);
  }
  for (const auto &Entry : Races)
    report(Entry.second.first, Entry.second.second);
}

void AllGroups::finish() {
  std::vector<Piece> Extents;
  for (const Group &G : Groups) {
    for (const Range &Bytes : G.Contiguous)
      Extents.push_back({Bytes, &G, nullptr});
    for (const Series &Repeats : G.Strided)
      Extents.push_back({Repeats.extent(), &G, &Repeats});
  }
  sortByStart(Extents);

  // Only where the extents of two blocks run into each other, and something is
  // written, are the pieces themselves needed.
  std::vector<Piece> Pieces;
  for (auto First = Extents.begin(), Last = First; First != Extents.end();
       First = Last) {
    bool IsShared = false, IsWritten = false;
    for (uint64_t End = First->Bytes.End;
         Last != Extents.end() && Last->Bytes.Begin < End; ++Last) {
      End = std::max(End, Last->Bytes.End);
      IsShared |= Last->Of->BlockIndex != First->Of->BlockIndex;
      IsWritten |= Last->Of->How != Access::Read;
    }
    for (auto It = First; IsShared && IsWritten && It != Last; ++It) {
      if (It->Repeats)
        forEachPiece(*It->Repeats, [&](Range Bytes) {
          Pieces.push_back({Bytes, It->Of, nullptr});
        });
      else
        Pieces.push_back(*It);
    }
  }
  compare(Pieces);
}

void runtime::addBlockRaceChecker(Block &Watched, const Models &Known) {
  if (Known.Order && Watched.TheLaunch.NumBlocks > 1)
    Watched.Observers.add<BlockRaceChecker>(
        {Topic::Elements, Topic::GlobalOperands, Topic::CrossCoreSyncs},
        Watched, *Known.Order);
}
