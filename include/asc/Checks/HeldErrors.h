//===- HeldErrors.h - Clang's errors that we can word better ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CHECKS_HELDERRORS_H
#define ASC_CHECKS_HELDERRORS_H

#include "clang/AST/Type.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/StringSet.h"
#include <functional>
#include <vector>

namespace asc {

/// Clang itself rejects a pointer into the wrong memory, or a call between host
/// and device, but in terms of numbered address spaces and CUDA. While this
/// object is the engine's client it holds such errors back, so that a check can
/// replace each by one in Ascend C's words.
class HeldErrors : public clang::DiagnosticConsumer {
public:
  struct Error {
    enum Kind : uint8_t { Call, Conversion, Reference };

    Kind TheKind;
    clang::SourceLocation Loc;
    /// For a conversion, the type converted from and the type converted to.
    clang::QualType From, To;
    /// For a reference, what is referred to.
    const clang::NamedDecl *Named = nullptr;
    /// The error and its notes.
    std::vector<clang::StoredDiagnostic> Messages;
  };

  explicit HeldErrors(clang::DiagnosticsEngine &Engine);
  ~HeldErrors() override { release(); }

  llvm::MutableArrayRef<Error> errors() { return Errors; }

  /// Drops \p E, whose replacement has just been reported. Its notes on
  /// template instantiation now follow the replacement.
  void supersede(Error &E);

  /// Drops \p E, which is no error in Ascend C. Once all are withdrawn, the
  /// engine forgets that any has occurred.
  void withdraw(Error &E);

  /// From now on, withdraws at once each error for which \p Test holds.
  void excuseIf(std::function<bool(const clang::Diagnostic &)> Test) {
    IsExcused = std::move(Test);
  }

  /// Shows the errors that remain, and gives the engine its client back.
  void release();

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  void forgetOneError();
  void show(const clang::StoredDiagnostic &Message);

  clang::DiagnosticsEngine &Engine;
  clang::DiagnosticConsumer *Client;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedClient;
  std::vector<Error> Errors;
  std::function<bool(const clang::Diagnostic &)> IsExcused;
  bool Holding = false;
  /// The last error was excused, so its notes are dropped.
  bool Excusing = false;
  unsigned Withdrawn = 0;
  /// A part of the library that is not emulated was named, or a macro that
  /// needs a `-D`. What follows from that is dropped.
  bool Silenced = false;
  /// What has been said about such macros.
  llvm::StringSet<> Missing;
};

} // namespace asc

#endif // ASC_CHECKS_HELDERRORS_H
