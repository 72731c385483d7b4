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
#include "Support/ByteSet.h"

using namespace asc;
using namespace asc::runtime;

namespace {
class RegisterRaceChecker : public Observer {
public:
  void onAccess(const AccessEvent &T) override;
  uint64_t canWaitUntil(const AccessEvent &First, uint64_t End) override;
  void onMemoryBarrier(Core &By, const Instruction &Instr,
                       const MemoryBarrierEvent &Event) override;

private:
  /// What one line has stored.
  struct Store {
    Instruction Instr;
    /// Encloses the bytes.
    Range Bounds;
    ByteSet Bytes = {};
  };

  /// Forgets the stores of other vector functions than that of \p T.
  void enter(const AccessEvent &T) {
    if (std::exchange(Function, T.Instr.Number) != Function)
      Stores.clear();
  }
  void add(const AccessEvent &T);
  void check(const AccessEvent &T) const;

  uint64_t Function = 0;
  /// Those since the last barrier.
  std::vector<Store> Stores;
};
} // namespace

/// The hardware keeps the order of two instructions that use one register.
static bool mayShareRegister(const Instruction &A, const Instruction &B) {
  return !A.Where || !B.Where || A.Where->Registers == 0 ||
         B.Where->Registers == 0 || A.Where->Registers & B.Where->Registers;
}

void RegisterRaceChecker::add(const AccessEvent &T) {
  auto Own = std::find_if(Stores.begin(), Stores.end(), [&](const Store &Each) {
    return Each.Instr.Where == T.Instr.Where;
  });
  Store &Into =
      Own != Stores.end() ? *Own : Stores.emplace_back(Store{T.Instr, T.Bytes});
  Into.Bounds.cover(T.Bytes);
  Into.Bytes.add(T.Bytes);
}

/// Only the first lane of a load is certain to be used.
void RegisterRaceChecker::check(const AccessEvent &T) const {
  Range Lane{T.Bytes.Begin, T.Bytes.Begin + 1};
  for (const auto &[Earlier, Bounds, Bytes] : Stores) {
    if (!Bounds.meets(Lane) || mayShareRegister(Earlier, T.Instr) ||
        Bytes.within(Lane).empty() ||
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
            describeBytes(T.Owner, T.Memory, Bytes.within(T.Bytes).front()),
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
  for (const auto &[Earlier, Bounds, Bytes] : Stores)
    if (Range Ahead{First.Bytes.Begin, End};
        !First.writes() && Bounds.meets(Ahead) &&
        !mayShareRegister(Earlier, First.Instr))
      if (Ranges Stored = Bytes.within(Ahead); !Stored.empty())
        End = Stored.front().Begin;
  return End;
}

void RegisterRaceChecker::onMemoryBarrier(Core &By, const Instruction &Instr,
                                          const MemoryBarrierEvent &Event) {
  if (Event.HoldsLoads)
    Stores.clear();
}

void runtime::addRegisterRaceChecker(Block &Watched, const Models &Known) {
  if (Known.Order && Watched.TheLaunch.Target.HasRegisters)
    Watched.Observers.add<RegisterRaceChecker>(
        {Topic::OnChipOperands, Topic::MemoryBarriers});
}
