//===- Variants.cpp - The ways in which a file is compiled ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Variants.h"
#include "Surroundings.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace asc;
using namespace asc::editor;
using namespace clang;
namespace path = llvm::sys::path;

FileSystem editor::diskFrom(StringRef Directory) {
  FileSystem Files = llvm::vfs::createPhysicalFileSystem();
  std::ignore = Files->setCurrentWorkingDirectory(Directory);
  return Files;
}

// The settings travel as the command line that debug information would record.
std::optional<Settings> Settings::of(const CompilerInvocation &Job) {
  Settings Found;
  for (StringRef Entry : Job.getCodeGenOpts().CommandLineArgs) {
    auto [Name, Value] = Entry.split('=');
    if (Name == "asc-file")
      Found.File = Value;
    else if (Name == "asc-includer")
      Found.Includer = Value;
    else if (Name == "asc-key")
      Found.Key = Value;
    else if (Name == "asc-argument")
      Found.PluginArgs.emplace_back(Value);
    else if (Name == "asc-tiling-header")
      Found.TilingHeaders.emplace_back(Value);
    Found.IsAside |= Name == "asc-aside";
  }
  if (Found.File.empty())
    return std::nullopt;
  return Found;
}

void Settings::storeIn(CompilerInvocation &Job) const {
  std::vector<std::string> &Entries = Job.getCodeGenOpts().CommandLineArgs;
  Entries = {"asc-file=" + File, "asc-includer=" + Includer, "asc-key=" + Key};
  for (const std::string &Argument : PluginArgs)
    Entries.push_back("asc-argument=" + Argument);
  for (const std::string &Header : TilingHeaders)
    Entries.push_back("asc-tiling-header=" + Header);
  if (IsAside)
    Entries.emplace_back("asc-aside");
}

/// The job that a build would run.
static CompilerInvocation buildJob(CompilerInvocation Job,
                                   const Settings &Given) {
  if (!Given.Includer.empty())
    Job.getFrontendOpts().Inputs = {{Given.Includer, Language::CXX}};
  return Job;
}

Expected<OperatorProject> Settings::findProject(const CompilerInvocation &Job,
                                                const FileSystem &Files) const {
  if (!isAscendC())
    return OperatorProject();
  Expected<Options> Opts = Options::parse(PluginArgs);
  if (!Opts)
    return Opts.takeError();
  Expected<OperatorProject> Project =
      OperatorProject::find(buildJob(Job, *this), *Opts, TilingHeaders, Files);
  if (Project && !Project->Keys.empty())
    Project->CheckedKey =
        llvm::is_contained(Project->Keys, Key) ? Key : Project->Keys.front();
  return Project;
}

static StringRef operandOf(StringRef Macro) {
  Macro.consume_front("ORIG_");
  return Macro.split('=').first;
}

/// Runs \p PP to fill in \p Found. Returns whether it reads \p File, and does
/// so outside any class or function.
static bool scan(Preprocessor &PP, StringRef File, Variant &Found,
                 llvm::StringSet<> &UsedMacros) {
  const SourceManager &SM = PP.getSourceManager();
  OptionalFileEntryRef Edited = PP.getFileManager().getOptionalFileRef(File);
  OpenScopes Scopes;
  FileID Own;
  bool IsUsable = false;
  watchFiles(PP, [&](FileID Entered, FileID Left) {
    if (Own.isInvalid() && Left.isInvalid() && Edited &&
        SM.getFileEntryRefForID(Entered) == Edited) {
      Own = Entered;
      IsUsable = Scopes.areNamespaces();
    }
  });

  PP.EnterMainSourceFile();
  for (Token Next; PP.Lex(Next), Next.isNot(tok::eof);) {
    if (Next.isAnnotation())
      continue;
    Scopes.see(Next);
    SmallString<32> Buffer;
    Found.Digest =
        llvm::hash_combine(Found.Digest, PP.getSpelling(Next, Buffer));
    Found.OwnTokens +=
        SM.getDecomposedExpansionLoc(Next.getLocation()).first == Own;
  }
  for (const IdentifierInfo *Name : llvm::make_first_range(PP.macros()))
    if (const MacroInfo *Macro = PP.getMacroInfo(Name);
        Macro && Macro->isUsed() && isOperandMacro(Name->getName()))
      UsedMacros.insert(operandOf(Name->getName()));
  return IsUsable;
}

Survey::Survey(const CompilerInvocation &Job, const FileSystem &Files) {
  std::optional<Settings> Given = Settings::of(Job);
  if (!Given)
    return;
  // The plugin reports what is wrong with these two.
  OperatorProject Project =
      llvm::expectedToOptional(Given->findProject(Job, Files))
          .value_or(OperatorProject());
  std::optional<Options> Opts;
  if (Given->isAscendC())
    Opts = llvm::expectedToOptional(Options::parse(Given->PluginArgs));

  SmallVector<View> Views{View::Vector};
  if (Opts && Opts->hasCubeView())
    Views.push_back(View::Cube);
  if (Project.Keys.empty())
    Project.Keys.emplace_back();
  for (const std::string &Key : Project.Keys) {
    Given->Key = Project.CheckedKey = Key;
    std::vector<Variant> Found;
    for (View Which : Views) {
      if (Opts) {
        Opts->CurrentView = Which;
        Opts->DeviceOnly = Project.IsDeviceOnly;
        Given->PluginArgs = Opts->arguments();
      }
      Variant Next{Job};
      Given->storeIn(Next.Job);
      Project.preprocess(buildJob(Job, *Given), Opts, Files,
                         [&](Preprocessor &PP) {
                           if (scan(PP, Given->File, Next, UsedMacros))
                             Found.push_back(Next);
                         });
    }
    if (Found.size() == 2 && Found[1].OwnTokens > Found[0].OwnTokens)
      std::swap(Found[0], Found[1]);
    if (!Found.empty())
      ByKey.push_back(std::move(Found));
  }
}

/// \p Job with \p Types in place of the macros that have their names.
static CompilerInvocation withTypes(CompilerInvocation Job,
                                    ArrayRef<std::string> Types) {
  PreprocessorOptions &Opts = Job.getPreprocessorOpts();
  for (StringRef Type : Types)
    llvm::erase_if(Opts.Macros, [&](const auto &Macro) {
      return operandOf(Macro.first) == operandOf(Type);
    });
  for (StringRef Type : Types)
    Opts.addMacroDef(Type);
  return Job;
}

/// The definitions that \p Job has for the operands' macros in \p Names.
static std::vector<StringRef> typesOf(const CompilerInvocation &Job,
                                      const llvm::StringSet<> &Names) {
  std::vector<StringRef> Types;
  for (StringRef Macro :
       llvm::make_first_range(Job.getPreprocessorOpts().Macros))
    if (Names.contains(operandOf(Macro)))
      Types.push_back(Macro);
  llvm::sort(Types);
  return Types;
}

void editor::surveyEachSet(const CompilerInvocation &Job,
                           ArrayRef<std::vector<std::string>> OtherTypes,
                           const FileSystem &Files,
                           llvm::function_ref<bool(Survey)> Visit) {
  std::vector<CompilerInvocation> Done;
  llvm::StringSet<> Used;
  auto Try = [&](const CompilerInvocation &Next) {
    if (llvm::any_of(Done, [&](const CompilerInvocation &Earlier) {
          return typesOf(Earlier, Used) == typesOf(Next, Used);
        }))
      return true;
    Survey Found(Done.emplace_back(Next), Files);
    Used.insert_range(Found.UsedMacros.keys());
    return Visit(std::move(Found));
  };
  if (!Try(Job))
    return;
  for (const std::vector<std::string> &Types : OtherTypes)
    if (!Try(withTypes(Job, Types)))
      return;
}

/// The source files that may include \p Header, in order. In an operator they
/// are those of its half, and elsewhere those nearby that name it.
static std::vector<std::string> sourcesNear(StringRef Header,
                                            llvm::vfs::FileSystem &Files) {
  StringRef Folder = path::parent_path(Header), Half = Folder;
  while (!Half.empty() &&
         !llvm::is_contained({"op_kernel", "op_host"}, path::filename(Half)))
    Half = path::parent_path(Half);

  std::vector<std::string> Found;
  auto Add = [&](auto Entry, std::error_code &Failed, StringRef Word) {
    size_t Before = Found.size();
    for (; !Failed && Entry != decltype(Entry)(); Entry.increment(Failed)) {
      StringRef Path = Entry->path();
      if (hasAscendExtension(Path) ||
          llvm::is_contained({".cpp", ".cc", ".cxx"}, path::extension(Path)))
        if (auto Text = Files.getBufferForFile(Path);
            Text && (*Text)->getBuffer().contains(Word))
          Found.emplace_back(Path);
    }
    std::sort(Found.begin() + Before, Found.end());
  };
  std::error_code Failed;
  if (!Half.empty()) {
    Add(llvm::vfs::recursive_directory_iterator(Files, Half, Failed), Failed,
        "include");
    return Found;
  }
  std::string Parent = path::parent_path(Folder).str();
  for (const std::string &Near : {Folder.str(), Parent, Parent + "/src"})
    Add(Files.dir_begin(Near, Failed), Failed, path::filename(Header));
  return Found;
}

Survey editor::findIncluder(const CompilerInvocation &Job,
                            const EditorCommand &Command,
                            const FileSystem &Files) {
  std::optional<Settings> Given = Settings::of(Job);
  if (!Given)
    return {};
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Sources;
  if (!Command.Includer.empty())
    Sources.insert(Command.Includer);
  Sources.insert_range(sourcesNear(Given->File, *Files));

  for (const std::string &Source : Sources) {
    Given->Includer = Source;
    CompilerInvocation Within = Job;
    Given->storeIn(Within);
    Survey Found;
    surveyEachSet(Within, Command.OtherTypes, Files, [&](Survey Next) {
      Found = std::move(Next);
      return Found.ByKey.empty();
    });
    if (!Found.ByKey.empty())
      return Found;
  }
  return {};
}
