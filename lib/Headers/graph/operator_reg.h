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
/// Only the graph compiler has these, and calls the functions that take one.
class Operator;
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
