//===- Builtins.h - Finds the names that need no header ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A program may use a builtin's name for something of its own, so the prelude
// keeps the builtins in `asc::builtins` and their types in
// `asc::builtin_types`. Three rules lead there:
//
// - A name that is otherwise undeclared is looked up in both.
// - From a device function to the end of its top-level declaration, the
//   builtins are as if global: `::vadd` finds one, and so does a kernel that is
//   itself called `vadd`. Host code elsewhere sees no overloads of its names.
// - A global name that is no function hides the builtins of that name.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_BUILTINS_H
#define ASC_LIB_FRONTEND_BUILTINS_H

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace asc {

/// Sets up the first rule.
void addBuiltinLookup(clang::Sema &S);

/// To be called when a device function is declared.
void showBuiltins(clang::Sema &S);

/// To be called when the top-level declaration \p D is complete.
void hideBuiltins(clang::Sema &S, const clang::Decl &D);

} // namespace asc

#endif // ASC_LIB_FRONTEND_BUILTINS_H
