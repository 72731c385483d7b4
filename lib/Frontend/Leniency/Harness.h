//===- Harness.h - What a CPU test may do -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vendor's CPU debugging compiles a kernel as plain C++, where the keywords
// mean nothing. Unit tests rely on that.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LENIENCY_HARNESS_H
#define ASC_LIB_FRONTEND_LENIENCY_HARNESS_H

namespace clang {
class FunctionDecl;
class IdentifierInfo;
class Preprocessor;
} // namespace clang

namespace asc {

/// Whether the file is being compiled for the vendor's CPU debugging.
bool isInHarness(const clang::Preprocessor &PP);

/// Lets device code call \p FD, a definition, if it has no keyword.
void lendToDevice(clang::FunctionDecl &FD);

/// A CPU test defines its own macros for reading the tiling data. These often
/// call that data `__ubuf__`, which is an empty word in the vendor's CPU mode.
/// If \p Name is such a macro, defines it again without the word.
void dropSpaceOfTiling(clang::Preprocessor &PP, clang::IdentifierInfo &Name);

} // namespace asc

#endif // ASC_LIB_FRONTEND_LENIENCY_HARNESS_H
