//===- Selections.h - The instances of an operator's kernel -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_SELECTIONS_H
#define ASC_LIB_FRONTEND_SELECTIONS_H

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace asc {

/// Nothing in an operator's file instantiates its kernel template: the vendor's
/// build does, as `ASCENDC_TPL_SEL` says. This does so for the checks.
void instantiateSelections(clang::Sema &S);

/// If \p D is an instance for which `ASCENDC_TPL_SEL` has a kernel type, gives
/// it those cores.
void applySelectedCores(clang::Decl &D);

} // namespace asc

#endif // ASC_LIB_FRONTEND_SELECTIONS_H
