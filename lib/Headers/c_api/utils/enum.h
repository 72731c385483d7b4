//===- enum.h - The C API's cache policies ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The emulator has no L2 cache, and no policy changes a result.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_C_API_UTILS_ENUM_H
#define ASC_HEADERS_C_API_UTILS_ENUM_H

#include <stdint.h>

/// How the L2 cache treats the lines that a copy reads from GM.
enum class asc_load_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM = 0,
  NORMAL_LAST_VICTIM = 1,
  NORMAL_PERSISTENT = 2,
  NOTALLOC_KEEP = 4,
  NOTALLOC_CLEAN = 5,
  NOTALLOC_DROP = 6,
};

/// How the L2 cache treats the lines that a copy writes to GM.
enum class asc_store_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM = 0,
  NORMAL_LAST_VICTIM = 1,
  NORMAL_PERSISTENT = 2,
  NOTALLOC_CLEAN = 4,
};

#endif // ASC_HEADERS_C_API_UTILS_ENUM_H
