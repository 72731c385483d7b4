//===- UserDecls.h - Finds the user's code without loading the rest -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Visiting a precompiled declaration loads it, and the API has thousands.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_USERDECLS_H
#define ASC_LIB_FRONTEND_USERDECLS_H

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace asc {

/// In an editor's preamble, leaves a note of the user's headers.
void noteUserFiles(const clang::ASTContext &Ctx, clang::Preprocessor &PP);

/// Has traversals leave out what is precompiled, but for those headers.
void limitTraversal(clang::ASTContext &Ctx, clang::Preprocessor &PP);

} // namespace asc

#endif // ASC_LIB_FRONTEND_USERDECLS_H
