//===- Common.h - Modes and workspaces of a core ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_TENSOR_COMMON_H
#define ASC_EMU_FORMS_TENSOR_COMMON_H

#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/ops/copy/DataMove.h"
#include "asc/emu/ops/scalar/SystemVariables.h"
#include "asc/emu/ops/sync/Sync.h"

#include "basic_api/kernel_tensor.h"

namespace AscendC {

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };
enum class OverrideStrategy : uint8_t { USE_API, USE_GLOBAL };

enum class AtomicDtype {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16,
};
enum class AtomicOp { ATOMIC_SUM };

/// A watchpoint on the 32-byte blocks (startAddr, endAddr] of UB.
struct CheckLocalMemoryIAParam {
  uint8_t enableBit = 0;
  uint32_t startAddr = 0, endAddr = 0;
  bool isScalarRead = false, isScalarWrite = false;
  bool isVectorRead = false, isVectorWrite = false;
  bool isMteRead = false, isMteWrite = false;
  bool isEnable = false;
  uint32_t reserved = 0;
};

} // namespace AscendC

__ASC_BEGIN_EMULATION

namespace asc::emu {

constexpr uint64_t fieldMask(unsigned First, unsigned Last) {
  return UINT64_MAX >> (63 - Last) >> First << First;
}

inline int64_t controlField(unsigned First, unsigned Last) {
  require(Last >= First, Last, "endBit", "at least 'startBit'");
  return (control() & fieldMask(First, Last)) >> First;
}

inline void setControlField(unsigned First, unsigned Last, uint64_t Value) {
  constexpr unsigned LastAtomicBit = 10;
  require(Last == First || (Last > First && Last <= LastAtomicBit), Last,
          "endBit", "'startBit', or a later one of the bits 6 to 10");
  uint64_t Mask = fieldMask(First, Last);
  if (Checked && Value > Mask >> First)
    fail(Fault::ArgumentRange, "'value' is %ld; it must fit into bits %u to %u",
         Value, First, Last);
  setControl((control() & ~Mask) | (Value << First & Mask));
}

inline void resetControlField(unsigned First, unsigned Last) {
  setControlField(First, Last,
                  (defaultControl() & fieldMask(First, Last)) >> First);
}

/// The bit of \p Mode, which is set to saturate only for integer arithmetic.
constexpr unsigned bitOf(AscendC::SaturationMode Mode) {
  constexpr ControlBit Bits[] = {
      ControlBit::KeepsInfinities, ControlBit::KeepsNaN,
      ControlBit::SaturatesIntegers, ControlBit::ConversionsWrap};
  return static_cast<unsigned>(Bits[static_cast<unsigned>(Mode)]);
}

inline bool saturatesIn(AscendC::SaturationMode Mode) {
  return controlField(bitOf(Mode), bitOf(Mode)) ==
         (Mode == AscendC::SaturationMode::INT);
}

inline void setSaturatesIn(AscendC::SaturationMode Mode, bool Saturates) {
  setControlField(bitOf(Mode), bitOf(Mode),
                  Saturates == (Mode == AscendC::SaturationMode::INT));
}

inline AscendC::OverrideStrategy saturationStrategy() {
  return static_cast<AscendC::OverrideStrategy>(controlField(60, 60));
}

inline __gm__ uint8_t *systemWorkspace() {
  return (__gm__ uint8_t *)systemWorkspaceAddress();
}

inline void setSystemWorkspace(__gm__ uint8_t *Start) {
  systemWorkspaceAddress() = (uint64_t)Start;
}

inline void setSystemWorkspaceOnce(__gm__ uint8_t *Start) {
  if (!systemWorkspace())
    setSystemWorkspace(Start);
}

/// The chip ignores \p Whole. But there a framework may have set the system's
/// workspace, for which \p Whole is the best guess.
inline __gm__ uint8_t *userWorkspace(__gm__ uint8_t *Whole) {
#ifdef ASCENDC_CPU_DEBUG
  return Whole;
#else
  return (systemWorkspace() ? systemWorkspace() : Whole) +
         ThisChip.SystemWorkspaceBytes;
#endif
}

/// Fills GM by way of the stack buffer. InitOutput lacks the barrier after its
/// copies that Fill has.
template <bool EndsWithBarrier, typename T>
void fillGlobal(const Ref<T> &Dst, uint64_t Count, T Value) {
  constexpr uint64_t MostBytes = 255 * DataBlockBytes;
  constexpr Edge Pipes{Pipe::Vector, Pipe::MTE3};
  auto Order = [](Edge Between) {
    int Id = peekEvent(Between);
    setFlag(Between.From, Between.To, Id);
    waitFlag(Between.From, Between.To, Id);
  };

  Buffer Free = stackBuffer(Space::Unified);
  Operand Scratch{Free.Begin, "the stack buffer", Space::Unified, true};
  uint64_t Room =
      Free.End - Free.Begin < MostBytes ? Free.End - Free.Begin : MostBytes;
  moveToPipe(Pipes.From);
  fillStackBuffer(Scratch, Room, &Value, sizeof(T));
  leaveDefaultMask();
  Order(Pipes);

  moveToPipe(Pipes.To);
  // In single bursts, the checkers can see that two cores write the same.
  for (uint64_t Done = 0, Bytes = Count * sizeof(T); Done < Bytes; Done += Room)
    copyBursts(Dst.advanced(Done), Scratch, 1,
               Bytes - Done < Room ? Bytes - Done : Room, 0, 0);
  if (EndsWithBarrier)
    barrier(Pipes.To);
  // The vendor marks these calls with their pipes, for its compiler to order.
  if (hasAutoSync())
    Order(Pipes.reversed());
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_TENSOR_COMMON_H
