//===- Operator.h - An operator's host half ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_OPERATOR_OPERATOR_H
#define ASC_LIB_RUNTIME_HOST_OPERATOR_OPERATOR_H

#include "Support/Json.h"
#include "register/op_def.h"

namespace asc::runtime {

struct DefinedOperator {
  std::string Name;
  ops::OpDef Definition;
  host::Implementation Functions;
};

/// What the loaded libraries have defined with `OP_ADD`, by name.
std::map<std::string, DefinedOperator> definedOperators();
/// Forgets them, so that another library may use the same names.
void forgetOperators();

/// Such as "DT_FLOAT16".
const char *nameOf(ge::DataType Type);

/// The operators, their chips and their sets of types. docs/operators.md gives
/// the format.
Json describeOperators();
Json describeOperator(const DefinedOperator &Operator);

/// Each of these calls a function of the host for the operands in \p Request.
/// tools/python/asc_clang/operators/host.py writes the request, and reads the
/// answer.
Json inferTypes(const DefinedOperator &Operator, const Json &Request);
Json inferShapes(const DefinedOperator &Operator, const Json &Request);
Json runTiling(const DefinedOperator &Operator, const Json &Request);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_OPERATOR_OPERATOR_H
