//===- Owner.h - The declaration behind an expression -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_OWNER_H
#define ASC_BASIC_OWNER_H

#include "clang/AST/Expr.h"

namespace asc {

/// The variable or the field that \p E is, or is an element of; or null.
inline const clang::ValueDecl *ownerOf(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Element = llvm::dyn_cast<clang::ArraySubscriptExpr>(E))
    return ownerOf(Element->getBase());
  if (const auto *Member = llvm::dyn_cast<clang::MemberExpr>(E))
    return Member->getMemberDecl();
  const auto *Variable = llvm::dyn_cast<clang::DeclRefExpr>(E);
  return Variable ? Variable->getDecl() : nullptr;
}

} // namespace asc

#endif // ASC_BASIC_OWNER_H
