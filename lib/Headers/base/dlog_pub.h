//===- dlog_pub.h - The host's log ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Messages go to standard error. ASCEND_GLOBAL_LOG_LEVEL gives the least level
// that is written; without it, only errors are.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASE_DLOG_PUB_H
#define ASC_HEADERS_BASE_DLOG_PUB_H

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#define DLOG_DEBUG 0x0
#define DLOG_INFO 0x1
#define DLOG_WARN 0x2
#define DLOG_ERROR 0x3
#define DLOG_NULL 0x4
#define DLOG_EVENT 0x10
#define MSG_LENGTH 1024

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN };
/// The parts of the toolkit that operators log for.
enum { OP = 63, ASCENDCKERNEL = 69 };

extern "C" {
/// Returns 1 if messages of \p level are written.
int32_t CheckLogLevel(int32_t moduleId, int32_t level);
void DlogRecord(int32_t moduleId, int32_t level, const char *format, ...);
int32_t AlogCheckDebugLevel(uint32_t moduleId, int32_t level);
int32_t AlogRecord(uint32_t moduleId, uint32_t logType, int32_t level,
                   const char *format, ...);
}

#define Dlog(moduleId, level, format, ...)                                     \
  do {                                                                         \
    if (CheckLogLevel(moduleId, level) == 1)                                   \
      DlogRecord(moduleId, level, "[%s:%d] " format, __FILE__, __LINE__,       \
                 ##__VA_ARGS__);                                               \
  } while (0)
#define DlogSub(moduleId, submodule, level, ...)                               \
  Dlog(moduleId, level, __VA_ARGS__)
#define dlog_debug(moduleId, ...) Dlog(moduleId, DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(moduleId, ...) Dlog(moduleId, DLOG_INFO, __VA_ARGS__)
#define dlog_warn(moduleId, ...) Dlog(moduleId, DLOG_WARN, __VA_ARGS__)
#define dlog_error(moduleId, ...) Dlog(moduleId, DLOG_ERROR, __VA_ARGS__)

#endif // ASC_HEADERS_BASE_DLOG_PUB_H
