//===- RegisterRaceChecker.cpp - Missing memory barriers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Within a vector function, loads and stores of UB run side by side. Two that
// share bytes need a memory barrier between them, unless their registers order
// them: a load follows a store of its own register, and a store follows
// whatever its register depends on.
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Core/Registers/AccessBatching.h"
#include "Core/Registers/RegisterTails.h"
#include "Support/ByteSet.h"

using namespace asc;
using namespace asc::runtime;

namespace {
/// The loads, or the stores, that one call has made.
struct Series {
  /// Those of its Bytes that are in \p Window, or whose tails reach it.
  Ranges reaching(Range Window) const {
    return Bytes.within(
        {Window.Begin - std::min(Window.Begin, Tail), Window.End});
  }

  Instruction Instr;
  bool Writes;
  /// Encloses all that they touch.
  Range Bounds{UINT64_MAX, 0};
  /// That without the tails of registers, and the size of such a tail.
  ByteSet Bytes = {};
  uint64_t Tail = 0;
  /// Of loads, which are taken to finish in their order: the earliest and the
  /// latest place in that order that the last one may have.
  uint64_t Earliest = 0, Latest = 0;
};

/// The accesses that no barrier has followed yet.
class Unfinished {
public:
  Series *begin() { return All.data(); }
  Series *end() { return All.data() + Count; }
  void clear() { Count = 0; }
  bool mayMeet(Range Bytes) const {
    for (size_t Index = 0; Index != Count; ++Index)
      if (All[Index].Bounds.meets(Bytes))
        return true;
    return false;
  }

  [[gnu::always_inline]] Series &of(const AccessEvent &T) {
    for (Series &Each : *this)
      if (Each.Instr.Where == T.Instr.Where && Each.Writes == T.writes())
        return Each;
    // Short functions are many, so the room of their series is used again.
    if (Count == All.size())
      All.emplace_back();
    Series &New = All[Count++];
    New.Instr = T.Instr;
    New.Writes = T.writes();
    New.Bounds = {UINT64_MAX, 0};
    New.Bytes.clear();
    New.Tail = 0;
    return New;
  }

private:
  std::vector<Series> All;
  size_t Count = 0;
};

/// Two accesses that nothing orders.
struct Race {
  Instruction Earlier, Later;
  bool EarlierWrites, LaterWrites;
  MemoryBarrierEvent::Kind Missing;
  Core *Owner;
  Ranges Shared = {};
  LaneUse Use = LaneUse::None;
  /// If the later writes: what the shared bytes held before.
  std::string Overwritten = {};
};

class RegisterRaceChecker : public Observer {
public:
  void onAccess(const AccessEvent &T) override;
  uint64_t canWaitUntil(const AccessEvent &First, uint64_t End) override;
  void onMemoryBarrier(Core &By, const Instruction &Instr,
                       const MemoryBarrierEvent &Event) override;
  void onReturn(Core &By) override { settle(); }

private:
  /// Forgets the accesses of other vector functions than that of \p T.
  void enter(const AccessEvent &T) {
    if (std::exchange(Function, T.Instr.Number) == Function)
      return;
    Registers.clear();
    RegistersForScalars.clear();
    Scalars.clear();
  }
  /// A store that changes nothing does no harm, which only shows afterwards.
  void settle() {
    if (!Suspected.empty())
      judgeStores();
  }
  void judgeStores();
  template <typename Visitor>
  void forEachRival(const AccessEvent &T, Range Bytes, Visitor Visit);
  void suspect(const AccessEvent &T, const Series &Earlier,
               MemoryBarrierEvent::Kind Missing);
  /// A quick test that spares most accesses the search.
  bool mayHaveRivals(const AccessEvent &T) const {
    return Registers.mayMeet(T.Bytes) || Scalars.mayMeet(T.Bytes) ||
           RegistersForScalars.mayMeet(T.Bytes);
  }
  void check(const AccessEvent &T);
  void add(const AccessEvent &T);

  uint64_t Function = 0, NumLoads = 0, NumScalars = 0;
  /// The accesses of registers that later ones may overtake, those that scalar
  /// accesses may, and the scalar accesses.
  Unfinished Registers, RegistersForScalars, Scalars;
  std::vector<Race> Suspected;
};
} // namespace

static bool mayShareRegister(const abi::Site *A, const abi::Site *B) {
  return !A || !B || A->Registers == 0 || B->Registers == 0 ||
         A->Registers & B->Registers;
}

static bool mayAwaitScalarLoad(const abi::Site *Call, const abi::Site *Load) {
  return !Call || !Load || !(Call->UnawaitedLoads >> Load->Line % 64 & 1);
}

static std::string sharedBytesOf(const Race &Found) {
  std::string Values;
  for (Range Piece : Found.Shared)
    Values.append(Found.Owner->base(Space::Unified) + Piece.Begin,
                  Piece.size());
  return Values;
}

static void reportRace(const Race &Found) {
  const auto &[Earlier, Later, EarlierWrites, LaterWrites, Missing, Owner,
               Shared, Use, Overwritten] = Found;
  // The vendor's examples clear a buffer and then fill parts of it so.
  bool IsShipped = EarlierWrites && LaterWrites &&
                   Missing == MemoryBarrierEvent::VectorToVector;
  bool IsWarning = IsShipped || Use == LaneUse::Unmasked;
  Block &In = Owner->TheBlock;
  if (IsWarning
          ? !In.isFirstWarning(emu::Fault::PipeRace, Later.Where)
          : !In.isFirstReport(emu::Fault::PipeRace, Later.Where, Earlier.Where))
    return;
  bool FromVector = Missing != MemoryBarrierEvent::ScalarToVector;
  bool ToVector = Missing != MemoryBarrierEvent::VectorToScalar;
  auto ShortName = [](bool IsVector, bool Writes) {
    return std::string(IsVector ? "V" : "") + (Writes ? "ST" : "LD");
  };
  auto LongName = [](bool IsVector, bool Writes) {
    return std::string(IsVector ? "VEC_" : "SCALAR_") +
           (Writes ? "STORE" : "LOAD");
  };
  Report R = beginReport(emu::Fault::PipeRace);
  R.Culprit = Owner->name();
  R.IsWarning = IsWarning && allowsWarnings();
  R.Places = {Later, inAnyIteration(Earlier)};
  R.Lines = {toString(Later) + (LaterWrites ? " writes" : " reads") +
                 " in a vector function",
             toString(Earlier) + (EarlierWrites ? " wrote" : " read") +
                 (!FromVector || !ToVector ? ""
                  : EarlierWrites          ? " from another register"
                                           : " into another register") +
                 ", and may not have finished",
             "both touch " +
                 describeBytes(*Owner, Space::Unified, Shared.front()),
             format("to order them, put asc_mem_bar(%s_%s), or LocalMemBar<%s, "
                    "%s>(), between them",
                    ShortName(FromVector, EarlierWrites).c_str(),
                    ShortName(ToVector, LaterWrites).c_str(),
                    LongName(FromVector, EarlierWrites).c_str(),
                    LongName(ToVector, LaterWrites).c_str())};
  if (Use == LaneUse::Unmasked)
    R.Lines.insert(R.Lines.end() - 1, UnmaskedUseNote);
  report(std::move(R));
}

[[gnu::noinline]] void RegisterRaceChecker::judgeStores() {
  for (const Race &Each : std::exchange(Suspected, {}))
    if (sharedBytesOf(Each) != Each.Overwritten)
      reportRace(Each);
}

/// Calls \p Visit with each series near \p Bytes that \p T may overtake, and
/// the barrier that would prevent it.
template <typename Visitor>
void RegisterRaceChecker::forEachRival(const AccessEvent &T, Range Bytes,
                                       Visitor Visit) {
  if (T.isThroughPointer()) {
    for (const Series &Each : RegistersForScalars)
      if (Each.Bounds.meets(Bytes) && (Each.Writes || T.writes()))
        Visit(Each, MemoryBarrierEvent::VectorToScalar);
    return;
  }
  const abi::Site *Own = T.Instr.Where;
  auto AwaitsScalarLoadAfter = [&](const Series &Loads) {
    return std::any_of(Scalars.begin(), Scalars.end(), [&](const Series &Each) {
      return !Each.Writes && Each.Latest >= Loads.Latest &&
             mayAwaitScalarLoad(Own, Each.Instr.Where);
    });
  };
  for (const Series &Each : Scalars)
    if (Each.Bounds.meets(Bytes) &&
        (Each.Writes || (T.writes() && !AwaitsScalarLoadAfter(Each))))
      Visit(Each, MemoryBarrierEvent::ScalarToVector);

  auto AwaitsLoadAfter = [&](const Series &Loads) {
    return std::any_of(Registers.begin(), Registers.end(),
                       [&](const Series &Each) {
                         return !Each.Writes && Each.Latest >= Loads.Earliest &&
                                !abi::areUnrelated(Own, Each.Instr.Where);
                       });
  };
  for (const Series &Each : Registers)
    if (Each.Bounds.meets(Bytes) &&
        (T.writes() ? abi::areUnrelated(Own, Each.Instr.Where) &&
                          (Each.Writes || !AwaitsLoadAfter(Each))
                    : Each.Writes && !mayShareRegister(Own, Each.Instr.Where)))
      Visit(Each, MemoryBarrierEvent::VectorToVector);
}

/// Finds the bytes that \p T and \p Earlier have \p Shared, which may be only
/// in the tail of a register.
static LaneUse useOfSharedBytes(const AccessEvent &T, const Series &Earlier,
                                Ranges &Shared) {
  Ranges Own = T.Bytes.ranges();
  Shared = intersect(Earlier.Bytes.within(T.Bytes), Own);
  if (!Shared.empty())
    return T.loadBytes() == 0 || Shared.front().Begin == T.Bytes.Begin
               ? LaneUse::Certain
               : useOfTail(T.Owner, T.Instr,
                           withoutTail(T.Bytes, T.loadBytes()), Shared);
  for (Range Starts : Earlier.reaching(T.Bytes)) {
    Shared = intersect({{Starts.End, Starts.End + Earlier.Tail}}, Own);
    if (LaneUse Use = useOfTail(T.Owner, Earlier.Instr, Starts, Shared);
        Use != LaneUse::None)
      return Use;
  }
  return LaneUse::None;
}

[[gnu::noinline]] void
RegisterRaceChecker::suspect(const AccessEvent &T, const Series &Earlier,
                             MemoryBarrierEvent::Kind Missing) {
  Race Found{Earlier.Instr, T.Instr, Earlier.Writes,
             T.writes(),    Missing, &T.Owner};
  Found.Use = useOfSharedBytes(T, Earlier, Found.Shared);
  if (Found.Use == LaneUse::None)
    return;
  if (!T.writes())
    return reportRace(Found);
  Found.Overwritten = sharedBytesOf(Found);
  Suspected.push_back(std::move(Found));
  // It must be judged before another instruction changes those bytes.
  T.By.TheBlock.Observers.subscribe(*this, Topic::OnChipOperands);
}

/// Whether a later store may overtake a load at \p Where, or wait for it and
/// so for the loads before it.
static bool concernsStores(const abi::Site *Where) {
  return !Where || Where->Registers == 0 || Where->Unrelated != 0;
}

[[gnu::always_inline]] inline void
RegisterRaceChecker::add(const AccessEvent &T) {
  auto AddTo = [&](Unfinished &List)
                   __attribute__((always_inline)) -> Series & {
    Series &Own = List.of(T);
    Own.Bounds.cover(T.Bytes);
    if (T.loadBytes() == 0) {
      Own.Bytes.add(T.Bytes);
      return Own;
    }
    Own.Tail = T.loadBytes() - 1;
    T.Bytes.forEachPiece(
        [&](Range Loads) { Own.Bytes.add(withoutTail(Loads, T.loadBytes())); });
    return Own;
  };
  if (T.isThroughPointer()) {
    AddTo(Scalars).Latest = ++NumScalars;
    return;
  }
  if (T.Instr.Where && T.Instr.Where->HasScalarAccesses)
    AddTo(RegistersForScalars);
  if (T.writes()) {
    AddTo(Registers);
  } else if (concernsStores(T.Instr.Where)) {
    Series &Own = AddTo(Registers);
    if (!T.isBatchOfLoads())
      Own.Earliest = ++NumLoads;
    Own.Latest = NumLoads;
  }
}

[[gnu::noinline]] void RegisterRaceChecker::check(const AccessEvent &T) {
  forEachRival(T, T.Bytes, [&](const Series &Earlier, auto Missing) {
    suspect(T, Earlier, Missing);
  });
}

[[gnu::hot]] void RegisterRaceChecker::onAccess(const AccessEvent &T) {
  settle();
  if (!T.isInVectorFunction())
    return;
  enter(T);
  // A batch of loads is shown after stores that have followed it.
  if (!T.isBatchOfLoads() && mayHaveRivals(T))
    check(T);
  add(T);
}

uint64_t RegisterRaceChecker::canWaitUntil(const AccessEvent &First,
                                           uint64_t End) {
  settle();
  enter(First);
  forEachRival(First, {First.Bytes.Begin, End},
               [&](const Series &Earlier, auto) {
                 if (Ranges Ahead = Earlier.reaching({First.Bytes.Begin, End});
                     !Ahead.empty())
                   End = Ahead.front().Begin;
               });
  if (!First.writes() && concernsStores(First.Instr.Where)) {
    Series &Own = Registers.of(First);
    Own.Earliest = ++NumLoads;
    Own.Latest = UINT64_MAX;
  }
  return End;
}

void RegisterRaceChecker::onMemoryBarrier(Core &By, const Instruction &Instr,
                                          const MemoryBarrierEvent &Event) {
  settle();
  switch (Event.TheKind) {
  case MemoryBarrierEvent::VectorToScalar:
    RegistersForScalars.clear();
    // The vendor's guide puts this kind between two registers' accesses too.
    [[fallthrough]];
  case MemoryBarrierEvent::VectorToVector:
    return Registers.clear();
  case MemoryBarrierEvent::ScalarToVector:
    return Scalars.clear();
  case MemoryBarrierEvent::Global:
    return;
  }
}

void runtime::addRegisterRaceChecker(Block &Watched, const Models &Known) {
  if (Known.Order && Watched.TheLaunch.Target.HasRegisters)
    Watched.Observers.add<RegisterRaceChecker>(
        {Topic::RegisterOperands, Topic::MemoryBarriers});
}
