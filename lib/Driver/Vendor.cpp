//===- Vendor.cpp - Runs the vendor's compiler ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Vendor.h"
#include "Compiler.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include <unistd.h>

using namespace asc;
using namespace llvm;

static Expected<std::string> findVendorCompiler(StringRef Named) {
  if (!Named.empty()) {
    ErrorOr<std::string> Path = sys::findProgramByName(Named);
    if (Path && sys::fs::can_execute(*Path))
      return *Path;
    return createStringError("--vendor-compiler names '" + Named +
                             "', which is not a program");
  }

  std::vector<std::string> Places;
  std::optional<std::string> Home = sys::Process::GetEnv("ASCEND_HOME_PATH");
  if (Home && !Home->empty())
    for (const char *Directory :
         {"bin", "compiler/bin", "compiler/ccec_compiler/bin",
          "tools/bisheng_compiler/bin"})
      if (sys::fs::can_execute(
              Places.emplace_back(*Home + "/" + Directory + "/bisheng")))
        return Places.back();
  if (ErrorOr<std::string> Path = sys::findProgramByName("bisheng"))
    return *Path;

  return createStringError(
      "cannot find the vendor's compiler 'bisheng': " +
      (Places.empty() ? "$ASCEND_HOME_PATH is not set"
                      : "there is no " + join(Places, ", ")) +
      ", and it is not on $PATH; name it with --vendor-compiler=");
}

static Error emitSource(const CommandLine &Line, const VendorSources &Lowered) {
  if (!Line.Output.empty() && Line.AscendInputs.size() > 1)
    return createStringError(
        "cannot specify -o when generating multiple output files");
  return writeToOutput(
      Line.Output.empty() ? "-" : Line.Output, [&](raw_ostream &OS) -> Error {
        for (const std::string &Input : Line.AscendInputs) {
          if (std::string Text = Lowered.lookup(Input).Text; !Text.empty()) {
            OS << Text;
            continue;
          }
          auto Text = MemoryBuffer::getFileOrSTDIN(Input);
          if (!Text)
            return createFileError(Input, Text.getError());
          OS << (*Text)->getBuffer();
        }
        return Error::success();
      });
}

static std::string escapeForMake(StringRef Path) {
  std::string Escaped;
  for (char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Escaped += C == '$' ? '$' : '\\';
    Escaped += C;
  }
  return Escaped;
}

/// In the vendor's dependency file for \p Input, puts the user's files in the
/// place of \p Temporary.
static Error mendDependencies(const CommandLine &Line, StringRef Input,
                              StringRef Temporary,
                              ArrayRef<std::string> Headers) {
  SmallString<128> Path(Line.DependencyFile);
  if (Path.empty()) {
    Path = Line.Output.empty() ? sys::path::filename(Input) : Line.Output;
    sys::path::replace_extension(Path, "d");
  }
  if (!Line.WritesDependencies || !sys::fs::is_regular_file(Path))
    return Error::success();
  auto Old = MemoryBuffer::getFile(Path);
  if (!Old)
    return createFileError(Path, Old.getError());

  std::string Files = escapeForMake(Input), PhonyTargets;
  for (const std::string &Header : Headers) {
    Files += " \\\n  " + escapeForMake(Header);
    if (is_contained(Line.VendorArgs, "-MP"))
      PhonyTargets += escapeForMake(Header) + ":\n";
  }
  SmallVector<StringRef> Pieces;
  (*Old)->getBuffer().split(Pieces, escapeForMake(Temporary));
  return Pieces.size() == 1
             ? Error::success()
             : writeFile(Path, join(Pieces, Files) + PhonyTargets);
}

/// Each lowered source keeps the name of its input, from which the vendor's
/// compiler derives those of its outputs.
static Expected<int> runOnLowered(StringRef Program, const CommandLine &Line,
                                  const VendorSources &Lowered) {
  SmallString<128> Directory;
  if (std::error_code EC =
          sys::fs::createUniqueDirectory("asc-clang", Directory))
    return createStringError("cannot make a temporary directory: " +
                             EC.message());
  scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(Directory); });

  std::vector<std::string> Args = Line.VendorArgs;
  for (auto [Input, Position] :
       zip_equal(Line.AscendInputs, Line.VendorInputs)) {
    std::string Text = Lowered.lookup(Input).Text;
    if (Text.empty())
      continue;
    std::string Own = (Directory + "/" + Twine(Position)).str();
    if (std::error_code EC = sys::fs::create_directory(Own))
      return createFileError(Own, EC);
    Args[Position] = (Own + "/" + sys::path::filename(Input)).str();
    sys::RemoveFileOnSignal(Args[Position]);
    if (Error E = writeFile(Args[Position], Text))
      return std::move(E);
  }

  SmallVector<StringRef> Argv{Program};
  append_range(Argv, Args);
  std::string Failure;
  int Status =
      sys::ExecuteAndWait(Program, Argv, std::nullopt, {}, 0, 0, &Failure);
  if (Status < 0)
    return createStringError("'" + Program + "' failed: " + Failure);
  for (auto [Input, Position] : zip_equal(Line.AscendInputs, Line.VendorInputs))
    if (Args[Position] != Input)
      if (Error E = mendDependencies(Line, Input, Args[Position],
                                     Lowered.at(Input).Headers))
        return std::move(E);
  return Status;
}

Expected<int> asc::handOverToVendor(const CommandLine &Line,
                                    const VendorSources &Lowered) {
  if (Line.EmitSource) {
    if (Error E = emitSource(Line, Lowered))
      return std::move(E);
    return 0;
  }
  Expected<std::string> Program = findVendorCompiler(Line.VendorCompiler);
  if (!Program)
    return Program.takeError();
  if (any_of(Lowered,
             [](const auto &Entry) { return !Entry.second.Text.empty(); }))
    return runOnLowered(*Program, Line, Lowered);

  std::vector<const char *> Argv{Program->c_str()};
  for (const std::string &Argument : Line.VendorArgs)
    Argv.push_back(Argument.c_str());
  if (Line.PrintsJobs) {
    for (const char *Argument : Argv)
      sys::printArg(errs() << ' ', Argument, /*Quote=*/true);
    errs() << '\n';
    return 0;
  }

  Argv.push_back(nullptr);
  outs().flush();
  execv(Argv.front(), const_cast<char *const *>(Argv.data()));
  return createFileError(*Program, errnoAsErrorCode());
}
