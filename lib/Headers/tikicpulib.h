//===- tikicpulib.h - The vendor's API for tests on a CPU -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_TIKICPULIB_H
#define ASC_HEADERS_TIKICPULIB_H

#include "asc/emu/host/Harness.h"
#include "asc/emu/ops/scalar/Tiling.h"

#include "securec.h"

#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): the vendor names them.

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_MODE_1_1 };

namespace AscendC {

/// Zeroed GM, which the host may read and write in place.
void *GmAlloc(size_t size);
void GmFree(void *ptr);

/// Chooses the cores of a block for every later `ICPU_RUN_KF`. Until it is
/// called, a kernel has those that it has on the chip.
void SetKernelMode(KernelMode mode);

} // namespace AscendC

// NOLINTEND(readability-identifier-naming)

#define ICPU_SET_TILING_KEY(tilingKey) ::asc::emu::setTilingKey(tilingKey)

#ifdef __ASC_ARCH__
// A lambda may stand for the kernel that it calls.
#define ICPU_RUN_KF(func, numBlocks, ...)                                      \
  do {                                                                         \
    ::asc::emu::configureLaunch(numBlocks, 0, ::asc::emu::testStream());       \
    func(__VA_ARGS__);                                                         \
    ::asc::emu::finishTestLaunch();                                            \
  } while (0)
#else
#define ICPU_RUN_KF(...)                                                       \
  static_assert(false, "a file that uses ICPU_RUN_KF is Ascend C: compile it " \
                       "with asc-clang -x asc")
#endif

#endif // ASC_HEADERS_TIKICPULIB_H
