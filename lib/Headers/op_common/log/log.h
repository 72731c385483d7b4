//===- log.h - Logging and checking in a host's code ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The user's own copy of opbase, if `-I` names one, comes before this.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_OP_COMMON_LOG_LOG_H
#define ASC_HEADERS_OP_COMMON_LOG_LOG_H

#include "base/err_msg.h"
#include "exe_graph/runtime/extended_kernel_context.h"
#include "graph/utils/type_utils.h"

// Hosts rely on the vendor's header for these.
#include <cinttypes>
#include <sstream>
#include <unistd.h>

inline constexpr int32_t OP_MODULE_ID = 63;

namespace Ops::Base {
// A part of the same program may be compiled with the vendor's header.
inline namespace __asc {

inline std::string GetOpInfo(const std::string &name) { return name; }
inline std::string GetOpInfo(const char *name) { return name ? name : "nil"; }
inline std::string GetOpInfo(const gert::ExtendedKernelContext *context) {
  return context ? context->GetNodeName() : "nil";
}

inline std::string ToString(ge::DataType type) {
  return ge::TypeUtils::DataTypeToSerialString(type);
}
inline std::string ToString(ge::Format format) {
  return ge::GetFormatName(format);
}
inline std::string ToString(const gert::Shape &shape) {
  std::string Text;
  for (size_t Index = 0; Index != shape.GetDimNum(); ++Index)
    Text += (Index ? ", " : "") + std::to_string(shape[Index]);
  return "[" + Text + "]";
}
inline std::string ToString(const std::vector<const gert::Shape *> &shapes) {
  std::string Text;
  for (const gert::Shape *Each : shapes)
    Text += (Text.empty() ? "" : ", ") + ToString(*Each);
  return "[" + Text + "]";
}

template <typename... Parts> std::string concatenate(const Parts &...Each) {
  std::ostringstream Text;
  (Text << ... << Each);
  return Text.str();
}

template <typename... Values>
void record(int32_t Level, const char *File, int Line, const std::string &Name,
            const std::string &Format = "", Values... Each) {
  DlogRecord(OP_MODULE_ID, Level, ("[%s:%d] %s: " + Format).c_str(), File, Line,
             Name.c_str(), Each...);
}

} // namespace __asc
} // namespace Ops::Base

#ifndef OPBASE_API
#define OPBASE_API
#endif
#ifndef unlikely
#define unlikely(x) __builtin_expect((x), 0)
#endif
#ifndef likely
#define likely(x) __builtin_expect((x), 1)
#endif

#define __ASC_LOG(level, name, ...)                                            \
  do {                                                                         \
    if (CheckLogLevel(OP_MODULE_ID, level) == 1)                               \
      ::Ops::Base::record(level, __FILE__, __LINE__,                           \
                          ::Ops::Base::GetOpInfo(name), ##__VA_ARGS__);        \
  } while (0)
#define OP_LOGD(...) __ASC_LOG(0, __VA_ARGS__)
#define OP_LOGI(...) __ASC_LOG(1, __VA_ARGS__)
#define OP_LOGW(...) __ASC_LOG(2, __VA_ARGS__)
#define OP_LOGE(...) __ASC_LOG(3, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(...) __ASC_LOG(3, __VA_ARGS__)
#define OP_LOGE_LIBOPAPI_REPORT(...) __ASC_LOG(3, __VA_ARGS__)
#define D_OP_LOGD(...) __ASC_LOG(0, __VA_ARGS__)
#define D_OP_LOGI(...) __ASC_LOG(1, __VA_ARGS__)
#define D_OP_LOGW(...) __ASC_LOG(2, __VA_ARGS__)
#define D_OP_LOGE(...) __ASC_LOG(3, __VA_ARGS__)

#define OpLogSub(module, level, ...) __ASC_LOG(level, __VA_ARGS__)
#define OpLogErrSub(module, level, ...) __ASC_LOG(level, __VA_ARGS__)

#define OP_CHECK_IF(condition, log, leave)                                     \
  do {                                                                         \
    if (condition) {                                                           \
      log;                                                                     \
      leave;                                                                   \
    }                                                                          \
  } while (0)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                           \
  OP_CHECK_IF((pointer) == nullptr,                                            \
              __ASC_LOG(3, context, "'%s' is null", #pointer),                 \
              return ::ge::GRAPH_FAILED)

#define __ASC_LOG_PARTS(name, ...)                                             \
  __ASC_LOG(3, name, "%s", ::Ops::Base::concatenate(__VA_ARGS__).c_str())
#define __ASC_LOG_WANTED(what, name, operand, found, wanted)                   \
  __ASC_LOG_PARTS(name, "the " what " of ", operand, " is ", found,            \
                  "; it must be ", wanted)
#define __ASC_LOG_REASON(what, name, operand, found, reason)                   \
  __ASC_LOG_PARTS(name, "the " what " of ", operand, " is ", found, "; ",      \
                  reason)

#define OP_LOGE_WITH_INVALID_INPUT(name, operand)                              \
  __ASC_LOG_PARTS(name, operand, " is missing")
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(name, operand, reason)        \
  __ASC_LOG_PARTS(name, operand, " is refused; ", reason)
#define OP_LOGE_FOR_INVALID_SHAPE(...) __ASC_LOG_WANTED("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) __ASC_LOG_WANTED("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) __ASC_LOG_WANTED("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) __ASC_LOG_WANTED("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) __ASC_LOG_WANTED("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...)                                     \
  __ASC_LOG_WANTED("count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) __ASC_LOG_WANTED("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...)                                      \
  __ASC_LOG_WANTED("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) __ASC_LOG_WANTED("stride", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) __ASC_LOG_WANTED("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...)                                    \
  __ASC_LOG_WANTED("length", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...)                                  \
  __ASC_LOG_WANTED("shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...)                              \
  __ASC_LOG_WANTED("size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...)                                 \
  __ASC_LOG_WANTED("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...)                                  \
  __ASC_LOG_WANTED("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...)                             \
  __ASC_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...)                            \
  __ASC_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...)                          \
  __ASC_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...)                         \
  __ASC_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...)                         \
  __ASC_LOG_REASON("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...)                        \
  __ASC_LOG_REASON("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...)                            \
  __ASC_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...)                           \
  __ASC_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...)                             \
  __ASC_LOG_REASON("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...)                            \
  __ASC_LOG_REASON("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...)                        \
  __ASC_LOG_REASON("count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...)                             \
  __ASC_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...)                            \
  __ASC_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...)                          \
  __ASC_LOG_REASON("length", __VA_ARGS__)

#endif // ASC_HEADERS_OP_COMMON_LOG_LOG_H
