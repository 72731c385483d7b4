//===- ViewActions.h - The ways to read one view of a file ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_VIEWACTIONS_H
#define ASC_LIB_DRIVER_VIEWACTIONS_H

#include "asc/Frontend/Plugin.h"
#include "asc/Lowering/BuiltinLowering.h"
#include "asc/Lowering/Lowering.h"
#include "asc/Operator/OperatorProject.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"

namespace asc {

/// What reading one view of the file has shown.
struct ViewResult {
  bool DependsOnView = false;
  /// It names the type of kernel that also runs on vector-only cores.
  bool AsksForVectorOnlyCores = false;
  std::string Text;
};

/// Parses, which runs the checks, and lowers if asked to.
class CheckAction : public clang::ASTFrontendAction {
public:
  CheckAction(ViewResult &Result, const OperatorProject &Project, bool Lowers,
              Exports Wanted, size_t SkippedBytes)
      : Result(Result), Project(Project), Lowers(Lowers), Wanted(Wanted),
        SkippedBytes(SkippedBytes) {}

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef) override {
    CI.getPreprocessor().setSkipMainFilePreamble(SkippedBytes, false);
    if (Lowers)
      Lowerer.emplace(CI.getPreprocessor());
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    clang::CompilerInstance &CI = getCompilerInstance();
    // Any earlier, the precompiled headers would replace it.
    Project.applyTo(CI.getPreprocessor());
    clang::ASTFrontendAction::ExecuteAction();
    Result.DependsOnView |= dependsOnView(CI.getPreprocessor());
    Result.AsksForVectorOnlyCores = asksForVectorOnlyCores(CI.getASTContext());
    if (Lowerer && !CI.getDiagnostics().hasErrorOccurred())
      Result.Text = Lowerer->lower(CI.getASTContext(), Wanted);
    // Or Clang would count errors "when compiling for host".
    CI.getLangOpts().CUDA = false;
  }

  ViewResult &Result;
  const OperatorProject &Project;
  bool Lowers;
  Exports Wanted;
  size_t SkippedBytes;
  std::optional<Lowering> Lowerer;
};

/// Checks, and shows the view to the lowering to builtins.
class BuiltinAction : public CheckAction {
public:
  BuiltinAction(ViewResult &Result, const OperatorProject &Project,
                BuiltinLowering &Builtins)
      : CheckAction(Result, Project, /*Lowers=*/false, {}, /*SkippedBytes=*/0),
        Builtins(Builtins) {}

private:
  bool BeginSourceFileAction(clang::CompilerInstance &CI) override {
    Builtins.beginView(CI.getPreprocessor());
    return CheckAction::BeginSourceFileAction(CI);
  }

  void EndSourceFileAction() override {
    Builtins.endView(getCompilerInstance().getASTContext());
    CheckAction::EndSourceFileAction();
  }

  BuiltinLowering &Builtins;
};

class PreprocessAction : public clang::PreprocessorFrontendAction {
public:
  PreprocessAction(ViewResult &Result, const OperatorProject &Project,
                   Options Opts)
      : Result(Result), Project(Project), Opts(std::move(Opts)) {}

private:
  void ExecuteAction() override {
    clang::CompilerInstance &CI = getCompilerInstance();
    addPredefines(CI.getPreprocessor(), Opts);
    Project.applyTo(CI.getPreprocessor());
    llvm::raw_string_ostream OS(Result.Text);
    DoPrintPreprocessedInput(CI.getPreprocessor(), &OS,
                             CI.getPreprocessorOutputOpts());
    Result.DependsOnView = dependsOnView(CI.getPreprocessor());
  }

  ViewResult &Result;
  const OperatorProject &Project;
  Options Opts;
};

} // namespace asc

#endif // ASC_LIB_DRIVER_VIEWACTIONS_H
