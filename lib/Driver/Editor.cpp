//===- Editor.cpp - Ascend C within clangd --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Driver/Editor.h"
#include "CommandLine.h"
#include "Compiler.h"
#include "OperatorProject.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace asc;
using namespace llvm;

/// Each definition of this macro carries one argument of the plugin.
static constexpr StringLiteral ArgumentMacro = "__ASC_ARGUMENT_";
/// And each of this one a value of `--tiling-header`, in hexadecimal.
static constexpr StringLiteral HeaderMacro = "__ASC_TILING_HEADER_";

static std::vector<std::string> valuesOf(StringRef Prefix,
                                         const clang::CompilerInstance &CI) {
  std::vector<std::string> Values;
  for (StringRef Macro : make_first_range(CI.getPreprocessorOpts().Macros))
    if (Macro.starts_with(Prefix))
      Values.emplace_back(Macro.split('=').second);
  return Values;
}

std::optional<std::vector<std::string>>
asc::editorCommand(ArrayRef<const char *> Command, StringRef Program) {
  // clangd ends every command with `-- <file>`.
  if (Command.size() < 3 || StringRef(Command[Command.size() - 2]) != "--")
    return std::nullopt;
  ArrayRef<const char *> Flags = Command.drop_front().drop_back(2);
  StringRef File = Command.back();

  // A header borrows the flags of a source file, and clangd sets its language.
  bool NamesChip =
      any_of(Flags, [](StringRef Flag) { return Flag.starts_with("--npu-"); });
  bool IsHeader = File.ends_with(".h") || File.ends_with(".hpp");
  std::string DefaultChip =
      std::string("--npu-arch=") +
      Chips[is_contained(Flags, StringRef("--enable-simt"))].Name;
  SmallVector<const char *> Args(Flags);
  if (!NamesChip)
    Args.push_back(DefaultChip.c_str());
  if (File.ends_with(".asc") || (NamesChip && IsHeader) ||
      isInKernelDirectory(File))
    Args.push_back("-xasc");
  Args.push_back(Command.back());

  Expected<CommandLine> Line = CommandLine::parse(Args);
  if (!Line) {
    // Clang's driver then names the flag that it does not know.
    consumeError(Line.takeError());
    return std::nullopt;
  }
  if (Line->AscendInputs.empty())
    return std::nullopt;

  Line->HasInputs = false;
  Line->ClangArgs.insert(Line->ClangArgs.begin(), {"-include", Prelude.str()});
  for (auto [Index, Argument] : enumerate(Line->PluginArgs))
    Line->ClangArgs.push_back(
        ("-D" + ArgumentMacro + Twine(Index) + "=" + Argument).str());
  for (auto [Index, Argument] : enumerate(Line->CompilerArgs))
    if (StringRef Header = Argument; Header.consume_front(TilingHeaderFlag))
      Line->ClangArgs.push_back(
          ("-D" + HeaderMacro + Twine(Index) + "=" + toHex(Header)).str());
  return Line->clangCommand(Program);
}

bool EditorPlugin::ParseArgs(const clang::CompilerInstance &CI,
                             const std::vector<std::string> &) {
  std::vector<std::string> Arguments = valuesOf(ArgumentMacro, CI);
  return !Arguments.empty() && PluginAction::ParseArgs(CI, Arguments);
}

std::unique_ptr<clang::ASTConsumer>
EditorPlugin::CreateASTConsumer(clang::CompilerInstance &CI, StringRef File) {
  // Otherwise hover finds an intrinsic's comment only once it has been indexed.
  CI.getPreprocessorOpts().WriteCommentListToPCH = true;
  std::unique_ptr<clang::ASTConsumer> Consumer =
      PluginAction::CreateASTConsumer(CI, File);
  // A preamble holds the prologue.
  if (!CI.getPreprocessorOpts().ImplicitPCHInclude.empty())
    return Consumer;

  std::vector<std::string> Headers = valuesOf(HeaderMacro, CI);
  for (std::string &Header : Headers)
    Header = fromHex(Header);
  Expected<OperatorProject> Project = OperatorProject::find(
      CI.getInvocation(), options(), Headers, CI.getVirtualFileSystemPtr());
  if (!Project) {
    reportError(CI.getDiagnostics(), toString(Project.takeError()));
    return Consumer;
  }
  Project->applyTo(CI.getPreprocessor());
  // clangd builds the preamble again when one of these changes.
  for (const auto &Collector : CI.getDependencyCollectors())
    Project->addSourcesTo(*Collector);
  return Consumer;
}
