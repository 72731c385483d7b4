//===- Initialization.cpp - Where on-chip garbage spreads -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/Initialization.h"
#include "Core/Launch.h"

#include <algorithm>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// An instruction that saves or reads more than this is not followed.
static constexpr uint64_t MaxFollowedBytes = uint64_t{1} << 22;

Initialization::Initialization(Block &Watched, const GlobalShadows *OfDevice)
    : Watched(Watched), Allocations(Watched.TheLaunch, OfDevice) {
  followReplays(Watched, [this](const auto &Again) { follow(Again); });
}

Shadow &Initialization::addShadow(std::optional<Shadow> &Slot, Space Memory) {
  return Slot.emplace(Watched.TheLaunch.fullSize(Memory));
}

Shadow &Initialization::shadowOf(const Core &Owner, Space Memory) {
  unsigned Index = Memory == Space::Shared ? 0 : Owner.IndexInBlock;
  auto &Slot = Shadows[Index * NumSpaces + static_cast<unsigned>(Memory)];
  return Slot ? *Slot : addShadow(Slot, Memory);
}

uint64_t *Initialization::definedBytesOfUB(const Core &Owner) {
  return shadowOf(Owner, Space::Unified).definedBits();
}

uint64_t *Initialization::definedBytesOf(const Region &In) {
  GlobalShadow *Garbage = Allocations.shadowOf(In);
  return Garbage && !Garbage->isComplete() ? Garbage->definedBits() : nullptr;
}

void Initialization::forgetInstruction() {
  Watched.Substitutes.clear();
  Inputs.clear();
  Outputs.clear();
  Before.clear();
  FollowedBytes = 0;
}

uint16_t Initialization::addOrigin(const GarbageRead &Read) {
  auto Known = std::find_if(Origins.rbegin(), Origins.rend() - 1, [&](auto &O) {
    return O.Instr.Where == Read.Instr.Where && O.Memory == Read.Memory &&
           O.IsStale == Read.IsStale &&
           (O.Memory == Space::Global || O.Bytes.meets(Read.Bytes));
  });
  if (Known != Origins.rend() - 1)
    return Origins.rend() - 1 - Known;
  if (Origins.size() != 4096)
    Origins.push_back(Read);
  return Origins.size() - 1;
}

uint16_t Initialization::originOf(const Input &From, uint64_t Address) {
  uint16_t Inherited = From.garbageAt(Address).Origin;
  return Inherited ? Inherited : addOrigin(From.Read);
}

[[gnu::hot]] void Initialization::onQueue(Core &By, const Instruction &Instr,
                                          const QueueEvent &Event) {
  if (Tiles.onQueue(By, Event))
    onStale(By, Instr, Event);
}

void Initialization::onStale(Core &By, const Instruction &Instr,
                             const QueueEvent &Event) {
  const Ranges &Stale = Tiles.staleBytes();
  Shadow &In = shadowOf(By, Event.Memory);
  Shadow::Garbage With = Shadow::Unwritten;
  With.Origin =
      addOrigin({Instr, &By, Event.Memory, Stale.front(), /*IsStale=*/true});
  for (Range Piece : Stale)
    for (uint64_t Address = Piece.Begin; Address != Piece.End; ++Address)
      In.spoil(Address, With);
}

void Initialization::publishUse(const Input &From, bool IsCopiedToGlobal) {
  if (uint16_t Inherited = From.garbageAt(From.Bytes.front().Begin).Origin)
    Uses.publish({Origins[Inherited], &From.Read, IsCopiedToGlobal});
  else
    Uses.publish({From.Read, nullptr, IsCopiedToGlobal});
}

void Initialization::onGarbage(const AccessEvent &T, Shadow *In, Ranges Bytes) {
  Range FirstRun = Bytes.front();
  Input New{
      In, {T.Instr, &T.Owner, T.Memory, FirstRun}, std::move(Bytes), T.Bytes};
  uint64_t Size = T.Bytes.size();
  if (T.isScalar()) {
    // A structure is copied with its padding, and a word of a comparison's mask
    // is loaded with the bits of lanes that are then ignored.
    Shadow::Garbage First = New.garbageAt(FirstRun.Begin);
    bool IsPartOfMask = First.Origin != 0 && Size == 1 &&
                        (First.InWorld[0] ^ First.InWorld[1]) != 0xFF;
    bool IsWhole =
        FirstRun == T.Bytes ? !IsPartOfMask : Size <= 4 && First.Origin == 0;
    if (IsWhole && !T.Instr.has(abi::IsWrittenBack))
      publishUse(New, /*IsCopiedToGlobal=*/false);
  } else if (FollowedBytes <= MaxFollowedBytes) {
    FollowedBytes += T.Bytes.End - T.Bytes.Begin;
    Inputs.push_back(std::move(New));
    // Other blocks may be using the bytes in GM, so a replay changes a copy.
    if (!In && FollowedBytes <= MaxFollowedBytes)
      Watched.Substitutes.emplace_back(
          T.Bytes.Begin, std::string(hostBytes(T.Bytes.Begin), Size));
    __asc_context.HasReadGarbage = 1;
  }
}

/// A copy moves whole blocks, so it cannot leave out the rest of one that
/// starts with data.
static void dropBlockPadding(Ranges &Bytes) {
  auto IsPadding = [](const Range &Piece) {
    return Piece.End % DataBlockBytes == 0 &&
           Piece.End - Piece.Begin < DataBlockBytes;
  };
  Bytes.erase(std::remove_if(Bytes.begin(), Bytes.end(), IsPadding),
              Bytes.end());
}

/// Where a copy from \p From to \p To puts \p Some of its bytes. There are none
/// if it does not simply move them.
static Ranges imageOf(const Ranges &Some, const Pattern &From,
                      const Pattern &To) {
  Ranges Sources = From.ranges(), Targets = To.ranges(), Image;
  auto Source = Sources.begin(), Target = Targets.begin();
  auto Next = Some.begin();
  while (Source != Sources.end() && Target != Targets.end()) {
    uint64_t Size = std::min(Source->size(), Target->size());
    Range Moved{Source->Begin, Source->Begin + Size};
    for (; Next != Some.end() && Next->Begin < Moved.End; ++Next) {
      uint64_t Shift = Target->Begin - Moved.Begin;
      Image.push_back({std::max(Next->Begin, Moved.Begin) + Shift,
                       std::min(Next->End, Moved.End) + Shift});
      if (Next->End > Moved.End)
        break;
    }
    Source += (Source->Begin += Size) == Source->End;
    Target += (Target->Begin += Size) == Target->End;
  }
  normalize(Image);
  return Source == Sources.end() && Target == Targets.end() ? Image : Ranges();
}

/// Kernels pad tiles in their workspaces. Garbage that a plain copy puts where
/// garbage was is followed further, and matters once it is read.
bool Initialization::passesOn(const AccessEvent &T, GlobalShadow &To) {
  const Input &From = Inputs.front();
  if (Inputs.size() != 1 || T.How != emu::Access::Write ||
      T.Instr.OnPipe != Pipe::MTE3)
    return false;
  Ranges Garbage = From.Bytes;
  if (!T.Given.IsUnrounded)
    dropBlockPadding(Garbage);
  Garbage = imageOf(Garbage, From.Whole, T.Bytes);
  if (Garbage.empty() || !subtract(Garbage, To.garbageIn(T.Bytes)).empty())
    return false;
  const GarbageRead &First = Origins[originOf(From, From.Bytes.front().Begin)];
  if (First.IsStale)
    return false;
  To.addSpoiler({T.Instr, Watched.TheLaunch.Kernel.Name, First.Instr}, Garbage);
  for (Range Data : subtract(T.Bytes.ranges(), Garbage))
    To.define(Data);
  forgetInstruction();
  return true;
}

void Initialization::onCopyToGlobal(const AccessEvent &T) {
  // Kernels pass whole cache lines through it, of which they have set one word.
  if (const Region *To = T.By.TheLaunch.findRegion(T.Bytes.Begin);
      To && To->Use == Usage::Workspace)
    return forgetInstruction();
  for (Input &From : Inputs) {
    if (!T.Given.IsUnrounded)
      dropBlockPadding(From.Bytes);
    if (From.Bytes.empty())
      continue;
    From.Read.Bytes = From.Bytes.front();
    publishUse(From, /*IsCopiedToGlobal=*/true);
  }
  forgetInstruction();
}

[[gnu::hot]] void Initialization::onGlobal(const AccessEvent &T,
                                           GlobalShadow &In) {
  if (T.How == emu::Access::Write)
    return In.define(T.Bytes);
  Ranges Garbage = In.garbageIn(T.Bytes);
  if (T.How == emu::Access::Update && !T.isScalar() && !T.Given.IsUnrounded)
    dropBlockPadding(Garbage);
  if (Garbage.empty())
    return;
  // A total that starts as garbage stays garbage, and matters once it is read.
  if (T.How == emu::Access::Update)
    In.addSpoiler({T.Instr, Watched.TheLaunch.Kernel.Name}, Garbage);
  else
    onGarbage(T, nullptr, std::move(Garbage));
}

void Initialization::onOutput(const AccessEvent &T, Shadow &In) {
  if (FollowedBytes > MaxFollowedBytes)
    return;
  FollowedBytes += T.Bytes.End - T.Bytes.Begin;
  Outputs.push_back({&In, T.Bytes, Before.bytes().size()});
  Before.add(T);
}

[[gnu::hot]] void Initialization::onAccess(const AccessEvent &T) {
  if (!Inputs.empty())
    return onAnyAccess(T);
  // Nearly every access finds only data, and leaves it so.
  WroteBeforeInputs &=
      std::exchange(CurrentNumber, T.Instr.Number) == T.Instr.Number;
  if (T.Memory == Space::Global) {
    if (GlobalShadow *In = Allocations.note(T))
      onGlobal(T, *In);
    return;
  }
  if (T.Given.LeavesGarbage || !shadowOf(T.Owner, T.Memory).isDefined(T.Bytes))
    return onAnyAccess(T);
  if (T.writes()) {
    WroteBeforeInputs = true;
    Tiles.onWrite(T);
  }
}

void Initialization::onAnyAccess(const AccessEvent &T) {
  if (std::exchange(CurrentNumber, T.Instr.Number) != CurrentNumber) {
    WroteBeforeInputs = false;
    if (!Inputs.empty())
      forgetInstruction();
  }
  if (T.Memory == Space::Global) {
    GlobalShadow *In = Allocations.note(T);
    if (!Inputs.empty() && T.writes() && T.Instr.OnPipe != Pipe::Scalar) {
      if (In && In->Allocation.Use == Usage::Device && passesOn(T, *In))
        return;
      onCopyToGlobal(T);
    }
    if (In)
      onGlobal(T, *In);
    return;
  }

  Shadow &In = shadowOf(T.Owner, T.Memory);
  if (T.How != emu::Access::Write && !In.isDefined(T.Bytes)) {
    // A total that starts as garbage stays garbage, and matters once it is
    // read.
    if (T.Instr.has(abi::IsSum))
      return;
    onGarbage(T, &In, In.garbageIn(T.Bytes));
  }
  if (!T.writes())
    return;
  Tiles.onWrite(T);
  if (T.Given.LeavesGarbage)
    return In.forget({T.Bytes.Begin, T.Bytes.End});
  if (Inputs.empty())
    WroteBeforeInputs = true;
  else
    onOutput(T, In);
  In.define(T.Bytes);
}

uint64_t Initialization::canWaitUntil(const AccessEvent &First, uint64_t End) {
  if (First.writes())
    return Inputs.empty() || CurrentNumber != First.Instr.Number ? End : 0;
  return shadowOf(First.Owner, First.Memory)
      .firstGarbage({First.Bytes.Begin, End});
}

/// Takes the outputs as they are if the garbage of each origin is that of the
/// world which \p World gives for it. There are none if the instruction faults.
template <typename Function>
void Initialization::replayIn(Function World,
                              const std::function<void()> &Again,
                              Snapshot &Result) {
  for (const Patch &P : Patches)
    std::fill_n(P.Host, P.Size, P.With.InWorld[World(P.With.Origin)]);
  Result.clear();
  replay(Again, [&] { Result.addAgain(Before); });
}

void Initialization::findPatches() {
  Patches.clear();
  auto Substitute = Watched.Substitutes.begin();
  for (const Input &From : Inputs) {
    char *Base = From.In ? From.Read.Owner->base(From.Read.Memory)
                         : Substitute->second.data();
    uint64_t Start = From.In ? 0 : Substitute++->first;
    uint16_t Fresh = 0;
    for (const Range &Piece : From.Bytes)
      for (uint64_t Address = Piece.Begin; Address != Piece.End;) {
        uint64_t Size = From.In ? From.In->countAlike({Address, Piece.End})
                                : Piece.End - Address;
        Shadow::Garbage With = From.garbageAt(Address);
        if (With.Origin == 0)
          With.Origin = Fresh = Fresh ? Fresh : originOf(From, Address);
        Patches.push_back(
            {Base + (Address - Start), static_cast<uint32_t>(Size), With});
        Address += Size;
      }
  }
}

/// Marks the bytes of the outputs in which the worlds differ, each with the
/// garbage that has caused it.
void Initialization::spoilDifferences(bool IsRealComparable,
                                      const std::function<void()> &Again) {
  std::vector<uint16_t> Causes;
  for (const Patch &P : Patches)
    if (Causes.size() != 8 &&
        std::find(Causes.begin(), Causes.end(), P.With.Origin) == Causes.end())
      Causes.push_back(P.With.Origin);
  // What each cause but the last changes by itself.
  std::vector<Snapshot> Alone(Causes.size() - 1);
  for (size_t Index = 0; Index != Alone.size(); ++Index)
    replayIn([&](uint16_t Cause) { return Cause == Causes[Index]; }, Again,
             Alone[Index]);

  for (const Output &Out : Outputs)
    Out.Bytes.forEachPiece([&](Range Piece) {
      for (uint64_t Address = Piece.Begin; Address != Piece.End; ++Address) {
        auto In = [&](const Snapshot &Result) {
          return static_cast<uint8_t>(
              Result.bytes()[Out.Offset + Address - Out.Bytes.Begin]);
        };
        uint8_t First = In(InWorld[0]), Second = In(InWorld[1]);
        if (First == Second && (!IsRealComparable || First == In(Real)))
          continue;
        auto Cause =
            std::find_if(Alone.begin(), Alone.end(), [&](auto &Result) {
              return !Result.bytes().empty() && In(Result) != First;
            });
        Out.In->spoil(Address,
                      {{First, Second}, Causes[Cause - Alone.begin()]});
      }
    });
}

void Initialization::follow(const std::function<void()> &Again) {
  const Instruction &Last = emu::instruction();
  if (CurrentNumber != Last.Number || Outputs.empty() ||
      FollowedBytes > MaxFollowedBytes)
    return;

  findPatches();
  Real.clear();
  Real.addAgain(Before);
  Before.restore();
  Unpatched.clear();
  for (const Patch &P : Patches)
    Unpatched.add(P.Host, P.Size);
  for (unsigned World = 0; World != Shadow::NumWorlds; ++World)
    replayIn([=](uint16_t) { return World; }, Again, InWorld[World]);

  // The real run is a third world, with NaNs, if it began from the same state.
  bool IsRealComparable =
      !WroteBeforeInputs && Last.kind() != abi::InstructionKind::VectorFunction;
  const std::string &First = InWorld[0].bytes(), &Second = InWorld[1].bytes();
  // Mostly the garbage was in lanes that are discarded.
  if (!First.empty() && !Second.empty() &&
      (First != Second || (IsRealComparable && First != Real.bytes())))
    spoilDifferences(IsRealComparable, Again);
  Unpatched.restore();
  Real.restore();
  forgetInstruction();
}
