//===- infer_shape_context.h - Inferring shapes and types -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_EXE_GRAPH_RUNTIME_INFER_SHAPE_CONTEXT_H
#define ASC_HEADERS_EXE_GRAPH_RUNTIME_INFER_SHAPE_CONTEXT_H

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
  static Shape *shapeOf(Tensor *Of) {
    return Of ? &Of->MutableOriginShape() : nullptr;
  }

public:
  using ExtendedKernelContext::ExtendedKernelContext;

  __ASC_INPUT_QUERIES(const Shape *, Shape, shapeOf)
  Shape *GetOutputShape(size_t index) {
    return shapeOf(Node.Outputs.at(index));
  }
};

class InferDataTypeContext : public ExtendedKernelContext {
  static ge::DataType typeOf(const Tensor *Of) {
    return Of ? Of->GetDataType() : ge::DT_UNDEFINED;
  }

public:
  using ExtendedKernelContext::ExtendedKernelContext;

  __ASC_INPUT_QUERIES(ge::DataType, DataType, typeOf)
  ge::DataType GetOutputDataType(size_t index) const {
    return typeOf(Node.Outputs.at(index));
  }
  ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
    Tensor *Output = Node.Outputs.at(index);
    if (!Output)
      return ge::GRAPH_FAILED;
    Output->SetDataType(type);
    return ge::GRAPH_SUCCESS;
  }
};

using TensorRange = Range<Tensor>;

/// Only the graph compiler infers ranges, so such a function is never called.
class InferShapeRangeContext : public ExtendedKernelContext {
  static std::nullptr_t noRange(const Tensor *) { return nullptr; }

public:
  InferShapeRangeContext() = delete;

  __ASC_INPUT_QUERIES(const Range<Shape> *, ShapeRange, noRange)
  __ASC_INPUT_QUERIES(const TensorRange *, TensorRange, noRange)
  Range<Shape> *GetOutputShapeRange(size_t) { return nullptr; }
};

} // namespace gert

#endif // ASC_HEADERS_EXE_GRAPH_RUNTIME_INFER_SHAPE_CONTEXT_H
