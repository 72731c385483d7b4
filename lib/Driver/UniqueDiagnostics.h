//===- UniqueDiagnostics.h - Says each thing once across views --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_UNIQUEDIAGNOSTICS_H
#define ASC_LIB_DRIVER_UNIQUEDIAGNOSTICS_H

#include "llvm/ADT/StringSet.h"

namespace clang {
class DiagnosticsEngine;
} // namespace clang

namespace asc {

class UniqueDiagnostics {
public:
  /// Hides from \p Diags' client each error or warning, with its notes, that an
  /// engine given here has already shown at the same place.
  void filter(clang::DiagnosticsEngine &Diags);

private:
  llvm::StringSet<> Shown;
};

} // namespace asc

#endif // ASC_LIB_DRIVER_UNIQUEDIAGNOSTICS_H
