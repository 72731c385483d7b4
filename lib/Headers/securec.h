//===- securec.h - The bounded copies that harnesses use --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SECUREC_H
#define ASC_HEADERS_SECUREC_H

#include <errno.h>
#include <string.h>

#define EOK 0

typedef int errno_t;

/// Copies nothing unless all \p count bytes fit into \p destMax.
static inline errno_t memcpy_s(void *dest, size_t destMax, const void *src,
                               size_t count) {
  if (!dest || !src)
    return EINVAL;
  if (count > destMax)
    return ERANGE;
  memmove(dest, src, count);
  return EOK;
}

/// Sets no more than \p destMax bytes, and fails if that is fewer than \p
/// count.
static inline errno_t memset_s(void *dest, size_t destMax, int c,
                               size_t count) {
  if (!dest)
    return EINVAL;
  memset(dest, c, count < destMax ? count : destMax);
  return count > destMax ? ERANGE : EOK;
}

#endif // ASC_HEADERS_SECUREC_H
