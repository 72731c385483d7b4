//===- Tiling.h - A launch's tiling key and data ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_OPS_SCALAR_TILING_H
#define ASC_EMU_OPS_SCALAR_TILING_H

#include "asc/emu/core/Memory.h"

namespace asc::emu {

/// Gives \p Key to the later launches of the calling host thread. It is 0 at
/// first.
void setTilingKey(uint64_t Key);

} // namespace asc::emu

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The key of the running launch.
uint64_t tilingKey();

template <typename... Keys> bool tilingKeyIs(uint64_t Key, Keys... Choices) {
  return ((Key == static_cast<uint64_t>(Choices)) || ...);
}

/// A launch in which the key is tested, and never matches, is reported.
void noteKeyTest(bool Matches);

/// Whether the running launch has one of the keys \p Choices. \p TestsEachKey
/// says that the kernel exists only for the keys that it tests.
template <bool TestsEachKey, typename... Keys>
__asc_api bool choosesKey(Keys... Choices) {
  bool Matches = tilingKeyIs(tilingKey(), Choices...);
  if (Checked && TestsEachKey)
    noteKeyTest(Matches);
  return Matches;
}

/// Copies what is \p Offset bytes after \p From to \p To, for \p Macro.
template <typename T, typename Pointer>
__asc_api void readTiling(const char *Macro, T &To, Pointer From,
                          uint64_t Offset = 0) {
  issue(Macro, Pipe::Scalar);
  Footprint Bytes{operand(From, "tiling").advanced(Offset), sizeof(T)};
  __builtin_memcpy(const_cast<void *>(static_cast<const void *>(&To)),
                   read(Bytes), sizeof(T));
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_OPS_SCALAR_TILING_H
