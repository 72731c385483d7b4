//===- Main.cpp - The generator behind the tables -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/TableGen/Main.h"
#include "Emitters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"

using namespace asc::tblgen;
using namespace llvm;

namespace {
enum class Action : uint8_t {
  Calls,
  Diagnostics,
  Headers,
  LoweredCalls,
  Lowerings,
  Names,
  Reference,
  Table,
  Trials
};
} // namespace

static cl::opt<Action> TheAction(
    cl::desc("What to generate:"), cl::Required,
    cl::values(
        clEnumValN(Action::Calls, "gen-calls", "A call of every overload"),
        clEnumValN(Action::Diagnostics, "gen-diagnostics", "Diagnostics.inc"),
        clEnumValN(Action::Headers, "gen-headers", "The API's headers"),
        clEnumValN(Action::LoweredCalls, "gen-lowered-calls",
                   "A call of every overload that has a lowering"),
        clEnumValN(Action::Lowerings, "gen-lowerings", "Lowerings.inc"),
        clEnumValN(Action::Names, "gen-names",
                   "Each emulated name, and its chips"),
        clEnumValN(Action::Reference, "gen-reference", "The API's manual"),
        clEnumValN(Action::Table, "gen-table", "Intrinsics.inc"),
        clEnumValN(Action::Trials, "gen-trials",
                   "Calls for the property test")));

static cl::opt<unsigned> Seed("seed", cl::desc("Chooses the trials"));
static cl::opt<unsigned> Sample("sample",
                                cl::desc("Trials for each emulation function"),
                                cl::init(1));

static cl::opt<std::string>
    OutputDir("output-dir", cl::desc("Where headers or pages are written"),
              cl::init("."));

/// Writes \p Generated below the output directory, and lists it on \p OS.
static void write(const Files &Generated, raw_ostream &OS) {
  ExitOnError Check("asc-tblgen: ");
  for (const auto &File : Generated) {
    SmallString<128> Path(OutputDir);
    sys::path::append(Path, File.first);
    Check(errorCodeToError(
        sys::fs::create_directories(sys::path::parent_path(Path))));
    Check(writeToOutput(Path, [&](raw_ostream &Out) {
      Out << File.second;
      return Error::success();
    }));
    OS << File.first << '\n';
  }
}

static bool generate(raw_ostream &OS, const RecordKeeper &Records) {
  switch (TheAction.getValue()) {
  case Action::Calls:
    emitCalls(readIntrinsics(Records), OS);
    break;
  case Action::Diagnostics:
    emitDiagnostics(Records, OS);
    break;
  case Action::Headers:
    write(emitHeaders(readIntrinsics(Records)), OS);
    break;
  case Action::LoweredCalls:
    emitLoweredCalls(readIntrinsics(Records), OS);
    break;
  case Action::Lowerings:
    emitLowerings(readIntrinsics(Records), OS);
    break;
  case Action::Names:
    emitNames(readIntrinsics(Records), OS);
    break;
  case Action::Reference:
    write(emitReference(readIntrinsics(Records)), OS);
    break;
  case Action::Table:
    emitTable(readIntrinsics(Records), OS);
    break;
  case Action::Trials:
    emitTrials(readIntrinsics(Records), Seed, Sample, OS);
    break;
  }
  return false;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0], TableGenMainFn(generate));
}
