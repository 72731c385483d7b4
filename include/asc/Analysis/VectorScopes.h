//===- VectorScopes.h - Code under __VEC_SCOPE__ ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_VECTORSCOPES_H
#define ASC_ANALYSIS_VECTORSCOPES_H

#include "asc/Analysis/Program.h"
#include "llvm/ADT/DenseSet.h"

namespace asc {

/// Older kernels write a vector function as a block after `__VEC_SCOPE__`, and
/// its helpers as `__aicore__` functions. This finds the calls of such code:
/// those in the blocks, in the functions that they reach, and in `__aicore__`
/// functions that take a RegTensor.
class VectorScopes {
public:
  explicit VectorScopes(const Program &P);

  bool contains(const Call &C) const { return Calls.contains(&C); }

private:
  void addStatement(const clang::FunctionDecl &FD, const clang::Stmt *S);
  void addCall(const Call &C);

  const Program &P;
  llvm::DenseSet<const Call *> Calls;
};

} // namespace asc

#endif // ASC_ANALYSIS_VECTORSCOPES_H
