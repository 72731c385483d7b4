//===- Checks.h - The static checks -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CHECKS_CHECKS_H
#define ASC_CHECKS_CHECKS_H

#include <memory>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace asc {

class HeldErrors;
class PathChecker;
class Program;
class Reporter;
struct Options;

/// Learns about a program from the analysis that the checks need anyway.
class CheckObserver {
public:
  virtual ~CheckObserver() = default;

  /// What is to follow the paths that start in \p Root, beside the checks.
  virtual std::unique_ptr<PathChecker> follow(const clang::FunctionDecl &Root,
                                              Program &P) = 0;
  /// All paths have been followed.
  virtual void finish(Program &P) = 0;
};

/// Runs every check on the user's part of a translation unit.
void runChecks(clang::ASTContext &Ctx, const Options &Opts, Reporter &Diags,
               HeldErrors &Held, CheckObserver *Observer = nullptr);

} // namespace asc

#endif // ASC_CHECKS_CHECKS_H
