//===- FunctionValues.h - The values within one call of one function ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_ANALYSIS_FUNCTIONVALUES_H
#define ASC_LIB_ANALYSIS_FUNCTIONVALUES_H

#include "asc/Analysis/Program.h"
#include "asc/Analysis/Value.h"

namespace asc {

using Values = llvm::SmallVector<Value, 4>;

struct FunctionValues {
  /// Each call that can be reached, with the values of its arguments.
  std::vector<std::pair<const Call *, Values>> Calls;
  std::optional<Value> Result;
};

/// What a call returns, given its arguments, if anything is known of it.
using CallOracle =
    llvm::function_ref<std::optional<Value>(const Call &, const Values &)>;

/// Interprets \p FD over its control-flow graph. It follows integers, pointers
/// and tensors in local variables whose address does not escape. The value of a
/// tensor or an array is its address.
FunctionValues interpret(Program &P, const clang::FunctionDecl &FD,
                         llvm::ArrayRef<Value> Arguments, CallOracle Oracle);

} // namespace asc

#endif // ASC_LIB_ANALYSIS_FUNCTIONVALUES_H
