//===- tensor.h - Shapes and element types, for host code -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_TENSOR_H
#define ASC_HEADERS_GRAPH_TENSOR_H

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ge {

enum DataType {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_BF16 = 27,
  DT_UNDEFINED,
};

inline int GetSizeByDataType(DataType type) {
  switch (type) {
  case DT_INT8:
  case DT_UINT8:
  case DT_BOOL:
    return 1;
  case DT_FLOAT16:
  case DT_INT16:
  case DT_UINT16:
  case DT_BF16:
    return 2;
  case DT_FLOAT:
  case DT_INT32:
  case DT_UINT32:
    return 4;
  case DT_INT64:
  case DT_UINT64:
  case DT_DOUBLE:
    return 8;
  default:
    return -1;
  }
}

class Shape {
public:
  Shape() = default;
  explicit Shape(std::vector<int64_t> dims) : Dims(std::move(dims)) {}

  size_t GetDimNum() const { return Dims.size(); }
  int64_t GetDim(size_t index) const {
    return index < Dims.size() ? Dims[index] : 0;
  }
  std::vector<int64_t> GetDims() const { return Dims; }

  /// The number of elements, or 0 if there are no axes.
  int64_t GetShapeSize() const {
    int64_t Size = !Dims.empty();
    for (int64_t Dim : Dims)
      Size *= Dim;
    return Size;
  }

private:
  std::vector<int64_t> Dims;
};

} // namespace ge

#endif // ASC_HEADERS_GRAPH_TENSOR_H
