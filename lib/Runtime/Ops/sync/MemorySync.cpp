//===- MemorySync.cpp - Cores that meet through GM ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/sync/MemorySync.h"
#include "Core/Launch.h"
#include "Core/Worker.h"
#include "asc/emu/ops/sync/Sync.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;

/// An event id that kernels must leave to the library.
static constexpr uint32_t ReservedEventId = 7;

namespace {
/// Counters in GM. Waiting for them is no access: only synchronise() is.
class Counters {
public:
  explicit Counters(const emu::Operand &First, uint64_t Count = 1,
                    int64_t Stride = DataBlockBytes)
      : Bytes{First, sizeof(uint32_t), {{Count, Stride}}} {
    Bytes.Start.ViaTensor = false;
    Bytes.IsUnrounded = true;
    const Region *R = Core::current().TheLaunch.findRegion(First.Address);
    if (!R ||
        First.Address - R->Begin + (Count - 1) * Stride + sizeof(uint32_t) >
            R->Size)
      synchronise(); // Reports it.
    if (First.Address % sizeof(uint32_t) != 0)
      emu::fail(emu::Fault::Misaligned, "'%s' must be 4-byte aligned",
                First.Name);
  }

  uint32_t load(uint64_t Index = 0) const {
    return __atomic_load_n(cell(Index), __ATOMIC_ACQUIRE);
  }

  void add(uint64_t Index, uint32_t Value) const {
    __atomic_fetch_add(cell(Index), Value, __ATOMIC_ACQ_REL);
    Worker::current().noteProgress();
  }

  /// Precedes each change, and follows each wait.
  void synchronise() const {
    emu::orderScalarAccesses(DSB_DDR);
    emu::access(Bytes, emu::Access::Update);
  }
  /// The same after a wait that changes nothing.
  void listen() const {
    emu::accessAs(abi::IsVolatile, Bytes, emu::Access::Read);
  }

private:
  uint32_t *cell(uint64_t Index) const {
    return reinterpret_cast<uint32_t *>(
        hostBytes(Bytes.Start.Address + Index * Bytes.Dimensions[0].Stride));
  }

  emu::Footprint Bytes;
};

/// How many turns have ended at each workspace: of all cores for a launch, and
/// its own for a core. What a workspace holds does not matter.
struct Turns : State {
  std::map<uint64_t, uint64_t> Ended;
};
} // namespace

static void await(const emu::Operand &Watched,
                  const std::function<bool()> &Ready, std::string What) {
  if (auto Lock = Core::current().TheLaunch.lock(); Ready())
    return;
  Worker::current().wait(Ready, std::move(What), Watched.Address);
}

void emu::beginMemoryBarrier(const Operand &Scratch, uint64_t Bytes) {
  barrier(Pipe::All);
  std::memset(write({Scratch, Bytes}), 0, Bytes);
  barrier(Pipe::All);
}

void emu::meet(const Operand &Workspace, uint64_t Index, uint64_t Members) {
  Counters Rounds(Workspace, Members);
  if (Index >= Members)
    fail(Fault::ArgumentRange,
         "this is core %lu, but only the first %lu take part", Index, Members);
  Operand Place =
      Workspace.advanced(static_cast<int64_t>(Index) * DataBlockBytes);
  Counters Own(Place);
  Own.listen();
  uint32_t Round = Own.load() + 1;
  // The checkers are shown another word in every other round. Otherwise a core
  // that wakes late would seem to follow what others have done since.
  int64_t Word = Round % 2 * sizeof(uint32_t);
  auto AllAreHere = [&] {
    uint64_t Here = 0;
    while (Here != Members && Rounds.load(Here) >= Round)
      ++Here;
    return Here == Members;
  };
  // A core that comes later may begin by clearing the whole workspace.
  do {
    Counters(Place.advanced(Word)).synchronise();
    Own.add(0, Round - Own.load());
    await(
        Workspace, [&] { return Own.load() < Round || AllAreHere(); },
        format("all %lu cores that meet at %s", Members,
               describeAddress(Workspace).c_str()));
  } while (Own.load() < Round);
  Counters(Workspace.advanced(Word), Members).listen();
}

void emu::toggle(const Operand &Flag, bool Raises) {
  Counters Cell(Flag);
  uint32_t Awaited = Raises ? 0 : 1;
  await(
      Flag, [&] { return Cell.load() == Awaited; },
      format("the flag at %s to be %u", describeAddress(Flag).c_str(),
             Awaited));
  Cell.synchronise();
  Cell.add(0, Raises ? 1 : UINT32_MAX);
}

void emu::awaitTurn(const Operand &Workspace, uint64_t Index,
                    uint64_t Members) {
  Core &C = Core::current();
  Counters Cells(Workspace, Members);
  uint64_t Own =
      C.States.get<Turns>().Ended[Workspace.Address] * Members + Index;
  await(
      Workspace,
      [&] {
        return C.TheLaunch.States.get<Turns>().Ended[Workspace.Address] >= Own;
      },
      "the core before it to end its turn");
  Cells.synchronise();
}

void emu::endTurn(const Operand &Workspace, uint64_t Members) {
  Core &C = Core::current();
  Counters(Workspace, Members).synchronise();
  ++C.States.get<Turns>().Ended[Workspace.Address];
  Worker::current().noteProgress();
  auto Lock = C.TheLaunch.lock();
  ++C.TheLaunch.States.get<Turns>().Ended[Workspace.Address];
}

void emu::awaitCount(const Operand &Counter, uint32_t Value) {
  Counters Cell(Counter);
  await(
      Counter, [&] { return Cell.load() >= Value; },
      format("the counter at %s to reach %u", describeAddress(Counter).c_str(),
             Value));
  Cell.listen();
}

void emu::awaitPipe(Pipe Which) {
  // The real run of this instruction has waited already.
  if (Core::current().TheBlock.isReplaying())
    return;
  setFlag(Which, Pipe::Scalar, ReservedEventId, /*Strict=*/false);
  waitFlag(Which, Pipe::Scalar, ReservedEventId);
}

void emu::increment(const Operand &First, uint64_t Count, int64_t Stride) {
  Counters Cells(First, Count, Stride);
  awaitPipe(Pipe::MTE3);
  Cells.synchronise();
  for (uint64_t Index = 0; Index != Count; ++Index)
    Cells.add(Index, 1);
}
