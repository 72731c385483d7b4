//===- Initialization.cpp - On-chip garbage that reaches a result ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernels routinely compute on padding, so a read of garbage is no fault yet.
// The instruction is run again in each of the Shadow's worlds, and those bytes
// of its result that differ are garbage in turn. That is exact for every
// instruction, and needs to know nothing about any. Garbage is reported when it
// is copied to GM, or when scalar code or a thread loads it.
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Checkers/Rehearsal.h"
#include "Checkers/Shadow.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

using namespace asc;
using namespace asc::runtime;

/// An instruction that saves or reads more than this is not followed.
static constexpr uint64_t MaxFollowedBytes = uint64_t{1} << 22;

namespace {
/// A read of bytes that were never written.
struct Origin {
  Actor By;
  Core *Owner;
  Space Memory;
  Range Bytes;
};

/// Garbage that the current instruction has read.
struct Input {
  Shadow *In;
  Origin Read;
  Ranges Bytes;
};

/// What it has written since.
struct Output {
  Shadow *In;
  Pattern Bytes;
  Snapshot Before;
};

/// Adjacent bytes of an Input that hold the same garbage.
struct Patch {
  char *Host;
  uint32_t Size;
  Shadow::Garbage With;
};

class InitializationChecker : public Observer {
public:
  explicit InitializationChecker(Block &Watched) : Watched(Watched) {}

  void onAccess(const Touch &T) override;
  uint64_t canWaitUntil(const Touch &First, uint64_t End) override;
  void follow(const std::function<void()> &Again);
  Shadow &shadowOf(const Core &Owner, Space Memory);

private:
  [[gnu::noinline]] void onGarbage(const Touch &T, Shadow &In);
  [[gnu::noinline]] void onOutput(const Touch &T, Shadow &In);
  [[gnu::noinline]] void onCopyToGlobal(const Touch &T);
  [[gnu::noinline]] Shadow &addShadow(std::optional<Shadow> &Slot,
                                      Space Memory) {
    return Slot.emplace(Watched.TheLaunch.fullSize(Memory));
  }
  uint16_t originOf(const Input &From, uint64_t Address);
  void report(const Input &From, const char *Use);
  [[gnu::noinline]] void forgetInstruction();
  std::vector<Patch> patchesOfInputs();
  template <typename Function>
  std::vector<Snapshot> resultIn(const std::function<void()> &Again,
                                 const std::vector<Patch> &Patches,
                                 Function World);

  Block &Watched;
  std::vector<std::optional<Shadow>> Shadows =
      std::vector<std::optional<Shadow>>(Watched.Cores.size() * NumSpaces);
  /// Origin 0 is not used.
  std::vector<Origin> Origins{1};

  uint64_t Instruction = 0, FollowedBytes = 0;
  bool WroteBeforeInputs = false;
  std::vector<Input> Inputs;
  std::vector<Output> Outputs;
};

struct Registration : State {
  InitializationChecker *Checker = nullptr;
};
} // namespace

Shadow &InitializationChecker::shadowOf(const Core &Owner, Space Memory) {
  unsigned Index = Memory == Space::Shared ? 0 : Owner.IndexInBlock;
  auto &Slot = Shadows[Index * NumSpaces + static_cast<unsigned>(Memory)];
  return Slot ? *Slot : addShadow(Slot, Memory);
}

Shadow &runtime::shadowOf(const Core &Owner, Space Memory) {
  return Owner.TheBlock.States.get<Registration>().Checker->shadowOf(Owner,
                                                                     Memory);
}

void InitializationChecker::forgetInstruction() {
  Inputs.clear();
  Outputs.clear();
  FollowedBytes = 0;
}

uint16_t InitializationChecker::originOf(const Input &From, uint64_t Address) {
  if (uint16_t Inherited = From.In->garbageAt(Address).Origin)
    return Inherited;
  auto Known = std::find_if(Origins.rbegin(), Origins.rend() - 1, [&](auto &O) {
    return O.By.Where == From.Read.By.Where && O.Memory == From.Read.Memory &&
           O.Bytes.meets(From.Read.Bytes);
  });
  if (Known != Origins.rend() - 1)
    return Origins.rend() - 1 - Known;
  if (Origins.size() != 4096)
    Origins.push_back(From.Read);
  return Origins.size() - 1;
}

void InitializationChecker::report(const Input &From, const char *Use) {
  uint16_t Inherited = From.In->garbageAt(From.Bytes.front().Begin).Origin;
  const Origin &First = Inherited ? Origins[Inherited] : From.Read;
  if (!Watched.isFirstReport(emu::Fault::Uninitialized, First.By.Where))
    return;
  Report R = beginReport(emu::Fault::Uninitialized);
  R.Places = {First.By.Where};
  R.Lines = {First.By.str(),
             "reads " + describeBytes(*First.Owner, First.Memory, First.Bytes) +
                 ", which were never written"};
  if (Inherited) {
    R.Places.push_back(From.Read.By.Where);
    R.Lines.push_back(format(
        "%s depend on them, and %s %s",
        describeBytes(*From.Read.Owner, From.Read.Memory, From.Read.Bytes)
            .c_str(),
        From.Read.By.str().c_str(), Use));
  }
  runtime::report(std::move(R));
}

void InitializationChecker::onGarbage(const Touch &T, Shadow &In) {
  Ranges Bytes = In.garbageIn(T.Bytes);
  Input New{&In, {Actor::current(), &T.Owner, T.Memory, Bytes.front()}, Bytes};
  if (emu::Current.OnPipe == Pipe::Scalar || T.InThread) {
    // A structure is copied with its padding, and a word of a comparison's mask
    // is loaded with the bits of lanes that are then ignored.
    uint64_t Size = T.Bytes.End - T.Bytes.Begin;
    Shadow::Garbage First = In.garbageAt(Bytes.front().Begin);
    bool IsPartOfMask = First.Origin != 0 && Size == 1 &&
                        (First.InWorld[0] ^ First.InWorld[1]) != 0xFF;
    bool IsWhole = Bytes.front() == T.Bytes ? !IsPartOfMask
                                            : Size <= 4 && First.Origin == 0;
    if (IsWhole && !T.Given.IsWrittenBack)
      report(New, "loads them");
  } else if (FollowedBytes <= MaxFollowedBytes) {
    FollowedBytes += T.Bytes.End - T.Bytes.Begin;
    Inputs.push_back(std::move(New));
    __asc_context.HasReadGarbage = 1;
  }
}

/// A copy moves whole blocks, so it cannot leave out the rest of one that
/// starts with data.
static void dropBlockPadding(Input &From) {
  auto IsPadding = [](const Range &Piece) {
    return Piece.End % DataBlockBytes == 0 &&
           Piece.End - Piece.Begin < DataBlockBytes;
  };
  From.Bytes.erase(
      std::remove_if(From.Bytes.begin(), From.Bytes.end(), IsPadding),
      From.Bytes.end());
  if (!From.Bytes.empty())
    From.Read.Bytes = From.Bytes.front();
}

void InitializationChecker::onCopyToGlobal(const Touch &T) {
  for (Input &From : Inputs) {
    if (!T.Given.IsUnrounded)
      dropBlockPadding(From);
    if (!From.Bytes.empty())
      report(From, "copies them to GM");
  }
  forgetInstruction();
}

void InitializationChecker::onOutput(const Touch &T, Shadow &In) {
  if (FollowedBytes > MaxFollowedBytes)
    return;
  FollowedBytes += T.Bytes.End - T.Bytes.Begin;
  Outputs.push_back({&In, T.Bytes, Snapshot(T)});
}

void InitializationChecker::onAccess(const Touch &T) {
  if (std::exchange(Instruction, __asc_context.Instruction) != Instruction) {
    WroteBeforeInputs = false;
    if (!Inputs.empty())
      forgetInstruction();
  }
  if (T.Memory == Space::Global) {
    if (!Inputs.empty() && T.writes() && emu::Current.OnPipe != Pipe::Scalar)
      onCopyToGlobal(T);
    return;
  }

  Shadow &In = shadowOf(T.Owner, T.Memory);
  if (T.How != emu::Access::Write && !In.isDefined(T.Bytes)) {
    // A total that starts as garbage stays garbage, and matters once it is
    // read.
    if (T.Given.IsSum)
      return;
    onGarbage(T, In);
  }
  if (!T.writes())
    return;
  if (Inputs.empty())
    WroteBeforeInputs = true;
  else
    onOutput(T, In);
  In.define(T.Bytes);
}

uint64_t InitializationChecker::canWaitUntil(const Touch &First, uint64_t End) {
  if (First.writes())
    return Inputs.empty() || Instruction != __asc_context.Instruction ? End : 0;
  return shadowOf(First.Owner, First.Memory)
      .firstGarbage({First.Bytes.Begin, End});
}

/// The outputs if the garbage of each origin is that of the world \p World
/// gives for it. There are none if the instruction then faults.
template <typename Function>
std::vector<Snapshot>
InitializationChecker::resultIn(const std::function<void()> &Again,
                                const std::vector<Patch> &Patches,
                                Function World) {
  std::string Real;
  for (const Patch &P : Patches) {
    Real.append(P.Host, P.Size);
    std::fill_n(P.Host, P.Size, P.With.InWorld[World(P.With.Origin)]);
  }
  std::vector<Snapshot> Result;
  rehearse(Again, [&] {
    for (const Output &Out : Outputs)
      Result.push_back(Out.Before.retaken());
  });
  const char *Saved = Real.data() + Real.size();
  for (auto It = Patches.rbegin(); It != Patches.rend(); ++It)
    std::copy_n(Saved -= It->Size, It->Size, It->Host);
  return Result;
}

std::vector<Patch> InitializationChecker::patchesOfInputs() {
  std::vector<Patch> Patches;
  for (const Input &From : Inputs) {
    char *Base = From.Read.Owner->base(From.Read.Memory);
    uint16_t Fresh = 0;
    for (const Range &Piece : From.Bytes)
      for (uint64_t Address = Piece.Begin; Address != Piece.End;) {
        uint64_t Size = From.In->countAlike({Address, Piece.End});
        Shadow::Garbage With = From.In->garbageAt(Address);
        if (With.Origin == 0)
          With.Origin = Fresh = Fresh ? Fresh : originOf(From, Address);
        Patches.push_back({Base + Address, static_cast<uint32_t>(Size), With});
        Address += Size;
      }
  }
  return Patches;
}

void InitializationChecker::follow(const std::function<void()> &Again) {
  if (Instruction != __asc_context.Instruction || Outputs.empty() ||
      FollowedBytes > MaxFollowedBytes)
    return;

  std::vector<Patch> Patches = patchesOfInputs();
  std::vector<uint16_t> Causes;
  for (const Patch &P : Patches)
    if (Causes.size() != 8 &&
        std::find(Causes.begin(), Causes.end(), P.With.Origin) == Causes.end())
      Causes.push_back(P.With.Origin);

  std::vector<Snapshot> Real;
  Real.reserve(Outputs.size());
  for (const Output &Out : Outputs)
    Real.push_back(Out.Before.retaken());
  for (auto It = Outputs.rbegin(); It != Outputs.rend(); ++It)
    It->Before.restore();
  auto First = resultIn(Again, Patches, [](uint16_t) { return 0; });
  auto Second = resultIn(Again, Patches, [](uint16_t) { return 1; });
  // What each cause but the last changes by itself.
  std::vector<std::vector<Snapshot>> Alone;
  for (size_t Index = 0; Index + 1 != Causes.size(); ++Index)
    Alone.push_back(resultIn(Again, Patches, [&](uint16_t Cause) {
      return Cause == Causes[Index];
    }));
  for (const Snapshot &Result : Real)
    Result.restore();

  // The real run is a third world, with NaNs, if it began from the same state.
  bool IsRealComparable =
      !WroteBeforeInputs && abi::kindOfInstruction(Instruction) !=
                                abi::InstructionKind::VectorFunction;
  for (size_t Out = 0; Out != std::min(First.size(), Second.size()); ++Out) {
    // Mostly the garbage was in lanes that are discarded.
    if (First[Out].Bytes == Second[Out].Bytes &&
        (!IsRealComparable || First[Out].Bytes == Real[Out].Bytes))
      continue;
    const Pattern &Bytes = Outputs[Out].Bytes;
    Bytes.forEachPiece([&](Range Piece) {
      for (uint64_t Address = Piece.Begin; Address != Piece.End; ++Address) {
        auto In = [&](const std::vector<Snapshot> &Result) {
          return static_cast<uint8_t>(Result[Out].Bytes[Address - Bytes.Begin]);
        };
        if (In(First) == In(Second) &&
            (!IsRealComparable || In(First) == In(Real)))
          continue;
        auto Cause =
            std::find_if(Alone.begin(), Alone.end(), [&](auto &Result) {
              return !Result.empty() && In(Result) != In(First);
            });
        Outputs[Out].In->spoil(
            Address, {{In(First), In(Second)}, Causes[Cause - Alone.begin()]});
      }
    });
  }
  forgetInstruction();
}

void __asc_follow_garbage(void (*Again)(void *), void *Arguments) {
  __asc_context.HasReadGarbage = 0;
  Core::current().endSweeps();
  Block &B = Core::current().TheBlock;
  if (auto *Checker = B.States.get<Registration>().Checker;
      Checker && !B.Rehearsal)
    Checker->follow([&] { Again(Arguments); });
}

std::unique_ptr<Observer> runtime::createInitializationChecker(Block &Watched) {
  auto Checker = std::make_unique<InitializationChecker>(Watched);
  Watched.States.get<Registration>().Checker = Checker.get();
  return Checker;
}
