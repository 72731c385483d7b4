//===- Tiling.h - What the host functions share -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_LIBRARY_COMMON_TILING_H
#define ASC_EMU_LIBRARY_COMMON_TILING_H

#include "adv_api/parameters.h"
#include "graph/tensor.h"
#include "kernel_tiling/kernel_tiling.h"
#include "tiling/platform/platform_ascendc.h"

#include "asc/emu/library/common/ScratchNeed.h"

#include <algorithm>

namespace asc::tiling {

/// The least is enough for one repeat, and the most for the whole of \p Shape.
inline void scratchRange(uint32_t Factor, const ge::Shape &Shape,
                         uint32_t ElementBytes, uint32_t &Most,
                         uint32_t &Least) {
  int64_t Blocks = (Shape.GetShapeSize() * ElementBytes + DataBlockBytes - 1) /
                   DataBlockBytes;
  Least = Factor * VectorBytes;
  Most = std::max<int64_t>(Least, Factor * Blocks * DataBlockBytes);
}

using emu::library::ScratchNeed;

inline void scratchRange(const ScratchNeed &Need, uint32_t &Most,
                         uint32_t &Least) {
  Most = Need.most();
  Least = Need.least();
}

/// Whether the chip that the host runs its kernels on has vector registers.
inline bool hasRegisters() {
  auto Arch =
      platform_ascendc::PlatformAscendCManager::GetInstance()->GetCurNpuArch();
  return findChip(static_cast<unsigned>(Arch))->HasRegisters;
}

/// The size of an axis, counted from the end if it is negative, or else 0.
inline uint32_t axis(const ge::Shape &Shape, int Index) {
  auto Count = static_cast<int>(Shape.GetDimNum());
  return Index >= Count || Index < -Count
             ? 0
             : Shape.GetDim(Index < 0 ? Index + Count : Index);
}

/// The product of all axes but the last.
inline uint32_t rowsOf(const ge::Shape &Shape) {
  return axis(Shape, -1) == 0 ? 0 : Shape.GetShapeSize() / axis(Shape, -1);
}

/// Copies a tiling between its plain form and the one with accessors.
template <typename To, typename From>
void assign(To &Tiling, const From &Other) {
  Tiling = __builtin_bit_cast(To, Other);
}

} // namespace asc::tiling

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

} // namespace AscendC

// Defines functions that yield each end of the range of `name` by itself.
#define __ASC_SCRATCH_END(name, end, which)                                    \
  template <typename... Arguments>                                             \
  uint32_t Get##name##end##TmpSize(const Arguments &...arguments) {            \
    uint32_t Range[2];                                                         \
    Get##name##MaxMinTmpSize(arguments..., Range[0], Range[1]);                \
    return Range[which];                                                       \
  }
#define __ASC_SCRATCH_ENDS(name)                                               \
  __ASC_SCRATCH_END(name, Max, 0) __ASC_SCRATCH_END(name, Min, 1)

#endif // ASC_EMU_LIBRARY_COMMON_TILING_H
