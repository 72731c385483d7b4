//===- ValueAnalysis.h - The arguments that intrinsics get ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_VALUEANALYSIS_H
#define ASC_ANALYSIS_VALUEANALYSIS_H

#include "asc/Analysis/Program.h"
#include "asc/Analysis/Value.h"

namespace asc {

/// One way in which device code can reach a call of an intrinsic.
struct IntrinsicUse {
  /// The value of a parameter or a template parameter, or nothing.
  std::optional<Value> valueOf(llvm::StringRef Name) const;

  const Call &Made;
  const Intrinsic &Record;
  llvm::ArrayRef<Value> Arguments;
  /// The calls that lead to the function which makes it, outermost first.
  llvm::ArrayRef<CallStep> Chain;
};

/// Follows values from the kernels, and from functions that nothing calls,
/// through their callees. Code that the values rule out is not visited.
///
/// The time is linear in the size of the program: each function is analysed for
/// a limited number of argument lists, and beyond that with unknown arguments.
void forEachIntrinsicUse(Program &P,
                         llvm::function_ref<void(const IntrinsicUse &)> Visit);

} // namespace asc

#endif // ASC_ANALYSIS_VALUEANALYSIS_H
