//===- Compiler.cpp - Compiles one Ascend C file --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler.h"
#include "Cache/HeaderCache.h"
#include "Cache/LeadingIncludes.h"
#include "Cache/ObjectCache.h"
#include "Cache/WatchedFileSystem.h"
#include "Coverage.h"
#include "IndirectParameters.h"
#include "PlainCompile.h"
#include "SarifLog.h"
#include "UniqueDiagnostics.h"
#include "VendorGate.h"
#include "ViewActions.h"
#include "asc/CodeGen/Pass.h"
#include "asc/Frontend/Plugin.h"
#include "asc/Lowering/BuiltinLowering.h"
#include "asc/Lowering/Launchers.h"
#include "asc/Lowering/Lowering.h"
#include "asc/Operator/OperatorProject.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"

using namespace asc;
using namespace clang;

namespace {
/// A compiler for one view.
struct Instance {
  CompilerInstance *operator->() const { return CI.get(); }

  std::optional<PrecompiledHeaders> Headers;
  /// The start of the input, which those headers replace.
  size_t SkippedBytes = 0;
  std::unique_ptr<CompilerInstance> CI;
};

/// Gathers the dependencies of every view, and writes them once.
class DependencyUnion : public DependencyFileGenerator {
public:
  using DependencyFileGenerator::DependencyFileGenerator;

  void finishedMainFile(DiagnosticsEngine &) override {}
  void write(DiagnosticsEngine &Diags) {
    DependencyFileGenerator::finishedMainFile(Diags);
  }
};

/// Every source file that is read, also by way of precompiled headers.
struct AllFiles : DependencyCollector {
  bool needSystemDependencies() override { return true; }
  bool sawDependency(StringRef Name, bool FromModule, bool IsSystem,
                     bool IsModuleFile, bool IsMissing) override {
    return !IsModuleFile &&
           DependencyCollector::sawDependency(Name, FromModule, IsSystem,
                                              IsModuleFile, IsMissing);
  }
};

/// The flags of Compiler.h.
struct Mode {
  /// Returns whether \p Argument is one of them.
  bool take(StringRef Argument) {
    if (Argument == EmitSourceFlag)
      EmitsSource = true;
    else if (Argument == ForVendorFlag)
      ForVendor = true;
    else if (Argument.consume_front(DeviceMacroFlag))
      DeviceMacros.push_back(Argument);
    else if (Argument.consume_front(HostMacroFlag))
      HostMacros.push_back(Argument);
    else if (Argument == LaunchersFlag)
      Launchers = true;
    else if (Argument == CacheObjectsFlag)
      CachesObject = true;
    else if (Argument.consume_front(DescribeFlag))
      DescriptionFile = Argument;
    else if (Argument.consume_front(CoverageFlag))
      CoverageDirectory = Argument;
    else if (Argument == PlainFlag)
      IsPlain = true;
    else if (Argument == WeakReferencesFlag)
      WeakReferences = true;
    else if (Argument.consume_front(ListInputsFlag))
      InputList = Argument;
    else if (Argument.consume_front(InstantiateFlag))
      Instance = Argument;
    else if (Argument.consume_front(TilingHeaderFlag))
      TilingHeaders.emplace_back(Argument);
    else
      return false;
    return true;
  }

  bool EmitsSource = false;
  bool ForVendor = false;
  VendorSource *WithBuiltins = nullptr;
  bool Launchers = false;
  bool CachesObject = false;
  bool IsPlain = false, WeakReferences = false;
  StringRef CoverageDirectory, DescriptionFile, InputList, Instance;
  std::vector<StringRef> DeviceMacros, HostMacros;
  std::vector<std::string> TilingHeaders;
};

class Pipeline {
public:
  Pipeline(CompilerInvocation &Job, DiagnosticsEngine &Diags, Mode How,
           IntrusiveRefCntPtr<WatchedFileSystem> Files)
      : Job(Job), Diags(Diags), How(std::move(How)), Files(std::move(Files)) {}

  bool run();
  /// Like run(), and keeps what it makes in \p Cached.
  bool runAndSave(CachedObject &Cached);

private:
  Options optionsOf(View Which) const {
    Options Own = Opts;
    Own.CurrentView = Which;
    return Own;
  }
  Instance createInstance(View Which, StringRef Text);
  bool read(View Which, ViewResult &Result);
  std::optional<std::vector<std::string>> readViews();
  bool check();
  bool prepareForVendor();
  bool produceOutput();
  std::string variant() const;
  bool compile(StringRef Lowered);
  void writeDescription();
  bool write(StringRef Path, StringRef Text);
  bool write(StringRef Text) {
    return write(Job.getFrontendOpts().OutputFile, Text);
  }

  frontend::ActionKind goal() const {
    return Job.getFrontendOpts().ProgramAction;
  }
  StringRef inputName() const {
    return Job.getFrontendOpts().Inputs.front().getFile();
  }
  bool preprocesses() const {
    return goal() == frontend::RunPreprocessorOnly ||
           (goal() == frontend::PrintPreprocessedInput && !How.EmitsSource);
  }
  bool fail(const Twine &Message) {
    reportError(Diags, Message.str());
    return false;
  }

  CompilerInvocation &Job;
  DiagnosticsEngine &Diags;
  Mode How;
  /// Whatever the job reads comes through this, for the caches' sake.
  IntrusiveRefCntPtr<WatchedFileSystem> Files;
  /// If set, it takes the diagnostics in place of standard error.
  raw_ostream *Log = nullptr;
  VendorGate Gate;
  Options Opts;
  OperatorProject Project;
  std::unique_ptr<llvm::MemoryBuffer> Source;
  std::string LoweredSource;
  UniqueDiagnostics Shown;
  std::optional<SarifLog> Sarif;
  std::shared_ptr<DependencyUnion> Dependencies;
  /// The compilers whose source managers Builtins refers to.
  std::vector<Instance> Finished;
  BuiltinLowering Builtins;
  KernelDescription Description;
  std::shared_ptr<AllFiles> DescribedFiles;
};
} // namespace

/// The compiler finds \p Text in the input file.
Instance Pipeline::createInstance(View Which, StringRef Text) {
  auto Invocation = std::make_shared<CompilerInvocation>(Job);
  FrontendOptions &Frontend = Invocation->getFrontendOpts();
  Frontend.PluginArgs[PluginName.str()] = optionsOf(Which).arguments();
  Frontend.Inputs.front() = {inputName() == "-" ? "<stdin>" : inputName(),
                             Frontend.Inputs.front().getKind()};

  // Lowered text holds what -include named, and its faults have been reported.
  std::vector<std::string> &Includes =
      Invocation->getPreprocessorOpts().Includes;
  if (Opts.Lowered) {
    Includes.clear();
    Invocation->getDiagnosticOpts().IgnoreWarnings = true;
    Invocation->getDiagnosticOpts().VerifyDiagnostics = false;
  }
  Includes.insert(Includes.begin(), Prelude.str());
  Invocation->getDependencyOutputOpts() = {};
  for (StringRef Macro :
       Which == View::Host ? How.HostMacros : How.DeviceMacros)
    Invocation->getPreprocessorOpts().Macros.emplace_back(
        Macro.drop_front(), /*IsUndef=*/Macro.front() == 'U');

  // The checks skip the directives, since lowering must still find them in the
  // text. In lowered text they follow a `#line`, and are blanked instead.
  Instance CI;
  LeadingIncludes Leading(*Invocation, Text, *Files);
  if (!preprocesses() && !How.WithBuiltins &&
      (Opts.Lowered || !Leading.FollowsLineDirective))
    CI.Headers =
        PrecompiledHeaders::get(*Invocation, Leading.Directives, *Files);
  std::string Input = Text.str();
  for (StringRef Place :
       CI.Headers ? ArrayRef(Leading.Places) : ArrayRef<StringRef>()) {
    CI.SkippedBytes = Place.end() - Text.begin();
    if (Opts.Lowered)
      std::replace_if(
          &Input[Place.begin() - Text.begin()], &Input[CI.SkippedBytes],
          [](char C) { return C != '\n'; }, ' ');
  }
  Invocation->getPreprocessorOpts().addRemappedFile(
      Frontend.Inputs.front().getFile(),
      llvm::MemoryBuffer::getMemBufferCopy(Input).release());

  CI.CI = std::make_unique<CompilerInstance>(std::move(Invocation));
  if (CI.Headers)
    CI.Headers->attachTo(*CI.CI, *Files);
  else
    CI->createVirtualFileSystem(Files);
  CI->createDiagnostics(
      Log ? new TextDiagnosticPrinter(*Log, CI->getDiagnosticOpts()) : nullptr);
  if (Log)
    CI->setVerboseOutputStream(*Log);
  if (CI->getCodeGenOpts().TimePasses)
    CI->createFrontendTimer();
  if (Sarif)
    Sarif->collect(CI->getDiagnostics());
  if (How.ForVendor)
    Gate.intercept(*CI.CI, /*KeepsClient=*/Sarif.has_value());
  // Clang needs the verifier to stay in front.
  if (!CI->getDiagnosticOpts().VerifyDiagnostics)
    Shown.filter(CI->getDiagnostics());
  if (Dependencies)
    CI->addDependencyCollector(Dependencies);
  if (DescribedFiles)
    CI->addDependencyCollector(DescribedFiles);
  return CI;
}

bool Pipeline::read(View Which, ViewResult &Result) {
  Instance CI = createInstance(Which, Source->getBuffer());
  if (preprocesses()) {
    PreprocessAction Action(Result, Project, optionsOf(Which));
    return CI->ExecuteAction(Action);
  }
  CI->getFrontendOpts().ProgramAction = frontend::ParseSyntaxOnly;
  if (How.WithBuiltins) {
    BuiltinAction Action(Result, Project, Builtins);
    return Finished.emplace_back(std::move(CI))->ExecuteAction(Action);
  }
  Result.DependsOnView = CI.Headers && CI.Headers->dependsOnView();
  bool Lowers = goal() != frontend::ParseSyntaxOnly || DescribedFiles;
  CheckAction Action(Result, Project, Lowers,
                     {How.Launchers && !Opts.PureSIMT,
                      DescribedFiles ? &Description : nullptr},
                     CI.SkippedBytes);
  if (!CI->ExecuteAction(Action))
    return false;
  // The includes come first once more, so that they can still be precompiled.
  if (!Project.Prologue.empty())
    Result.Text.insert(0, LeadingIncludes(Job, Result.Text, *Files).Directives +
                              Project.Prologue);
  return true;
}

/// The text of each View, or of just one if they cannot differ.
std::optional<std::vector<std::string>> Pipeline::readViews() {
  ViewResult Host, Cube, Vector;
  bool Succeeded = read(View::Vector, Vector);
  std::vector<std::string> Texts;
  if (Vector.DependsOnView || !How.DeviceMacros.empty() ||
      !How.HostMacros.empty()) {
    if (Opts.hasCubeView())
      Succeeded &= read(View::Cube, Cube);
    else
      Cube = Vector;
    if (Vector.AsksForVectorOnlyCores && Opts.Target->hasVectorOnlyCores() &&
        !std::exchange(Opts.VectorOnlyCores, true))
      Succeeded &= read(View::Vector, Vector);
    if (Project.IsDeviceOnly)
      Host = Vector;
    else
      Succeeded &= read(View::Host, Host);
    Texts = {std::move(Host.Text), std::move(Cube.Text)};
  }
  Texts.push_back(std::move(Vector.Text));
  return Succeeded ? std::optional(std::move(Texts)) : std::nullopt;
}

/// Checks the file once for each tiling key that an `#if` needs.
bool Pipeline::check() {
  Opts.DeviceOnly = Project.IsDeviceOnly && !How.WithBuiltins;
  if (Project.Keys.empty() || How.WithBuiltins)
    return readViews().has_value();
  return llvm::all_of(Project.Keys, [&](const std::string &Key) {
    Project.CheckedKey = Key;
    return readViews().has_value();
  });
}

static std::unique_ptr<CodeGenAction>
createCodeGenAction(frontend::ActionKind Goal, llvm::LLVMContext &Ctx) {
  switch (Goal) {
  case frontend::EmitAssembly:
    return std::make_unique<EmitAssemblyAction>(&Ctx);
  case frontend::EmitBC:
    return std::make_unique<EmitBCAction>(&Ctx);
  case frontend::EmitLLVM:
    return std::make_unique<EmitLLVMAction>(&Ctx);
  case frontend::EmitObj:
    return std::make_unique<EmitObjAction>(&Ctx);
  default:
    return nullptr;
  }
}

/// What sets the code of this compile apart from that of others of its file.
std::string Pipeline::variant() const {
  std::vector<std::string> Words = Opts.arguments();
  llvm::append_range(Words,
                     llvm::make_first_range(Job.getPreprocessorOpts().Macros));
  Words.push_back(How.Instance.str());
  Words.push_back(std::to_string(Job.getCodeGenOpts().OptimizationLevel));
  return llvm::join(Words, " ");
}

bool Pipeline::compile(StringRef Lowered) {
  llvm::LLVMContext Ctx;
  std::unique_ptr<CodeGenAction> Final = createCodeGenAction(goal(), Ctx);
  if (!Final)
    return fail("this kind of output cannot be made from Ascend C");

  // Its counters are made before the pass copies the functions that use them.
  if (Job.getCodeGenOpts().hasProfileClangInstr())
    return fail("'-fprofile-instr-generate' is not supported for Ascend C; use "
                "--coverage");

  // The pass needs every call's line, and a body for every function it copies.
  CodeGenOptions &CodeGen = Job.getCodeGenOpts();
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  CodeGen.CXXCtorDtorAliases = false;
  // These would put the breakpoint of an inlined intrinsic on a rare path.
  CodeGen.DebugKeyInstructions = false;

  std::optional<CoverageRequest> Coverage = takeCoverage(Job);
  if (Coverage && !How.CoverageDirectory.empty())
    if (llvm::Error E = keepCoverageIn(How.CoverageDirectory, inputName(),
                                       variant(), Lowered, *Coverage))
      return fail("cannot write " + toString(std::move(E)));

  // Otherwise the back end fuses one emulated instruction with the next.
  LangOptions &Lang = Job.getLangOpts();
  if (Lang.getDefaultFPContractMode() == LangOptions::FPM_Fast)
    Lang.setDefaultFPContractMode(LangOptions::FPM_FastHonorPragmas);

  CoreModules Cores;
  for (auto [Kind, Which] : {std::pair(CoreKind::Cube, View::Cube),
                             std::pair(CoreKind::Vector, View::Vector)}) {
    if (!Opts.PerView || (Kind == CoreKind::Cube && !Opts.hasCubeView()))
      continue;
    Instance CI = createInstance(Which, Lowered);
    CI->getCodeGenOpts().DisableLLVMPasses = true;
    EmitLLVMOnlyAction Action(&Ctx);
    markIndirectParameters(*CI.CI, Action);
    if (!CI->ExecuteAction(Action))
      return false;
    Cores[static_cast<unsigned>(Kind)] = Action.takeModule();
  }

  bool Wide =
      CodeGen.OptimizationLevel > 0 && Job.getTargetOpts().CPU == "x86-64";
  CodeGen.PassBuilderCallbacks.emplace_back([&](llvm::PassBuilder &Builder) {
    Builder.registerPipelineStartEPCallback(
        [&](llvm::ModulePassManager &Passes, llvm::OptimizationLevel) {
          Passes.addPass(EmulationPass(Opts, Cores, Wide, Coverage));
        });
    Builder.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager &Passes, llvm::OptimizationLevel) {
          Passes.addPass(GuardPass());
        });
    Builder.registerOptimizerLastEPCallback(
        [](llvm::ModulePassManager &Passes, llvm::OptimizationLevel,
           llvm::ThinOrFullLTOPhase) { Passes.addPass(WidenBFloat16Pass()); });
  });
  bool HasHost = Opts.PerView && !Opts.DeviceOnly;
  Instance CI = createInstance(HasHost ? View::Host : View::Vector, Lowered);
  markIndirectParameters(*CI.CI, *Final);
  return CI->ExecuteAction(*Final);
}

llvm::Error asc::writeFile(StringRef Path, StringRef Text) {
  return llvm::writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Text;
    return llvm::Error::success();
  });
}

bool Pipeline::write(StringRef Path, StringRef Text) {
  llvm::Error E = writeFile(Path.empty() ? "-" : Path, Text);
  return !E || fail("cannot write " + toString(std::move(E)));
}

bool Pipeline::prepareForVendor() {
  if (!preprocesses())
    check();
  if (Sarif && Gate.isUnchecked())
    Sarif.emplace();
  if (!Gate.conclude(inputName(), Diags))
    return false;
  if (Finished.empty())
    return true;
  if (!Gate.isParsed()) {
    Diags.Report(Diags.getCustomDiagID(
        DiagnosticsEngine::Remark, "nothing in '%0' is lowered to builtins"))
        << inputName();
    return true;
  }
  llvm::errs().enable_colors(Job.getDiagnosticOpts().ShowColors);
  *How.WithBuiltins = Builtins.lower([&](FullSourceLoc Where, StringRef Text) {
    TextDiagnostic(llvm::errs(), Job.getLangOpts(), Job.getDiagnosticOpts())
        .emitDiagnostic(Where, DiagnosticsEngine::Remark, Text, {}, {});
  });
  return true;
}

bool Pipeline::produceOutput() {
  bool Compiles = !preprocesses() && goal() != frontend::ParseSyntaxOnly;
  auto Finish = [&](std::string Lowered) {
    LoweredSource = std::move(Lowered);
    return How.EmitsSource ? write(LoweredSource) : compile(LoweredSource);
  };
  if (Compiles && Opts.Lowered)
    return Finish(Source->getBuffer().str());

  if (goal() == frontend::ParseSyntaxOnly && !DescribedFiles)
    return check();

  Opts.Emulates = Compiles;
  std::optional<std::vector<std::string>> Views = readViews();
  Opts.Emulates = false;
  if (!Views)
    return false;
  if (!Compiles)
    return goal() != frontend::PrintPreprocessedInput ||
           write(llvm::join(*Views, ""));

  Opts.Lowered = true;
  Opts.PerView = Views->size() > 1;
  Opts.DeviceOnly = Opts.PerView && Project.IsDeviceOnly;
  return Finish(assembleLoweredFile(Opts, *Views));
}

void Pipeline::writeDescription() {
  llvm::json::Value Table =
      Description.toJSON(DescribedFiles->getDependencies());
  if (!Project.AllKeys.empty())
    (*Table.getAsObject())["tiling_keys"] = Project.AllKeys;
  std::vector<std::string> Consulted = Files->paths();
  if (!hasUnwatchedInput(LoweredSource) &&
      llvm::none_of(llvm::make_first_range(Job.getPreprocessorOpts().Macros),
                    hasUnwatchedInput) &&
      llvm::all_of(Consulted,
                   [](StringRef Path) { return llvm::json::isUTF8(Path); }))
    (*Table.getAsObject())["consulted"] = Consulted;
  write(How.DescriptionFile, llvm::formatv("{0:2}\n", Table).str());
}

bool Pipeline::run() {
  if (Job.getDiagnosticOpts().getFormat() == DiagnosticOptions::SARIF) {
    Job.getDiagnosticOpts().setFormat(DiagnosticOptions::Clang);
    Sarif.emplace();
  }
  llvm::scope_exit PrintLog([&] {
    if (Sarif)
      std::move(*Sarif).print(llvm::errs());
  });

  auto Buffer = inputName() == "-" ? llvm::MemoryBuffer::getSTDIN()
                                   : Files->getBufferForFile(inputName());
  if (!Buffer)
    return fail("cannot read '" + inputName() +
                "': " + Buffer.getError().message());
  Source = std::move(*Buffer);
  // Clang looks for these only in the files that it opens itself.
  if (const char *Encoding =
          SrcMgr::ContentCache::getInvalidBOM(Source->getBuffer()))
    return fail("'" + inputName() + "' is in " + Encoding +
                "; save it as UTF-8");
  if (!How.Instance.empty())
    Source = llvm::MemoryBuffer::getMemBufferCopy(Source->getBuffer().str() +
                                                  instantiation(How.Instance));
  if (!How.DescriptionFile.empty())
    DescribedFiles = std::make_shared<AllFiles>();
  if (!Job.getDependencyOutputOpts().OutputFile.empty())
    Dependencies =
        std::make_shared<DependencyUnion>(Job.getDependencyOutputOpts());

  std::vector<std::string> Arguments =
      loweredArguments(Source->getBuffer())
          .value_or(Job.getFrontendOpts().PluginArgs[PluginName.str()]);
  if (llvm::Error E = Options::parse(Arguments).moveInto(Opts))
    return fail(toString(std::move(E)));

  if (DescribedFiles && (Opts.Lowered || How.ForVendor || preprocesses()))
    return fail("'-fasc-describe-kernels' cannot be used with lowered source, "
                "-E or --backend=bisheng");

  // Lowered text holds its prologue.
  if (!Opts.Lowered)
    if (llvm::Error E =
            OperatorProject::find(Job, Opts, How.TilingHeaders, Files)
                .moveInto(Project))
      return fail(toString(std::move(E)));

  if (How.ForVendor)
    return prepareForVendor();

  if (!produceOutput())
    return false;
  if (Dependencies) {
    Project.addSourcesTo(*Dependencies);
    Dependencies->write(Diags);
  }
  if (DescribedFiles) {
    Project.addSourcesTo(*DescribedFiles);
    writeDescription();
  }
  return !Diags.hasErrorOccurred();
}

bool Pipeline::runAndSave(CachedObject &Cached) {
  std::string Diagnostics;
  llvm::raw_string_ostream OS(Diagnostics);
  Log = &OS;
  bool Succeeded = run();
  Log = nullptr;
  llvm::errs() << Diagnostics;
  if (Succeeded)
    Cached.save(LoweredSource, Diagnostics, *Files);
  return Succeeded;
}

/// Hands the values of `-mllvm` to LLVM.
static void setBackendOptions(const CompilerInvocation &Job) {
  SmallVector<const char *> Argv{"asc-clang (LLVM option parsing)"};
  // A path that has no code is reported when it runs into a trap. x86-64 pads
  // its functions with those.
  if (llvm::Triple(Job.getTargetOpts().Triple).isAArch64())
    Argv.push_back("-trap-unreachable");
  for (const std::string &Value : Job.getFrontendOpts().LLVMArgs)
    Argv.push_back(Value.c_str());
  llvm::cl::ResetAllOptionOccurrences();
  llvm::cl::ParseCommandLineOptions(static_cast<int>(Argv.size()), Argv.data());
}

/// Adds to the file \p List each path that \p Files was asked about, with a
/// null after it.
static void listInputs(StringRef List, const WatchedFileSystem &Files,
                       DiagnosticsEngine &Diags) {
  std::error_code Failure;
  llvm::raw_fd_ostream OS(List, Failure, llvm::sys::fs::OF_Append);
  if (Failure)
    return reportError(
        Diags, ("cannot write '" + List + "': " + Failure.message()).str());
  for (const std::string &Path : Files.paths())
    OS << Path << '\0';
}

int asc::runCompiler(StringRef Program, ArrayRef<const char *> Args,
                     VendorSource *WithBuiltins) {
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();

  Mode How;
  How.WithBuiltins = WithBuiltins;
  SmallVector<const char *> ClangArgs;
  for (const char *Argument : Args)
    if (!How.take(Argument))
      ClangArgs.push_back(Argument);
  DiagnosticOptions DiagOpts;
  TextDiagnosticPrinter Printer(llvm::errs(), DiagOpts);
  Printer.setPrefix("asc-clang");
  DiagnosticsEngine Diags(DiagnosticIDs::create(), DiagOpts, &Printer, false);
  // The job keeps a pointer to this.
  std::string Argv0 = Program.str();
  CompilerInvocation Job;
  if (!CompilerInvocation::CreateFromArgs(Job, ClangArgs, Diags, Argv0.c_str()))
    return 1;
  setBackendOptions(Job);

  std::optional<CachedObject> Cached =
      How.CachesObject ? CachedObject::of(Job, Args, How.DescriptionFile)
                       : std::nullopt;
  auto Files = llvm::makeIntrusiveRefCnt<WatchedFileSystem>();
  auto Run = [&] {
    if (Cached && Cached->restore(*Files))
      return true;
    // What a stale entry has asked must not pass into the new one.
    Files = llvm::makeIntrusiveRefCnt<WatchedFileSystem>();
    if (How.IsPlain)
      return compilePlain(Job, Files, Cached ? &*Cached : nullptr,
                          How.WeakReferences);
    Pipeline Steps(Job, Diags, How, Files);
    return Cached ? Steps.runAndSave(*Cached) : Steps.run();
  };
  bool Succeeded = Run();
  if (!How.InputList.empty())
    listInputs(How.InputList, *Files, Diags);
  return Succeeded && !Diags.hasErrorOccurred() ? 0 : 1;
}
