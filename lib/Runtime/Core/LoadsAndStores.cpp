//===- LoadsAndStores.cpp - Checks the user's own accesses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Threads/FastPath.h"
#include "Core/Threads/Threads.h"
#include "Core/Worker.h"

#include <algorithm>

using namespace asc;
using namespace asc::runtime;
using emu::Access;
using emu::Fault;
using emu::Footprint;

uint64_t emu::lend(const Operand &Element) {
  auto &Lent = Core::current().LentElements;
  std::rotate(Lent.rbegin(), Lent.rbegin() + 1, Lent.rend());
  return Lent.front() = Element.Address;
}

static uint64_t alignmentIn(uint32_t Flags) {
  return uint64_t{1} << Flags % abi::AccessFloatUnit / abi::AccessAlignmentUnit;
}

[[gnu::noinline]] static void checkScalar(uint32_t Memory, uint64_t Address,
                                          uint64_t Bytes, uint32_t Flags,
                                          const abi::Site *Where) {
  const Task &Running = Worker::current().running();
  if (Memory == 0 && Running.isOnStack(Address))
    return;

  // Compiled code takes this call to leave the context as it was.
  Instruction Scalar = emu::instruction();
  Access How = !(Flags & abi::AccessWrites) ? Access::Read
               : Flags & abi::AccessReads   ? Access::Update
                                            : Access::Write;
  Scalar.Name = How == Access::Read ? "load" : "store";
  Scalar.Where = Where ? Where : Scalar.Where;
  Scalar.OnPipe =
      Running.InThread || Scalar.kind() == abi::InstructionKind::VectorFunction
          ? Pipe::Vector
          : Pipe::Scalar;
  Scalar.Traits = (Flags & abi::AccessIsVolatile ? abi::IsVolatile : 0) |
                  (Flags & abi::AccessIsWrittenBack ? abi::IsWrittenBack : 0);
  InstructionScope As(Scalar);

  Footprint Element{{Address, "*", static_cast<Space>(Memory)}, Bytes};
  Element.Start.Tag = Flags / abi::AccessTagUnit;
  Element.Start.Floats = static_cast<abi::FloatType>(
      Flags % abi::AccessTagUnit / abi::AccessFloatUnit);
  const auto &Lent = Running.Owner.LentElements;
  Element.Start.ViaTensor =
      std::find(Lent.begin(), Lent.end(), Address) != Lent.end();
  emu::access(Element, How);
  if (!Running.InThread || Address % alignmentIn(Flags) == 0)
    return;
  emu::Operand Start = resolve(Running.Owner, Element.Start);
  reportAt(Start, Fault::Misaligned,
           format("the address %s must be %lu-byte aligned",
                  describeAddress(Start).c_str(), alignmentIn(Flags)));
}

// The next are functions of their own, so that __asc_access() makes only tail
// calls and saves no registers.

static uint64_t hostAddressOf(uint32_t Memory, uint64_t Address) {
  return Space(Memory) == Space::Unified
             ? ThreadBlock::fastPath()->unifiedBase() + Address
             : Address;
}

[[gnu::noinline]] static void checkAndLearn(uint32_t Memory, uint64_t Address,
                                            uint64_t Bytes, uint32_t Flags,
                                            const abi::Site *Where) {
  ThreadBlock::fastPath()->learn(hostAddressOf(Memory, Address),
                                 Flags & abi::AccessWrites);
  checkScalar(Memory, Address, Bytes, Flags, Where);
}

[[gnu::noinline]] static void checkInNewLine(uint32_t Memory, uint64_t Address,
                                             uint64_t Bytes, uint32_t Flags,
                                             const abi::Site *Where,
                                             FastPath &Fast) {
  if (!Fast.takeNewLine(Address, Bytes, Flags, Where))
    checkAndLearn(Memory, Address, Bytes, Flags, Where);
}

template <bool HasBatches>
[[gnu::always_inline]] static inline void
checkUnified(uint32_t Memory, uint64_t Address, uint64_t Bytes, uint32_t Flags,
             const abi::Site *Where, FastPath &Fast) {
  uint64_t Offset =
      Space(Memory) == Space::Unified ? Address : Address - Fast.unifiedBase();
  if (!Fast.takeUnified<HasBatches>(Offset, Bytes, Flags, Where))
    checkAndLearn(Memory, Address, Bytes, Flags, Where);
}

template <bool HasBatches>
[[gnu::always_inline]] static inline void
checkGlobal(uint32_t Memory, uint64_t Address, uint64_t Bytes, uint32_t Flags,
            const abi::Site *Where, FastPath &Fast) {
  if (!Fast.takeGlobal<HasBatches>(Address, Bytes, Flags, Where))
    checkInNewLine(Memory, Address, Bytes, Flags, Where, Fast);
}

static bool isUnified(uint32_t Memory, uint64_t Address, const FastPath &Fast) {
  return Space(Memory) == Space::Unified || Fast.isInUnified(Address);
}

template <bool HasBatches>
[[gnu::noinline]] static void
checkOtherSize(uint32_t Memory, uint64_t Address, uint64_t Bytes,
               uint32_t Flags, const abi::Site *Where, FastPath &Fast) {
  if (Bytes == 0 || Address % alignmentIn(Flags) != 0)
    checkScalar(Memory, Address, Bytes, Flags, Where);
  else if (isUnified(Memory, Address, Fast))
    checkUnified<HasBatches>(Memory, Address, Bytes, Flags, Where, Fast);
  else
    checkGlobal<HasBatches>(Memory, Address, Bytes, Flags, Where, Fast);
}

template <bool HasBatches>
[[gnu::noinline]] static void
checkUnifiedWord(uint32_t Memory, uint64_t Address, FastPath &Fast,
                 uint32_t Flags, const abi::Site *Where) {
  __builtin_assume(Address % 4 == 0);
  checkUnified<HasBatches>(Memory, Address, 4, Flags, Where, Fast);
}

template <bool HasBatches>
[[gnu::noinline]] static void
checkAnySize(uint32_t Memory, uint64_t Address, uint64_t Bytes, uint32_t Flags,
             const abi::Site *Where, FastPath &Fast) {
  // With a constant size, the commonest case takes half the instructions.
  if (Bytes != 4 || Address % 4 != 0)
    checkOtherSize<HasBatches>(Memory, Address, Bytes, Flags, Where, Fast);
  else if (isUnified(Memory, Address, Fast))
    checkUnifiedWord<HasBatches>(Memory, Address, Fast, Flags, Where);
  else
    checkGlobal<HasBatches>(Memory, Address, 4, Flags, Where, Fast);
}

void __asc_access(uint32_t Memory, uint64_t Address, uint64_t Bytes,
                  uint32_t Flags, const abi::Site *Where) {
  FastPath *Fast = ThreadBlock::fastPath();
  if (!Fast || Flags & abi::AccessIsVolatile)
    checkScalar(Memory, Address, Bytes, Flags, Where);
  else if (Fast->hasBatches())
    checkAnySize<true>(Memory, Address, Bytes, Flags, Where, *Fast);
  else
    checkAnySize<false>(Memory, Address, Bytes, Flags, Where, *Fast);
}

uint32_t __asc_tag_of(uint64_t Base, uint64_t Element) {
  const Core &C = Core::current();
  const auto &Variables = C.TheLaunch.Statics.OnChip;
  // A pointer to the start of one array may be the end of the one before.
  uint64_t Offset = Base - reinterpret_cast<uint64_t>(C.base(Space::Unified)) -
                    (Element < Base);
  for (uint32_t Index = 0; Index != Variables.size(); ++Index)
    if (const abi::Variable &V = *Variables[Index];
        Space(V.Memory) == Space::Unified && Offset - V.Address < V.Size)
      return Index + 1;
  return 0;
}
