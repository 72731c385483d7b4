//===- RegisterTails.cpp - Lanes that may be discarded --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Registers/RegisterTails.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Core/Replay.h"
#include "asc/emu/core/AccessBatches.h"

#include <cstring>
#include <map>

using namespace asc;
using namespace asc::runtime;

/// A core keeps so many calls, and as many verdicts on their tails.
static constexpr size_t MaxCalls = 256;

namespace {
struct Call {
  /// Its arguments, with those that point among them made relative.
  std::vector<uint64_t> identity() const;

  Instruction Instr;
  void (*Again)(void *);
  std::vector<uint64_t> Arguments;
};

struct RecentCalls : State {
  RecentCalls() = default;
  RecentCalls(const RecentCalls &) = delete;
  RecentCalls &operator=(const RecentCalls &) = delete;

  std::vector<Call> All;
  size_t Count = 0;
  /// By a call's arguments, a load's site, and the bytes' place in its
  /// register. Most loops ask the same again and again.
  std::map<
      std::tuple<std::vector<uint64_t>, const abi::Site *, uint64_t, uint64_t>,
      bool>
      Verdicts;
};

/// What the current replay changes.
struct Alteration : State {
  const abi::Site *Load = nullptr;
  Range Starts;
  Ranges Bytes;
  char Value = 0;
  /// Room for the largest load, which is of two registers.
  char Loaded[2 * VectorBytes];
};
} // namespace

std::vector<uint64_t> Call::identity() const {
  std::vector<uint64_t> Words = Arguments;
  auto Start = reinterpret_cast<uint64_t>(Arguments.data());
  for (uint64_t &Word : Words)
    if (Word - Start < Words.size() * sizeof(Word))
      Word -= Start;
  return Words;
}

void *__asc_keep_call(void (*Again)(void *), uint64_t ArgumentBytes) {
  auto &Recent = Core::current().States.get<RecentCalls>();
  if (Recent.All.size() != MaxCalls)
    Recent.All.emplace_back();
  Call &New = Recent.All[Recent.Count++ % MaxCalls];
  New.Instr = emu::instruction();
  New.Again = Again;
  New.Arguments.assign(ArgumentBytes / sizeof(uint64_t) + 1, 0);
  return New.Arguments.data();
}

char *runtime::alterLoad(Core &By, Range Bytes) {
  char *Original = By.base(Space::Unified) + Bytes.Begin;
  auto &Change = By.TheBlock.States.get<Alteration>();
  if (Change.Load != emu::instruction().Where ||
      !Change.Starts.meets({Bytes.Begin, Bytes.Begin + 1}))
    return Original;
  std::memcpy(Change.Loaded, Original, Bytes.size());
  for (Range Piece : intersect(Change.Bytes, {Bytes}))
    std::memset(Change.Loaded + (Piece.Begin - Bytes.Begin), Change.Value,
                Piece.size());
  return Change.Loaded;
}

/// Replays \p Made with the block's Alteration, on what UB holds by now. Which
/// lanes count hardly ever depends on that.
static bool dependsOnAlteration(Core &Owner, Call &Made) {
  // The write that has raised the question may be another core's.
  Core &Asking = Core::current();
  emu::Running Running = emu::Current;
  emu::AccessBatches Batches = emu::OpenBatches;
  Owner.activate();

  auto ResultWith = [&](char Value) {
    Owner.TheBlock.States.get<Alteration>().Value = Value;
    return resultOfReplay([&] {
      emu::instruction() = Made.Instr;
      Made.Again(Made.Arguments.data());
    });
  };
  // As any signed type, one is large and negative, the other large and
  // positive.
  std::optional<std::string> First = ResultWith('\xF7');
  std::optional<std::string> Second = ResultWith('\x7B');

  Asking.activate();
  emu::OpenBatches = Batches;
  emu::Current = Running;
  return First && Second && First != Second;
}

bool runtime::usesTail(Core &Owner, const Instruction &Load, Range Starts,
                       Ranges Bytes) {
  uint64_t Last = Starts.End - 1;
  Bytes = intersect(Bytes, {bufferAround(Owner, Space::Unified, Last)});
  if (Bytes.empty())
    return false;

  auto &Recent = Owner.States.get<RecentCalls>();
  auto Made =
      std::find_if(Recent.All.begin(), Recent.All.end(), [&](const Call &Each) {
        return Each.Instr.Number == Load.Number;
      });
  if (Made == Recent.All.end()) {
    Owner.TheLaunch.noteGap(
        "something writes the last lanes of a register that a vector function "
        "loads, and it is not known whether those are used");
    return false;
  }

  if (Recent.Verdicts.size() == MaxCalls)
    Recent.Verdicts.clear();
  auto [Verdict, IsNew] = Recent.Verdicts.try_emplace(
      {Made->identity(), Load.Where, Bytes.front().Begin - Last,
       Bytes.back().End - Last});
  if (IsNew) {
    auto &Change = Owner.TheBlock.States.get<Alteration>();
    Change.Load = Load.Where;
    Change.Starts = Starts;
    Change.Bytes = std::move(Bytes);
    Verdict->second = dependsOnAlteration(Owner, *Made);
    Change.Starts = {};
  }
  return Verdict->second;
}
