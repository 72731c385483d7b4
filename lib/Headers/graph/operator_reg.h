//===- operator_reg.h - Prototypes for the graph compiler -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A prototype repeats what the definition says, so these macros drop it.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_GRAPH_OPERATOR_REG_H
#define ASC_HEADERS_GRAPH_OPERATOR_REG_H

#include "graph/tensor.h"

namespace ge {

struct TensorDesc {
  DataType GetDataType() const { return DT_UNDEFINED; }
  Format GetFormat() const { return FORMAT_ND; }
  Format GetOriginFormat() const { return FORMAT_ND; }
  Shape GetShape() const { return {}; }
  Shape GetOriginShape() const { return {}; }
};

/// A node of a graph. Only the graph compiler has these, so a function that
/// takes one is compiled, but never called.
class Operator {
public:
  Operator() = delete;

  template <typename Key> TensorDesc GetInputDesc(const Key &) const {
    return {};
  }
  template <typename Key> TensorDesc GetOutputDesc(const Key &) const {
    return {};
  }
  TensorDesc GetInputDescByName(const char *) const { return {}; }
  TensorDesc GetOutputDescByName(const char *) const { return {}; }
  TensorDesc GetDynamicInputDesc(const char *, uint32_t) const { return {}; }
  size_t GetInputsSize() const { return 0; }
  template <typename T> graphStatus GetAttr(const char *, T &) const {
    return GRAPH_FAILED;
  }
};

} // namespace ge

namespace asc::host {
struct Prototype {
  Prototype ignore() const { return {}; }
};
} // namespace asc::host

#define REG_OP(type)                                                           \
  [[maybe_unused]] static const auto __asc_prototype_##type =                  \
      ::asc::host::Prototype()
#define OP_END_FACTORY_REG(type) ignore();
#define INPUT(...) ignore()
#define OPTIONAL_INPUT(...) ignore()
#define DYNAMIC_INPUT(...) ignore()
#define OUTPUT(...) ignore()
#define DYNAMIC_OUTPUT(...) ignore()
#define ATTR(...) ignore()
#define REQUIRED_ATTR(...) ignore()
#define DATATYPE(...) ignore()

#endif // ASC_HEADERS_GRAPH_OPERATOR_REG_H
