//===- Retries.h - Instantiates a function once more ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LENIENCY_RETRIES_H
#define ASC_LIB_FRONTEND_LENIENCY_RETRIES_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class Diagnostic;
class Sema;
} // namespace clang

namespace asc {

/// Some of Clang's errors are for code that the vendor's compiler accepts:
///
/// - a kernel template that device code calls as a plain function;
/// - any kernel that a CPU test calls so;
/// - a cast between `half` and `bfloat16_t` in a template.
///
/// Clang throws away an instantiation that has an error. This class makes such
/// a function again, with the cause out of the way.
class Retries {
public:
  explicit Retries(clang::Sema &S) : S(S) {}

  /// Whether \p Info is one of those errors, and so should not be shown.
  bool excuses(const clang::Diagnostic &Info);

  /// To be called with each function that Clang has finished, before anything
  /// else can see that it has failed.
  void noteFinished(clang::Decl &D);

  /// To be called when the file has ended.
  void run();

private:
  struct Causes {
    llvm::SmallVector<clang::FunctionDecl *> Kernels;
    llvm::SmallVector<clang::SourceLocation> Casts;
  };

  bool excusesCall(clang::FunctionDecl &Kernel);
  clang::FunctionDecl *currentInstance() const;
  void retry(clang::FunctionDecl &Instance, const Causes &Found);

  clang::Sema &S;
  llvm::MapVector<clang::FunctionDecl *, Causes> Failed;
};

} // namespace asc

#endif // ASC_LIB_FRONTEND_LENIENCY_RETRIES_H
