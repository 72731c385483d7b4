//===- Editor.cpp - Ascend C within clangd --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Driver/Editor.h"
#include "CommandLine.h"
#include "Compiler.h"
#include "OperatorDefaults.h"
#include "asc/Operator/OperatorProject.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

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
  bool IsHeader = is_contained({".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"},
                               sys::path::extension(File));
  std::string DefaultChip =
      std::string("--npu-arch=") +
      find_if(Chips, [&](const Chip &C) {
        return C.HasSIMT || !is_contained(Flags, StringRef("--enable-simt"));
      })->Name;
  SmallVector<const char *> Args(Flags);
  if (hasAscendExtension(File) || (namesChip(Flags) && IsHeader) ||
      isInKernelDirectory(File))
    Args.push_back("-xasc");
  Args.push_back(Command.back());
  std::vector<std::string> Defaults;
  consumeError(
      operatorDefaults(Args, Program, /*OnlyChecks=*/true).moveInto(Defaults));
  for (const std::string &Flag : Defaults)
    Args.insert(Args.begin(), Flag.c_str());
  if (!namesChip(Args))
    Args.insert(Args.begin(), DefaultChip.c_str());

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
  for (auto [Index, Argument] : enumerate(Line->CompilerArgs)) {
    StringRef Value = Argument;
    if (Value.consume_front(TilingHeaderFlag))
      Line->ClangArgs.push_back(
          ("-D" + HeaderMacro + Twine(Index) + "=" + toHex(Value)).str());
    else if (Value.consume_front(DeviceMacroFlag))
      Line->ClangArgs.push_back("-" + Value.str());
  }
  return Line->clangCommand(Program);
}

namespace {
/// clangd calls an include unused if the main file names nothing in it, unless
/// the header has no include guard. So once all is read, those that are needed
/// anyway lose their guards.
class IncludeKeeper : public clang::ASTConsumer {
public:
  explicit IncludeKeeper(clang::Preprocessor &PP) : PP(PP) {}

  void HandleTranslationUnit(clang::ASTContext &Ctx) override {
    if (Ctx.TUKind == clang::TU_Prefix)
      return;
    // The code of another view may use any header.
    bool KeepsAll = dependsOnView(PP);
    StringRef Ours = libraryDirectory(PP);
    for (clang::FileEntryRef Header : mainIncludes()) {
      // The vendor's headers do not share out their names as ours do.
      if (!KeepsAll && !Header.getName().starts_with(Ours) &&
          !holdsTilingKeys(Ctx, Header))
        continue;
      clang::HeaderFileInfo &Info =
          PP.getHeaderSearchInfo().getFileInfo(Header);
      Info.isPragmaOnce = false;
      Info.LazyControllingMacro = nullptr;
    }
  }

private:
  /// From the text, since the preprocessor has not seen those of the preamble.
  SmallVector<clang::FileEntryRef> mainIncludes() const {
    const clang::SourceManager &SM = PP.getSourceManager();
    clang::OptionalFileEntryRef Main =
        SM.getFileEntryRefForID(SM.getMainFileID());
    SmallVector<clang::FileEntryRef> Found;
    if (!Main)
      return Found;
    for (StringRef Line : split(SM.getBufferData(SM.getMainFileID()), '\n')) {
      Line.consume_front("\xEF\xBB\xBF");
      auto Skip = [&](StringRef Word) {
        Line = Line.ltrim();
        return Line.consume_front(Word);
      };
      if (!Skip("#") || !Skip("include"))
        continue;
      bool IsAngled = Skip("<");
      if (!IsAngled && !Skip("\""))
        continue;
      if (clang::OptionalFileEntryRef Header =
              PP.getHeaderSearchInfo().LookupFile(
                  Line.split(IsAngled ? '>' : '"').first, {}, IsAngled, nullptr,
                  nullptr, {{Main, Main->getDir()}}, nullptr, nullptr, nullptr,
                  nullptr, nullptr, nullptr))
        Found.push_back(*Header);
    }
    return Found;
  }

  /// Whether `ASCENDC_TPL_ARGS_DECL` or `ASCENDC_TPL_SEL` is in \p Header, or
  /// in a file that it brings in.
  bool holdsTilingKeys(clang::ASTContext &Ctx,
                       clang::FileEntryRef Header) const {
    const clang::SourceManager &SM = PP.getSourceManager();
    for (StringRef Kind : {"declared", "selected"})
      for (const clang::VarDecl *D : findKeyTables(Ctx, Kind))
        for (clang::SourceLocation Loc = SM.getExpansionLoc(D->getLocation());
             Loc.isValid(); Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
          if (SM.getFileEntryRefForID(SM.getFileID(Loc)) == Header)
            return true;
    return false;
  }

  clang::Preprocessor &PP;
};
} // namespace

bool EditorPlugin::ParseArgs(const clang::CompilerInstance &CI,
                             const std::vector<std::string> &) {
  std::vector<std::string> Arguments = valuesOf(ArgumentMacro, CI);
  return !Arguments.empty() && PluginAction::ParseArgs(CI, Arguments);
}

std::unique_ptr<clang::ASTConsumer>
EditorPlugin::CreateASTConsumer(clang::CompilerInstance &CI, StringRef File) {
  // Otherwise hover finds an intrinsic's comment only once it has been indexed.
  CI.getPreprocessorOpts().WriteCommentListToPCH = true;
  std::vector<std::unique_ptr<clang::ASTConsumer>> Parts;
  Parts.push_back(PluginAction::CreateASTConsumer(CI, File));
  Parts.push_back(std::make_unique<IncludeKeeper>(CI.getPreprocessor()));
  auto Consumer = std::make_unique<clang::MultiplexConsumer>(std::move(Parts));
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
  if (!Project->Keys.empty())
    Project->CheckedKey = Project->Keys.front();
  Project->applyTo(CI.getPreprocessor());
  // clangd builds the preamble again when one of these changes.
  for (const auto &Collector : CI.getDependencyCollectors())
    Project->addSourcesTo(*Collector);
  return Consumer;
}
