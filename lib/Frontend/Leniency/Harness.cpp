//===- Harness.cpp - What a CPU test may do -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Leniency/Harness.h"
#include "asc/Basic/Annotations.h"
#include "asc/Basic/Language.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

bool asc::isInHarness(const Preprocessor &PP) {
  return PP.getIdentifierInfo("ASCENDC_CPU_DEBUG")->hasMacroDefinition();
}

void asc::lendToDevice(FunctionDecl &FD) {
  // A reserved name may be that of a device function in a later header.
  ASTContext &Ctx = FD.getASTContext();
  if (FD.isMain() ||
      (isa<CXXMethodDecl>(FD) && cast<CXXMethodDecl>(FD).isVirtual()) ||
      kindOf(FD) != FunctionKind::Host || FD.hasAttr<CUDAHostAttr>() ||
      isReservedInAllContexts(FD.isReserved(Ctx.getLangOpts())))
    return;
  FD.addAttr(CUDAHostAttr::CreateImplicit(Ctx));
  FD.addAttr(CUDADeviceAttr::CreateImplicit(Ctx));
  FD.addAttr(
      AnnotateAttr::CreateImplicit(Ctx, annotation::HarnessHelper, nullptr, 0));
}
