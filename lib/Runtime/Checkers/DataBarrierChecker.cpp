//===- DataBarrierChecker.cpp - A missing DataSyncBarrier -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What scalar code sends to GM past its cache, and the lines that it cleans,
// arrive in any order until a DataSyncBarrier. So a flag can overtake its data,
// and a store can be lost under the line that was cleaned before it.
//
// A barrier on all pipes and a cross-core signal count as such a barrier too,
// since shipped kernels have no other after their cleans.
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"
#include "Models/DataCache.h"

using namespace asc;
using namespace asc::runtime;
using emu::Access;

/// A cache has no more lines that could be on their way.
static constexpr size_t MaxCleaned = 512;
/// A launch keeps the latest stores of so many addresses and cores.
static constexpr size_t MaxStores = size_t{1} << 18;

namespace {
/// A core of the launch.
using Sender = std::pair<uint64_t, uint32_t>;
/// The first byte of a store, and who has made it.
using StoreKey = std::pair<uint64_t, Sender>;

/// An uncached store, or an atomic.
struct Store {
  Instruction Instr;
  Range Bytes;
  bool IsAtomic;
  /// How many barriers, and how many such stores, its core had made.
  uint64_t Barriers, Number;
  Phases After;
};

struct Stores : State {
  std::map<StoreKey, Store> Latest;
};

class DataBarrierChecker : public Observer {
public:
  DataBarrierChecker(Block &Watched, const Models &Known);

  void onAccess(const AccessEvent &T) override {
    if (T.Memory == Space::Global && !T.InThread &&
        (IsActive || T.isSignal() || T.polls()))
      onGlobal(T);
  }
  uint64_t canWaitUntil(const AccessEvent &, uint64_t End) override {
    return End;
  }
  void onSync(Core &By, const Instruction &, const SyncEvent &Event) override {
    if (Event.TheKind == SyncEvent::Barrier && Event.From == Pipe::All)
      passBarrier(By);
  }
  void onCrossCore(Core &By, const Instruction &,
                   const CrossCoreEvent &Event) override;
  void onMemoryBarrier(Core &By, const Instruction &,
                       const MemoryBarrierEvent &Event) override {
    if (Event.TheKind == MemoryBarrierEvent::Global)
      passBarrier(By);
  }

private:
  struct OfCore {
    uint64_t Barriers = 0, NumStores = 0;
    /// Since the last barrier: each dirty line, and the call that has cleaned
    /// it.
    std::vector<std::pair<Range, Instruction>> Cleaned;
    /// A wait is shown before it reads, so it is looked at afterwards.
    std::optional<Range> Polled;
    /// The latest flag that it has waited for from each core, and the numbers
    /// of all such flags.
    std::map<Sender, Store> Flags;
    std::map<StoreKey, uint64_t> Awaited;
    bool HasAwaitedCore = false;
  };

  void activate();
  void passBarrier(const Core &By);
  Phases phasesOf(const Core &By) const;
  template <typename Visitor> void forEachStore(Range Bytes, Visitor Visit);
  void onGlobal(const AccessEvent &T);
  void onStore(const AccessEvent &T, OfCore &Own);
  void onRead(const AccessEvent &T, const OfCore &Own);

  Block &Watched;
  const Ordering &Order;
  bool IsActive = false;
  std::array<OfCore, MaxCoresPerBlock> Cores;
};
} // namespace

DataBarrierChecker::DataBarrierChecker(Block &Watched, const Models &Known)
    : Watched(Watched), Order(*Known.Order) {
  Known.Cache->cleans().subscribe([this](const CacheLine &Line) {
    activate();
    auto &Cleaned = Cores[Line.Owner->IndexInBlock].Cleaned;
    if (Cleaned.size() == 2 * MaxCleaned)
      Cleaned.erase(Cleaned.begin(), Cleaned.begin() + MaxCleaned);
    Cleaned.emplace_back(Line.bytes(), emu::instruction());
  });
}

void DataBarrierChecker::activate() {
  if (std::exchange(IsActive, true))
    return;
  for (Topic Each :
       {Topic::GlobalOperands, Topic::LocalSyncs, Topic::MemoryBarriers})
    Watched.Observers.subscribe(*this, Each);
}

void DataBarrierChecker::passBarrier(const Core &By) {
  OfCore &Own = Cores[By.IndexInBlock];
  ++Own.Barriers;
  Own.Cleaned.clear();
}

void DataBarrierChecker::onCrossCore(Core &By, const Instruction &,
                                     const CrossCoreEvent &Event) {
  if (Event.TheKind == CrossCoreEvent::Set)
    passBarrier(By);
  else
    Cores[By.IndexInBlock].HasAwaitedCore = true;
}

Phases DataBarrierChecker::phasesOf(const Core &By) const {
  Clock Now;
  for (Pipe Each : SinglePipes)
    Now.join<0>(Order.clockOf(trackOf(By, Each)));
  return {Now[Clock::CubePhase], Now[Clock::VectorPhase]};
}

template <typename Visitor>
void DataBarrierChecker::forEachStore(Range Bytes, Visitor Visit) {
  auto Lock = Watched.TheLaunch.lock();
  const auto &All = Watched.TheLaunch.States.get<Stores>().Latest;
  // A store is aligned, and has at most 8 bytes.
  for (auto It = All.lower_bound({Bytes.Begin / 8 * 8, {}});
       It != All.end() && It->first.first < Bytes.End; ++It)
    if (It->second.Bytes.meets(Bytes))
      Visit(It->first, It->second);
}

static void reportOvertaking(const AccessEvent &T, const Instruction &Earlier,
                             Range Bytes, std::vector<std::string> Lines) {
  if (!T.By.TheBlock.isFirstReport(emu::Fault::CoreRace, T.Instr.Where,
                                   Earlier.Where))
    return;
  Report R = beginReport(emu::Fault::CoreRace);
  R.Places = {T.Instr, Earlier};
  R.Lines = std::move(Lines);
  R.Lines.insert(R.Lines.begin(),
                 format("%s %s %s", toString(T.Instr).c_str(), verbOf(T.How),
                        describeGlobalBytes(T.By.TheLaunch, Bytes).c_str()));
  R.Lines.emplace_back(
      "to order those two, put DataSyncBarrier<MemDsbT::DDR>() between them");
  T.By.TheLaunch.noteAllocation(R, Bytes.Begin);
  report(std::move(R));
}

void DataBarrierChecker::onStore(const AccessEvent &T, OfCore &Own) {
  for (const auto &[Line, Clean] : Own.Cleaned)
    if (Line.meets(T.Bytes))
      reportOvertaking(
          T, Clean, T.Bytes,
          {toString(Clean) + " may still be writing their old line back"});
  Launch &L = Watched.TheLaunch;
  if (!L.Statics.Waits)
    return;
  auto Lock = L.lock();
  auto &All = L.States.get<Stores>().Latest;
  bool IsFull = All.size() == MaxStores;
  if (IsFull)
    All.clear();
  All.insert_or_assign({T.Bytes.Begin, {Watched.Index, T.By.IndexInBlock}},
                       Store{T.Instr, T.Bytes, T.How == Access::Update,
                             Own.Barriers, ++Own.NumStores, phasesOf(T.By)});
  Lock.unlock();
  if (IsFull)
    L.noteGap("it stores past the data cache so often that a missing "
              "DataSyncBarrier may not be found");
}

void DataBarrierChecker::onRead(const AccessEvent &T, const OfCore &Own) {
  std::optional<std::pair<Store, Store>> Found;
  forEachStore(T.Bytes, [&](const StoreKey &At, const Store &Data) {
    auto Flag = Own.Flags.find(At.second);
    auto Awaited = Own.Awaited.find(At);
    if (Flag == Own.Flags.end() || Data.IsAtomic ||
        Flag->second.Barriers != Data.Barriers ||
        Flag->second.Number <= Data.Number ||
        (Awaited != Own.Awaited.end() && Awaited->second == Data.Number))
      return;
    // A signal other than the flag may order the two cores.
    if (phasesOf(T.By) == Data.After &&
        !(At.second.first == Watched.Index && Own.HasAwaitedCore) &&
        T.Bytes.shares(Data.Bytes))
      Found = {Data, Flag->second};
  });
  if (Found)
    reportOvertaking(
        T, Found->first.Instr, Found->first.Bytes,
        {toString(Found->first.Instr) + " wrote them on another core",
         toString(Found->second.Instr) +
             " then raised the flag that this core has waited for, which may "
             "arrive first"});
}

void DataBarrierChecker::onGlobal(const AccessEvent &T) {
  activate();
  OfCore &Own = Cores[T.By.IndexInBlock];
  if (std::optional<Range> Polled = std::exchange(Own.Polled, {}))
    forEachStore(*Polled, [&](const StoreKey &At, const Store &Flag) {
      if (At.second == Sender(Watched.Index, T.By.IndexInBlock))
        return;
      Own.Awaited[At] = Flag.Number;
      Store &Latest = Own.Flags.try_emplace(At.second, Flag).first->second;
      if (Latest.Number < Flag.Number)
        Latest = Flag;
    });

  // Whether a volatile store passes the cache is not known.
  if (T.writes() && T.isSignal() &&
      (T.How == Access::Update || !T.isThroughPointer()))
    onStore(T, Own);
  else if (T.polls())
    Own.Polled = T.Bytes;
  else if (!T.writes() && !Own.Flags.empty())
    onRead(T, Own);
}

void runtime::addDataBarrierChecker(Block &Watched, const Models &Known) {
  if (!Known.Cache)
    return;
  auto &Added = Watched.Observers.add<DataBarrierChecker>(
      {Topic::Elements, Topic::CrossCoreSyncs}, Watched, Known);
  if (Watched.TheLaunch.Statics.Waits)
    Watched.Observers.subscribe(Added, Topic::GlobalOperands);
}
