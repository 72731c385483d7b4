//===- Driver.cpp - The asc-clang command ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang's driver plans the jobs as if every Ascend C file were C++. We then
// take over the jobs that compile such a file, and leave it the others.
//
//===----------------------------------------------------------------------===//

#include "asc/Driver/Driver.h"
#include "CommandLine.h"
#include "Compiler.h"
#include "OperatorDefaults.h"
#include "Vendor.h"
#include "VendorGate.h"
#include "asc/Frontend/Plugin.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace asc;
using namespace clang;
using namespace clang::driver;

static bool compilesAscendC(const Command &Job, const CommandLine &Line) {
  ArrayRef<InputInfo> Inputs = Job.getInputInfos();
  return Inputs.size() == 1 && Inputs.front().isFilename() &&
         llvm::is_contained(Line.AscendInputs, Inputs.front().getFilename()) &&
         StringRef(Job.getArguments().front()) == "-cc1";
}

/// Makes \p Job run this program's compiler in place of Clang's.
static void takeOver(Command &Job, Compilation &C, const CommandLine &Line,
                     StringRef Self) {
  const llvm::opt::ArgList &Strings = C.getArgs();
  llvm::opt::ArgStringList Args = Job.getArguments();
  for (const std::string &Argument : Line.PluginArgs)
    Args.append({Strings.MakeArgString("-plugin-arg-" + PluginName),
                 Strings.MakeArgString(Argument)});
  for (const std::string &Argument : Line.CompilerArgs)
    Args.push_back(Strings.MakeArgString(Argument));
  if (Line.ForVendor || Line.EmitSource)
    Args.push_back(Line.ForVendor ? ForVendorFlag.data()
                                  : EmitSourceFlag.data());
  Job.replaceArguments(std::move(Args));
  Job.replaceExecutable(Strings.MakeArgString(Self));
}

/// The same for plain C++, if a flag needs to know what such a job reads.
static void takeOverPlain(Command &Job, Compilation &C, const CommandLine &Line,
                          StringRef Self) {
  llvm::opt::ArgStringList Args = Job.getArguments();
  if (Line.PlainArgs.empty() ||
      !llvm::is_contained(Args, StringRef("-emit-obj")))
    return;
  Args.push_back(C.getArgs().MakeArgString(PlainFlag));
  for (const std::string &Argument : Line.PlainArgs)
    Args.push_back(C.getArgs().MakeArgString(Argument));
  Job.replaceArguments(std::move(Args));
  Job.replaceExecutable(C.getArgs().MakeArgString(Self));
}

static bool dependsOn(const Action &Later, const Action &Earlier) {
  return &Later == &Earlier || llvm::any_of(Later.inputs(), [&](Action *Input) {
    return dependsOn(*Input, Earlier);
  });
}

/// Runs every job whose inputs could be made. Clang's driver would also delete
/// the previous output of a job that fails.
static bool runJobs(Compilation &C, StringRef Self) {
  for (const char *Temporary : C.getTempFiles())
    llvm::sys::RemoveFileOnSignal(Temporary);

  SmallVector<const Action *> Failed;
  for (const Command &Job : C.getJobs()) {
    if (llvm::any_of(Failed, [&](const Action *Earlier) {
          return dependsOn(Job.getSource(), *Earlier);
        }))
      continue;
    const Command *Failing = nullptr;
    int Status =
        Job.getExecutable() == Self
            ? runCompiler(Self, ArrayRef(Job.getArguments()).drop_front())
            : C.ExecuteCommand(Job, Failing);
    if (Status == 0)
      continue;
    Failed.push_back(&Job.getSource());
    if (Status != 1 || !Job.getCreator().hasGoodDiagnostics())
      C.getDriver().Diag(diag::err_drv_command_failed)
          << Job.getCreator().getShortName() << Status;
  }
  return Failed.empty();
}

namespace {
/// The jobs that Clang's driver makes of a command line, with ours taken over.
class Plan {
public:
  Plan(const CommandLine &Line, StringRef Self, DiagnosticsEngine &Diags)
      : Args(Line.clangCommand(Self)),
        Clang(Args.front(), llvm::sys::getDefaultTargetTriple(), Diags),
        Jobs(Clang.BuildCompilation(llvm::map_to_vector(
            Args, [](const std::string &Arg) { return Arg.c_str(); }))) {
    if (Jobs && (Jobs->containsError() || Diags.hasErrorOccurred()))
      Jobs = nullptr;
    if (Jobs)
      for (Command &Job : Jobs->getJobs())
        (compilesAscendC(Job, Line) ? takeOver : takeOverPlain)(Job, *Jobs,
                                                                Line, Self);
  }

  /// Null if Clang rejected the command line.
  Compilation *jobs() const { return Jobs.get(); }

private:
  std::vector<std::string> Args;
  Driver Clang;
  std::unique_ptr<Compilation> Jobs;
};
} // namespace

static bool buildForEmulation(const CommandLine &Line, StringRef Self,
                              DiagnosticsEngine &Diags) {
  Plan ThePlan(Line, Self, Diags);
  Compilation *C = ThePlan.jobs();
  if (C && Line.PrintsJobs)
    C->getJobs().Print(llvm::errs(), "\n", /*Quote=*/true);
  auto Links = [](const Command &Job) { return Job.getCreator().isLinkJob(); };
  if (std::string Runtime = Line.runtimeDirectory(Self);
      C && llvm::any_of(C->getJobs(), Links) &&
      !llvm::sys::fs::exists(Runtime)) {
    reportError(Diags, "cannot link for this target: there is no runtime in '" +
                           Runtime + "'");
    return false;
  }
  return C && (Line.PrintsJobs || runJobs(*C, Self));
}

/// Fails only if one of our checks finds an error.
static bool checkForVendor(const CommandLine &Line, StringRef Self,
                           DiagnosticsEngine &Diags, VendorSources &Lowered) {
  if (Line.AscendInputs.empty() || Line.PrintsJobs)
    return true;

  TextDiagnosticBuffer Complaints;
  DiagnosticOptions QuietOpts;
  DiagnosticsEngine Quiet(DiagnosticIDs::create(), QuietOpts, &Complaints,
                          false);
  Plan ThePlan(Line, Self, Quiet);
  std::string Obstacle = Line.Unsupported;
  if (Obstacle.empty() && Complaints.err_begin() != Complaints.err_end())
    Obstacle = Complaints.err_begin()->second;
  if (!Obstacle.empty() || !ThePlan.jobs()) {
    for (const std::string &Input : Line.AscendInputs)
      warnUnchecked(Diags, Input, Obstacle);
    return true;
  }

  bool Passed = true;
  for (const Command &Job : ThePlan.jobs()->getJobs())
    if (Job.getExecutable() == Self)
      Passed &=
          runCompiler(Self, ArrayRef(Job.getArguments()).drop_front(),
                      Line.LowersBuiltins
                          ? &Lowered[Job.getInputInfos().front().getFilename()]
                          : nullptr) == 0;
  return Passed;
}

static llvm::Expected<CommandLine>
readCommandLine(ArrayRef<const char *> Argv, StringRef Self,
                llvm::BumpPtrAllocator &Alloc) {
  SmallVector<const char *> Args(Argv.drop_front());
  if (llvm::Error E = expandResponseFiles(Args, /*ClangCLMode=*/false, Alloc))
    return std::move(E);
  std::vector<std::string> Defaults;
  if (llvm::Error E =
          operatorDefaults(Args, Self,
                           llvm::is_contained(Args, StringRef("-fsyntax-only")))
              .moveInto(Defaults))
    return std::move(E);
  for (const std::string &Flag : Defaults)
    Args.insert(Args.begin(), Flag.c_str());
  return CommandLine::parse(Args);
}

int asc::runDriver(ArrayRef<const char *> Argv) {
  std::string Self = llvm::sys::fs::getMainExecutable(
      Argv.front(), reinterpret_cast<void *>(&runDriver));
  if (Argv.size() > 1 && StringRef(Argv[1]) == "-cc1")
    return runCompiler(Self, Argv.drop_front(2));

  std::unique_ptr<DiagnosticOptions> DiagOpts = CreateAndPopulateDiagOpts(Argv);
  TextDiagnosticPrinter Printer(llvm::errs(), *DiagOpts);
  Printer.setPrefix("asc-clang");
  DiagnosticsEngine Diags(DiagnosticIDs::create(), *DiagOpts, &Printer, false);
  ProcessWarningOptions(Diags, *DiagOpts, *llvm::vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);
  // The log is our own, and a warning about Clang's would spoil it.
  Diags.setSeverity(diag::warn_drv_sarif_format_unstable,
                    diag::Severity::Ignored, {});

  llvm::BumpPtrAllocator Alloc;
  llvm::Expected<CommandLine> Line = readCommandLine(Argv, Self, Alloc);
  if (!Line) {
    reportError(Diags, toString(Line.takeError()));
    return 1;
  }
  if (Line->WantsHelp) {
    CommandLine::printHelp(llvm::outs());
    return 0;
  }
  if (Line->WantsProducts) {
    printProducts(llvm::outs());
    return 0;
  }
  if (Line->WantsVersion)
    llvm::outs() << "asc-clang version " ASC_VERSION "\n";

  if (!Line->ForVendor)
    return buildForEmulation(*Line, Self, Diags) ? 0 : 1;

  VendorSources Lowered;
  if (!checkForVendor(*Line, Self, Diags, Lowered))
    return 1;
  llvm::Expected<int> Status = handOverToVendor(*Line, Lowered);
  if (Status)
    return *Status;
  reportError(Diags, toString(Status.takeError()));
  return 1;
}
