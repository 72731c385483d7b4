//===- Call.h - One view of every kind of call ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_CALL_H
#define ASC_ANALYSIS_CALL_H

#include "asc/Basic/Chip.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace asc {

/// A call of a function, member, operator or constructor. `asc_vf_call<f>(…)`
/// counts as a call of `f`.
struct Call {
  /// Nothing if \p S is not a call, or its callee is not known.
  static std::optional<Call> of(const clang::Stmt &S);

  /// The argument for the parameter called \p Name, or null.
  const clang::Expr *argument(llvm::StringRef Name) const;

  clang::SourceLocation location() const { return Site->getExprLoc(); }

  const clang::Expr *Site;
  const clang::FunctionDecl *Callee;
  /// Lined up with the callee's parameters.
  llvm::SmallVector<const clang::Expr *, 8> Arguments;
  /// What a member function is called on.
  const clang::Expr *Object = nullptr;
  bool ThroughVFCall = false;
};

/// A call, and the function that makes it.
struct CallStep {
  const clang::FunctionDecl *Caller;
  const Call *Made;
};

/// Whether a callee can change the argument for a parameter of type \p T.
inline bool isMutableReference(clang::QualType T) {
  return T->isReferenceType() && !T->getPointeeType().isConstQualified();
}

/// The argument for the template parameter of \p FD called \p Name, or null.
const clang::TemplateArgument *templateArgument(const clang::FunctionDecl &FD,
                                                llvm::StringRef Name);

/// The name of the enumerator of \p Enum that equals \p Number, if any.
llvm::StringRef enumeratorOf(const std::optional<llvm::APSInt> &Number,
                             clang::QualType Enum);

/// The name of \p T without its arguments, if it is a class in `AscendC`.
llvm::StringRef apiClassOf(clang::QualType T);

/// The memory that a `TPosition` or a `Hardware` means, or Space::Generic.
Space memoryAt(const std::optional<llvm::APSInt> &Position,
               clang::QualType Enum);

/// The memory whose buffers a queue, a TBuf or an allocator of type \p T has.
Space memoryOfBuffers(clang::QualType T);

/// Whether \p T is one of the API's on-chip tensor or buffer classes.
bool isTensor(clang::QualType T);

/// The `T` of `LocalTensor<T>`.
clang::QualType elementTypeOf(clang::QualType Tensor);

} // namespace asc

#endif // ASC_ANALYSIS_CALL_H
