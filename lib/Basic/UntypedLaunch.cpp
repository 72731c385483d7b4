//===- UntypedLaunch.cpp - A launch that passes `void *` for GM -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/UntypedLaunch.h"
#include "asc/Basic/Language.h"
#include "clang/AST/Expr.h"

using namespace clang;

llvm::SmallVector<asc::UntypedArgument>
asc::untypedArgumentsOf(const RecoveryExpr &Failed) {
  ArrayRef<const Expr *> Parts = Failed.subExpressions();
  const auto *Callee =
      Parts.empty()
          ? nullptr
          : dyn_cast<DeclRefExpr>(Parts.front()->IgnoreParenImpCasts());
  const auto *Kernel =
      Callee ? dyn_cast<FunctionDecl>(Callee->getDecl()) : nullptr;
  if (!Kernel || kindOf(*Kernel) != FunctionKind::Kernel)
    return {};

  llvm::SmallVector<UntypedArgument> Found;
  for (auto [Value, For] : llvm::zip(Parts.drop_front(), Kernel->parameters()))
    if (Value->getType()->isVoidPointerType() &&
        For->getType()->isPointerType() &&
        For->getType()->getPointeeType()->isBuiltinType())
      Found.push_back({Value, For});
  return Found;
}
