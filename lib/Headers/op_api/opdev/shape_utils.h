//===- shape_utils.h - Shapes, types and formats ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_OP_API_OPDEV_SHAPE_UTILS_H
#define ASC_HEADERS_OP_API_OPDEV_SHAPE_UTILS_H

#include "graph/ascend_string.h"
#include "graph/utils/type_utils.h"
#include "op_api/opdev/common_types.h"

#include <algorithm>
#include <string>

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
namespace op {

inline ge::AscendString ToString(const Strides &numbers) {
  std::string Text;
  for (int64_t Each : numbers)
    Text += (Text.empty() ? "" : ", ") + std::to_string(Each);
  return ("[" + Text + "]").c_str();
}
inline ge::AscendString ToString(const Shape &shape) {
  return ToString(ToShapeVector(shape));
}
inline ge::AscendString ToString(DataType type) {
  return ge::TypeUtils::DataTypeToSerialString(type).c_str();
}
inline ge::AscendString ToString(Format format) {
  return ge::GetFormatName(format);
}

template <typename Types> bool CheckType(DataType type, const Types &valid) {
  return std::find(valid.begin(), valid.end(), type) != valid.end();
}
inline bool CheckType(DataType type, std::initializer_list<DataType> valid) {
  return std::find(valid.begin(), valid.end(), type) != valid.end();
}

inline size_t TypeSize(DataType type) { return ge::GetSizeByDataType(type); }
constexpr DataType ToOpDataType(aclDataType type) {
  return type == ACL_DT_UNDEFINED ? ge::DT_UNDEFINED
                                  : static_cast<DataType>(type);
}
constexpr Format ToOpFormat(aclFormat format) {
  return static_cast<Format>(format);
}

inline bool IsPrivateFormat(Format format) {
  const std::initializer_list<Format> Public = {
      ge::FORMAT_ND,   ge::FORMAT_NCL,   ge::FORMAT_NCHW,  ge::FORMAT_NHWC,
      ge::FORMAT_HWCN, ge::FORMAT_NCDHW, ge::FORMAT_NDHWC, ge::FORMAT_DHWCN};
  return std::find(Public.begin(), Public.end(), format) == Public.end();
}

bool IsContiguous(const aclTensor *tensor);

inline bool BroadcastInferShape(const Shape &self, const Shape &other,
                                Shape &broadcastShape) {
  ShapeVector Long = ToShapeVector(self), Short = ToShapeVector(other);
  if (Long.size() < Short.size())
    Long.swap(Short);
  auto Size = Long.end() - Short.size();
  for (int64_t Each : Short) {
    if (Each != 1 && *Size != 1 && *Size != Each)
      return false;
    *Size = Each == 1 ? *Size : Each;
    ++Size;
  }
  ToShape(Long, broadcastShape);
  return true;
}
inline bool CheckBroadcastShape(const Shape &self, const Shape &other) {
  Shape Unused;
  return BroadcastInferShape(self, other, Unused);
}

} // namespace op
// NOLINTEND(readability-identifier-naming)

#endif // ASC_HEADERS_OP_API_OPDEV_SHAPE_UTILS_H
