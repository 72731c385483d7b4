//===- StreamChecker.cpp - Races between commands -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Here a command has run by the time its call returns. On the chip it has only
// been queued, and it runs beside the host and the other streams until an event
// or a synchronisation orders them.
//
//===----------------------------------------------------------------------===//

#include "Checkers/DeviceCheckers.h"
#include "Core/Launch.h"
#include "Models/AllocationUses.h"

#include <deque>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

namespace {
/// What a command does to one allocation.
struct Use {
  bool frees() const { return std::string_view(Name) == "aclrtFree"; }

  /// A kernel and its line, or a function of the host's API and null.
  const char *Name;
  const abi::Site *Where;
  Region In;
  Access How;
  ByteSet Bytes;
  uint64_t Epoch = 0;
};

class StreamChecker : public DeviceObserver {
public:
  explicit StreamChecker(const GlobalMemory &Memory) : Memory(Memory) {}

  void onFree(const Region &Old, const Ticket &When, Outcome &Result) override {
    onRange(Old.Begin, Old.paddedSize(), Access::Write, When, Result);
  }
  void onLaunchEnd(Launch &Ended, const Ticket &When, Outcome &Result) override;
  void onHostCopy(const HostCopy &Copy, const Ticket &When,
                  Outcome &Result) override {
    onRange(reinterpret_cast<uint64_t>(Copy.Src), Copy.Bytes, Access::Read,
            When, Result);
    onRange(reinterpret_cast<uint64_t>(Copy.Dst), Copy.Bytes, Access::Write,
            When, Result);
  }

private:
  void onRange(uint64_t Address, uint64_t Bytes, Access How, const Ticket &When,
               Outcome &Result);
  void check(Use New, const Ticket &When, Outcome &Result);

  const GlobalMemory &Memory;
  std::mutex Mutex;
  /// What the host has not waited for, by the stream, oldest first.
  std::map<uint64_t, std::deque<Use>> Pending;
};
} // namespace

static std::string describe(const Use &U, uint64_t Stream, bool IsPast) {
  std::string Command = U.Where ? format("the launch of '%s' (%s)", U.Name,
                                         toString(U.Where).c_str())
                                : U.Name;
  return Command + " " + (U.frees() ? "frees" : verbOf(U.How, IsPast)) +
         (Stream == 0   ? " at once"
          : Stream == 1 ? " on the default stream"
                        : format(" on stream %lu", Stream - 1));
}

static Report describeRace(const Use &New, uint64_t NewStream, const Use &Old,
                           uint64_t OldStream, Range Bytes) {
  Report R{
      emu::Fault::CoreRace,
      New.Where   ? New.Name
      : Old.Where ? Old.Name
                  : HostCode,
      "",
      {},
      {describe(New, NewStream, false),
       describe(Old, OldStream, true) + ", and may not have finished",
       format("both touch bytes [%lu, %lu) of %s", Bytes.Begin - New.In.Begin,
              Bytes.End - New.In.Begin, New.In.name().c_str()),
       NewStream == 0
           ? "to order them, call aclrtSynchronizeStream between them"
           : "to order them, record an event after the first, and have the "
             "second's stream wait for it"},
      {New.In.Number}};
  // The vendor's examples free a launch's tiling and workspace before they
  // wait, which does no harm until the memory is allocated again.
  R.IsWarning = New.frees() && allowsWarnings();
  for (const abi::Site *Where : {New.Where, Old.Where})
    if (Where)
      R.Places.emplace_back(Where);
  return R;
}

void StreamChecker::check(Use New, const Ticket &When, Outcome &Result) {
  std::scoped_lock Lock(Mutex);
  for (auto It = Pending.begin(); It != Pending.end();) {
    auto &[Stream, Uses] = *It;
    while (!Uses.empty() && Uses.front().Epoch <= When.Awaited.of(Stream))
      Uses.pop_front();
    for (auto Old = Uses.rbegin();
         Stream != When.Stream && Old != Uses.rend() &&
         Old->Epoch > When.Follows.of(Stream);
         ++Old) {
      if (Old->In.Number != New.In.Number ||
          (Old->How == New.How && New.How != Access::Write))
        continue;
      if (Range Both = Old->Bytes.firstCommon(New.Bytes); Both.size() != 0)
        Result.add(describeRace(New, When.Stream, *Old, Stream, Both));
    }
    It = Uses.empty() ? Pending.erase(It) : std::next(It);
  }
  if (When.Stream == 0)
    return;

  // A loop of launches that never waits must not fill the memory.
  std::deque<Use> &Own = Pending[When.Stream];
  for (auto Old = Own.rbegin(); Old != Own.rend() && Old->Epoch == When.Epoch;
       ++Old)
    if (Old->Name == New.Name && Old->In.Number == New.In.Number &&
        Old->How == New.How)
      return Old->Bytes.add(New.Bytes);
  New.Epoch = When.Epoch;
  Own.push_back(std::move(New));
}

void StreamChecker::onRange(uint64_t Address, uint64_t Bytes, Access How,
                            const Ticket &When, Outcome &Result) {
  std::optional<Region> In = Memory.find(Address);
  if (!In || In->Use != Usage::Device)
    return;
  Use New{When.Function, nullptr, *In, How, {}};
  New.Bytes.add(Range{Address, Address + Bytes});
  check(std::move(New), When, Result);
}

void StreamChecker::onLaunchEnd(Launch &Ended, const Ticket &When,
                                Outcome &Result) {
  for (auto &[Number, Each] : Ended.States.get<LaunchUses>().All)
    for (Access How : {Access::Read, Access::Write, Access::Update})
      if (ByteSet &Bytes = Each.Touched[static_cast<size_t>(How)];
          !Bytes.empty())
        check({Ended.Kernel.Name, Ended.Kernel.Definition, *Each.In, How,
               std::move(Bytes)},
              When, Result);
}

std::unique_ptr<DeviceObserver>
runtime::createStreamChecker(const GlobalMemory &Memory) {
  return std::make_unique<StreamChecker>(Memory);
}
