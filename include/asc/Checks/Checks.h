//===- Checks.h - The static checks -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CHECKS_CHECKS_H
#define ASC_CHECKS_CHECKS_H

namespace clang {
class ASTContext;
} // namespace clang

namespace asc {

class HeldErrors;
class Reporter;
struct Options;

/// Runs every check on the user's part of a translation unit.
void runChecks(clang::ASTContext &Ctx, const Options &Opts, Reporter &Diags,
               HeldErrors &Held);

} // namespace asc

#endif // ASC_CHECKS_CHECKS_H
