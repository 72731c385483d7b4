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
#include "llvm/ADT/SmallVectorExtras.h"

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

void asc::dropSpaceOfTiling(Preprocessor &PP, IdentifierInfo &Name) {
  if (!Name.getName().contains("_TILING_DATA") || !isInHarness(PP))
    return;
  const MacroInfo &Given = *PP.getMacroInfo(&Name);
  auto Is = [](StringRef Word) {
    return [Word](const Token &Next) {
      return Next.is(tok::identifier) && Next.getIdentifierInfo()->isStr(Word);
    };
  };
  // One that names both memories may well copy between them.
  if (!Given.isFunctionLike() || Given.isVariadic() ||
      llvm::none_of(Given.tokens(), Is("__ubuf__")) ||
      llvm::any_of(Given.tokens(), Is("__gm__")))
    return;
  SmallVector<Token> Tokens(Given.tokens());
  llvm::erase_if(Tokens, Is("__ubuf__"));
  MacroInfo *Plain = PP.AllocateMacroInfo(Given.getDefinitionLoc());
  Plain->setDefinitionEndLoc(Given.getDefinitionEndLoc());
  Plain->setIsFunctionLike();
  Plain->setParameterList(
      llvm::map_to_vector(Given.params(),
                          [&](const IdentifierInfo *Parameter) {
                            return PP.getIdentifierInfo(Parameter->getName());
                          }),
      PP.getPreprocessorAllocator());
  Plain->setTokens(Tokens, PP.getPreprocessorAllocator());
  Plain->setIsAllowRedefinitionsWithoutWarning(true);
  PP.appendDefMacroDirective(&Name, Plain);
}
