//===- Sweeps.cpp - Series of register loads or stores --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Sweeps.h"
#include "Core/Core.h"
#include "asc/emu/RegisterBlocks.h"

#include <array>
#include <optional>
#include <utility>

using namespace asc;
using namespace asc::runtime;
using emu::Access;

__thread emu::Sweeps emu::OpenSweeps;

/// Accesses that are further apart are taken for different arrays.
static constexpr uint32_t MaxStride = 8 * VectorBytes;
/// Bounds what the observers search for a sweep that may end at once.
static constexpr uint32_t MaxLength = 16 * 1024;

namespace {
/// What is known of the accesses that have one key.
struct Sweep {
  uint32_t Key = 0;
  std::optional<uint32_t> Stride;
  /// The first access of the latest sweep, or else the latest access.
  emu::Operand Start{};
  uint32_t Bytes = 0;
  Access How = Access::Read;
  const char *Intrinsic = nullptr;
  const abi::Site *Where = nullptr;
  uint64_t Instruction = 0;
};

struct SweepTable : State {
  std::array<Sweep, emu::Sweeps::Count> All;
  unsigned Oldest = 0;
};
} // namespace

static void endSweep(Core &C, unsigned Index) {
  C.Sweeping &= ~(1U << Index);
  emu::OpenSweeps.Key[Index] = 0;
  const Sweep &S = C.States.get<SweepTable>().All[Index];
  uint32_t Stride = emu::OpenSweeps.Stride[Index];
  uint64_t Count =
      Stride ? (emu::OpenSweeps.Next[Index] - S.Start.Address) / Stride : 1;
  // Of a load, only what is certainly used counts: the lanes after the first
  // may be discarded, unless the next load takes up where it ends.
  emu::Footprint All{
      S.Start, S.How == Access::Read ? 1 : S.Bytes, {{Count, Stride}}};
  if (S.How == Access::Read && Stride <= S.Bytes)
    All.Dimensions[0] = {(Count - 1) * Stride + 1, 1};

  const char *Intrinsic = std::exchange(emu::Current.Intrinsic, S.Intrinsic);
  Pipe OnPipe = std::exchange(emu::Current.OnPipe, Pipe::Vector);
  const abi::Site *Where = std::exchange(__asc_context.Where, S.Where);
  uint64_t Instruction =
      std::exchange(__asc_context.Instruction, S.Instruction);
  uint8_t Others = std::exchange(C.Sweeping, 0);
  emu::access(All, S.How);
  C.Sweeping = Others;
  emu::enter(Intrinsic, OnPipe);
  __asc_context.Where = Where;
  __asc_context.Instruction = Instruction;
}

void Core::endSweepsBefore(std::optional<Access> Next) {
  const auto &All = States.get<SweepTable>().All;
  for (unsigned Index = 0; Index != All.size(); ++Index) {
    // Within a vector function, only a load can depend on what came before.
    bool MayGoOn = Next &&
                   All[Index].Instruction == __asc_context.Instruction &&
                   (Next == Access::Write || All[Index].How == Access::Read);
    if (Sweeping >> Index & 1 && !MayGoOn)
      endSweep(*this, Index);
  }
}

/// Returns the entry for \p Key, which has a stride if one can be told.
static Sweep &entryFor(Core &C, SweepTable &Table, uint32_t Key,
                       uint32_t Address) {
  Sweep *Idle = nullptr;
  for (unsigned Index = 0; Index != Table.All.size(); ++Index) {
    Sweep &S = Table.All[Index];
    if (S.Key != Key)
      continue;
    bool IsOpen = C.Sweeping >> Index & 1;
    if (IsOpen && (emu::OpenSweeps.Next[Index] == int64_t{Address} ||
                   S.Instruction != __asc_context.Instruction)) {
      endSweep(C, Index);
      return S;
    }
    if (uint64_t Distance = Address - S.Start.Address;
        !IsOpen && S.Instruction == __asc_context.Instruction &&
        Distance <= MaxStride) {
      S.Stride = Distance;
      return S;
    }
    // Otherwise the same line may be sweeping two arrays in turn.
    if (!IsOpen && (S.Stride || S.Instruction != __asc_context.Instruction))
      Idle = &S;
  }
  if (Idle)
    return *Idle;

  unsigned Index = Table.Oldest++ % Table.All.size();
  if (C.Sweeping >> Index & 1)
    endSweep(C, Index);
  Table.All[Index].Key = Key;
  Table.All[Index].Stride.reset();
  return Table.All[Index];
}

bool runtime::beginSweep(Core &C, const emu::Operand &Start, uint32_t Bytes,
                         Access How) {
  if (abi::kindOfInstruction(__asc_context.Instruction) !=
          abi::InstructionKind::VectorFunction ||
      Start.Memory != Space::Unified || Start.Address >= C.size(Space::Unified))
    return false;
  auto &Table = C.States.get<SweepTable>();
  Sweep &S =
      entryFor(C, Table, emu::Sweeps::keyOf(Start, Bytes, How), Start.Address);
  S = {S.Key,
       S.Stride,
       Start,
       Bytes,
       How,
       emu::Current.Intrinsic,
       __asc_context.Where,
       __asc_context.Instruction};
  if (!S.Stride)
    return false;

  emu::Footprint First{Start, Bytes};
  uint64_t End = std::min(Start.Address + MaxLength, endOfBuffer(C, Start));
  Touch T{C,
          C,
          First,
          Space::Unified,
          Range{Start.Address, Start.Address + Bytes},
          How,
          false};
  for (Observer *O : C.TheBlock.Observers.of(Topic::OnChipOperands))
    if (End >= T.Bytes.End)
      End = O->canWaitUntil(T, End);
  if (End < T.Bytes.End)
    return false;

  unsigned Index = &S - Table.All.data();
  C.Sweeping |= 1U << Index;
  emu::OpenSweeps.Key[Index] = S.Key;
  emu::OpenSweeps.Stride[Index] = *S.Stride;
  emu::OpenSweeps.Next[Index] = Start.Address + *S.Stride;
  emu::OpenSweeps.Last[Index] = End - Bytes;
  return true;
}
