//===- SarifLog.h - One SARIF document for all views of a file --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_SARIFLOG_H
#define ASC_LIB_DRIVER_SARIFLOG_H

#include "llvm/Support/JSON.h"

namespace clang {
class DiagnosticsEngine;
} // namespace clang

namespace asc {

/// Clang's own printer writes a document for each parse, numbers its rules, and
/// lists notes as findings.
class SarifLog {
public:
  /// Sends what \p Diags reports here, instead of to its client.
  void collect(clang::DiagnosticsEngine &Diags);

  void print(llvm::raw_ostream &OS) &&;

private:
  class Collector;

  llvm::json::Array Results;
};

} // namespace asc

#endif // ASC_LIB_DRIVER_SARIFLOG_H
