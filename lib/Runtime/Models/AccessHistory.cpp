//===- AccessHistory.cpp - Accesses in a block that nothing orders --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/AccessHistory.h"
#include "Core/Launch.h"

using namespace asc;
using namespace asc::runtime;
using emu::Access;

static constexpr size_t MaxContested = 64;

static AccessLog &logOf(std::vector<AccessLog> &Logs, unsigned Track,
                        const Ordering &Order) {
  for (AccessLog &Log : Logs)
    if (Log.Track == Track)
      return Log;
  return Logs.emplace_back(Track, Order);
}

AccessHistory::Memory &AccessHistory::memoryOf(const AccessEvent &T) {
  return Memories[(T.isShared() ? 0 : T.Owner.IndexInBlock * NumSpaces) +
                  static_cast<unsigned>(T.Memory)];
}

/// Whether two accesses need no flag or barrier between them.
bool AccessHistory::isInOrder(const LoggedAccess &Earlier,
                              unsigned EarlierTrack, const LoggedAccess &Later,
                              unsigned LaterTrack) const {
  if (Earlier.How == Access::Update && Later.How == Access::Update)
    return true;
  if (EarlierTrack / TracksPerCore != LaterTrack / TracksPerCore)
    return Order.clockOf(LaterTrack).followsAll();
  // Scalar code has its value before it issues anything more.
  if (pipeOf(EarlierTrack) == Pipe::Scalar && Earlier.How == Access::Read)
    return true;
  return EarlierTrack == LaterTrack &&
         (Earlier.Instr.Number == Later.Instr.Number ||
          Earlier.Instr.has(abi::IsOrderedInPipe) ||
          Later.Instr.has(abi::IsOrderedInPipe));
}

/// Whether two accesses would be ordered if one that may run on MTE1 did.
bool AccessHistory::isInOrderOnMTE1(const LoggedAccess &Earlier,
                                    unsigned EarlierTrack, int32_t Epoch,
                                    const AccessEvent &Later) const {
  // L1 belongs to the cube core, which is the block's first.
  unsigned MTE1 = indexOf(Pipe::MTE1);
  if (Later.Instr.has(abi::MayBeOnMTE1) &&
      (Earlier.EpochOnMTE1 != 0 || EarlierTrack == MTE1 ||
       Order.clockOf(MTE1)[EarlierTrack] >= Epoch))
    return true;
  return Earlier.EpochOnMTE1 != 0 &&
         Order.clockOf(trackOf(Later.By, Later.Instr.OnPipe))[MTE1] >=
             Earlier.EpochOnMTE1;
}

/// Whether the vendor's compiler, or the hardware, adds what is missing.
bool AccessHistory::isOrderedImplicitly(const LoggedAccess &Earlier,
                                        unsigned EarlierTrack,
                                        const AccessEvent &Later) const {
  const Core &By = Later.By;
  if (EarlierTrack / TracksPerCore != By.IndexInBlock)
    return false;
  Pipe From = pipeOf(EarlierTrack), To = Later.Instr.OnPipe;
  if (Earlier.Instr.has(abi::UsesUnitFlag) &&
      Later.Instr.has(abi::UsesUnitFlag) && From != To)
    return true;
  return By.Info.has(Pipe::Vector) && By.TheLaunch.Kernel.AutoSync &&
         Earlier.ViaTensor && Later.Given.Start.ViaTensor &&
         (From == Pipe::Scalar || To == Pipe::Scalar ||
          (From == Pipe::Vector && To == Pipe::Vector));
}

/// Its bytes, without the tails of any registers that it loads.
static Ranges certainBytesOf(const LoggedAccess &Logged) {
  Ranges Bytes = Logged.Bytes.ranges();
  if (Logged.LoadBytes != 0)
    for (Range &Piece : Bytes)
      Piece = withoutTail(Piece, Logged.LoadBytes);
  return Bytes;
}

void AccessHistory::settleContested(Memory &In, const AccessEvent &T,
                                    const LoggedAccess &New) {
  Ranges Touched = certainBytesOf(New);
  auto Differs = [&](const AccessPair &Pair, const Range &Piece) {
    uint64_t Size = Piece.End - Piece.Begin;
    return Pair.Overwritten.compare(Piece.Begin - Pair.Later.Bytes.Begin, Size,
                                    T.Owner.base(T.Memory) + Piece.Begin,
                                    Size) != 0;
  };
  for (AccessPair &Pair : In.Contested) {
    if (New.How == Access::Write)
      Pair.Shared = subtract(Pair.Shared, Touched);
    else
      for (const Range &Piece : intersect(Pair.Shared, Touched))
        if (Differs(Pair, Piece))
          Conflicts.publish({Pair, T, /*IsRevealedByRead=*/true});
  }
  In.Contested.erase(std::remove_if(In.Contested.begin(), In.Contested.end(),
                                    [](const AccessPair &Pair) {
                                      return Pair.Shared.empty();
                                    }),
                     In.Contested.end());
}

bool AccessHistory::isFarApart(const AccessPair &Pair, const Memory &In,
                               const AccessEvent &T) const {
  if (T.Memory != Space::Unified || Pair.Earlier.EpochOnVector == 0)
    return false;
  const Clock &Known = Order.clockOf(Pair.LaterTrack);
  if (T.Instr.OnPipe == Pipe::MTE3)
    return Known[trackOf(T.By, Pipe::Vector)] >= Pair.Earlier.EpochOnVector;
  if (T.Instr.OnPipe != Pipe::Vector)
    return false;
  bool AwaitsLaterCopy = false;
  for (const AccessLog &Log : In.Writes)
    Log.forEachSince(
        0, Range{0, UINT32_MAX}, [&](const LoggedAccess &Copy, int32_t Epoch) {
          AwaitsLaterCopy |= Copy.Instr.OnPipe == Pipe::MTE2 &&
                             Copy.Instr.Number > Pair.Earlier.Instr.Number &&
                             Known[trackOf(T.By, Pipe::MTE2)] >= Epoch;
        });
  return AwaitsLaterCopy;
}

/// Takes \p Pair if one of the two is a copy that is not known to be of data.
bool AccessHistory::isHeldBack(AccessPair &Pair, const AccessEvent &T) {
  if (!T.isPolledCopy() && !Pair.Earlier.IsPolledCopy)
    return false;
  const Instruction &Copy = T.isPolledCopy() ? T.Instr : Pair.Earlier.Instr;
  auto Held = HeldBack.find(Copy.Number);
  if (Held == HeldBack.end())
    return !CopyData.count(Copy.Where);
  if (Held->second.size() != MaxContested)
    Held->second.push_back(std::move(Pair));
  return true;
}

void AccessHistory::onVerdict(const PolledCopy &Copy) {
  auto Held = HeldBack.extract(Copy.Instr.Number);
  if (!Held || Copy.Is != PolledCopy::Data)
    return;
  CopyData.insert(Copy.Instr.Where);
  AccessEvent T{Copy.Instr,    *Copy.By,   *Copy.By,     Copy.Given,
                Space::Global, Copy.Bytes, Access::Read, /*InThread=*/false};
  for (const AccessPair &Pair : Held.mapped())
    if (Pair.Earlier.IsPolledCopy ||
        Copy.Since[Pair.EarlierTrack] < Pair.EarlierEpoch)
      Conflicts.publish({Pair, T, /*IsRevealedByRead=*/false});
}

/// The number of the last instruction \p Before another that has written the
/// byte at \p Address, or 0.
uint64_t AccessHistory::writerOf(const Memory &In, uint64_t Address,
                                 uint64_t Before) {
  uint64_t Last = 0;
  Range Byte{Address, Address + 1};
  for (const AccessLog &Log : In.Writes)
    Log.forEachSince(0, Byte, [&](const LoggedAccess &Write, int32_t) {
      if (Write.Instr.Number < Before && Write.Bytes.shares(Byte))
        Last = std::max(Last, Write.Instr.Number);
    });
  return Last;
}

/// Whether a vector function discards the bytes that \p Pair shares. If some
/// are certainly used, it is narrowed to those.
LaneUse AccessHistory::useOf(AccessPair &Pair, const Memory &In, Core &Owner) {
  const LoggedAccess &Load = Pair.Later.LoadBytes ? Pair.Later : Pair.Earlier;
  if (Load.LoadBytes == 0)
    return LaneUse::Certain;
  Range Starts = withoutTail(Load.Bytes, Load.LoadBytes);
  if (Ranges Certain = intersect(Pair.Shared, certainBytesOf(Load));
      !Certain.empty()) {
    if (Certain.front().Begin == Starts.End - 1 &&
        discardsLastLoad(Owner, Load.Instr, Starts, Pair.Shared))
      return LaneUse::None;
    Pair.Shared = std::move(Certain);
    return LaneUse::Certain;
  }
  LaneUse Use = useOfTail(Owner, Load.Instr, Starts, Pair.Shared);
  if (Use != LaneUse::Unmasked)
    return Use;
  // Lanes that have come in one piece with the first are data like it.
  uint64_t Writer = writerOf(In, Starts.End - 1, Load.Instr.Number);
  return Writer != 0 && Writer == writerOf(In, Pair.Shared.front().Begin,
                                           Load.Instr.Number)
             ? LaneUse::Certain
             : LaneUse::Unmasked;
}

void AccessHistory::judge(Memory &In, const AccessEvent &T) {
  for (AccessPair &Pair : Candidates) {
    if (Order.clockOf(T)[Pair.EarlierTrack] >= Pair.EarlierEpoch ||
        isHeldBack(Pair, T))
      continue;
    LaneUse Use = useOf(Pair, In, T.Owner);
    if (Use == LaneUse::None)
      continue;
    if (T.Memory == Space::Global || Pair.Earlier.How == Access::Read ||
        Pair.Later.How == Access::Read)
      Conflicts.publish({Pair, T, /*IsRevealedByRead=*/false,
                         isFarApart(Pair, In, T), Use == LaneUse::Unmasked});
    else if (In.Contested.size() != MaxContested)
      In.Contested.emplace_back(std::move(Pair))
          .Overwritten.assign(T.Owner.base(T.Memory) + T.Bytes.Begin,
                              T.Bytes.End - T.Bytes.Begin);
  }
  Candidates.clear();
}

/// Whether the pipe finishes each instruction before it starts the next. The
/// vendor states no rule for MTE1, but its examples rely on the order.
bool AccessHistory::isSerial(Pipe Which) const {
  return Which == Pipe::Vector ? OrdersVectorPipe
                               : Which == Pipe::Scalar || Which == Pipe::MTE1;
}

[[gnu::noinline]] void AccessHistory::compare(Memory &In,
                                              const AccessEvent &T) {
  const Pattern &Bytes = T.Bytes;
  LoggedAccess New(AccessManner(T), Bytes);
  unsigned Track = trackOf(T.By, T.Instr.OnPipe);
  auto Search = [&](const std::vector<AccessLog> &Logs) {
    for (const AccessLog &Log : Logs) {
      if (Log.Track == Track && isSerial(T.Instr.OnPipe))
        continue;
      bool IsImplicit = false;
      auto Visit = [&](const LoggedAccess &Earlier, int32_t Epoch) {
        if (IsImplicit || isInOrder(Earlier, Log.Track, New, Track) ||
            isInOrderOnMTE1(Earlier, Log.Track, Epoch, T))
          return;
        if (isOrderedImplicitly(Earlier, Log.Track, T))
          IsImplicit = Earlier.Bytes.shares(Bytes);
        else if (Ranges Shared = Earlier.Bytes.common(Bytes); !Shared.empty())
          Candidates.push_back(
              {Earlier, New, Log.Track, Track, Epoch, std::move(Shared)});
      };
      Log.forEachSince(Order.clockOf(T)[Log.Track], Bytes, Visit);
      if (IsImplicit)
        Order.synchronize(Log.Track, Track);
    }
  };
  Search(In.Writes);
  if (T.writes())
    Search(In.Reads);
  if (!In.Contested.empty())
    settleContested(In, T, New);
  judge(In, T);
}

/// With \p MayJoin, its bytes may join those that the same line touched before.
[[gnu::always_inline]] inline void AccessHistory::check(const AccessEvent &T,
                                                        bool MayJoin) {
  Memory &In = memoryOf(T);
  unsigned Track = trackOf(T.By, T.Instr.OnPipe);
  const Clock &Finished = MayJoin ? Order.clockOf(T) : Order.clockOf(Track);
  unsigned InOrder = isSerial(T.Instr.OnPipe) ? Track : NumTracks;
  auto MayConflict = [&](const std::vector<AccessLog> &Logs) {
    for (const AccessLog &Log : Logs)
      if (Log.Track != InOrder && Log.hasSince(Finished[Log.Track], T.Bytes))
        return true;
    return false;
  };
  if (MayConflict(In.Writes) || (T.writes() && MayConflict(In.Reads)) ||
      !In.Contested.empty())
    compare(In, T);

  AccessLog &Own = logOf(T.writes() ? In.Writes : In.Reads, Track, Order);
  int32_t Epoch =
      T.InThread ? Order.epochOfThreads(T.By) : Order.epochOf(Track);
  if (!MayJoin || !T.Bytes.isContiguous() || !Own.extend(T, Epoch)) {
    Own.add(T, Epoch);
    if (T.Instr.OnPipe == Pipe::Scalar && T.writes())
      Own.newest().EpochOnVector = Order.epochOf(trackOf(T.By, Pipe::Vector));
  }
  if (T.Instr.has(abi::MayBeOnMTE1))
    Own.newest().EpochOnMTE1 = Order.epochOf(trackOf(T.By, Pipe::MTE1));
}

/// For scalar code, threads and vector functions.
[[gnu::hot, gnu::noinline]] void
AccessHistory::onPiecemeal(const AccessEvent &T) {
  if (T.polls() ||
      (!T.isInVectorFunction() && T.isSignal() &&
       (T.By.Threads || (T.isShared() && T.How != Access::Update))))
    return;
  check(T, /*MayJoin=*/true);
}

[[gnu::noinline]] void AccessHistory::onPolledCopy(const AccessEvent &T) {
  HeldBack[T.Instr.Number];
  check(T, /*MayJoin=*/false);
  logOf(memoryOf(T).Reads, trackOf(T.By, T.Instr.OnPipe), Order)
      .newest()
      .IsPolledCopy = true;
}

[[gnu::hot]] void AccessHistory::onAccess(const AccessEvent &T) {
  if (T.isScalar() || T.isInVectorFunction())
    onPiecemeal(T);
  else if (!T.polls())
    check(T, /*MayJoin=*/false);
  else if (T.isPolledCopy())
    onPolledCopy(T);
}

[[gnu::hot]] uint64_t AccessHistory::canWaitUntil(const AccessEvent &First,
                                                  uint64_t End) {
  const Memory &In = memoryOf(First);
  unsigned Track = trackOf(First.By, Pipe::Vector);
  const Clock &Finished = Order.clockOf(First);
  auto Shorten = [&](const std::vector<AccessLog> &Logs) {
    for (const AccessLog &Log : Logs)
      if (Log.Track != Track)
        End = Log.lowestSince(Finished[Log.Track], {First.Bytes.Begin, End});
  };
  Shorten(In.Writes);
  if (First.writes())
    Shorten(In.Reads);
  return In.Contested.empty() ? End : 0;
}
