//===- EditorCommand.cpp - Our flags, for clangd --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Driver/EditorCommand.h"
#include "CommandLine.h"
#include "Compiler.h"
#include "OperatorDefaults.h"
#include "asc/Frontend/Plugin.h"
#include "asc/Operator/OperatorProject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace llvm;

bool EditorCommand::operator==(const EditorCommand &Other) const {
  auto Parts = [](const EditorCommand &C) {
    return std::tie(C.ClangArgs, C.PluginArgs, C.TilingHeaders, C.Includer,
                    C.OtherTypes);
  };
  return Parts(*this) == Parts(Other);
}

static bool isInHostDirectory(StringRef File) {
  return !isInKernelDirectory(File) &&
         is_contained(make_range(sys::path::begin(File), sys::path::end(File)),
                      "op_host");
}

std::optional<EditorCommand>
EditorCommand::translate(ArrayRef<const char *> Command, StringRef Program) {
  // clangd ends every command with `-- <file>`.
  if (Command.size() < 3 || StringRef(Command[Command.size() - 2]) != "--")
    return std::nullopt;
  ArrayRef<const char *> Flags = Command.drop_front().drop_back(2);
  StringRef File = Command.back();

  // A header borrows the flags of a source file, and clangd sets its language.
  // Those of a kernel say nothing of a file in `op_host`.
  EditorCommand Result;
  Result.IsHeader = is_contained({".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"},
                                 sys::path::extension(File));
  bool IsHost = isInHostDirectory(File) && !hasAscendExtension(File);
  std::string DefaultChip =
      std::string("--npu-arch=") +
      find_if(Chips, [&](const Chip &C) {
        return C.HasSIMT || !is_contained(Flags, StringRef("--enable-simt"));
      })->Name;
  SmallVector<const char *> Args(Flags);
  if (IsHost)
    Args.push_back("-xc++");
  else if (hasAscendExtension(File) || (namesChip(Flags) && Result.IsHeader) ||
           isInKernelDirectory(File))
    Args.push_back("-xasc");
  Args.push_back(Command.back());
  std::vector<std::string> Defaults;
  consumeError(
      operatorDefaults(Args, Program, /*OnlyChecks=*/true).moveInto(Defaults));
  for (const std::string &Flag : reverse(Defaults))
    Args.insert(Args.begin(), Flag.c_str());
  if (!namesChip(Args))
    Args.insert(Args.begin(), DefaultChip.c_str());

  Expected<CommandLine> Line = CommandLine::parse(Args);
  if (!Line) {
    // Clang's driver then names the flag that it does not know.
    consumeError(Line.takeError());
    return std::nullopt;
  }
  bool IsAscendC = !Line->AscendInputs.empty();
  if (!IsAscendC && !IsHost &&
      sys::path::filename(Command.front()) != "asc-clang")
    return std::nullopt;

  Line->HasInputs = false;
  if (IsAscendC) {
    Line->ClangArgs.insert(Line->ClangArgs.begin(),
                           {"-include", Prelude.str()});
    Result.PluginArgs = Line->PluginArgs;
  }
  for (StringRef Argument : Line->CompilerArgs) {
    if (Argument.consume_front(TilingHeaderFlag))
      Result.TilingHeaders.emplace_back(Argument);
    else if (Argument.consume_front(IsAscendC ? DeviceMacroFlag
                                              : HostMacroFlag))
      Line->ClangArgs.push_back("-" + Argument.str());
  }
  Result.ClangArgs = Line->clangCommand(Program);
  Result.Includer = Line->Includer;
  for (StringRef Macros : Line->OtherTypes)
    for (std::vector<std::string> &Set = Result.OtherTypes.emplace_back();
         !Macros.empty(); Macros = Macros.split(',').second)
      Set.emplace_back(Macros.split(',').first);
  return Result;
}
