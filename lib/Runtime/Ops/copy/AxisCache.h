//===- AxisCache.h - The cache of strided copies ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The copy with several dimensions reads GM through a cache of its own core,
// which nothing but the kernel empties. Here it always reads GM itself. The
// cache only tells where the chip would have read something else.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_OPS_COPY_AXISCACHE_H
#define ASC_LIB_RUNTIME_OPS_COPY_AXISCACHE_H

#include "asc/emu/core/Memory.h"

namespace asc::runtime {

/// Reports \p Bytes of GM, which are in bounds, if the cache has other values
/// for them.
void readThroughAxisCache(const emu::Footprint &Bytes);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_OPS_COPY_AXISCACHE_H
