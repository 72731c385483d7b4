//===- Pragma.h - #pragma asc diagnostic ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_PRAGMA_H
#define ASC_LIB_FRONTEND_PRAGMA_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace asc {

class Reporter;

/// Makes `#pragma asc diagnostic push|pop|ignored|warning|error` control
/// \p Diags, which must live until parsing ends.
void addDiagnosticPragma(clang::Preprocessor &PP, Reporter &Diags);

} // namespace asc

#endif // ASC_LIB_FRONTEND_PRAGMA_H
