//===- Rewrites.h - The constructs that plain C++ lacks ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_LOWERING_REWRITES_H
#define ASC_LIB_LOWERING_REWRITES_H

#include <string>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace asc {

class TokenEditor;

/// `k<<<config>>>(args)` becomes `(configureLaunch(config), k(args))`.
void rewriteLaunches(clang::ASTContext &Ctx, TokenEditor &Editor);

/// `pipe.InitBuffer(q, …)` becomes `(nameNextBuffer("q"), pipe.InitBuffer(q,
/// …))`, and likewise where a variable is given a new tensor. Reports use the
/// names.
void nameBuffers(clang::ASTContext &Ctx, TokenEditor &Editor);

/// Only CUDA mode tells a device function from a host function of the same
/// name, so each use of such a function gets a name that is its own.
/// Returns the `#include` lines for the builtins among them.
std::string rewriteDeviceOverloads(clang::ASTContext &Ctx,
                                   const clang::Preprocessor &PP,
                                   TokenEditor &Editor);

/// Makes each kernel start by taking the system workspace from a parameter: the
/// one marked `__kfc_workspace__`, the one that `HAVE_WORKSPACE` and
/// `HAVE_TILING` point to, or in an operator the one before the tiling.
void takeWorkspaces(clang::ASTContext &Ctx, clang::Preprocessor &PP,
                    TokenEditor &Editor, bool HasLaunchers);

} // namespace asc

#endif // ASC_LIB_LOWERING_REWRITES_H
