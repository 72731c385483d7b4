//===- SyncAdvice.cpp - Flags and barriers to do without ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each change is tried on top of those that have been accepted, so all of them
// can be made together, and so can any part.
//
//===----------------------------------------------------------------------===//

#include "Profile/Advice/Advice.h"
#include "Support/Format.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// The calls that do nothing but set a flag, wait for one, or make a barrier.
static constexpr std::string_view SyncCalls[] = {
    "PipeBarrier",        "SetFlag",       "WaitFlag",      "TQueSync::SetFlag",
    "TQueSync::WaitFlag", "asc_sync",      "asc_sync_mte2", "asc_sync_mte3",
    "asc_sync_notify",    "asc_sync_pipe", "asc_sync_vec",  "asc_sync_wait",
    "pipe_barrier",       "set_flag",      "wait_flag"};

static bool isSyncCall(const Operation &Op) {
  return Op.Does != Role::Work && Op.Through == Link::Flag && Op.Where &&
         std::count(std::begin(SyncCalls), std::end(SyncCalls), Op.Name) != 0;
}

/// Whether the vendor's pages list a flag between two pipes of a \p Kind of
/// core.
static bool hasFlag(CoreKind Kind, Pipe From, Pipe To) {
  auto Joins = [&](Pipe A, Pipe B) {
    return (From == A && To == B) || (From == B && To == A);
  };
  auto IsOfVectorCore = [](Pipe Which) {
    return Which == Pipe::Scalar || Which == Pipe::Vector ||
           Which == Pipe::MTE2 || Which == Pipe::MTE3;
  };
  if (Kind == CoreKind::Vector)
    return IsOfVectorCore(From) && IsOfVectorCore(To);
  return Joins(Pipe::MTE1, Pipe::Matrix) || Joins(Pipe::MTE1, Pipe::MTE2) ||
         Joins(Pipe::MTE1, Pipe::MTE3) || Joins(Pipe::MTE1, Pipe::Fixpipe) ||
         Joins(Pipe::MTE2, Pipe::Matrix) || Joins(Pipe::MTE2, Pipe::MTE3) ||
         Joins(Pipe::Matrix, Pipe::Fixpipe);
}

/// A helper that only synchronises may be needed at some of its calls, and not
/// at others. So many levels of such calls are looked at.
static constexpr unsigned MaxHelperDepth = 2;

namespace {
/// Lines that can only go together, since flags link them.
struct Group {
  std::set<SourceLine> Lines;
  std::vector<uint32_t> Operations;
  /// Some of the lines call a helper that holds the flag or the barrier.
  bool HasHelper = false;
};

class Search {
public:
  explicit Search(const Evidence &From);

  void run(AdviceList &Into);

private:
  void survey(const CoreClass &Core);
  /// Tries all changes on the first \p Limit steps of each core.
  AdviceList tryAll(uint32_t Limit);
  void tryEach(const std::vector<Group> &Groups, AdviceList &Into);
  /// The site of \p Op, or of the call of its helper, up to \p Depth calls out.
  const abi::Site *siteOf(const Operation &Op, unsigned Depth) const;
  std::vector<Group> findGroups(unsigned Depth) const;
  bool isUnchanged(const Group &G) const;
  bool isFullBarrier(const Group &G) const;
  bool endsKernel(const Group &G) const;
  /// Whether a core that runs \p G may synchronise as \p Tried says.
  bool isAvailable(const Group &G, SyncChange Tried) const;
  /// Keeps the change if all cores allow it.
  bool accept(const Group &G, SyncChange Tried);
  std::optional<SyncChange> narrow(const Group &G);
  std::optional<unsigned> freeId(Pipe Setter, Pipe Waiter) const;
  Advice word(const Group &G, SyncChange Made) const;

  const Evidence &From;
  const Recording &Of;
  std::array<std::vector<Group>, MaxHelperDepth + 1> GroupsByDepth;
  std::vector<Orders> Cores;
  std::vector<SyncChange> Changes;
  /// For each operation: a core runs it that cannot be followed.
  std::vector<bool> IsFixed;
  /// For each operation: some step of it is followed by work.
  std::vector<bool> PrecedesWork;
  /// The barriers of all pipes with which some core ends.
  std::set<uint32_t> FinalBarriers;
  /// For each kind of core and each operation: that kind runs it.
  std::array<std::vector<bool>, 2> IsRunBy;
  /// The flags and barriers at each line, and in all that it calls.
  std::map<SourceLine, std::vector<uint32_t>> Beneath;
  /// The lines that call a function which does more than synchronise.
  std::set<SourceLine> CallWork;
  /// Each pair of operations of which one sets a flag that the other takes.
  std::set<std::pair<uint32_t, uint32_t>> Partners;
  /// The cores that have flags or barriers of the user's.
  std::vector<CoreClass> Concerned;
};
} // namespace

Search::Search(const Evidence &From)
    : From(From), Of(From.Of), Changes(Of.Operations.size()),
      IsFixed(Of.Operations.size()), PrecedesWork(Of.Operations.size()) {
  IsRunBy.fill(std::vector<bool>(Of.Operations.size()));
  for (uint32_t Index = 0; Index != Of.Operations.size(); ++Index) {
    const Operation &Op = *Of.Operations[Index];
    bool IsSync = isSyncCall(Op);
    for (const abi::Site *Each = Op.Where; Each; Each = Each->Caller)
      if (IsSync)
        Beneath[Each].push_back(Index);
      else if (Each != Op.Where)
        CallWork.insert(Each);
  }
}

void Search::survey(const CoreClass &Core) {
  // For each operation: the number of its first step, and whose flag it has
  // last taken. For each signal: who has last set it.
  std::vector<uint32_t> First(Of.Operations.size());
  std::vector<uint32_t> LastSetter(Of.Operations.size(), UINT32_MAX), Setters;
  uint32_t LastWork = 0;
  std::optional<uint32_t> FinalBarrier;
  Core.forEachStep([&](const Step &S, uint32_t Number) {
    const Operation &Op = Of.operationOf(S);
    First[S.Op] = First[S.Op] ? First[S.Op] : Number;
    if (Op.Does == Role::Work) {
      LastWork = Number;
      FinalBarrier.reset();
    } else if (Op.Does == Role::Barrier && Op.OnPipe == Pipe::All) {
      FinalBarrier = uint32_t(S.Op);
    }
    if ((Op.Does != Role::Post && Op.Does != Role::Await) ||
        Op.Through != Link::Flag)
      return;
    if (S.Subject >= Setters.size())
      Setters.resize(S.Subject + 1);
    if (uint32_t &Setter = Setters[S.Subject]; Op.Does == Role::Post)
      Setter = S.Op;
    else if (std::exchange(LastSetter[S.Op], Setter) != Setter)
      Partners.emplace(Setter, S.Op);
  });

  if (FinalBarrier)
    FinalBarriers.insert(*FinalBarrier);
  bool HasCalls = false;
  for (uint32_t Index = 0; Index != First.size(); ++Index) {
    if (First[Index] == 0)
      continue;
    IsRunBy[static_cast<unsigned>(Of.kindOf(Core.Core))][Index] = true;
    HasCalls |= isSyncCall(*Of.Operations[Index]);
    PrecedesWork[Index] = PrecedesWork[Index] || First[Index] < LastWork;
    IsFixed[Index] = IsFixed[Index] || !Core.CanBeAnalyzed;
  }
  if (HasCalls && Core.CanBeAnalyzed)
    Concerned.push_back(Core);
}

const abi::Site *Search::siteOf(const Operation &Op, unsigned Depth) const {
  const abi::Site *Where = Op.Where;
  for (; Depth != 0 && Where->Caller && !CallWork.count(Where->Caller); --Depth)
    Where = Where->Caller;
  return Where;
}

std::vector<Group> Search::findGroups(unsigned Depth) const {
  std::multimap<uint32_t, uint32_t> Links;
  for (auto [Setter, Waiter] : Partners) {
    Links.emplace(Setter, Waiter);
    Links.emplace(Waiter, Setter);
  }

  std::vector<Group> Groups;
  std::vector<bool> IsTaken(Of.Operations.size());
  auto Gather = [&](uint32_t First) {
    Group G;
    bool CanChange = true, IsNew = Depth == 0;
    auto Add = [&](uint32_t Index) {
      if (!IsTaken[Index])
        G.Operations.push_back(Index);
      IsTaken[Index] = true;
    };
    Add(First);
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to the group.
    for (size_t Next = 0; Next != G.Operations.size(); ++Next) {
      uint32_t Index = G.Operations[Next];
      const Operation &Op = *Of.Operations[Index];
      CanChange &= isSyncCall(Op) && !IsFixed[Index];
      for (auto [It, End] = Links.equal_range(Index); It != End; ++It)
        Add(It->second);
      if (!isSyncCall(Op))
        continue;
      const abi::Site *Where = siteOf(Op, Depth);
      G.HasHelper |= Where != Op.Where;
      IsNew = IsNew || Where != siteOf(Op, Depth - 1);
      if (G.Lines.insert(Where).second)
        for (uint32_t Other : Beneath.at(Where))
          Add(Other);
    }
    if (CanChange && IsNew && !endsKernel(G))
      Groups.push_back(std::move(G));
  };
  for (const auto &[Line, Operations] : From.ByLine)
    for (uint32_t Index : Operations)
      if (!IsTaken[Index] && isSyncCall(*Of.Operations[Index]))
        Gather(Index);
  return Groups;
}

bool Search::isUnchanged(const Group &G) const {
  return std::all_of(G.Operations.begin(), G.Operations.end(), [&](uint32_t I) {
    return Changes[I].TheKind == SyncChange::Keep;
  });
}

bool Search::isFullBarrier(const Group &G) const {
  return std::all_of(G.Operations.begin(), G.Operations.end(), [&](uint32_t I) {
    return Of.Operations[I]->OnPipe == Pipe::All;
  });
}

/// A kernel that manages its own memory must wait for its pipes at its end.
bool Search::endsKernel(const Group &G) const {
  bool HoldsScalarCode = false;
  for (uint32_t Index : G.Operations) {
    const Operation &Op = *Of.Operations[Index];
    if (Op.Does == Role::Post)
      continue;
    HoldsScalarCode |= slotOf(Op.OnPipe) == slotOf(Pipe::Scalar);
    if (PrecedesWork[Index])
      return false;
  }
  return HoldsScalarCode;
}

bool Search::accept(const Group &G, SyncChange Tried) {
  for (uint32_t Index : G.Operations)
    Changes[Index] = Tried;
  if (std::all_of(Cores.begin(), Cores.end(),
                  [&](const Orders &Core) { return Core.holdWith(Changes); }))
    return true;
  for (uint32_t Index : G.Operations)
    Changes[Index] = {};
  return false;
}

std::optional<unsigned> Search::freeId(Pipe Setter, Pipe Waiter) const {
  // The vendor reserves the last two.
  constexpr unsigned UsableIds = 6;
  unsigned Taken = 0;
  for (const std::unique_ptr<Operation> &Op : Of.Operations)
    if (Op->Does == Role::Post && Op->Through == Link::Flag &&
        Op->OnPipe == Setter && Op->OtherPipe == slotOf(Waiter))
      Taken |= 1U << Op->Id;
  unsigned Id = __builtin_ctz(~Taken);
  return Id < UsableIds ? std::optional(Id) : std::nullopt;
}

bool Search::isAvailable(const Group &G, SyncChange Tried) const {
  const Chip &Target = Of.Recorded.Target;
  bool HasEffect = false;
  for (CoreKind Kind : {CoreKind::Cube, CoreKind::Vector}) {
    const std::vector<bool> &Runs = IsRunBy[static_cast<unsigned>(Kind)];
    if (!Target.cores(Kind).has(Tried.From) ||
        !Target.cores(Kind).has(Tried.To) ||
        std::none_of(G.Operations.begin(), G.Operations.end(),
                     [&](uint32_t Index) { return Runs[Index]; }))
      continue;
    if (Tried.From != Tried.To && !hasFlag(Kind, Tried.From, Tried.To) &&
        !(Target.SharesCore && hasFlag(CoreKind::Vector, Tried.From, Tried.To)))
      return false;
    HasEffect = true;
  }
  return HasEffect &&
         (Tried.From == Tried.To ? Tried.From != Pipe::Scalar
                                 : freeId(Tried.From, Tried.To).has_value());
}

std::optional<SyncChange> Search::narrow(const Group &G) {
  // Scalar code is the last to be tried as the waiter, since all wait with it.
  for (bool IsBarrier : {true, false})
    for (auto To = std::rbegin(SinglePipes); To != std::rend(SinglePipes); ++To)
      for (Pipe Setter : SinglePipes)
        if (SyncChange Tried{SyncChange::Narrow, Setter, *To};
            (Setter == *To) == IsBarrier && isAvailable(G, Tried) &&
            accept(G, Tried))
          return Tried;
  return std::nullopt;
}

Advice Search::word(const Group &G, SyncChange Made) const {
  Advice Result{"needless-sync", *G.Lines.begin(), "", {}};
  Result.Related.assign(std::next(G.Lines.begin()), G.Lines.end());
  std::set<std::string> Names;
  const char *Proviso = "";
  for (uint32_t Index : G.Operations) {
    const Operation &Op = *Of.Operations[Index];
    Result.Taken.Operations[Index].Sync = Made;
    if (FinalBarriers.count(Index))
      Proviso = "; the kernel must still end with a PIPE_ALL";
    if (Op.Does == Role::Barrier)
      Names.insert(format("the barrier of PIPE_%s", pipeName(Op.OnPipe)));
    else if (Op.Does == Role::Post)
      Names.insert(format("the flag from %s to %s", pipeName(Op.OnPipe),
                          pipeName(SinglePipes[Op.OtherPipe])));
  }

  if (Made.TheKind == SyncChange::Narrow) {
    Result.Kind = "broad-barrier";
    Result.Replacement = Made;
    Result.Message =
        Made.From == Made.To
            ? format("PIPE_ALL stops every pipe, but only %s must wait, for "
                     "its own work; use a barrier of PIPE_%s",
                     pipeName(Made.To), pipeName(Made.To))
            : format("PIPE_ALL stops every pipe, but only %s must wait, for "
                     "%s; set and wait for the flag %s_%s instead, whose id %u "
                     "is free",
                     pipeName(Made.To), pipeName(Made.From),
                     pipeName(Made.From), pipeName(Made.To),
                     freeId(Made.From, Made.To).value_or(0));
    Result.Message += Proviso;
    return Result;
  }

  Result.Message = Names.size() == 1 ? *Names.begin() : "this synchronisation";
  if (G.HasHelper)
    Result.Message += " in this call";
  Result.Message += " is not needed for any access in this run; remove it";
  const char *Separator = ", together with ";
  for (const SourceLine &Other : Result.Related) {
    Result.Message += Separator + toString(Other);
    Separator = &Other + 1 == &Result.Related.back() ? " and " : ", ";
  }
  Result.Message += Proviso;
  return Result;
}

void Search::tryEach(const std::vector<Group> &Groups, AdviceList &Into) {
  constexpr SyncChange Removal{SyncChange::Remove};
  // Where a flag and a PIPE_ALL do the same, the flag is the one to keep.
  for (const Group &G : Groups)
    if (isFullBarrier(G) && isUnchanged(G) && accept(G, Removal))
      Into.push_back(word(G, Removal));
  for (const Group &G : Groups)
    if (isFullBarrier(G) && isUnchanged(G))
      if (std::optional<SyncChange> Made = narrow(G))
        Into.push_back(word(G, *Made));
  // Of two that do the same, the first stays.
  for (auto G = Groups.rbegin(); G != Groups.rend(); ++G)
    if (!isFullBarrier(*G) && isUnchanged(*G) && accept(*G, Removal))
      Into.push_back(word(*G, Removal));
}

AdviceList Search::tryAll(uint32_t Limit) {
  Changes.assign(Changes.size(), {});
  Cores.clear();
  for (CoreClass Core : Concerned) {
    Core.Limit = Limit;
    GlobalSegments Global(Of, Core);
    if (!Global.isComplete())
      return {};
    Cores.emplace_back(Of, Core, From.OnChip, Global);
  }
  AdviceList Into;
  for (const std::vector<Group> &Groups : GroupsByDepth)
    tryEach(Groups, Into);
  return Into;
}

void Search::run(AdviceList &Into) {
  for (const CoreClass &Core : From.Cores)
    survey(Core);
  if (Concerned.empty())
    return;
  for (unsigned Depth = 0; Depth <= MaxHelperDepth; ++Depth)
    GroupsByDepth[Depth] = findGroups(Depth);
  // The first iterations mostly show that everything is needed.
  constexpr uint32_t FirstSteps = 2048;
  if (tryAll(FirstSteps).empty())
    return;
  for (Advice &Each : tryAll(UINT32_MAX))
    Into.push_back(std::move(Each));
}

void profile::adviseOnSynchronization(const Evidence &From, AdviceList &Into) {
  if (!From.Of.hasMemorySignals())
    Search(From).run(Into);
}
