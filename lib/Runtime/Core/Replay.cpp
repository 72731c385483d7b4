//===- Replay.cpp - Runs an instruction again without effect --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Replay.h"
#include "Core/Core.h"
#include "asc/emu/core/AccessBatches.h"
#include "asc/emu/core/Work.h"

#include <utility>

using namespace asc;
using namespace asc::runtime;

void Snapshot::add(const AccessEvent &On) {
  add(On.Owner.base(On.Memory) + On.Bytes.Begin, On.Bytes.size());
}

void Snapshot::restore() const {
  const char *Saved = Bytes.data() + Bytes.size();
  for (auto It = Pieces.rbegin(); It != Pieces.rend(); ++It)
    std::copy_n(Saved -= It->Size, It->Size, It->Start);
}

namespace {
/// Puts back what was written.
class Journal : public Observer {
public:
  void undo() {
    Before.restore();
    Before.clear();
    Writes.clear();
  }

  std::vector<Written> written() const {
    std::vector<Written> All;
    All.reserve(Writes.size());
    for (const auto &[Place, IsWholeRegister] : Writes)
      All.push_back({std::string(Place), IsWholeRegister});
    return All;
  }

  void onAccess(const AccessEvent &T) override {
    if (!T.writes())
      return;
    if (T.Memory == Space::Global ||
        Before.bytes().size() + T.Bytes.size() > Limit)
      emu::fail(emu::Fault::Uninitialized, "it cannot be undone");
    Before.add(T);
    std::string_view Place(T.Owner.base(T.Memory) + T.Bytes.Begin,
                           T.Bytes.size());
    // A store may pack a register into a quarter of its size.
    Writes.emplace_back(Place, T.Given.Mask
                                   ? isFull(*T.Given.Mask)
                                   : T.Given.PieceBytes >= VectorBytes / 4);
  }

private:
  static constexpr uint64_t Limit = uint64_t{1} << 24;

  static bool isFull(const emu::ByteMask &Mask) {
    return std::all_of(std::begin(Mask.Blocks), std::end(Mask.Blocks),
                       [](uint32_t Bits) { return Bits == UINT32_MAX; });
  }

  Snapshot Before;
  /// Each with Written::IsWholeRegister.
  std::vector<std::pair<std::string_view, bool>> Writes;
};

/// What watches a block's replays. A kernel that has one mostly has many.
struct Watchers : State {
  Watchers() = default;
  Watchers(const Watchers &) = delete;
  Watchers &operator=(const Watchers &) = delete;

  ObserverSet Observers;
  Journal &Writes = Observers.add<Journal>(
      {Topic::Elements, Topic::OnChipOperands, Topic::GlobalOperands});
};

struct Followers : State {
  std::vector<ReplayFollower> All;
};
} // namespace

/// A fault ends the instruction here, as it would end its fiber otherwise.
static bool survives(const std::function<void()> &Body, Block &In) {
  std::jmp_buf Escape;
  In.ReplayExit = &Escape;
  if (setjmp(Escape) != 0) // NOLINT(modernize-avoid-setjmp-longjmp)
    return false;
  Body();
  return true;
}

bool runtime::replay(const std::function<void()> &Body,
                     const std::function<void()> &Inspect) {
  Core &C = Core::current();
  Block &B = C.TheBlock;
  auto &Own = B.States.get<Watchers>();
  B.Observers.swap(Own.Observers);
  StateSet Registers = std::move(C.States);
  C.States = StateSet(&Registers);
  size_t Printed = C.Output.size();
  abi::Context Context = __asc_context;
  emu::Running Running = emu::Current;
  emu::Work Declared = emu::DeclaredWork;
  emu::AccessBatches Batches = std::exchange(emu::OpenBatches, {});
  uint8_t BatchesOpen = std::exchange(C.BatchesOpen, 0);
  emu::Current.Steps = INT32_MAX;
  __asc_context.IsReplaying = true;

  bool Succeeded = survives(Body, B);
  B.ReplayExit = nullptr;
  if (Succeeded)
    Inspect();

  C.BatchesOpen = BatchesOpen;
  emu::OpenBatches = Batches;
  emu::Current = Running;
  emu::DeclaredWork = Declared;
  __asc_context = Context;
  C.Output.resize(Printed);
  C.States = std::move(Registers);
  Own.Writes.undo();
  B.Observers.swap(Own.Observers);
  return Succeeded;
}

std::optional<std::vector<Written>>
runtime::resultOfReplay(const std::function<void()> &Body) {
  std::optional<std::vector<Written>> Result;
  replay(Body, [&] {
    Result = Core::current().TheBlock.States.get<Watchers>().Writes.written();
  });
  return Result;
}

void runtime::followReplays(Block &Watched, ReplayFollower Follow) {
  Watched.States.get<Followers>().All.push_back(std::move(Follow));
}

void __asc_follow_garbage(void (*Again)(void *), void *Arguments) {
  __asc_context.HasReadGarbage = 0;
  Core::current().endBatches();
  Block &B = Core::current().TheBlock;
  if (!B.isReplaying())
    for (const ReplayFollower &Follow : B.States.get<Followers>().All)
      Follow([&] { Again(Arguments); });
}

void emu::followGarbage(void (*Again)(void *), void *Closure) {
  __asc_follow_garbage(Again, Closure);
}
