//===- err_msg.h - Errors for the end user ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor's toolkit keeps these for a second channel beside the log.
// Operators write each to both, so they are dropped here.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_BASE_ERR_MSG_H
#define ASC_HEADERS_BASE_ERR_MSG_H

#include "base/dlog_pub.h"

#include <cstdint>
#include <memory>
#include <vector>

#define REPORT_INNER_ERR_MSG(...) ::error_message::ignore(__VA_ARGS__)
#define REPORT_USER_DEFINED_ERR_MSG REPORT_INNER_ERR_MSG
#define REPORT_INNER_ERROR REPORT_INNER_ERR_MSG
#define REPORT_CALL_ERROR REPORT_INNER_ERR_MSG
#define REPORT_PREDEFINED_ERR_MSG(...)                                         \
  ::error_message::ReportPredefinedErrMsg(__VA_ARGS__)
#define REG_FORMAT_ERROR_MSG(...) static_assert(true)

namespace error_message {

template <typename... Parts> int32_t ignore(const Parts &...) { return 0; }

inline int32_t ReportPredefinedErrMsg(const char *,
                                      const std::vector<const char *> & = {},
                                      const std::vector<const char *> & = {}) {
  return 0;
}

} // namespace error_message

#endif // ASC_HEADERS_BASE_ERR_MSG_H
