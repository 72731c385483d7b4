//===- securec.h - The bounded functions that hosts use ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_SECUREC_H
#define ASC_HEADERS_SECUREC_H

#include <errno.h>
#include <stdarg.h>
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

#ifdef __cplusplus
extern "C" {
#endif

/// If the result and its terminator do not fit into \p destMax bytes, these
/// fail and leave \p dest empty.
errno_t strcpy_s(char *dest, size_t destMax, const char *src);
errno_t strncpy_s(char *dest, size_t destMax, const char *src, size_t count);
errno_t strcat_s(char *dest, size_t destMax, const char *src);
int sprintf_s(char *dest, size_t destMax, const char *format, ...);

/// Write at most \p count characters, and return -1 if the text has more.
int snprintf_s(char *dest, size_t destMax, size_t count, const char *format,
               ...);
int vsnprintf_s(char *dest, size_t destMax, size_t count, const char *format,
                va_list arguments);

/// Like sscanf(), but each `%c`, `%s` and `%[` also takes the size of its
/// buffer, and does not match if that is too small.
int sscanf_s(const char *text, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif // ASC_HEADERS_SECUREC_H
