//===- tensor.h - Shapes, for host code -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_TENSOR_H
#define ASC_HEADERS_GRAPH_TENSOR_H

#include "graph/ascend_string.h"
#include "graph/error_codes.h"
#include "graph/types.h"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ge {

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
