//===- CommandLine.cpp - Splits a command line between Clang and us -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "asc/Lowering/Lowering.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace llvm;
using namespace llvm::opt;
namespace clangopts = clang::options;

namespace {
enum Flag : uint8_t {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Flags.inc"
#undef OPTION
};
} // namespace

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Flags.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

static constexpr OptTable::Info FlagInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Flags.inc"
#undef OPTION
};

namespace {
struct FlagTable : GenericOptTable {
  FlagTable()
      : GenericOptTable(OptionStrTable, OptionPrefixesTable, FlagInfos) {}
};

class Parser {
public:
  Expected<CommandLine> run(ArrayRef<const char *> Argv);

private:
  Error handleOurs(const Arg &A);
  /// Returns whether Clang should get \p A as it was written.
  Expected<bool> handleClangs(const Arg &A);
  bool handleSanitizers(const Arg &A);
  void addInput(StringRef Path);
  Error chooseChip();

  CommandLine Result;
  StringRef Arch, Product;
  /// The value of the last `-x` that the user gave, and that Clang was given.
  StringRef Language = "none", ClangLanguage = "none";
  bool CxxIsAscend = false;
  bool NeedsChip = false;
  bool Sanitize = true;
};
} // namespace

static bool isLoweredFile(StringRef Path) {
  // Reading a pipe would consume it.
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Text = MemoryBuffer::getFile(Path);
  return Text && loweredArguments((*Text)->getBuffer());
}

void Parser::addInput(StringRef Path) {
  namespace types = clang::driver::types;
  StringRef Extension = sys::path::extension(Path);
  bool IsCxx =
      Language == "none"
          ? types::lookupTypeForExtension(Extension.substr(1)) == types::TY_CXX
          : Language == "c++";
  bool IsAscend = Language == "asc" || (IsCxx && CxxIsAscend) ||
                  (Extension == ".asc" && (IsCxx || Language == "none"));
  bool IsLowered = (IsCxx || IsAscend) && isLoweredFile(Path);

  Result.HasInputs = true;
  NeedsChip |= IsAscend && !IsLowered;
  if (IsAscend || IsLowered)
    Result.AscendInputs.insert(Path);
  StringRef ForClang = IsAscend ? "c++" : Language;
  if (std::exchange(ClangLanguage, ForClang) != ForClang)
    Result.ClangArgs.push_back(("-x" + ForClang).str());
  Result.ClangArgs.emplace_back(Path);
}

/// Takes `asc` out of a `-fsanitize=` or `-fno-sanitize=` list.
bool Parser::handleSanitizers(const Arg &A) {
  bool Enables = A.getOption().matches(clangopts::OPT_fsanitize_EQ);
  for (StringRef Value : A.getValues()) {
    if (Value == "asc" || (Value == "all" && !Enables))
      Sanitize = Enables;
    if (Value != "asc")
      Result.ClangArgs.push_back((A.getSpelling() + Value).str());
  }
  return false;
}

/// Whether `-W<Flag>` controls one of our checks.
static bool isOurWarning(StringRef Flag) {
  Flag.consume_front("no-");
  Flag.consume_front("error=");
  return Flag == "asc" || Flag.starts_with("asc-");
}

Expected<bool> Parser::handleClangs(const Arg &A) {
  const Option &O = A.getOption();
  Result.HasOptimizationLevel |= O.matches(clangopts::OPT_O_Group);
  switch (O.getID()) {
  case clangopts::OPT_INPUT:
    addInput(A.getValue());
    return false;
  case clangopts::OPT_x:
    Language = A.getValue();
    return false;
  case clangopts::OPT_W_Joined:
    if (!isOurWarning(A.getValue()))
      return true;
    Result.PluginArgs.push_back(std::string("W") + A.getValue());
    return false;
  case clangopts::OPT_fsanitize_EQ:
  case clangopts::OPT_fno_sanitize_EQ:
    return handleSanitizers(A);
  case clangopts::OPT_help:
    Result.WantsHelp = true;
    return false;
  case clangopts::OPT__version:
    Result.WantsVersion = true;
    return true;
  case clangopts::OPT_save_temps_EQ:
  case clangopts::OPT_no_integrated_cpp:
    return createStringError("'" + A.getSpelling() +
                             "' is not supported; --emit-source writes the "
                             "intermediate source");
  default:
    return true;
  }
}

Error Parser::handleOurs(const Arg &A) {
  const Option &O = A.getOption();
  if (O.matches(OPT_NotEmulated))
    return createStringError("'" + A.getSpelling() +
                             "' is not supported by emulation");
  switch (O.getID()) {
  case OPT_emit_source:
    Result.EmitSource = true;
    break;
  case OPT_npu_arch:
    Arch = A.getValue();
    break;
  case OPT_npu_soc:
    Product = A.getValue();
    break;
  case OPT_enable_simt:
  case OPT_free_api_scratch:
  case OPT_free_vf_stack:
    Result.PluginArgs.emplace_back(O.getName());
    break;
  case OPT_dc:
    Result.ClangArgs.emplace_back("-c");
    break;
  case OPT_static_lib:
    Result.ClangArgs.emplace_back("--emit-static-lib");
    break;
  case OPT_run_mode:
    if (!is_contained({"npu", "sim", "cpu"}, StringRef(A.getValue())))
      return createStringError(Twine("unknown run mode '") + A.getValue() +
                               "'; valid values are npu, sim, cpu");
    if (StringRef(A.getValue()) == "cpu")
      Result.ClangArgs.emplace_back("-DASCENDC_CPU_DEBUG=1");
    break;
  default:
    break;
  }
  return Error::success();
}

Error Parser::chooseChip() {
  if (Arch.empty() && !Product.empty()) {
    if (Product.starts_with_insensitive("Ascend910B") ||
        Product.starts_with_insensitive("Ascend910_93"))
      Arch = "dav-2201";
    else if (Product.starts_with_insensitive("Ascend950"))
      Arch = "dav-3510";
    else
      return createStringError("unknown product '" + Product +
                               "'; valid values start with Ascend910B, "
                               "Ascend910_93 or Ascend950");
  }
  if (Arch.empty() && NeedsChip)
    return createStringError(
        "Ascend C needs a chip: pass --npu-arch= with one of " + chipNames());
  if (Arch.empty())
    return Error::success();
  Result.PluginArgs.push_back(("npu-arch=" + Arch).str());
  return Options::parse(Result.PluginArgs).takeError();
}

Expected<CommandLine> Parser::run(ArrayRef<const char *> Argv) {
  FlagTable Ours;
  InputArgList Args(Argv.begin(), Argv.end());
  // This one flag also applies to the inputs before it.
  CxxIsAscend =
      is_contained(Argv, Ours.getOption(OPT_aicore_lang).getPrefixedName());

  for (unsigned Index = 0; Index < Argv.size();) {
    unsigned First = Index;
    std::unique_ptr<Arg> A = Ours.ParseOneArg(Args, Index);
    if (A && !is_contained({OPT_INPUT, OPT_UNKNOWN}, A->getOption().getID())) {
      if (Error E = handleOurs(*A))
        return std::move(E);
      continue;
    }
    if (A) {
      Index = First;
      A = clang::getDriverOptTable().ParseOneArg(
          Args, Index, Visibility(clangopts::ClangOption));
    }
    if (!A)
      return createStringError(Twine("argument to '") + Argv[First] +
                               "' is missing");
    Expected<bool> Forward = handleClangs(*A);
    if (!Forward)
      return Forward.takeError();
    if (*Forward)
      append_range(Result.ClangArgs, Argv.slice(First, Index - First));
  }

  if (!Sanitize)
    Result.PluginArgs.emplace_back("no-sanitize");
  if (Error E = chooseChip())
    return std::move(E);
  return std::move(Result);
}

Expected<CommandLine> CommandLine::parse(ArrayRef<const char *> Args) {
  return Parser().run(Args);
}

void CommandLine::printHelp(raw_ostream &OS) {
  FlagTable().printHelp(OS, "asc-clang --npu-arch=<chip> [options] file...",
                        "Checks Ascend C and compiles it to run on this CPU");
  OS << R"(
CLANG'S OPTIONS (see clang++ --help) all apply, with these additions:
  -x asc                  Treat the following files as Ascend C
  -fno-sanitize=asc       Keep only the run-time checks that protect the host
  -W[no-]asc-<check>      Turn a static check on or off
  -W[no-]error=asc-<check>
                          Make its findings errors or warnings
)";
}
