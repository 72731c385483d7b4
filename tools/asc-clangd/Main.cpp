//===- Main.cpp - clangd, with the plugin linked in -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Relay.h"
#include "asc/Editor/Editor.h"
#include "asc/Frontend/Plugin.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace clang::clangd::remote {
/// Having no remote index spares us gRPC.
std::unique_ptr<SymbolIndex> getClient(StringRef, StringRef) { return nullptr; }
} // namespace clang::clangd::remote

static FrontendPluginRegistry::Add<asc::editor::Plugin>
    Registration(asc::PluginName, "Parses and checks Ascend C");

/// Declares \p Real, which is the function with the linker's \p Symbol, and
/// \p Ours, to which the linker sends clangd's calls of that function.
#define INTERCEPT(Symbol, Result, Real, Ours, ...)                             \
  Result Real(__VA_ARGS__) __asm__("__real_" Symbol);                          \
  Result Ours(__VA_ARGS__) __asm__("__wrap_" Symbol);                          \
  Result Ours(__VA_ARGS__)

INTERCEPT(ASC_CREATE_INVOCATION, std::unique_ptr<CompilerInvocation>,
          createClangsInvocation, translateInvocation,
          ArrayRef<const char *> Command, CreateInvocationOptions Opts) {
  static const std::string Program = llvm::sys::fs::getMainExecutable(
      "asc-clangd", reinterpret_cast<void *>(&translateInvocation));
  std::optional<asc::EditorCommand> Ours =
      asc::editor::translate(Command, Program);
  if (!Ours)
    return createClangsInvocation(Command, std::move(Opts));

  llvm::ErrorOr<std::string> Directory =
      Opts.VFS ? Opts.VFS->getCurrentWorkingDirectory() : std::string();
  std::unique_ptr<CompilerInvocation> Job = createClangsInvocation(
      llvm::map_to_vector(
          Ours->ClangArgs,
          [](const std::string &Argument) { return Argument.c_str(); }),
      std::move(Opts));
  if (Job)
    asc::editor::prepare(*Job, *Ours, Directory ? *Directory : ".");
  return Job;
}

INTERCEPT(ASC_GET_COMMENT, std::string, getComment, getDocumentation,
          const ASTContext &Ctx, const NamedDecl &D) {
  return asc::editor::documentationOf(
      D, [&](const NamedDecl &Each) { return getComment(Ctx, Each); });
}

INTERCEPT(ASC_JUDGE_INCLUDES, clangd::IncludeCleanerFindings, judgeIncludes,
          judgeIncludesIfSafe, clangd::ParsedAST &AST, bool JudgesAngled) {
  const SourceManager &SM = AST.getASTContext().getSourceManager();
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    if (auto Known = asc::editor::Insights::of(Main->getName());
        Known && Known->mayNeedAllIncludes())
      return {};
  return judgeIncludes(AST, JudgesAngled);
}

INTERCEPT(ASC_NEW_TRANSPORT, std::unique_ptr<clangd::Transport>, newTransport,
          newRelayedTransport, std::FILE *In, raw_ostream &Out,
          raw_ostream *Mirror, bool IsPretty, int Style) {
  return asc::relay(newTransport(In, Out, Mirror, IsPretty, Style));
}

int main(int Argc, char **Argv) { return clangd::clangdMain(Argc, Argv); }
