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
#include <memory_resource>

using namespace asc;
using namespace asc::runtime;

/// A core keeps so many calls, and as many verdicts on their tails.
static constexpr size_t MaxCalls = 256;
/// After so many questions on one call, a verdict serves for the same lanes of
/// all its loads at a site. That keeps the time linear in a loop's length.
static constexpr unsigned MaxExactQuestions = 16;

namespace {
struct alignas(abi::KeptCallAlignment) ArgumentWords {
  uint64_t Words[abi::KeptCallAlignment / sizeof(uint64_t)];
};

struct Call {
  explicit Call(std::pmr::memory_resource &Room) : Arguments(&Room) {}

  void repeat();
  /// Its arguments, with those that point among them made relative.
  std::vector<uint64_t> identity() const;

  Instruction Instr{};
  void (*Again)(void *) = nullptr;
  std::pmr::vector<ArgumentWords> Arguments;
  /// Those before its first repeat, once it has had one.
  std::pmr::vector<ArgumentWords> AtFirst{Arguments.get_allocator()};
  bool IsSelfContained = false;
  unsigned Questions = 0;
};

struct RecentCalls : State {
  RecentCalls() { All.reserve(MaxCalls); }
  RecentCalls(const RecentCalls &) = delete;
  RecentCalls &operator=(const RecentCalls &) = delete;

  /// Searches from the latest, and returns null if it finds none.
  template <typename Predicate> Call *find(Predicate Is) {
    for (size_t Age = 1; Age <= All.size(); ++Age)
      if (Call &Each = All[(Count - Age) % MaxCalls]; Is(Each))
        return &Each;
    return nullptr;
  }

  /// A call takes over the room of the one that it replaces, so this is
  /// bounded.
  std::pmr::monotonic_buffer_resource Room;
  std::vector<Call> All;
  size_t Count = 0;
  /// By a load's site, and by its call's arguments and the bytes in question.
  /// Most loops ask the same again and again.
  std::map<std::pair<const abi::Site *, std::vector<uint64_t>>,
           std::optional<LaneUse>>
      Verdicts;
};

/// What the current replay changes.
struct Alteration : State {
  const abi::Site *Load = nullptr;
  Range Starts;
  Ranges Bytes;
  /// What those bytes become, or none to leave them.
  std::optional<char> Value;
  /// Room for the largest load, which is of two registers.
  char Loaded[2 * VectorBytes];
};
} // namespace

//===----------------------------------------------------------------------===//
// Keeping calls
//===----------------------------------------------------------------------===//

void Call::repeat() {
  // A __VEC_SCOPE__ may change the variables that it shares with its function.
  if (AtFirst.empty())
    AtFirst = Arguments;
  std::copy(AtFirst.begin(), AtFirst.end(), Arguments.begin());
  Again(Arguments.data());
}

std::vector<uint64_t> Call::identity() const {
  std::vector<uint64_t> Words;
  auto Start = reinterpret_cast<uint64_t>(Arguments.data());
  uint64_t Size = Arguments.size() * sizeof(ArgumentWords);
  for (const ArgumentWords &Some : AtFirst.empty() ? Arguments : AtFirst)
    for (uint64_t Word : Some.Words)
      Words.push_back(Word - Start < Size ? Word - Start : Word);
  return Words;
}

[[gnu::hot]] void *__asc_keep_call(void (*Again)(void *),
                                   uint64_t ArgumentBytes,
                                   uint32_t IsSelfContained) {
  Core &C = Core::current();
  auto &Recent = C.States.get<RecentCalls>();
  if (Recent.All.size() != MaxCalls)
    Recent.All.emplace_back(Recent.Room);
  Call &New = Recent.All[Recent.Count++ % MaxCalls];
  New.Instr = C.instruction();
  New.Again = Again;
  New.Arguments.assign(ArgumentBytes / sizeof(ArgumentWords) + 1, {});
  New.AtFirst.clear();
  New.IsSelfContained = IsSelfContained;
  New.Questions = 0;
  return New.Arguments.data();
}

void __asc_follow_kept_call(void *Arguments) {
  if (Call *Made = Core::current().States.get<RecentCalls>().find(
          [&](const Call &Each) { return Each.Arguments.data() == Arguments; }))
    __asc_follow_garbage(
        [](void *Kept) { static_cast<Call *>(Kept)->repeat(); }, Made);
}

void runtime::noteReadOfCoreRegister() {
  if (Call *Latest = Core::current().States.get<RecentCalls>().find(
          [](const Call &) { return true; }))
    Latest->IsSelfContained = false;
}

//===----------------------------------------------------------------------===//
// Replaying them with other tails
//===----------------------------------------------------------------------===//

char *runtime::alterLoad(Core &By, Range Bytes) {
  char *Original = By.base(Space::Unified) + Bytes.Begin;
  auto &Change = By.TheBlock.States.get<Alteration>();
  if (!Change.Value || Change.Load != emu::instruction().Where ||
      !Change.Starts.meets({Bytes.Begin, Bytes.Begin + 1}))
    return Original;
  std::memcpy(Change.Loaded, Original, Bytes.size());
  for (Range Piece : intersect(Change.Bytes, {Bytes}))
    std::memset(Change.Loaded + (Piece.Begin - Bytes.Begin), *Change.Value,
                Piece.size());
  return Change.Loaded;
}

static LaneUse compareResults(const std::vector<Written> &First,
                              const std::vector<Written> &Second) {
  LaneUse Use =
      First.size() == Second.size() ? LaneUse::None : LaneUse::Certain;
  for (size_t Index = 0; Index != First.size() && Use != LaneUse::Certain;
       ++Index) {
    const std::string &A = First[Index].Bytes, &B = Second[Index].Bytes;
    constexpr size_t FirstLane = 4;
    if (A != B)
      Use = First[Index].IsWholeRegister && A.size() == B.size() &&
                    std::memcmp(A.data(), B.data(), FirstLane) == 0
                ? LaneUse::Unmasked
                : LaneUse::Certain;
  }
  return Use;
}

/// Replays \p Made with the block's Alteration, on what UB holds by now. Which
/// lanes count hardly ever depends on that.
static std::optional<LaneUse> useOfAlteration(Core &Owner, Call &Made) {
  // The write that has raised the question may be another core's.
  Core &Asking = Core::current();
  emu::Running Running = emu::Current;
  emu::AccessBatches Batches = emu::OpenBatches;
  Owner.activate();

  auto ResultWith = [&](std::optional<char> Value) {
    Owner.TheBlock.States.get<Alteration>().Value = Value;
    return resultOfReplay([&] {
      emu::instruction() = Made.Instr;
      Made.repeat();
    });
  };
  // As any signed type, one is large and negative, the other large and
  // positive.
  std::optional<LaneUse> Use;
  if (auto Unchanged = ResultWith(std::nullopt))
    for (char Value : {'\xF7', '\x7B'})
      if (auto Changed = ResultWith(Value))
        Use =
            std::max(Use, std::optional(compareResults(*Unchanged, *Changed)));

  Asking.activate();
  emu::OpenBatches = Batches;
  emu::Current = Running;
  return Use;
}

/// None if it cannot be told.
static std::optional<LaneUse> useOfLanes(Core &Owner, const Instruction &Load,
                                         Range Starts, Ranges Bytes) {
  uint64_t Last = Starts.End - 1;
  Bytes = intersect(Bytes, {bufferAround(Owner, Space::Unified, Last)});
  if (Bytes.empty())
    return LaneUse::None;

  auto &Recent = Owner.States.get<RecentCalls>();
  Call *Made = Recent.find(
      [&](const Call &Each) { return Each.Instr.Number <= Load.Number; });
  if (!Made && Recent.Count > MaxCalls)
    Owner.TheLaunch.noteGap(
        "something writes the last lanes of a register that a vector function "
        "has loaded long before, so it is not known whether those are used");
  if (!Made || Made->Instr.Number != Load.Number ||
      (!Made->IsSelfContained && Load.Number != emu::instruction().Number))
    return std::nullopt;

  std::vector<uint64_t> Question = Made->identity();
  Question.insert(Question.end(),
                  {Bytes.front().Begin - Last, Bytes.back().End - Last,
                   ++Made->Questions <= MaxExactQuestions ? Starts.End : 0,
                   Made->IsSelfContained ? 0 : Load.Number});
  if (Recent.Verdicts.size() == MaxCalls)
    Recent.Verdicts.clear();
  auto [Verdict, IsNew] =
      Recent.Verdicts.try_emplace({Load.Where, std::move(Question)});
  if (IsNew) {
    auto &Change = Owner.TheBlock.States.get<Alteration>();
    Change.Load = Load.Where;
    Change.Starts = Starts;
    Change.Bytes = std::move(Bytes);
    Verdict->second = useOfAlteration(Owner, *Made);
    Change.Starts = {};
  }
  return Verdict->second;
}

LaneUse runtime::useOfTail(Core &Owner, const Instruction &Load, Range Starts,
                           Ranges Bytes) {
  return useOfLanes(Owner, Load, Starts, std::move(Bytes))
      .value_or(LaneUse::None);
}

bool runtime::discardsLastLoad(Core &Owner, const Instruction &Load,
                               Range Starts, Ranges Bytes) {
  return useOfLanes(Owner, Load, {Starts.End - 1, Starts.End},
                    std::move(Bytes)) == LaneUse::None;
}
