//===- tiling_api.h - Tilings and scratch sizes, for the host ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tilings of the high-level functions, and how much scratch memory to give
// each. docs/library.md says where they differ from the vendor's.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_ADV_API_TILING_API_H
#define ASC_HEADERS_ADV_API_TILING_API_H

#include "kernel_tiling/host_tilings.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"

// IWYU pragma: begin_exports
#include "asc/emu/library/broadcast/Tiling.h"
#include "asc/emu/library/generate/Tiling.h"
#include "asc/emu/library/math/Tiling.h"
#include "asc/emu/library/matmul/Tiling.h"
#include "asc/emu/library/normalization/Tiling.h"
#include "asc/emu/library/quantization/Tiling.h"
#include "asc/emu/library/rearrange/Tiling.h"
#include "asc/emu/library/reduce/Tiling.h"
#include "asc/emu/library/select/Tiling.h"
#include "asc/emu/library/softmax/Tiling.h"
#include "asc/emu/library/sort/Tiling.h"
// IWYU pragma: end_exports

// Hosts rely on the vendor's header for this.
#include <iostream>

// A kernel's own headers have these.
#ifndef __ASC_ARCH__
namespace matmul_tiling {
/// So it is in the vendor's header, and hosts size their buffers with it.
using half = double;
} // namespace matmul_tiling

namespace AscendC {
inline constexpr uint32_t BLOCK_CUBE = 16, ONE_BLK_SIZE = 32,
                          CUBE_MAX_SIZE = 256;
} // namespace AscendC
#endif

#endif // ASC_HEADERS_ADV_API_TILING_API_H
