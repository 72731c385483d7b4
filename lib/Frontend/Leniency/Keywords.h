//===- Keywords.h - The vendor's own spelling of keywords -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LENIENCY_KEYWORDS_H
#define ASC_LIB_FRONTEND_LENIENCY_KEYWORDS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace asc {

/// To the vendor's compiler, `__aicore__` is a macro for `[aicore]`. Makes \p
/// PP accept that spelling, and `[host, aicore]`. Also keeps the keywords when
/// a test harness defines them as nothing.
void acceptKeywordSpellings(clang::Preprocessor &PP);

} // namespace asc

#endif // ASC_LIB_FRONTEND_LENIENCY_KEYWORDS_H
