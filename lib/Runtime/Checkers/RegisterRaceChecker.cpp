//===- RegisterRaceChecker.cpp - Missing memory barriers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Within a vector function, loads and stores of UB run side by side. A load
// that needs an earlier store's bytes must wait for it with a memory barrier.
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Names.h"

using namespace asc;
using namespace asc::runtime;

/// An older store than these has finished on the chip.
static constexpr size_t MaxStores = 64;

namespace {
class RegisterRaceChecker : public Observer {
public:
  void onAccess(const AccessEvent &T) override;
  uint64_t canWaitUntil(const AccessEvent &First, uint64_t End) override;
  void onMemoryBarrier(Core &By, const Instruction &Instr,
                       const MemoryBarrierEvent &Event) override;

private:
  struct Store {
    Instruction Instr;
    Pattern Bytes;
  };

  /// Forgets the stores of other vector functions than that of \p T.
  void enter(const AccessEvent &T) {
    if (std::exchange(Function, T.Instr.Number) != Function)
      forget();
  }
  void forget() {
    Stores.clear();
    Bounds = {UINT64_MAX, 0};
  }
  void add(const AccessEvent &T);
  void check(const AccessEvent &T) const;

  uint64_t Function = 0;
  /// Those since the last barrier, and what encloses them.
  std::vector<Store> Stores;
  Range Bounds;
  size_t Oldest = 0;
};
} // namespace

/// The hardware keeps the order of two instructions that use one register.
static bool mayShareRegister(const Instruction &A, const Instruction &B) {
  return !A.Where || !B.Where || A.Where->Registers == 0 ||
         B.Where->Registers == 0 || A.Where->Registers & B.Where->Registers;
}

void RegisterRaceChecker::add(const AccessEvent &T) {
  Bounds = {std::min(Bounds.Begin, T.Bytes.Begin),
            std::max(Bounds.End, T.Bytes.End)};
  if (Stores.size() == MaxStores)
    Stores[Oldest++ % MaxStores] = {T.Instr, T.Bytes};
  else
    Stores.push_back({T.Instr, T.Bytes});
}

/// Only the first lane of a load is certain to be used.
void RegisterRaceChecker::check(const AccessEvent &T) const {
  Range Lane{T.Bytes.Begin, T.Bytes.Begin + 1};
  if (!Bounds.meets(Lane))
    return;
  for (const auto &[Earlier, Bytes] : Stores) {
    if (!Bytes.meets(Lane) || mayShareRegister(Earlier, T.Instr) ||
        !Bytes.shares(Lane) ||
        !T.By.TheBlock.isFirstReport(emu::Fault::PipeRace, T.Instr.Where,
                                     Earlier.Where))
      continue;
    Report R = beginReport(emu::Fault::PipeRace);
    R.Places = {T.Instr.Where, Earlier.Where};
    R.Lines = {
        toString(T.Instr) + " reads in a vector function",
        toString(Earlier) + " wrote from another register, and may not have "
                            "finished",
        "both touch " +
            describeBytes(T.Owner, T.Memory, Bytes.common(T.Bytes).front()),
        "to order them, put asc_mem_bar(VST_VLD), or LocalMemBar<VEC_STORE, "
        "VEC_LOAD>(), between them"};
    report(std::move(R));
  }
}

void RegisterRaceChecker::onAccess(const AccessEvent &T) {
  if (!T.isInVectorFunction())
    return;
  enter(T);
  // A batch of loads is shown after stores that have followed it.
  if (T.writes())
    add(T);
  else if (!T.isBatchOfLoads())
    check(T);
}

uint64_t RegisterRaceChecker::canWaitUntil(const AccessEvent &First,
                                           uint64_t End) {
  enter(First);
  if (First.writes() || !Bounds.meets({First.Bytes.Begin, End}))
    return End;
  for (const auto &[Earlier, Bytes] : Stores)
    if (Bytes.meets({First.Bytes.Begin, End}) &&
        !mayShareRegister(Earlier, First.Instr))
      End = std::min(End, Bytes.Begin);
  return End;
}

void RegisterRaceChecker::onMemoryBarrier(Core &By, const Instruction &Instr,
                                          const MemoryBarrierEvent &Event) {
  if (Event.HoldsLoads)
    forget();
}

void runtime::addRegisterRaceChecker(Block &Watched, const Models &Known) {
  if (Known.Order && Watched.TheLaunch.Target.HasRegisters)
    Watched.Observers.add<RegisterRaceChecker>(
        {Topic::OnChipOperands, Topic::MemoryBarriers});
}
