//===- Instantiations.h - Explicit instantiations ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_FRONTEND_LENIENCY_INSTANTIATIONS_H
#define ASC_LIB_FRONTEND_LENIENCY_INSTANTIATIONS_H

#include "clang/AST/UnresolvedSet.h"
#include "clang/Sema/TemplateInstCallback.h"

namespace asc {

/// Accepts `template void f<int>(int);` for a template of device code.
///
/// In CUDA mode Clang deduces the function that is meant, and then rejects it
/// because the instantiation does not repeat the keywords. This class watches
/// the deduction, and instantiates that function when the error comes. Lowered
/// text is plain C++, where Clang accepts the declaration itself.
class BareInstantiations : public clang::TemplateInstantiationCallback {
public:
  /// Returns an object that \p S owns.
  static BareInstantiations &addTo(clang::Sema &S);

  explicit BareInstantiations(clang::Sema &S) : S(S) {}

  /// Whether \p Info is that error, and so should not be shown.
  bool excuses(const clang::Diagnostic &Info);

  /// To be called when the file has ended.
  void run();

private:
  /// The device functions that were deduced for the name at `Loc`.
  struct Candidates {
    clang::SourceLocation Loc;
    clang::UnresolvedSet<2> Functions;
  };

  void initialize(const clang::Sema &) override {}
  void finalize(const clang::Sema &) override {}
  void atTemplateBegin(const clang::Sema &,
                       const clang::Sema::CodeSynthesisContext &) override {}
  void atTemplateEnd(const clang::Sema &,
                     const clang::Sema::CodeSynthesisContext &Step) override;

  clang::Sema &S;
  Candidates Latest;
  std::vector<Candidates> Excused;
};

} // namespace asc

#endif // ASC_LIB_FRONTEND_LENIENCY_INSTANTIATIONS_H
