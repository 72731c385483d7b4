//===- Plugin.h - Teaches Clang to parse Ascend C ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_FRONTEND_PLUGIN_H
#define ASC_FRONTEND_PLUGIN_H

#include "asc/Basic/Options.h"
#include "clang/Frontend/FrontendAction.h"

namespace asc {

class CheckObserver;

/// Each program that hosts the plugin registers it under this name.
inline constexpr llvm::StringLiteral PluginName = "asc";

/// The header that must be included before anything else.
inline constexpr llvm::StringLiteral Prelude = "asc/prelude.h";

/// The name under which the driver supplies precompiled system headers.
inline constexpr llvm::StringLiteral LibraryAST = "/<precompiled headers>";

/// The annotation of a function to whose name lowering has added `__host` or
/// `__aicore`, and which keeps the symbol of its old name.
inline constexpr llvm::StringLiteral RenamedMark = "asc.renamed";

/// Turns the compiler that it runs in into one for Ascend C, and runs the
/// static checks. Given Options::Lowered, it only keeps address spaces working.
class PluginAction : public clang::PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override;

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef File) override;

  /// \p Given must outlive the consumer.
  void setObserver(CheckObserver *Given) { Observer = Given; }

private:
  Options Opts;
  CheckObserver *Observer = nullptr;
};

/// Without arguments, this one leaves the compiler one for C++, which orders
/// partial specialisations as GCC does. Hosts share templates with their
/// kernels.
class DriverPluginAction : public PluginAction {
public:
  bool ParseArgs(const clang::CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override;

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef File) override;

private:
  bool IsPlain = false;
};

/// Defines the macros that the prelude needs. The plugin does this itself, but
/// Clang does not run it when it only preprocesses.
void addPredefines(clang::Preprocessor &PP, const Options &Opts);

/// Whether what \p PP has read could mean something else in another View.
bool dependsOnView(const clang::Preprocessor &PP);

/// Whether the file names `KERNEL_TYPE_MIX_VECTOR_CORE`.
bool asksForVectorOnlyCores(const clang::ASTContext &Ctx);

/// What the paths of our headers start with. \p PP must have read the prelude.
llvm::StringRef libraryDirectory(const clang::Preprocessor &PP);

/// The variables that each `ASCENDC_TPL_ARGS_DECL` has defined, if \p Kind is
/// "declared", or each `ASCENDC_TPL_SEL`, if it is "selected".
llvm::SmallVector<const clang::VarDecl *>
findKeyTables(const clang::ASTContext &Ctx, llvm::StringRef Kind);

/// Reports an error that belongs to no place in the source.
void reportError(clang::DiagnosticsEngine &Diags, llvm::StringRef Message);

} // namespace asc

#endif // ASC_FRONTEND_PLUGIN_H
