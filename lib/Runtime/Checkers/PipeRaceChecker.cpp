//===- PipeRaceChecker.cpp - Races within a block -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Models/AccessHistory.h"

#include <cctype>
#include <cstring>

using namespace asc;
using namespace asc::runtime;

static bool isPipelinedBuiltin(const Instruction &Instr) {
  return Instr.has(abi::IsBuiltin) && Instr.OnPipe != Pipe::Scalar;
}

/// The names of the tensor API, unlike all others, start with a capital.
static bool isInTensorCode(const AccessPair &Pair) {
  return Pair.Earlier.ViaTensor || Pair.Later.ViaTensor ||
         std::isupper(*Pair.Earlier.Instr.Name) ||
         std::isupper(*Pair.Later.Instr.Name);
}

/// The calls of a queue that would order \p Pair in its buffer, or null.
static const char *queueRepairOf(const AccessPair &Pair) {
  Pipe From = pipeOf(Pair.EarlierTrack), To = pipeOf(Pair.LaterTrack);
  if (!Pair.Earlier.ViaTensor || !Pair.Later.ViaTensor || From == To ||
      From == Pipe::Scalar || To == Pipe::Scalar)
    return nullptr;
  return Pair.Later.How == emu::Access::Read ? "EnQue and DeQue"
                                             : "FreeTensor and AllocTensor";
}

/// What would order \p Pair, in the API that the user is writing.
static std::string repairOf(const AccessPair &Pair) {
  const char *From = pipeName(pipeOf(Pair.EarlierTrack));
  const char *To = pipeName(pipeOf(Pair.LaterTrack));
  bool ViaTensor = isInTensorCode(Pair);
  bool IsRaw = isPipelinedBuiltin(Pair.Earlier.Instr) ||
               isPipelinedBuiltin(Pair.Later.Instr);
  if (Pair.EarlierTrack == Pair.LaterTrack)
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

/// Whether \p T is about to copy to GM what the earlier write has put there.
static bool writesTheSame(const AccessPair &Pair, const AccessEvent &T) {
  if (T.Memory != Space::Global || !T.Given.Source ||
      Pair.Earlier.How != emu::Access::Write || T.How != emu::Access::Write)
    return false;
  bool IsSame = true;
  forEachCopiedPiece(T.Given, [&](Range Piece, const char *Source) {
    for (Range Bytes : intersect(Pair.Shared, {Piece}))
      IsSame &=
          std::memcmp(hostBytes(Bytes.Begin),
                      Source + (Bytes.Begin - Piece.Begin), Bytes.size()) == 0;
  });
  return IsSame;
}

/// Whether \p T fills bytes that are still being read with what they hold.
/// Other data might make that a change, so it is still worth a warning.
static bool refillsTheSame(const AccessPair &Pair, const AccessEvent &T) {
  const char *Block = T.By.FillBlock;
  if (!Block || Pair.Earlier.How != emu::Access::Read)
    return false;
  const char *Held = T.Owner.base(T.Memory);
  for (Range Bytes : Pair.Shared)
    for (uint64_t At = Bytes.Begin; At != Bytes.End; ++At)
      if (Held[At] != Block[At % DataBlockBytes])
        return false;
  return true;
}

static void reportRace(const Conflict &Found) {
  const auto &[Pair, T, IsRevealedByRead, IsFarApart, MayBePadding] = Found;
  bool IsRefill = refillsTheSame(Pair, T);
  bool IsWarning = IsFarApart || MayBePadding || IsRefill;
  Block &Watched = T.By.TheBlock;
  bool IsOneCore =
      Pair.EarlierTrack / TracksPerCore == Pair.LaterTrack / TracksPerCore;
  emu::Fault Kind = IsOneCore ? emu::Fault::PipeRace : emu::Fault::CoreRace;
  if ((!IsOneCore && writesTheSame(Pair, T)) ||
      (IsWarning ? !Watched.isFirstWarning(Kind, Pair.Earlier.Instr.Where)
                 : !Watched.isFirstReport(Kind, Pair.Later.Instr.Where,
                                          Pair.Earlier.Instr.Where)))
    return;

  auto Describe = [&](const LoggedAccess &A, unsigned Track, bool IsPast) {
    std::string Text = format("%s %s on %s", toString(A.Instr).c_str(),
                              verbOf(A.How, IsPast), pipeName(pipeOf(Track)));
    return IsOneCore
               ? Text
               : Text + " of " + Watched.Cores[Track / TracksPerCore]->name();
  };
  Report R = beginReport(Kind);
  R.IsWarning = IsWarning && allowsWarnings();
  R.Places = {Pair.Later.Instr, Pair.Earlier.Instr};
  R.Lines = {Describe(Pair.Later, Pair.LaterTrack, false),
             Describe(Pair.Earlier, Pair.EarlierTrack, true) +
                 ", and may not have finished",
             "both touch " +
                 describeBytes(T.Owner, T.Memory, Pair.Shared.front())};
  if (T.Memory == Space::Global)
    Watched.TheLaunch.noteAllocation(R, Pair.Shared.front().Begin);
  if (Pair.Shared.size() > 1)
    R.Lines.back() += format(", and %zu more pieces", Pair.Shared.size() - 1);
  if (MayBePadding)
    R.Lines.emplace_back(UnmaskedUseNote);
  if (IsRefill)
    R.Lines.emplace_back(
        "they hold that value already, so this run is unharmed");
  if (IsRevealedByRead)
    R.Lines.push_back(toString(T.Instr) + " then reads whichever came last");
  Pipe Signalling = pipeOf(Pair.EarlierTrack);
  R.Lines.push_back(
      IsOneCore ? "to order them, put " + repairOf(Pair) + " between them"
                : format("to order them, set a cross-core flag on %s after the "
                         "first, and wait for it before the second",
                         Signalling == Pipe::Scalar ? "any pipe"
                                                    : pipeName(Signalling)));
  if (const char *Calls = queueRepairOf(Pair);
      Calls && IsOneCore && !T.isShared())
    R.Lines.push_back(format("or pass the tensor on with a queue's %s", Calls));
  runtime::report(std::move(R));
}

void runtime::addPipeRaceChecker(Block &Watched, const Models &Known) {
  if (Known.History)
    Known.History->conflicts().subscribe(reportRace);
}
