//===- common_types.h - What aclTensor and its kin are inside ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only a hand-written aclnn function, and the runtime, look inside them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_OP_API_OPDEV_COMMON_TYPES_H
#define ASC_HEADERS_OP_API_OPDEV_COMMON_TYPES_H

#include "aclnn/acl_meta.h"
#include "aclnn/opdev/op_errno.h"
#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

#include <functional>
#include <numeric>
#include <optional>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the vendor's names.
namespace op {

using DataType = ge::DataType;
using Format = ge::Format;
using Shape = gert::Shape;
template <typename T, size_t = 0> using FVector = std::vector<T>;
using ShapeVector = std::vector<int64_t>;
using Strides = std::vector<int64_t>;
constexpr uint64_t MAX_DIM_NUM = Shape::kMaxDimNum;

inline ShapeVector ToShapeVector(const Shape &shape) {
  return {&shape[0], &shape[0] + shape.GetDimNum()};
}

inline void ToShape(const int64_t *dims, uint64_t dimNum, Shape &shape) {
  shape = {};
  for (uint64_t Axis = 0; Axis != dimNum; ++Axis)
    shape.AppendDim(dims[Axis]);
}
inline void ToShape(const ShapeVector &dims, Shape &shape) {
  ToShape(dims.data(), dims.size(), shape);
}

} // namespace op

namespace asc::host {

inline op::Shape shapeOf(const op::ShapeVector &Sizes) {
  op::Shape Result;
  op::ToShape(Sizes, Result);
  return Result;
}

/// The strides of a tensor without gaps.
op::Strides denseStrides(const op::ShapeVector &Sizes);

template <typename T> struct AclnnList : std::vector<T> {
  uint64_t Size() const { return this->size(); }
  const T *GetData() const { return this->data(); }
};

} // namespace asc::host

/// The vendor's setters of shapes are `const`, and callers bind references to
/// what its getters return. Hence `mutable`, and the `const` of those results.
struct aclTensor {
  // NOLINTBEGIN(readability-const-return-type)
  const op::Shape GetViewShape() const { return asc::host::shapeOf(Shape); }
  const op::Shape GetStorageShape() const {
    return asc::host::shapeOf(StoredShape);
  }
  const op::Shape GetOriginalShape() const {
    return asc::host::shapeOf(OriginalShape);
  }
  // NOLINTEND(readability-const-return-type)
  const op::Strides &GetViewStrides() const { return Strides; }
  int64_t GetViewOffset() const { return Offset; }
  op::DataType GetDataType() const { return static_cast<op::DataType>(Type); }
  op::Format GetStorageFormat() const {
    return static_cast<op::Format>(Format);
  }
  op::Format GetViewFormat() const { return ViewFormat; }
  op::Format GetOriginalFormat() const { return OriginalFormat; }

  int64_t Numel() const {
    return std::accumulate(Shape.begin(), Shape.end(), int64_t{1},
                           std::multiplies<>());
  }
  int64_t Size() const { return Numel(); }
  bool IsEmpty() const { return Numel() == 0; }

  void SetViewShape(const op::Shape &shape) const {
    Shape = op::ToShapeVector(shape);
    Strides = asc::host::denseStrides(Shape);
  }
  void SetStorageShape(const op::Shape &shape) const {
    StoredShape = op::ToShapeVector(shape);
  }
  void SetOriginalShape(const op::Shape &shape) const {
    OriginalShape = op::ToShapeVector(shape);
  }
  void SetViewStrides(const op::Strides &strides) { Strides = strides; }
  void SetDataType(op::DataType type) { Type = static_cast<aclDataType>(type); }
  void SetStorageFormat(op::Format format) {
    Format = static_cast<aclFormat>(format);
  }
  void SetViewFormat(op::Format format) { ViewFormat = format; }
  void SetOriginalFormat(op::Format format) { OriginalFormat = format; }

  /// The strides and the offset count elements.
  mutable std::vector<int64_t> Shape, Strides, StoredShape;
  int64_t Offset;
  aclDataType Type;
  aclFormat Format;
  /// Null in a tensor of an executor's, until a step needs it.
  mutable void *Storage;
  mutable std::vector<int64_t> OriginalShape = Shape;
  op::Format ViewFormat = GetStorageFormat(), OriginalFormat = ViewFormat;
  /// The elements, if they came from the host as a scalar or an array.
  std::optional<std::vector<uint8_t>> HostBytes = std::nullopt;
};

struct aclScalar {
  op::DataType GetDataType() const { return static_cast<op::DataType>(Type); }
  const void *GetData() const { return Bytes.data(); }
  size_t Size() const { return Bytes.size(); }

  long double number() const;
  bool ToBool() const { return number() != 0; }
  int32_t ToInt32() const { return static_cast<int32_t>(number()); }
  int64_t ToInt64() const { return static_cast<int64_t>(number()); }
  float ToFloat() const { return static_cast<float>(number()); }
  double ToDouble() const { return static_cast<double>(number()); }

  aclDataType Type;
  std::vector<uint8_t> Bytes;
};

struct aclIntArray : asc::host::AclnnList<int64_t> {};
struct aclFloatArray : asc::host::AclnnList<float> {};
struct aclBoolArray : asc::host::AclnnList<bool> {};
struct aclTensorList : asc::host::AclnnList<const aclTensor *> {};
struct aclScalarList : asc::host::AclnnList<const aclScalar *> {};
// NOLINTEND(readability-identifier-naming)

#endif // ASC_HEADERS_OP_API_OPDEV_COMMON_TYPES_H
