//===- AccessBatching.cpp - Series of register accesses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Registers/AccessBatching.h"
#include "Core/Core.h"
#include "asc/emu/core/AccessBatches.h"

#include <array>
#include <optional>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

__thread emu::AccessBatches emu::OpenBatches;

/// Accesses that are further apart are taken for different arrays.
static constexpr uint32_t MaxStride = 8 * VectorBytes;
/// Bounds what the observers search for a batch that may end at once.
static constexpr uint32_t MaxLength = 16 * 1024;

namespace {
/// What is known of the accesses that have one key.
struct Batch {
  uint32_t Key = 0;
  std::optional<uint32_t> Stride;
  /// The first access of the latest batch, or else the latest access.
  emu::Operand Start{};
  uint32_t Bytes = 0;
  Access How = Access::Read;
  Instruction Instr{};
};

struct BatchTable : State {
  std::array<Batch, emu::AccessBatches::Count> All;
  unsigned Oldest = 0;
};
} // namespace

Instruction runtime::inAnyIteration(Instruction Instr) {
  // All that a vector function calls is inlined, so the first site that has
  // callees is its own call.
  uint64_t Loops = 0;
  for (const abi::Site *Each = Instr.Where;
       Each && !__atomic_load_n(&Each->Callees, __ATOMIC_RELAXED);
       Each = Each->Caller)
    Loops += Each->Loops;
  for (unsigned Depth = 0; Depth != abi::Iterations::Depth; ++Depth)
    if (Depth < Loops)
      Instr.When.Begun[Depth] = 0;
  return Instr;
}

static void endBatch(Core &C, unsigned Index) {
  C.BatchesOpen &= ~(1U << Index);
  emu::OpenBatches.Key[Index] = 0;
  const Batch &S = C.States.get<BatchTable>().All[Index];
  uint32_t Stride = emu::OpenBatches.Stride[Index];
  uint64_t Count =
      Stride ? (emu::OpenBatches.Next[Index] - S.Start.Address) / Stride : 1;
  emu::Footprint All{S.Start, S.Bytes, {{Count, Stride}}};
  if (S.How == Access::Read)
    All.Loads = emu::Footprint::BatchOfLoads;

  InstructionScope As(Count == 1 ? S.Instr : inAnyIteration(S.Instr));
  emu::moveToPipe(Pipe::Vector);
  uint8_t Others = std::exchange(C.BatchesOpen, 0);
  emu::access(All, S.How);
  C.BatchesOpen = Others;
}

/// All the bytes that the open batch \p Index is allowed to reach.
static Range reachOf(const Batch &S, unsigned Index) {
  return {S.Start.Address, uint64_t{S.Bytes} + emu::OpenBatches.Last[Index]};
}

/// Whether only a memory barrier would order \p T and an access of \p S to the
/// same bytes. The observers must see such accesses in their order.
static bool mayRace(const Batch &S, const AccessEvent &T) {
  return (T.writes() || S.How == Access::Write) &&
         (T.isThroughPointer() ||
          abi::areUnrelated(S.Instr.Where, T.Instr.Where));
}

void Core::endBatchesBefore(const AccessEvent *Next) {
  const auto &All = States.get<BatchTable>().All;
  for (unsigned Open = BatchesOpen; Open != 0; Open &= Open - 1) {
    unsigned Index = __builtin_ctz(Open);
    const Batch &S = All[Index];
    // Within a vector function, only a load can depend on what came before.
    if (!Next || S.Instr.Number != Next->Instr.Number ||
        (Next->How != Access::Write && S.How != Access::Read) ||
        (mayRace(S, *Next) && reachOf(S, Index).meets(Next->Bytes)))
      endBatch(*this, Index);
  }
}

/// Keeps the batch that \p First starts clear of the open ones that it may race
/// with. Returns how far, up to \p End, it may then go.
static uint64_t keepApart(const BatchTable &Table, const AccessEvent &First,
                          uint32_t Stride, uint64_t End) {
  for (unsigned Open = First.By.BatchesOpen; Open != 0; Open &= Open - 1) {
    unsigned Index = __builtin_ctz(Open);
    const Batch &S = Table.All[Index];
    Range Reach = reachOf(S, Index);
    if (!mayRace(S, First) || !Reach.meets({First.Bytes.Begin, End}))
      continue;
    // The lines of an unrolled loop take turns, and never meet.
    if (Stride != 0 && S.Stride == Stride) {
      uint64_t Phase =
          (First.Bytes.Begin + Stride - Reach.Begin % Stride) % Stride;
      if (Phase >= S.Bytes && Phase + First.Bytes.size() <= Stride)
        continue;
    }
    if (Reach.meets(First.Bytes))
      endBatch(First.By, Index);
    else
      End = Reach.Begin;
  }
  return End;
}

/// Returns the entry for \p Key, which has a stride if one can be told.
static Batch &entryFor(Core &C, BatchTable &Table, uint32_t Key,
                       uint32_t Address) {
  Batch *Idle = nullptr;
  for (unsigned Index = 0; Index != Table.All.size(); ++Index) {
    Batch &S = Table.All[Index];
    if (S.Key != Key)
      continue;
    bool IsOpen = C.BatchesOpen >> Index & 1;
    if (IsOpen && (emu::OpenBatches.Next[Index] == int64_t{Address} ||
                   S.Instr.Number != C.instruction().Number)) {
      endBatch(C, Index);
      return S;
    }
    if (uint64_t Distance = Address - S.Start.Address;
        !IsOpen && S.Instr.Number == C.instruction().Number &&
        Distance <= MaxStride) {
      S.Stride = Distance;
      return S;
    }
    // Otherwise the same line may be walking two arrays in turn.
    if (!IsOpen && (S.Stride || S.Instr.Number != C.instruction().Number))
      Idle = &S;
  }
  if (Idle)
    return *Idle;

  unsigned Index = Table.Oldest++ % Table.All.size();
  if (C.BatchesOpen >> Index & 1)
    endBatch(C, Index);
  Table.All[Index].Key = Key;
  Table.All[Index].Stride.reset();
  return Table.All[Index];
}

[[gnu::hot]] bool runtime::beginBatch(Core &C, const emu::Operand &Start,
                                      uint32_t Bytes, Access How) {
  if (C.instruction().kind() != abi::InstructionKind::VectorFunction ||
      Start.Memory != Space::Unified ||
      Start.Address >= C.size(Space::Unified) || C.TheBlock.isReplaying())
    return false;
  auto &Table = C.States.get<BatchTable>();
  Batch &S = entryFor(C, Table, emu::AccessBatches::keyOf(Start, Bytes, How),
                      Start.Address);
  S.Start = Start;
  S.Bytes = Bytes;
  S.How = How;
  S.Instr = C.instruction();
  if (!S.Stride)
    return false;

  emu::Footprint First{Start, Bytes};
  uint64_t End = std::min(Start.Address + MaxLength, endOfBuffer(C, Start));
  AccessEvent T{C.instruction(),
                C,
                C,
                First,
                Space::Unified,
                Range{Start.Address, Start.Address + Bytes},
                How,
                false};
  if (T.Instr.Where && T.Instr.Where->Unrelated != 0)
    End = keepApart(Table, T, *S.Stride, End);
  for (Observer *O : C.TheBlock.Observers.of(Topic::RegisterOperands))
    if (End >= T.Bytes.End)
      End = O->canWaitUntil(T, End);
  if (End < T.Bytes.End)
    return false;

  unsigned Index = &S - Table.All.data();
  C.BatchesOpen |= 1U << Index;
  emu::OpenBatches.Key[Index] = S.Key;
  emu::OpenBatches.Stride[Index] = *S.Stride;
  emu::OpenBatches.Next[Index] = Start.Address + *S.Stride;
  emu::OpenBatches.Last[Index] = End - Bytes;
  return true;
}
