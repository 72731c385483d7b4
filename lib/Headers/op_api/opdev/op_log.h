//===- op_log.h - How an aclnn function refuses its arguments ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_OP_API_OPDEV_OP_LOG_H
#define ASC_HEADERS_OP_API_OPDEV_OP_LOG_H

#include "op_api/opdev/shape_utils.h"

namespace asc::host {
/// Prints the message, and keeps it for aclGetRecentErrMsg.
void logRefusal(aclnnStatus Status, const char *Function, const char *Format,
                ...);
} // namespace asc::host

#define OP_LOGE(status, ...)                                                   \
  ::asc::host::logRefusal(status, __func__, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define OP_LOGW(...) static_cast<void>(0)
#define OP_LOGI(...) static_cast<void>(0)
#define OP_LOGD(...) static_cast<void>(0)

// Unless its condition holds, each of these logs why and leaves.
#define OP_CHECK(holds, log, leave)                                            \
  do {                                                                         \
    if (!(holds)) {                                                            \
      log;                                                                     \
      leave;                                                                   \
    }                                                                          \
  } while (false)
#define __ASC_REQUIRE(holds, leave, ...)                                       \
  OP_CHECK(holds, OP_LOGE(ACLNN_ERR_PARAM_INVALID, __VA_ARGS__), leave)

#define CHECK_RET(holds, result) OP_CHECK(holds, , return result)
#define CHECK_COND(holds, status, ...)                                         \
  OP_CHECK(holds, OP_LOGE(status, __VA_ARGS__), return status)
#define OP_CHECK_NULL(pointer, leave)                                          \
  __ASC_REQUIRE(pointer, leave, "%s is null", #pointer)
#define OP_CHECK_NOTNULL(pointer)                                              \
  OP_CHECK_NULL(pointer, return ACLNN_ERR_PARAM_NULLPTR)
#define OP_CHECK_COMM_INPUT(workspaceSize, executor)                           \
  __ASC_REQUIRE((workspaceSize) && (executor), return ACLNN_ERR_PARAM_NULLPTR, \
                "a pointer for its results is null")
#define OP_CHECK_INFERSHAPE(fails, leave, ...)                                 \
  __ASC_REQUIRE(!(fails), leave, __VA_ARGS__)
#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE OP_CHECK_INFERSHAPE

#define __ASC_REQUIRE_TYPE(tensor, holds, leave)                               \
  __ASC_REQUIRE(holds, leave, "%s may not be %s here", #tensor,                \
                ::op::ToString((tensor)->GetDataType()).GetString())
#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, types, leave)                       \
  __ASC_REQUIRE_TYPE(tensor, ::op::CheckType((tensor)->GetDataType(), types),  \
                     leave)
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, type, leave)                          \
  __ASC_REQUIRE_TYPE(tensor, (tensor)->GetDataType() == (type), leave)
#define OP_CHECK_DTYPE_NOT_SAME(tensor, other, leave)                          \
  OP_CHECK_DTYPE_NOT_MATCH(tensor, (other)->GetDataType(), leave)

#define __ASC_REQUIRE_SHAPE(tensor, holds, leave)                              \
  __ASC_REQUIRE(holds, leave, "%s may not have the shape %s here", #tensor,    \
                ::op::ToString((tensor)->Shape).GetString())
#define __ASC_REQUIRE_RANK(tensor, test, leave)                                \
  __ASC_REQUIRE_SHAPE(tensor, (tensor)->Shape.size() test, leave)
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, leave)                          \
  __ASC_REQUIRE_RANK(tensor, == size_t(rank), leave)
#define OP_CHECK_MAX_DIM(tensor, rank, leave)                                  \
  __ASC_REQUIRE_RANK(tensor, <= size_t(rank), leave)
#define OP_CHECK_MIN_DIM(tensor, rank, leave)                                  \
  __ASC_REQUIRE_RANK(tensor, >= size_t(rank), leave)
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, leave)      \
  __ASC_REQUIRE_SHAPE(tensor, (tensor)->GetViewShape() == (shape), leave)
#define OP_CHECK_SHAPE_NOT_EQUAL(tensor, other, leave)                         \
  __ASC_REQUIRE_SHAPE(tensor, (tensor)->Shape == (other)->Shape, leave)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(tensor, other, result, leave)       \
  __ASC_REQUIRE_SHAPE(tensor,                                                  \
                      ::op::BroadcastInferShape((tensor)->GetViewShape(),      \
                                                (other)->GetViewShape(),       \
                                                result),                       \
                      leave)
#define OP_CHECK_BROADCAST(tensor, other, leave)                               \
  __ASC_REQUIRE_SHAPE(tensor,                                                  \
                      ::op::CheckBroadcastShape((tensor)->GetViewShape(),      \
                                                (other)->GetViewShape()),      \
                      leave)

#endif // ASC_HEADERS_OP_API_OPDEV_OP_LOG_H
