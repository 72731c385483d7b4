//===- BuiltinLowering.h - From the C API to builtins -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `-fasc-lower-builtins` writes Ascend C for a vendor's compiler that may lack
// the C API. The text starts with a definition, in builtins, of each overload
// that the file calls, and the calls are renamed to those. So templates, macros
// and the order of evaluation stay as the user wrote them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_BUILTINLOWERING_H
#define ASC_LOWERING_BUILTINLOWERING_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace asc {

struct VendorSource {
  /// Empty if the user's file can go to the vendor as it is.
  std::string Text;
  /// The user's headers, which have become part of the text.
  std::vector<std::string> Headers;
};

/// Lowers all views of one file together. Their source managers must outlive
/// it.
class BuiltinLowering {
public:
  BuiltinLowering();
  ~BuiltinLowering();

  /// Must be called before \p PP reads anything. The vector view comes first,
  /// and then, as far as they are read, the cube's and the host's.
  void beginView(clang::Preprocessor &PP);
  void endView(clang::ASTContext &Ctx);

  using Remarker =
      llvm::function_ref<void(clang::FullSourceLoc, llvm::StringRef)>;

  /// \p Remark is told of everything that still needs the C API's headers.
  VendorSource lower(Remarker Remark) const;

private:
  class Implementation;
  std::unique_ptr<Implementation> Impl;
};

} // namespace asc

#endif // ASC_LOWERING_BUILTINLOWERING_H
