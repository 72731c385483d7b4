//===- TensorDataMove.h - Copies between tensors ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A LocalTensor's memory is known only at run time, and with it the data path.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_TENSORDATAMOVE_H
#define ASC_EMU_TENSORDATAMOVE_H

#include "basic_api/kernel_struct_data_copy.h"
#include "basic_api/kernel_tensor.h"
#include "asc/emu/DataMove.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Whether the running kind of core is the one that copies from \p From to
/// \p To. Reports a path that is not emulated.
inline bool ownsPath(Space To, Space From) {
  auto IsNear = [](Space Memory) {
    return Memory == Space::Unified || Memory == Space::Global;
  };
  if (IsNear(To) && IsNear(From))
    return runsOn(CoreKind::Vector);
  if ((To == Space::Level1 && From == Space::Global) ||
      (To == Space::Global && From == Space::Level1 && __NPU_ARCH__ == 2201))
    return runsOn(CoreKind::Cube);
  fail(Fault::ArgumentRange, "a copy from %s to %s is not emulated",
       describe(From).Name, describe(To).Name);
}

template <typename T> void copyTensor(Ref<T> Dst, Ref<T> Src, uint32_t Count) {
  if (ownsPath(Dst.Memory, Src.Memory))
    copyBlocks(Dst, Src, Count * sizeof(T));
}

inline void copyTensor(const Operand &Dst, const Operand &Src,
                       const AscendC::DataCopyParams &Shape) {
  if (ownsPath(Dst.Memory, Src.Memory))
    copyBlocksWithGaps(Dst, Src, Shape.blockCount, Shape.blockLen, Shape.srcGap,
                       Shape.dstGap);
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_TENSORDATAMOVE_H
