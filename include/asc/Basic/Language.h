//===- Language.h - Ascend C's concepts on Clang's AST ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BASIC_LANGUAGE_H
#define ASC_BASIC_LANGUAGE_H

#include "asc/Basic/Chip.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class AnnotateAttr;
class Decl;
class DeclContext;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace asc {

enum class FunctionKind : uint8_t {
  Host,
  Kernel,
  AICore,
  SIMDVF,
  SIMDCallee,
  SIMTVF,
  SIMTCallee,
  Callee,
  /// Runs wherever it is called: a constexpr function, an implicit member, or
  /// a function that is marked for both the host and the device.
  Anywhere,
};

/// A lambda is a helper of the function that it is written in.
FunctionKind kindOf(const clang::FunctionDecl &FD);

/// The keyword that declares a function of \p Kind.
llvm::StringRef keywordOf(FunctionKind Kind);

/// Whether only the device runs a function of \p Kind.
inline bool isDeviceOnly(FunctionKind Kind) {
  return Kind != FunctionKind::Host && Kind != FunctionKind::Anywhere;
}

/// Whether expressions written in \p DC are host code, where address spaces
/// mean nothing.
bool isHostCode(const clang::DeclContext &DC);

const clang::AnnotateAttr *findAnnotation(const clang::Decl &D,
                                          llvm::StringRef Name);

/// The memory in which an object of type \p T lives.
Space spaceOf(clang::QualType T);

/// The memory in which \p VD lives, in either dialect.
Space memoryOf(const clang::VarDecl &VD);

/// What a pointer or an array of type \p T refers to; null for other types.
clang::QualType pointeeOf(const clang::ASTContext &Ctx, clang::QualType T);

/// \p T without any address space, at any depth of pointers, references and
/// arrays.
clang::QualType withoutSpaces(const clang::ASTContext &Ctx, clang::QualType T);

/// Whether the user wrote a device function and a host function with the name
/// and the parameters of \p FD.
bool hasUserTwins(const clang::FunctionDecl &FD);

/// The namespaces within `asc` of the builtins, and of the types that they
/// take.
inline constexpr llvm::StringLiteral BuiltinNamespace = "builtins";
inline constexpr llvm::StringLiteral BuiltinTypeNamespace = "builtin_types";

/// The namespace `asc::`\p Name of our headers, or null before it is declared.
clang::NamespaceDecl *findLibraryNamespace(const clang::ASTContext &Ctx,
                                           llvm::StringRef Name);

bool isBuiltin(const clang::FunctionDecl &FD);

} // namespace asc

#endif // ASC_BASIC_LANGUAGE_H
