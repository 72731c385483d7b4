//===- Renamer.h - Keeps host and device overloads apart --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_LOWERING_RENAMER_H
#define ASC_LIB_LOWERING_RENAMER_H

#include "asc/Basic/Language.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class OverloadExpr;
class UsingDecl;
} // namespace clang

namespace asc {

class TokenEditor;

/// CUDA mode passes over the overloads that a caller's side cannot run, and
/// lowered source does not. Where that could change a call's meaning, the
/// user's functions of one side get a name of their own.
class Renamer {
public:
  void addDeclaration(const clang::FunctionDecl &FD);
  void addDirective(const clang::NamespaceDecl &Nominated);
  void addUsing(const clang::UsingDecl &Using);
  /// \p Caller is null outside any function. \p IsPlain tells that the name has
  /// neither a qualifier nor an object.
  void addUse(const clang::FunctionDecl &Callee, clang::SourceLocation Name,
              const clang::FunctionDecl *Caller, bool IsPlain);
  /// A name in a template, which may have no instance.
  void addOpenUse(const clang::OverloadExpr &Name,
                  const clang::FunctionDecl &Caller);

  void apply(TokenEditor &Editor);

private:
  /// One function stands for all of the user's that share its scope, its name
  /// and its side. Null stands for a function that cannot be renamed.
  using Family = const clang::FunctionDecl *;

  struct Use {
    const clang::FunctionDecl *Callee, *Caller;
    bool IsPlain;
  };

  void separateRivals(const Use &Call);
  void keepSharedNames();
  void respell(const clang::UsingDecl &Using, TokenEditor &Editor) const;

  std::vector<const clang::FunctionDecl *> Declarations;
  llvm::DenseSet<clang::DeclarationName> DeclaredNames;
  llvm::SetVector<const clang::DeclContext *> Nominated;
  llvm::MapVector<clang::SourceLocation, const clang::UsingDecl *> Usings;
  std::vector<Use> Uses;
  std::vector<std::pair<const clang::OverloadExpr *, FunctionKind>> OpenUses;
  /// In a template, one spelling has a meaning for each instance.
  llvm::MapVector<clang::SourceLocation, llvm::SmallVector<Family, 1>> Meanings;
  llvm::DenseSet<Family> Renamed;
};

} // namespace asc

#endif // ASC_LIB_LOWERING_RENAMER_H
