//===- Coverage.cpp - What --coverage asks of the pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Coverage.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace asc;
using namespace llvm;

/// Patterns for the system headers of \p Job, among which are the API's. Each
/// ends in a semicolon.
static std::string systemHeaders(const clang::CompilerInvocation &Job) {
  SmallString<128> Input, Folder;
  if (sys::fs::real_path(Job.getFrontendOpts().Inputs.front().getFile(), Input))
    Input.clear();
  std::string Patterns;
  for (const auto &Entry : Job.getHeaderSearchOpts().UserEntries) {
    if (Entry.Group != clang::frontend::System ||
        sys::fs::real_path(Entry.Path, Folder) ||
        Input.starts_with((Folder + "/").str()))
      continue;
    std::string Pattern = Regex::escape(Folder);
    replace(Pattern, ';', '.');
    Patterns += "^" + Pattern + "/;";
  }
  return Patterns;
}

std::optional<CoverageRequest>
asc::takeCoverage(clang::CompilerInvocation &Job) {
  clang::CodeGenOptions &CodeGen = Job.getCodeGenOpts();
  CoverageRequest Request{std::exchange(CodeGen.CoverageNotesFile, ""),
                          std::exchange(CodeGen.CoverageDataFile, ""),
                          {}};
  GCOVOptions &Options = Request.Options;
  Options.EmitNotes = !Request.NotesFile.empty();
  Options.EmitData = !Request.DataFile.empty();
  if (!Options.EmitNotes && !Options.EmitData)
    return std::nullopt;
  copy(CodeGen.CoverageVersion, std::begin(Options.Version));
  Options.NoRedZone = CodeGen.DisableRedZone;
  Options.Filter = CodeGen.ProfileFilterFiles;
  Options.Exclude = systemHeaders(Job) + CodeGen.ProfileExcludeFiles;
  // Blocks run on several host threads.
  Options.Atomic = true;
  return Request;
}

Error asc::keepCoverageIn(StringRef Directory, StringRef Input,
                          StringRef Variant, StringRef Text,
                          CoverageRequest &Request) {
  SmallString<128> Path(Directory);
  if (std::error_code Failure = sys::fs::make_absolute(Path))
    return createFileError(Directory, Failure);
  if (std::error_code Failure = sys::fs::create_directories(Path))
    return createFileError(Directory, Failure);

  std::string OfVariant = formatv("{0}-{1:x-16}-", sys::path::stem(Input),
                                  xxh3_64bits((Input + Variant).str()));
  std::string Name = formatv("{0}{1:x-16}", OfVariant, xxh3_64bits(Text));
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Path, Failure), End;
       It != End && !Failure; It.increment(Failure))
    if (StringRef Stem = sys::path::stem(It->path());
        Stem.starts_with(OfVariant) && Stem != Name)
      Failure = sys::fs::remove(It->path());

  sys::path::append(Path, Name);
  Request.NotesFile = (Path + ".gcno").str();
  Request.DataFile = (Path + ".gcda").str();
  return Failure ? createFileError(Directory, Failure) : Error::success();
}
