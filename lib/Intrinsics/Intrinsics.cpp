//===- Intrinsics.cpp - The table, as the compiler sees it ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Intrinsics/Intrinsics.h"
#include "asc/Basic/Annotations.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"

using namespace asc;

const Intrinsic *asc::findIntrinsic(const clang::FunctionDecl &FD,
                                    const Chip &Target) {
  const Intrinsic *Found = nullptr;
  for (const auto *A : FD.specific_attrs<clang::AnnotateAttr>())
    if (const Intrinsic *I = findIntrinsic(A->getAnnotation()))
      if (!Found || I->isOn(Target))
        Found = I;
  return Found;
}
