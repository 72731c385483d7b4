//===- PipeRaces.cpp - Accesses within a block that nothing orders --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/AccessLog.h"
#include "Checkers/Ordering.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"

using namespace asc;
using namespace asc::runtime;
using emu::Access;

namespace {
/// Two accesses that share bytes, of which at least one writes.
struct Race {
  LoggedAccess Earlier, Later;
  unsigned EarlierLane, LaterLane;
  int32_t EarlierEpoch;
  Ranges Shared;
  /// Of two writes: what the earlier left, from the start of the later's bytes.
  std::string Overwritten = {};
};

/// One on-chip memory of one core, or GM.
struct Memory {
  std::vector<AccessLog> Reads, Writes;
  /// Pairs of writes, each with the bytes that nothing has overwritten since.
  /// Which of the two wins matters only once those are read, if they differ.
  std::vector<Race> Contested;
};

class PipeRaceChecker : public Observer {
public:
  PipeRaceChecker(Block &Watched, Ordering &Order)
      : Watched(Watched), Order(Order),
        HasOrderedVectorPipe(Watched.TheLaunch.Target.Arch == 3510) {}

  void onAccess(const Touch &T) override;
  uint64_t canWaitUntil(const Touch &First, uint64_t End) override;

private:
  Memory &memoryOf(const Touch &T);
  bool isSerial(Pipe Which) const;
  bool isInOrder(const LoggedAccess &Earlier, unsigned EarlierLane,
                 const LoggedAccess &Later, unsigned LaterLane) const;
  bool isInOrderOnMTE1(const LoggedAccess &Earlier, unsigned EarlierLane,
                       int32_t Epoch, const Touch &Later) const;
  bool isOrderedImplicitly(const LoggedAccess &Earlier, unsigned EarlierLane,
                           const Touch &Later) const;
  void compare(Memory &In, const Touch &T, const Pattern &Bytes);
  void onPiecemeal(const Touch &T);
  void check(const Touch &T, const Pattern &Bytes, std::optional<uint64_t> Gap);
  void settleContested(Memory &In, const Touch &T, const LoggedAccess &New);
  void judge(Memory &In, const Touch &T);
  void report(const Race &Pair, const Touch &T, const Actor *Reader = nullptr);

  Block &Watched;
  Ordering &Order;
  const bool HasOrderedVectorPipe;
  std::array<Memory, size_t{MaxCoresPerBlock} * NumSpaces> Memories;
  /// Those of the current access.
  std::vector<Race> Candidates;
};
} // namespace

static constexpr size_t MaxContested = 64;

static bool isShared(const Touch &T) {
  return T.Memory == Space::Global || T.Memory == Space::Shared;
}

static AccessLog &logOf(std::vector<AccessLog> &Logs, unsigned Lane) {
  for (AccessLog &Log : Logs)
    if (Log.Lane == Lane)
      return Log;
  return Logs.emplace_back(Lane);
}

Memory &PipeRaceChecker::memoryOf(const Touch &T) {
  return Memories[(isShared(T) ? 0 : T.Owner.IndexInBlock * NumSpaces) +
                  static_cast<unsigned>(T.Memory)];
}

/// Whether two accesses need no flag or barrier between them.
bool PipeRaceChecker::isInOrder(const LoggedAccess &Earlier,
                                unsigned EarlierLane, const LoggedAccess &Later,
                                unsigned LaterLane) const {
  if (Earlier.How == Access::Update && Later.How == Access::Update)
    return true;
  if (EarlierLane / PipesPerCore != LaterLane / PipesPerCore)
    return Order.clockOf(LaterLane)[Clock::HasPolled] != 0;
  // Scalar code has its value before it issues anything more.
  if (pipeOf(EarlierLane) == Pipe::Scalar && Earlier.How == Access::Read)
    return true;
  return EarlierLane == LaterLane &&
         (Earlier.Instruction == Later.Instruction || Earlier.IsOrderedInPipe ||
          Later.IsOrderedInPipe);
}

/// Whether two accesses would be ordered if one that may run on MTE1 did.
bool PipeRaceChecker::isInOrderOnMTE1(const LoggedAccess &Earlier,
                                      unsigned EarlierLane, int32_t Epoch,
                                      const Touch &Later) const {
  // L1 belongs to the cube core, which is the block's first.
  unsigned MTE1 = indexOf(Pipe::MTE1);
  if (Later.Given.MayBeOnMTE1 &&
      (Earlier.EpochOnMTE1 != 0 || EarlierLane == MTE1 ||
       Order.clockOf(MTE1)[EarlierLane] >= Epoch))
    return true;
  return Earlier.EpochOnMTE1 != 0 &&
         Order.clockOf(laneOf(Later.By, emu::Current.OnPipe))[MTE1] >=
             Earlier.EpochOnMTE1;
}

/// Whether the vendor's compiler, or the hardware, adds what is missing.
bool PipeRaceChecker::isOrderedImplicitly(const LoggedAccess &Earlier,
                                          unsigned EarlierLane,
                                          const Touch &Later) const {
  const Core &By = Later.By;
  if (EarlierLane / PipesPerCore != By.IndexInBlock)
    return false;
  Pipe From = pipeOf(EarlierLane), To = emu::Current.OnPipe;
  if (Earlier.UsesUnitFlag && Later.Given.UsesUnitFlag && From != To)
    return true;
  return By.Kind == CoreKind::Vector && By.TheLaunch.Kernel.AutoSync &&
         Earlier.ViaTensor && Later.Given.Start.ViaTensor &&
         (From == Pipe::Scalar || To == Pipe::Scalar ||
          (From == Pipe::Vector && To == Pipe::Vector));
}

/// Of the instructions that are not scalar, only builtins have names such as
/// `vadd` or `copy_gm_to_ubuf`.
static bool isBuiltin(const Actor &By, unsigned Lane) {
  std::string_view Name = By.Intrinsic;
  return pipeOf(Lane) != Pipe::Scalar && Name.substr(0, 4) != "asc_" &&
         Name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
             std::string_view::npos;
}

static std::string repairOf(const Race &Pair) {
  const char *From = pipeName(pipeOf(Pair.EarlierLane));
  const char *To = pipeName(pipeOf(Pair.LaterLane));
  bool ViaTensor = Pair.Earlier.ViaTensor || Pair.Later.ViaTensor;
  bool IsRaw = isBuiltin(Pair.Earlier.By, Pair.EarlierLane) ||
               isBuiltin(Pair.Later.By, Pair.LaterLane);
  if (Pair.EarlierLane == Pair.LaterLane)
    return ViaTensor ? format("PipeBarrier<PIPE_%s>()", From)
                     : format("%s(PIPE_%s)",
                              IsRaw ? "pipe_barrier" : "asc_sync_pipe", From);
  if (ViaTensor)
    return format("SetFlag<HardEvent::%s_%s>(id) and "
                  "WaitFlag<HardEvent::%s_%s>(id)",
                  From, To, From, To);
  return format("%s(PIPE_%s, PIPE_%s, id) and %s(PIPE_%s, PIPE_%s, id)",
                IsRaw ? "set_flag" : "asc_sync_notify", From, To,
                IsRaw ? "wait_flag" : "asc_sync_wait", From, To);
}

void PipeRaceChecker::report(const Race &Pair, const Touch &T,
                             const Actor *Reader) {
  bool IsOneCore =
      Pair.EarlierLane / PipesPerCore == Pair.LaterLane / PipesPerCore;
  emu::Fault Kind = IsOneCore ? emu::Fault::PipeRace : emu::Fault::CoreRace;
  if (!Watched.isFirstReport(Kind, Pair.Later.By.Where, Pair.Earlier.By.Where))
    return;

  auto Describe = [&](const LoggedAccess &A, unsigned Lane, bool IsPast) {
    std::string Text = format("%s %s on %s", A.By.str().c_str(),
                              verbOf(A.How, IsPast), pipeName(pipeOf(Lane)));
    return IsOneCore
               ? Text
               : Text + " of " + Watched.Cores[Lane / PipesPerCore]->name();
  };
  Report R = beginReport(Kind);
  R.Places = {Pair.Later.By.Where, Pair.Earlier.By.Where};
  R.Lines = {Describe(Pair.Later, Pair.LaterLane, false),
             Describe(Pair.Earlier, Pair.EarlierLane, true) +
                 ", and may not have finished",
             "both touch " +
                 describeBytes(T.Owner, T.Memory, Pair.Shared.front())};
  if (Pair.Shared.size() > 1)
    R.Lines.back() += format(", and %zu more pieces", Pair.Shared.size() - 1);
  if (Reader)
    R.Lines.push_back(Reader->str() + " then reads whichever came last");
  Pipe Signalling = pipeOf(Pair.EarlierLane);
  R.Lines.push_back(
      IsOneCore ? "to order them, put " + repairOf(Pair) + " between them"
                : format("to order them, set a cross-core flag on %s after the "
                         "first, and wait for it before the second",
                         Signalling == Pipe::Scalar ? "any pipe"
                                                    : pipeName(Signalling)));
  runtime::report(std::move(R));
}

void PipeRaceChecker::settleContested(Memory &In, const Touch &T,
                                      const LoggedAccess &New) {
  Ranges Touched = New.Bytes.ranges();
  auto Differs = [&](const Race &Pair, const Range &Piece) {
    uint64_t Size = Piece.End - Piece.Begin;
    return Pair.Overwritten.compare(Piece.Begin - Pair.Later.Bytes.Begin, Size,
                                    T.Owner.base(T.Memory) + Piece.Begin,
                                    Size) != 0;
  };
  for (Race &Pair : In.Contested) {
    if (New.How == Access::Write)
      Pair.Shared = subtract(Pair.Shared, Touched);
    else
      for (const Range &Piece : intersect(Pair.Shared, Touched))
        if (Differs(Pair, Piece))
          report(Pair, T, &New.By);
  }
  In.Contested.erase(
      std::remove_if(In.Contested.begin(), In.Contested.end(),
                     [](const Race &Pair) { return Pair.Shared.empty(); }),
      In.Contested.end());
}

void PipeRaceChecker::judge(Memory &In, const Touch &T) {
  for (Race &Pair : Candidates) {
    if (Order.clockOf(Pair.LaterLane)[Pair.EarlierLane] >= Pair.EarlierEpoch)
      continue;
    if (T.Memory == Space::Global || Pair.Earlier.How == Access::Read ||
        Pair.Later.How == Access::Read)
      report(Pair, T);
    else if (In.Contested.size() != MaxContested)
      In.Contested.emplace_back(std::move(Pair))
          .Overwritten.assign(T.Owner.base(T.Memory) + T.Bytes.Begin,
                              T.Bytes.End - T.Bytes.Begin);
  }
  Candidates.clear();
}

/// Whether the pipe finishes each instruction before it starts the next. The
/// vendor states no rule for MTE1, but its examples rely on the order.
bool PipeRaceChecker::isSerial(Pipe Which) const {
  return Which == Pipe::Vector ? HasOrderedVectorPipe
                               : Which == Pipe::Scalar || Which == Pipe::MTE1;
}

[[gnu::noinline]] void PipeRaceChecker::compare(Memory &In, const Touch &T,
                                                const Pattern &Bytes) {
  LoggedAccess New(AccessManner(T), Bytes);
  unsigned Lane = laneOf(T.By, emu::Current.OnPipe);
  auto Search = [&](const std::vector<AccessLog> &Logs) {
    for (const AccessLog &Log : Logs) {
      if (Log.Lane == Lane && isSerial(emu::Current.OnPipe))
        continue;
      bool IsImplicit = false;
      auto Visit = [&](const LoggedAccess &Earlier, int32_t Epoch) {
        if (IsImplicit || isInOrder(Earlier, Log.Lane, New, Lane) ||
            isInOrderOnMTE1(Earlier, Log.Lane, Epoch, T))
          return;
        if (isOrderedImplicitly(Earlier, Log.Lane, T))
          IsImplicit = Earlier.Bytes.shares(Bytes);
        else if (Ranges Shared = Earlier.Bytes.common(Bytes); !Shared.empty())
          Candidates.push_back(
              {Earlier, New, Log.Lane, Lane, Epoch, std::move(Shared)});
      };
      Log.forEachSince(Order.clockOf(Lane)[Log.Lane], Bytes, Visit);
      if (IsImplicit)
        Order.synchronize(Log.Lane, Lane);
    }
  };
  Search(In.Writes);
  if (T.writes())
    Search(In.Reads);
  if (!In.Contested.empty())
    settleContested(In, T, New);
  judge(In, T);
}

/// With a \p Gap, the bytes may join those that the same line touched before.
[[gnu::always_inline]] inline void
PipeRaceChecker::check(const Touch &T, const Pattern &Bytes,
                       std::optional<uint64_t> Gap) {
  Memory &In = memoryOf(T);
  unsigned Lane = laneOf(T.By, emu::Current.OnPipe);
  const Clock &Finished = Order.clockOf(Lane);
  unsigned InOrder = isSerial(emu::Current.OnPipe) ? Lane : NumLanes;
  auto MayConflict = [&](const std::vector<AccessLog> &Logs) {
    for (const AccessLog &Log : Logs)
      if (Log.Lane != InOrder && Log.hasSince(Finished[Log.Lane], Bytes))
        return true;
    return false;
  };
  if (MayConflict(In.Writes) || (T.writes() && MayConflict(In.Reads)) ||
      !In.Contested.empty())
    compare(In, T, Bytes);

  AccessLog &Own = logOf(T.writes() ? In.Writes : In.Reads, Lane);
  int32_t Epoch = T.InThread ? Order.epochOfThreads(T.By) : Order.epochOf(Lane);
  if (!Gap || !Bytes.isContiguous() || !Own.extend(T, Bytes, Epoch, *Gap))
    Own.add(T, Bytes, Epoch);
  if (T.Given.MayBeOnMTE1)
    Own.newest().EpochOnMTE1 = Order.epochOf(laneOf(T.By, Pipe::MTE1));
}

/// For scalar code, threads and vector functions.
[[gnu::noinline]] void PipeRaceChecker::onPiecemeal(const Touch &T) {
  bool InFunction = isInVectorFunction(T);
  if (!InFunction && isSignal(T) &&
      (T.By.Threads || (isShared(T) && T.How != Access::Update)))
    return;
  // A register is loaded whole, and the lanes after its first may well be
  // discarded. They count once the same line loads the bytes that follow.
  if (InFunction && !T.writes() && T.Bytes.isContiguous() &&
      T.Given.PieceBytes != 1)
    check(T, Range{T.Bytes.Begin, T.Bytes.Begin + 1},
          T.Bytes.End - T.Bytes.Begin - 1);
  else
    check(T, T.Bytes, 0);
}

void PipeRaceChecker::onAccess(const Touch &T) {
  if (emu::Current.OnPipe == Pipe::Scalar || T.InThread ||
      isInVectorFunction(T))
    onPiecemeal(T);
  else
    check(T, T.Bytes, std::nullopt);
}

uint64_t PipeRaceChecker::canWaitUntil(const Touch &First, uint64_t End) {
  const Memory &In = memoryOf(First);
  unsigned Lane = laneOf(First.By, Pipe::Vector);
  auto Shorten = [&](const std::vector<AccessLog> &Logs) {
    for (const AccessLog &Log : Logs)
      if (Log.Lane != Lane)
        Log.forEachSince(Order.clockOf(Lane)[Log.Lane],
                         {First.Bytes.Begin, End},
                         [&](const LoggedAccess &Earlier, int32_t) {
                           End = std::min(End, Earlier.Bytes.Begin);
                         });
  };
  Shorten(In.Writes);
  if (First.writes())
    Shorten(In.Reads);
  return In.Contested.empty() ? End : 0;
}

std::unique_ptr<Observer> runtime::createPipeRaceChecker(Block &Watched,
                                                         Ordering &Order) {
  return std::make_unique<PipeRaceChecker>(Watched, Order);
}
