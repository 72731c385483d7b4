//===- IndirectParameters.cpp - Values passed by pointer ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IndirectParameters.h"
#include "clang/AST/DeclCXX.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"

using namespace clang;

static void mark(llvm::Function &F, const FunctionDecl &Source,
                 CodeGen::CodeGenModule &CGM) {
  auto Prototype = Source.getType()
                       ->getCanonicalTypeUnqualified()
                       .getAs<FunctionProtoType>();
  if (!Prototype)
    return;
  // From the end, since `this` and the result's address come first.
  size_t Index = F.arg_size();
  for (const auto &[Type, Passing] : llvm::reverse(
           CodeGen::arrangeFreeFunctionType(CGM, Prototype).arguments())) {
    if (Passing.isIgnore())
      continue;
    if (Index-- == 0)
      return;
    // A class that cannot be copied as bytes is a reference on every host.
    const RecordDecl *Record = Type.getTypePtr()->getAsRecordDecl();
    if (Passing.isIndirect() &&
        (!Record || Record->canPassInRegisters() ||
         QualType(Type).isTriviallyCopyableType(Source.getASTContext())))
      F.addParamAttrs(
          Index,
          llvm::AttrBuilder(F.getContext())
              .addByRefAttr(CodeGen::convertTypeForMemory(CGM, Type))
              .addAlignmentAttr(Passing.getIndirectAlign().getAsAlign()));
  }
}

void asc::markIndirectParameters(CompilerInstance &CI, CodeGenAction &Action) {
  if (!llvm::Triple(CI.getTargetOpts().Triple).isAArch64())
    return;
  // This is called when the module is complete, and before any pass.
  CI.getCodeGenOpts().ClearASTBeforeBackend = false;
  CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
      [&Action](llvm::PassBuilder &) {
        CodeGenerator &Generator = *Action.getCodeGenerator();
        for (llvm::Function &F : *Generator.GetModule())
          if (const auto *Source = dyn_cast_or_null<FunctionDecl>(
                  Generator.GetDeclForMangledName(F.getName()));
              Source && !F.isDeclaration())
            mark(F, *Source, Generator.CGM());
      });
}
