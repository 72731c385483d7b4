//===- Vendor.cpp - Runs the vendor's compiler ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Vendor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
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

/// The vendor's compiler reads the user's own files, unchanged.
static Error emitSource(const CommandLine &Line) {
  if (!Line.Output.empty() && Line.AscendInputs.size() > 1)
    return createStringError(
        "cannot specify -o when generating multiple output files");
  return writeToOutput(Line.Output.empty() ? "-" : Line.Output,
                       [&](raw_ostream &OS) -> Error {
                         for (const std::string &Input : Line.AscendInputs) {
                           auto Text = MemoryBuffer::getFileOrSTDIN(Input);
                           if (!Text)
                             return createFileError(Input, Text.getError());
                           OS << (*Text)->getBuffer();
                         }
                         return Error::success();
                       });
}

Error asc::handOverToVendor(const CommandLine &Line) {
  if (Line.EmitSource)
    return emitSource(Line);
  Expected<std::string> Program = findVendorCompiler(Line.VendorCompiler);
  if (!Program)
    return Program.takeError();

  std::vector<const char *> Argv{Program->c_str()};
  for (const std::string &Argument : Line.VendorArgs)
    Argv.push_back(Argument.c_str());
  if (Line.PrintsJobs) {
    for (const char *Argument : Argv)
      sys::printArg(errs() << ' ', Argument, /*Quote=*/true);
    errs() << '\n';
    return Error::success();
  }

  Argv.push_back(nullptr);
  outs().flush();
  execv(Argv.front(), const_cast<char *const *>(Argv.data()));
  return createFileError(*Program, errnoAsErrorCode());
}
