//===- OperatorProject.cpp - What an operator's build generates -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Operator/OperatorProject.h"
#include "Binaries.h"
#include "HostTiling.h"
#include "Layout.h"
#include "SideReader.h"
#include "asc/Frontend/Plugin.h"
#include "clang/Basic/DiagnosticLex.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace clang;
namespace path = llvm::sys::path;
using FileSystem = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

static constexpr StringRef TypeMacros = "basic_api/kernel_type_macros.h";

static std::string absolute(StringRef Path, const FileSystem &Files) {
  SmallString<256> Result = Path;
  std::ignore = Files->makeAbsolute(Result);
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

/// A quick test that spares other files the rest.
static bool mayBeOperator(const CompilerInvocation &Job, StringRef Input,
                          const FileSystem &Files) {
  const PreprocessorOptions &Opts = Job.getPreprocessorOpts();
  return llvm::any_of(llvm::make_first_range(Opts.Macros), isOperandMacro) ||
         isInKernelDirectory(absolute(Input, Files)) ||
         llvm::any_of(Opts.Includes, isInKernelDirectory) ||
         llvm::any_of(Job.getHeaderSearchOpts().UserEntries,
                      [](const auto &Directory) {
                        return isInKernelDirectory(Directory.Path);
                      }) ||
         mentions(Input, KernelDirectory, *Files);
}

namespace {
/// What the preprocessor alone can tell about a kernel's file.
struct KernelFacts {
  KernelFacts(const CompilerInvocation &Job, const Options &Opts,
              StringRef Input, const FileSystem &Files);

  /// The name of its operator, if that is known, and the `op_host`.
  std::string Operator;
  std::vector<std::string> HostDirectories;
  /// The types that it defines itself.
  llvm::StringSet<> Types;
  /// The arguments of `REGISTER_TILING_DEFAULT`.
  llvm::StringSet<> Defaults;
  bool Registers = false;
  /// It needs `DT_FLOAT` and its like as macros.
  bool ComparesTypes = false;
  /// An `#if` needs the tiling key.
  bool ComparesKey = false;
  /// It has `TILING_KEY_IS`, or `TILING_KEY_VAR`.
  bool TestsKey = false, ReadsKey = false;

private:
  void readTokens(Preprocessor &PP);
};
} // namespace

void KernelFacts::readTokens(Preprocessor &PP) {
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&](const Token &Next) {
    StringRef Name =
        Next.is(tok::identifier) ? Next.getIdentifierInfo()->getName() : "";
    ComparesTypes |= Name.starts_with("ORIG_DTYPE_") ||
                     (PP.isParsingIfOrElifDirective() &&
                      (Name.starts_with("DT_") || Name.starts_with("FORMAT_")));
    TestsKey |= Name == "TILING_KEY_IS";
    ReadsKey |=
        Name == "TILING_KEY_VAR" &&
        !PP.getSourceManager().isWrittenInCommandLineFile(Next.getLocation());
    ComparesKey |= PP.isParsingIfOrElifDirective() &&
                   (Name == "TILING_KEY_VAR" || Name == "TILING_KEY_IS");
  });
  std::vector<Token> Tokens;
  PP.EnterMainSourceFile();
  PP.LexTokensUntilEOF(&Tokens);
  // With `-DTILING_KEY_VAR`, the watcher has seen only its value.
  const MacroInfo *Key =
      PP.getMacroInfo(PP.getIdentifierInfo("TILING_KEY_VAR"));
  ReadsKey |= Key && Key->isUsed();

  for (ArrayRef<Token> Rest = Tokens; Rest.size() > 2;
       Rest = Rest.drop_front()) {
    // A typedef with no body.
    if (Rest[0].is(tok::kw_typedef)) {
      const Token *End = llvm::find_if(Rest, [](const Token &Next) {
        return Next.isOneOf(tok::semi, tok::l_brace);
      });
      if (End != Rest.end() && End->is(tok::semi) &&
          End[-1].is(tok::identifier))
        Types.insert(End[-1].getIdentifierInfo()->getName());
    }
    if (Rest[1].isNot(tok::identifier))
      continue;
    StringRef Name = Rest[1].getIdentifierInfo()->getName();
    // A definition, an alias, or the end of a typedef with a body.
    if ((Rest[0].isOneOf(tok::kw_struct, tok::kw_class, tok::r_paren) &&
         Rest[2].isOneOf(tok::l_brace, tok::colon)) ||
        (Rest[0].is(tok::kw_using) && Rest[2].is(tok::equal)) ||
        (Rest[0].is(tok::r_brace) && Rest[2].is(tok::semi)))
      Types.insert(Name);

    Registers |=
        Name == "REGISTER_TILING_DEFAULT" || Name == "REGISTER_NONE_TILING";
    if (Name == "REGISTER_TILING_DEFAULT") {
      std::string Argument;
      for (const Token &Part : Rest.drop_front(3).take_until(
               [](const Token &Next) { return Next.is(tok::r_paren); }))
        Argument += PP.getSpelling(Part) + " ";
      Defaults.insert(Argument);
    }
  }
}

/// Our headers \p Names, and then what `-include` names.
static std::vector<std::string> forcedIncludes(const CompilerInvocation &Job,
                                               ArrayRef<StringRef> Names,
                                               const FileSystem &Files) {
  std::vector<std::string> Includes;
  for (StringRef Name : Names)
    for (const auto &Directory : Job.getHeaderSearchOpts().UserEntries)
      if (Files->exists(Directory.Path + "/" + Prelude))
        Includes.push_back(Directory.Path + "/" + Name.str());
  llvm::append_range(Includes, Job.getPreprocessorOpts().Includes);
  return Includes;
}

KernelFacts::KernelFacts(const CompilerInvocation &Job, const Options &Opts,
                         StringRef Input, const FileSystem &Files) {
  for (StringRef Macro :
       llvm::make_first_range(Job.getPreprocessorOpts().Macros))
    if (Macro.split('=').first == OperatorMacro)
      Operator = Macro.split('=').second;
  // Conditions need the prelude's macros.
  IgnoringDiagConsumer Quiet;
  SideReader Reader(Job, Input, Files, Quiet,
                    forcedIncludes(Job, Prelude, Files));
  if (!Reader.isOpen())
    return;
  Preprocessor &PP = Reader.getPreprocessor();
  addPredefines(PP, Opts);
  readTokens(PP);

  // A test includes the kernel's file, and a kernel those of other operators.
  std::vector<std::string> Entries = Reader.files();
  llvm::erase_if(Entries, [](StringRef File) {
    return path::extension(File).starts_with(".h");
  });
  Entries.insert(Entries.begin(), Input.str());
  for (const std::string &Entry : Entries) {
    std::string Path = absolute(Entry, Files);
    StringRef Directory = operatorDirectory(Path);
    std::string Host = (Directory + "/op_host").str();
    if (!Directory.empty() && !llvm::is_contained(HostDirectories, Host))
      HostDirectories.push_back(std::move(Host));
  }
}

/// The numbers that a kernel passes to `TILING_KEY_IS`. The vendor's build
/// compiles it once for each. \p AreAll says that it tests its key in no other
/// way.
static std::vector<std::string>
findKeys(const CompilerInvocation &Job, const Options &Opts, StringRef Input,
         StringRef Macros, const FileSystem &Files, bool &AreAll) {
  IgnoringDiagConsumer Quiet;
  SideReader Reader(Job, Input, Files, Quiet,
                    forcedIncludes(Job, {Prelude, TypeMacros}, Files));
  Preprocessor &PP = Reader.getPreprocessor();
  addPredefines(PP, Opts);
  PP.setPredefines(PP.getPredefines() + Macros.str());
  std::vector<Token> Tokens;
  PP.EnterMainSourceFile();
  PP.LexTokensUntilEOF(&Tokens);

  std::vector<std::string> Keys;
  AreAll = true;
  for (ArrayRef<Token> Rest = Tokens; !Rest.empty(); Rest = Rest.drop_front()) {
    StringRef Name = Rest[0].is(tok::identifier)
                         ? Rest[0].getIdentifierInfo()->getName()
                         : "";
    AreAll &= Name != "TILING_KEY_LIST";
    if (Name != "TILING_KEY_IS")
      continue;
    ArrayRef<Token> Argument = Rest.drop_front().drop_while(
        [](const Token &Next) { return Next.is(tok::l_paren); });
    if (Argument.size() < 2 || Argument[0].isNot(tok::numeric_constant) ||
        Argument[1].isNot(tok::r_paren))
      AreAll = false;
    else if (!llvm::is_contained(Keys, PP.getSpelling(Argument[0])))
      Keys.push_back(PP.getSpelling(Argument[0]));
  }
  return Keys;
}

/// The host's files that have any of \p Words.
static std::vector<std::string> findHeaders(const KernelFacts &Kernel,
                                            ArrayRef<StringRef> Words,
                                            const FileSystem &Files) {
  std::vector<std::string> Found;
  for (const std::string &Directory : Kernel.HostDirectories)
    llvm::append_range(Found, findFiles(Directory, Words, *Files));
  return Found;
}

/// \p Registered without the `_<key>` that limits it to one tiling key.
static StringRef withoutKey(StringRef Registered) {
  auto [Operator, Key] = Registered.rsplit('_');
  return !Key.empty() && llvm::isDigit(Key.front()) ? Operator : Registered;
}

/// The structs that `GET_TILING_DATA` could mean: those that are registered for
/// the kernel's operator, or else for any operator.
static llvm::SmallSetVector<StringRef, 2>
defaultStructs(ArrayRef<HostTiling> Hosts, const KernelFacts &Kernel) {
  llvm::SmallSetVector<StringRef, 2> Own, Any;
  for (const HostTiling &Host : Hosts)
    for (const auto &[Operator, Struct] : Host.Registered) {
      if (Operator == Kernel.Operator)
        Own.insert(Struct);
      if (withoutKey(Operator) == Operator && Operator != Struct + "Op")
        Any.insert(Struct);
    }
  return Own.empty() ? Any : Own;
}

static std::string unusable(StringRef Name, StringRef Why) {
  return llvm::formatv("struct __attribute__((annotate(\"asc.absent\"), "
                       "unavailable(\"{0}\"))) {1} {{};\n",
                       Lexer::Stringify(Why), Name);
}

/// One `op_host` may serve several operators, whose structs may share a name.
/// The headers that register the kernel's operator then win.
static std::vector<TilingStruct> chooseStructs(ArrayRef<HostTiling> Hosts,
                                               const KernelFacts &Kernel) {
  std::vector<TilingStruct> Chosen;
  for (bool WantsOwn : {true, false}) {
    size_t NumPreferred = Chosen.size();
    for (const HostTiling &Host : Hosts) {
      if (WantsOwn != llvm::any_of(Host.Registered, [&](const auto &Entry) {
            return withoutKey(Entry.first) == Kernel.Operator;
          }))
        continue;
      llvm::StringSet<> Hidden;
      for (const TilingStruct &New : Host.Structs) {
        auto Old = llvm::find_if(
            Chosen, [&](const TilingStruct &S) { return S.Name == New.Name; });
        if (Old == Chosen.end()) {
          Chosen.push_back(New);
          for (const std::string &Inner : New.Nested)
            if (Hidden.contains(Inner))
              Chosen.back().Problem = "it holds another '" + Inner +
                                      "' than this operator's; name its file "
                                      "with --tiling-header=";
        } else if (Old->Members != New.Members) {
          Hidden.insert(New.Name);
          if (size_t(Old - Chosen.begin()) >= NumPreferred)
            Old->Problem = "the host defines it in more than one way; name "
                           "the right file with --tiling-header=";
        }
      }
    }
  }
  return Chosen;
}

static std::string defineStructs(ArrayRef<HostTiling> Hosts,
                                 const KernelFacts &Kernel) {
  std::string Text;
  llvm::StringMap<std::string> Problems;
  for (TilingStruct &S : chooseStructs(Hosts, Kernel)) {
    for (const std::string &Inner : S.Nested)
      if (auto Known = Problems.find(Inner); Known != Problems.end())
        S.Problem = "it holds '" + Inner + "': " + Known->second;
    if (Kernel.Types.contains(S.Name)) {
      Problems[S.Name] = "the kernel defines that type itself";
    } else if (!S.Problem.empty()) {
      Problems[S.Name] = S.Problem;
      Text += S.Place + unusable(S.Name, S.Problem);
    } else {
      // The vendor pads each to 8 bytes, and starts a nested one likewise.
      Text +=
          S.Place + "struct alignas(8) " + S.Name + " {" + S.Members + " };\n";
    }
  }
  return Text;
}

/// Gives `DTYPE_<X>` to who has `ORIG_DTYPE_<X>`, and the reverse. Unless a
/// `DTYPE_<X>` is given, both are those of the binary in \p BinaryList that
/// would run.
static std::string completeTypeMacros(const CompilerInvocation &Job,
                                      StringRef BinaryList,
                                      const FileSystem &Files) {
  std::vector<std::string> Given;
  llvm::append_range(Given, llvm::make_first_range(llvm::reverse(
                                Job.getPreprocessorOpts().Macros)));
  std::string Text;
  if (!BinaryList.empty() && llvm::none_of(Given, [](StringRef Macro) {
        return Macro.starts_with("DTYPE_");
      }))
    for (StringRef Macro : standInTypes(BinaryList, Given, *Files)) {
      Text += llvm::formatv("#undef {0}\n#define {0} {1}\n",
                            Macro.split('=').first, Macro.split('=').second);
      Given.insert(Given.begin(), Macro.str());
    }
  // The last definition of a macro counts, and has come first.
  for (StringRef Macro : impliedTypeMacros(Given))
    Text += llvm::formatv("#ifndef {0}\n#define {0} {1}\n#endif\n",
                          Macro.split('=').first, Macro.split('=').second);
  return Text;
}

Expected<OperatorProject> OperatorProject::find(const CompilerInvocation &Job,
                                                const Options &Opts,
                                                ArrayRef<std::string> Headers,
                                                const FileSystem &Files) {
  OperatorProject Result;
  StringRef Input = Job.getFrontendOpts().Inputs.front().getFile();
  if (Headers.empty() && !mayBeOperator(Job, Input, Files))
    return Result;
  Result.Exists = true;
  Result.IsDeviceOnly = isInKernelDirectory(absolute(Input, Files)) &&
                        !hasAscendExtension(Input) &&
                        !mentions(Input, "<<<", *Files);

  // A pipe has been read already.
  llvm::ErrorOr<llvm::vfs::Status> Status = Files->status(Input);
  KernelFacts Kernel(Job, Opts,
                     Status && Status->isRegularFile() ? Input : "/dev/null",
                     Files);
  std::string &Text = Result.Prologue;
  Text += "#define __ASC_OPERATOR__\n";
  if (Kernel.ComparesTypes)
    Text += ("#include <" + TypeMacros + ">\n").str();
  std::string BinaryList = Kernel.HostDirectories.empty()
                               ? ""
                               : findBinaryList(Kernel.HostDirectories.front(),
                                                *Opts.Target, *Files);
  if (!BinaryList.empty())
    Result.Sources.push_back(BinaryList);
  std::string Types = completeTypeMacros(Job, BinaryList, Files);
  Text += Types;
  bool HasAllKeys = false;
  std::vector<std::string> Keys;
  if (Kernel.TestsKey || Kernel.ComparesKey)
    Keys = findKeys(Job, Opts, Input, Types, Files, HasAllKeys);
  if (Kernel.ComparesKey)
    Result.Keys = Keys.empty() ? std::vector<std::string>{"0"} : Keys;
  else if (HasAllKeys && !Kernel.ReadsKey)
    for (StringRef Key : Keys)
      Key.consumeInteger(0, Result.AllKeys.emplace_back());

  // As in the vendor's build, a kernel that registers a struct gets no other.
  std::vector<HostTiling> Hosts;
  for (const std::string &Header :
       !Headers.empty() || Kernel.Registers
           ? Headers.vec()
           : findHeaders(
                 Kernel,
                 {"BEGIN_TILING_DATA_DEF", "REGISTER_TILING_DATA_CLASS"},
                 Files)) {
    if (auto Contents = Files->getBufferForFile(Header); !Contents)
      return llvm::createStringError("cannot read the tiling header '" +
                                     Header +
                                     "': " + Contents.getError().message());
    const HostTiling &Host = Hosts.emplace_back(Job, Header, Files);
    if (Host.Structs.empty() && !Headers.empty())
      return llvm::createStringError(
          "the tiling header '" + Header +
          "' defines nothing with BEGIN_TILING_DATA_DEF");
  }
  // A tiling function may take its struct from another folder or operator.
  if (Headers.empty() && !Kernel.Registers &&
      defaultStructs(Hosts, Kernel).empty())
    for (const std::string &Source :
         findHeaders(Kernel, {"TilingContext", "Tiling("}, Files))
      if (Hosts.emplace_back(Job, Source, Files).Structs.empty())
        Hosts.pop_back();
  for (const HostTiling &Host : Hosts)
    llvm::append_range(Result.Sources, Host.FilesRead);
  if (!Hosts.empty())
    Text += "#include <kernel_tiling/kernel_tiling.h>\n";
  Text += defineStructs(Hosts, Kernel);

  auto Defaults = defaultStructs(Hosts, Kernel);
  if (Kernel.Registers) {
    Defaults.clear();
    Defaults.insert_range(Kernel.Defaults.keys());
  }
  if (Defaults.size() == 1)
    Text += llvm::formatv(
        "#undef __ASC_TILING_STRUCT\n#define __ASC_TILING_STRUCT {0}\n",
        Defaults.front());
  return Result;
}

void OperatorProject::applyTo(Preprocessor &PP) const {
  if (!Exists)
    return;
  PP.setPredefines(PP.getPredefines() + Prologue);
  if (!CheckedKey.empty())
    PP.setPredefines(PP.getPredefines() +
                     "#undef TILING_KEY_VAR\n#define TILING_KEY_VAR " +
                     CheckedKey + "\n");
  // Otherwise `#if ORIG_DTYPE_X == DT_FLOAT` would hold for want of a `-D`.
  DiagnosticsEngine &Diags = PP.getDiagnostics();
  llvm::append_range(Diags.getDiagnosticOptions().UndefPrefixes, OperandMacros);
  Diags.setSeverity(diag::warn_pp_undef_prefix, diag::Severity::Error, {});
}

void OperatorProject::preprocess(
    const CompilerInvocation &Job, const std::optional<Options> &Opts,
    const FileSystem &Files,
    llvm::function_ref<void(Preprocessor &)> Read) const {
  SmallVector<StringRef> Ours;
  if (Opts)
    Ours.push_back(Prelude);
  if (StringRef(Prologue).contains(TypeMacros))
    Ours.push_back(TypeMacros);
  IgnoringDiagConsumer Quiet;
  SideReader Reader(Job, Job.getFrontendOpts().Inputs.front().getFile(), Files,
                    Quiet, forcedIncludes(Job, Ours, Files));
  if (!Reader.isOpen())
    return;
  Preprocessor &PP = Reader.getPreprocessor();
  if (Opts)
    addPredefines(PP, *Opts);
  applyTo(PP);
  Read(PP);
}

void OperatorProject::addSourcesTo(DependencyCollector &Collector) const {
  for (const std::string &Source : Sources)
    Collector.maybeAddDependency(Source, /*FromModule=*/false,
                                 /*IsSystem=*/false, /*IsModuleFile=*/false,
                                 /*IsMissing=*/false);
}
