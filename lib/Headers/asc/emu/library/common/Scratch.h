//===- Scratch.h - The scratch memory of a library function -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_COMMON_SCRATCH_H
#define ASC_EMU_LIBRARY_COMMON_SCRATCH_H

#include "adv_api/parameters.h"
#include "asc/emu/forms/tensor/Compute.h"
#include "asc/emu/library/common/ScratchNeed.h"
#include "asc/emu/library/common/Terms.h"

__ASC_BEGIN_EMULATION

namespace asc::emu::library {

/// A function's scratch memory: a tensor, or else the stack buffer.
class Scratch {
public:
  Scratch() = default;
  explicit Scratch(const AscendC::LocalTensor<uint8_t> &Given)
      : Given(&Given) {}

  /// Starts a function that needs \p Least bytes, and uses up to \p Most. It
  /// may also reset the mask.
  void demand(uint64_t Least, uint64_t Most) const {
    leaveDefaultMask();
    // A function that needs none may be given a tensor that has no memory.
    if (Most == 0)
      return;
    if (!Given)
      return spoilScratch(nullptr, 0, Least, Most);
    Operand Start = operand(*Given, "sharedTmpBuffer");
    spoilScratch(&Start, Given->__view.Bytes, Least, Most);
  }

  /// The same for one whose tiling takes \p Rows at a time. Only a chip without
  /// registers goes by that.
  void demand(const ScratchNeed &Need, uint32_t Rows = 0) const {
    if (Rows == 0 || ThisChip.HasRegisters)
      return demand(Need.least(),
                    ThisChip.HasRegisters ? Need.least() : Need.most());
    uint64_t Planned = Need.PerRow * Rows;
    Planned = Planned > Need.least() ? Planned : Need.least();
    demand(Planned, Planned);
  }

  /// For one that works with any amount up to \p Bytes. A chip with registers
  /// keeps intermediate results there.
  void use(uint64_t Bytes) const {
    demand(0, ThisChip.HasRegisters ? 0 : Bytes);
  }

  /// Reports a tensor whose buffer has no room for \p Bytes.
  void reach(uint64_t Bytes) const {
    if (!Checked || !Given || Bytes == 0)
      return;
    Operand Start = operand(*Given, "sharedTmpBuffer");
    if (Start.BufferEnd != 0 && Start.Address + Bytes > Start.BufferEnd)
      report(Fault::OutOfBounds,
             "needs %lu bytes of scratch memory, but its tensor has %ld\nthe "
             "host's Get...TmpSize functions give the size",
             Bytes, Start.BufferEnd - static_cast<int64_t>(Start.Address));
  }

  /// Like use(), for a function that uses memory on a chip with registers too.
  void overwrite(uint64_t Bytes) const {
    AscendC::LocalTensor<uint8_t> All =
        Given ? *Given
              : AscendC::LocalTensor<uint8_t>(viewOf(
                    AscendC::TPosition::VECCALC, stackBuffer(Space::Unified)));
    clobber(operand(All, Given ? "sharedTmpBuffer" : "the stack buffer"),
            Bytes < All.GetSize() ? Bytes : All.GetSize());
  }

private:
  const AscendC::LocalTensor<uint8_t> *Given = nullptr;
};

/// A tensor that a call uses only if \p IsUsed, and that may else have no
/// memory.
template <typename T>
Term termIf(bool IsUsed, const AscendC::LocalTensor<T> *Tensor,
            const char *Name, uint64_t Pitch = 0) {
  if (!IsUsed)
    return {};
  Ref<T> Start = operand(*Tensor, Name);
  requireAlignedTo<DataBlockBytes>(Start);
  return term(Start, Pitch);
}

template <typename T> uint32_t sizeOf(const AscendC::LocalTensor<T> &Tensor) {
  return elementsIn<T>(Tensor.__view.Bytes);
}

} // namespace asc::emu::library

__ASC_END_EMULATION

#endif // ASC_EMU_LIBRARY_COMMON_SCRATCH_H
