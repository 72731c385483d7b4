//===- ForeignNames.h - Names that only another chip has --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LENIENCY_FOREIGNNAMES_H
#define ASC_LIB_FRONTEND_LENIENCY_FOREIGNNAMES_H

namespace clang {
class NamedDecl;
} // namespace clang

namespace asc {

/// Our headers declare the functions of other chips too, so that a call is told
/// which chip it needs. The vendor's do not, so the user may take such a name.
/// The same goes for names that the vendor's headers define by accident.
/// Hides what has the name of \p D, a new declaration.
void yieldForeignName(const clang::NamedDecl &D);

} // namespace asc

#endif // ASC_LIB_FRONTEND_LENIENCY_FOREIGNNAMES_H
