//===- UserCodeVisitor.h - Walks what the user wrote ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_USERCODEVISITOR_H
#define ASC_BASIC_USERCODEVISITOR_H

#include "asc/Basic/Language.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace asc {

/// Visits the declarations outside system headers. Instantiations are included,
/// since only they show what a template's names mean.
class UserCodeVisitor : public clang::DynamicRecursiveASTVisitor {
public:
  explicit UserCodeVisitor(const clang::ASTContext &Ctx);

  bool TraverseDecl(clang::Decl *D) override;
  bool TraverseLambdaExpr(clang::LambdaExpr *Lambda) override;

protected:
  /// The kind of the function that is being visited; Host outside any.
  FunctionKind enclosingKind() const { return Enclosing; }

private:
  const clang::SourceManager &SM;
  FunctionKind Enclosing = FunctionKind::Host;
};

} // namespace asc

#endif // ASC_BASIC_USERCODEVISITOR_H
