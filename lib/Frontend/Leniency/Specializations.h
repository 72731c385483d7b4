//===- Specializations.h - Orders partial specialisations -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LENIENCY_SPECIALIZATIONS_H
#define ASC_LIB_FRONTEND_LENIENCY_SPECIALIZATIONS_H

namespace clang {
class Sema;
} // namespace clang

namespace asc {

/// Where \p S would find the partial specialisations of a class ambiguous, has
/// it choose the one that the vendor's compiler does, if that chooses one.
void orderSpecializationsAsClang15(clang::Sema &S);

} // namespace asc

#endif // ASC_LIB_FRONTEND_LENIENCY_SPECIALIZATIONS_H
