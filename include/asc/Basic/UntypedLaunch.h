//===- UntypedLaunch.h - A launch that passes `void *` for GM ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In projects that the vendor's CMake files build, a kernel's stub takes each
// pointer as `void *`. Clang has no such conversion, so it refuses the launch
// and keeps a RecoveryExpr, which the checks accept and the lowering repairs.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_UNTYPEDLAUNCH_H
#define ASC_BASIC_UNTYPEDLAUNCH_H

#include "llvm/ADT/SmallVector.h"

namespace clang {
class Expr;
class ParmVarDecl;
class RecoveryExpr;
} // namespace clang

namespace asc {

struct UntypedArgument {
  const clang::Expr *Value;
  const clang::ParmVarDecl *For;
};

/// The arguments of \p Failed that are `void *` where a kernel takes a pointer
/// to numbers. There are none unless it calls a kernel that is not overloaded.
llvm::SmallVector<UntypedArgument>
untypedArgumentsOf(const clang::RecoveryExpr &Failed);

} // namespace asc

#endif // ASC_BASIC_UNTYPEDLAUNCH_H
