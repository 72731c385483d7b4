//===- LocalConstants.h - Locals as template arguments ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In `template <class T> void f() { static constexpr Mode M = …; g<M>(); }` the
// call depends on no parameter, so Clang instantiates `g` with the variable of
// the pattern, for which it emits only zeros. The vendor's library reads such
// an argument at compile time, where it is right. Ours may at run time.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LOCALCONSTANTS_H
#define ASC_LIB_FRONTEND_LOCALCONSTANTS_H

#include "llvm/ADT/DenseMap.h"

namespace clang {
class Decl;
class Sema;
class Stmt;
class VarDecl;
} // namespace clang

namespace asc {

class LocalConstants {
public:
  /// If \p D is a function with such an argument, has it use a copy of the
  /// variable at namespace scope.
  void redirect(clang::Sema &S, clang::Decl &D);

private:
  void redirect(clang::Sema &S, clang::Stmt &Code);

  llvm::DenseMap<clang::VarDecl *, clang::VarDecl *> Copies;
};

} // namespace asc

#endif // ASC_LIB_FRONTEND_LOCALCONSTANTS_H
