//===- Scalar.h - The builtins' packed system registers ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_BUILTIN_SCALAR_H
#define ASC_EMU_FORMS_BUILTIN_SCALAR_H

#include "asc/emu/ops/copy/AtomicMode.h"
#include "asc/emu/ops/scalar/Scalar.h"
#include "asc/emu/ops/scalar/SystemVariables.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// Bits 4 and 5 of \p Config are the mode, and bits 8 to 11 the counter.
inline void crossCoreSetPacked(Pipe Which, uint64_t Config) {
  uint64_t Mode = Config >> 4 & 3;
  if (Mode == 3)
    fail(Fault::ArgumentRange,
         "bits 4 and 5 of 'config' are 3; the modes are 0, 1 and 2");
  crossCoreSet(static_cast<CrossCoreMode>(Mode), Which, Config >> 8 & 15);
}

inline int64_t packedCoreVersion() {
  uint32_t Version = 0;
  getCoreVersion(Version);
  return int64_t{Version} << 32;
}

// Unlike fminf(), these choose between the two zeros alike on every host.

template <typename T> T scalarMin(T X, T Y) {
  if constexpr (__is_floating_point(T))
    return __builtin_elementwise_minimumnum(float(X), float(Y));
  return Y < X ? Y : X;
}

template <typename T> T scalarMax(T X, T Y) {
  if constexpr (__is_floating_point(T))
    return __builtin_elementwise_maximumnum(float(X), float(Y));
  return X < Y ? Y : X;
}

template <typename T> T scalarAbs(T X) { return __builtin_elementwise_abs(X); }

inline float scalarSqrt(float X) { return __builtin_elementwise_sqrt(X); }

inline int32_t repeatsFor(int64_t Count, int64_t PerRepeat) {
  return PerRepeat == 0 ? 0 : (Count + PerRepeat - 1) / PerRepeat;
}

inline void setAtomicOperation(AtomicOperation Operation) {
  atomicMode().Operation = Operation;
}

[[noreturn]] inline void trapBuiltin() {
  __asc_assert_fail("trap()", instruction().Where->File,
                    instruction().Where->Line, "trap");
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_BUILTIN_SCALAR_H
