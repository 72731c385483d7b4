//===- CommandLine.cpp - Splits a command line between Clang and us -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Compiler.h"
#include "InputKinds.h"
#include "asc/Intrinsics/Lowerings.h"
#include "asc/Lowering/Lowering.h"
#include "asc/Operator/OperatorProject.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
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
  Error readGlobalFlags(const InputArgList &Ours);
  void handleOurs(const Arg &A);
  void handleClangs(const Arg &A, ArrayRef<const char *> Written);
  void handleOneSided(const Arg &A, ArrayRef<const char *> Written);
  void handleSanitizers(const Arg &A);
  bool deferVendorHeaders(StringRef Directory);
  void addInput(StringRef Path);
  void chooseChip();

  template <typename Range> void forVendor(const Range &Args) {
    for (StringRef Argument : Args)
      Result.VendorArgs.emplace_back(Argument);
  }

  /// Notes something that we cannot do, though the vendor's compiler may.
  void lack(const Twine &What) {
    if (Result.Unsupported.empty())
      Result.Unsupported = What.str();
  }

  CommandLine Result;
  StringRef Arch, Product;
  /// The chip that those two choose, once it is known to exist.
  const Chip *Target = nullptr;
  /// The value of the last `-x` that the user gave, and that Clang was given.
  StringRef Language = "none", ClangLanguage = "none";
  /// Between `-Xaicore-start` or `-Xhost-start` and its end, the flag of our
  /// compiler that takes a macro for that side.
  StringRef SideFlag;
  bool CxxIsAscend = false;
  bool NamesChip = false;
  bool NeedsChip = false;
  bool Sanitize = true;
};
} // namespace

void Parser::addInput(StringRef Path) {
  namespace types = clang::driver::types;
  StringRef Extension = sys::path::extension(Path);
  bool IsCxx =
      Language == "none"
          ? types::lookupTypeForExtension(Extension.substr(1)) == types::TY_CXX
          : Language == "c++";
  bool IsAscend = Language == "asc" || Language == "cce" ||
                  (IsCxx && CxxIsAscend) ||
                  (hasAscendExtension(Path) && (IsCxx || Language == "none"));
  std::string Text = IsCxx || IsAscend ? textOf(Path) : "";
  bool IsLowered = loweredArguments(Text).has_value();
  // Operator projects keep their kernels in .cpp files.
  IsAscend |= IsCxx && Language == "none" && NamesChip && !Result.ForVendor &&
              hasDeviceCode(Text);

  Result.HasInputs = true;
  NeedsChip |= IsAscend && !IsLowered;
  if (IsAscend || IsLowered) {
    Result.AscendInputs.emplace_back(Path);
    Result.VendorInputs.push_back(Result.VendorArgs.size() - 1);
  }
  if (IsAscend && Result.ForVendor && Path == "-")
    lack("standard input can be read only once");
  StringRef ForClang = IsAscend ? "c++" : Language;
  if (std::exchange(ClangLanguage, ForClang) != ForClang)
    Result.ClangArgs.push_back(("-x" + ForClang).str());
  Result.ClangArgs.emplace_back(Path);
}

/// Takes `asc` out of a `-fsanitize=` or `-fno-sanitize=` list.
void Parser::handleSanitizers(const Arg &A) {
  bool Enables = A.getOption().matches(clangopts::OPT_fsanitize_EQ);
  for (StringRef Value : A.getValues()) {
    if (Value == "asc" || (Value == "all" && !Enables))
      Sanitize = Enables;
    if (Value != "asc")
      forVendor(ArrayRef(
          Result.ClangArgs.emplace_back((A.getSpelling() + Value).str())));
  }
}

/// Whether `-W<Flag>` controls one of our checks.
static bool isOurWarning(StringRef Flag) {
  Flag.consume_front("no-");
  Flag.consume_front("error=");
  return Flag == "asc" || Flag.starts_with("asc-");
}

/// Whether the flag \p Name hardens or arranges the machine code, and changes
/// nothing that a correct program can see.
static bool onlyShapesCode(StringRef Name) {
  if (!Name.consume_front("f"))
    return Name == "march=" || Name == "mtune=";
  Name.consume_front("no-");
  return any_of(std::array{"stack-", "cf-protection", "trapv", "PIE", "pie",
                           "plt", "common", "omit-frame-pointer", "inline",
                           "function-sections", "data-sections", "unroll-",
                           "strict-aliasing", "unwind-tables",
                           "asynchronous-unwind-tables"},
                [&](StringRef Start) { return Name.starts_with(Start); });
}

/// Host and device code are compiled together, so a flag for one side is taken
/// only if it is a macro, or if the other side can come to no harm by it.
void Parser::handleOneSided(const Arg &A, ArrayRef<const char *> Written) {
  using namespace clangopts;
  const Option &O = A.getOption();
  if (O.matches(OPT_D) || O.matches(OPT_U))
    Result.CompilerArgs.push_back(
        (SideFlag + O.getName() + A.getValue()).str());
  else if (any_of(std::array{OPT_O, OPT_O0, OPT_g_Group, OPT_W_Group, OPT_w,
                             OPT_I, OPT_isystem, OPT_std_EQ, OPT_fPIC, OPT_fpic,
                             OPT_fvisibility_EQ, OPT_fvisibility_inlines_hidden,
                             OPT_pthread, OPT_Link_Group, OPT_Wl_COMMA, OPT_L,
                             OPT_l},
                  [&](ID Harmless) { return O.matches(Harmless); }))
    append_range(Result.ClangArgs, Written);
  else if (onlyShapesCode(O.getName()))
    return;
  else
    lack("'" + A.getSpelling() +
         "' cannot apply to only the host or only the device");
}

/// If \p Directory is among the vendor's own headers, has them searched after
/// ours. They then add only what we lack, such as tensor_api.
bool Parser::deferVendorHeaders(StringRef Directory) {
  std::vector<std::string> Folders = vendorHeaderFolders(Directory);
  for (const std::string &Folder : Folders)
    Result.ClangArgs.push_back("-idirafter" + Folder);
  return !Folders.empty();
}

void Parser::handleClangs(const Arg &A, ArrayRef<const char *> Written) {
  const Option &O = A.getOption();
  if (O.matches(clangopts::OPT_W_Joined) && isOurWarning(A.getValue())) {
    Result.PluginArgs.push_back(std::string("W") + A.getValue());
    return;
  }
  if (O.matches(clangopts::OPT_fsanitize_EQ) ||
      O.matches(clangopts::OPT_fno_sanitize_EQ))
    return handleSanitizers(A);
  if (O.matches(clangopts::OPT_x)) {
    // Our CMake rules say `-x c++` only because ccache needs it.
    Language = A.getValue();
    return forVendor(std::array<StringRef, 2>{
        "-x", CxxIsAscend && Language == "c++" ? "asc" : Language});
  }

  // Clang must not see it, or it would take our flags for files.
  if (O.matches(clangopts::OPT__DASH_DASH)) {
    for (StringRef File : A.getValues()) {
      std::string Path =
          (File.starts_with('-') && File != "-" ? "./" : "") + File.str();
      forVendor(ArrayRef(Path));
      addInput(Path);
    }
    return;
  }

  if (!O.matches(clangopts::OPT__HASH_HASH_HASH))
    forVendor(Written);
  Result.HasOptimizationLevel |= O.matches(clangopts::OPT_O_Group);
  Result.StaticRuntime |= O.matches(clangopts::OPT_static);
  Result.PrintsJobs |= O.matches(clangopts::OPT__HASH_HASH_HASH);
  Result.WantsHelp |= O.matches(clangopts::OPT_help);
  Result.WantsVersion |= O.matches(clangopts::OPT__version);
  if (O.matches(clangopts::OPT_o))
    Result.Output = A.getValue();
  if (O.matches(clangopts::OPT_target))
    Result.Processor = Triple(A.getValue()).getArch();
  Result.WritesDependencies |=
      O.matches(clangopts::OPT_MD) || O.matches(clangopts::OPT_MMD);
  if (O.matches(clangopts::OPT_MF))
    Result.DependencyFile = A.getValue();

  bool SavesTemps = O.matches(clangopts::OPT_save_temps_EQ) ||
                    O.matches(clangopts::OPT_no_integrated_cpp);
  bool OnlyVendorNeeds =
      SavesTemps || O.matches(clangopts::OPT_UNKNOWN) ||
      O.matches(clangopts::OPT_M_Group) || O.matches(clangopts::OPT_mllvm) ||
      O.matches(clangopts::OPT_Xclang) || O.matches(clangopts::OPT_v);
  if (Result.ForVendor && OnlyVendorNeeds && !O.matches(clangopts::OPT_M) &&
      !O.matches(clangopts::OPT_MM))
    return;
  if (O.matches(clangopts::OPT_mllvm)) {
    if (A.containsValue("-cce-aicore-dcci-before-kernel-end=false"))
      Result.PluginArgs.emplace_back("cce-no-dcache-flush");
    if (A.containsValue("-cce-aicore-dcci-insert-for-scalar") ||
        A.containsValue("-cce-aicore-dcci-insert-for-scalar=true"))
      Result.PluginArgs.emplace_back("cleans-at-access");
  }
  // These are for the vendor's LLVM, which has options that ours lacks.
  if (O.matches(clangopts::OPT_mllvm) &&
      !cl::getRegisteredOptions().count(
          StringRef(A.getValue()).ltrim('-').split('=').first))
    return;
  if (SavesTemps)
    lack("'" + A.getSpelling() +
         "' is not supported; --emit-source writes the intermediate source");
  else if (O.matches(clangopts::OPT_INPUT))
    addInput(A.getValue());
  else if ((O.matches(clangopts::OPT_I) || O.matches(clangopts::OPT_isystem)) &&
           deferVendorHeaders(A.getValue()))
    return;
  else if (O.matches(clangopts::OPT_I) && holdsBindingHeaders(A.getValue()))
    append_range(Result.ClangArgs, std::array{"-isystem", A.getValue()});
  else if (!SideFlag.empty())
    handleOneSided(A, Written);
  else
    append_range(Result.ClangArgs, Written);
}

/// The name of the chip that has \p Core, such as `dav-c220-vec`; failing that,
/// \p Core itself.
static StringRef chipOfCore(StringRef Core) {
  for (const Chip &C : Chips)
    if (Core == C.CoreName || Core.rsplit('-').first == C.CoreName)
      return C.Name;
  return Core;
}

void Parser::handleOurs(const Arg &A) {
  const Option &O = A.getOption();
  switch (O.getID()) {
  case OPT_npu_arch:
    Arch = A.getValue();
    break;
  case OPT_aicore_arch:
    Arch = chipOfCore(A.getValue());
    break;
  case OPT_tuning:
    // A slip in one of these would go unnoticed, and change what is checked.
    for (StringRef Known : {"auto-sync", "disable-asc-reserved-ubuf",
                            "disable-vf-stack-reserved-ubuf"})
      if (Known.edit_distance(StringRef(A.getValue()).split('=').first) <= 2)
        lack("unknown argument '" + A.getSpelling() + A.getValue() +
             "'; did you mean '--cce-" + Known + "'?");
    break;
  case OPT_npu_soc:
    Product = A.getValue();
    break;
  case OPT_enable_simt:
  case OPT_free_api_scratch:
  case OPT_free_vf_stack:
  case OPT_no_cache_flush:
    Result.PluginArgs.emplace_back(O.getName());
    break;
  case OPT_res_usage:
    Result.PluginArgs.emplace_back("Wasc-resource-usage");
    break;
  case OPT_auto_sync:
  case OPT_auto_sync_EQ:
    erase(Result.PluginArgs, "cce-auto-sync=off");
    if (A.containsValue("off") || A.containsValue("false"))
      Result.PluginArgs.emplace_back("cce-auto-sync=off");
    else if (A.getNumValues() != 0 && !A.containsValue("on") &&
             !A.containsValue("true"))
      lack(Twine("unknown value '") + A.getValue() +
           "' of --cce-auto-sync; valid values are on, off");
    break;
  case OPT_dc:
    Result.ClangArgs.emplace_back("-c");
    break;
  case OPT_static_lib:
    Result.ClangArgs.emplace_back("--emit-static-lib");
    break;
  case OPT_run_mode:
    if (StringRef(A.getValue()) == "cpu")
      Result.ClangArgs.emplace_back("-DASCENDC_CPU_DEBUG=1");
    else if (!is_contained({"npu", "sim"}, StringRef(A.getValue())))
      lack(Twine("unknown run mode '") + A.getValue() +
           "'; valid values are npu, sim, cpu");
    break;
  case OPT_Xaicore_start:
    SideFlag = DeviceMacroFlag;
    break;
  case OPT_Xhost_start:
    SideFlag = HostMacroFlag;
    break;
  case OPT_Xaicore_end:
  case OPT_Xhost_end:
    SideFlag = "";
    break;
  case OPT_aicore_only:
    if (!Result.ForVendor)
      lack("'--aicore-only' is not supported by emulation");
    break;
  default:
    break;
  }
}

void Parser::chooseChip() {
  if (Arch.empty() && Product.empty()) {
    if (NeedsChip)
      lack("Ascend C needs a chip: pass --npu-arch= with one of " +
           chipNames());
    return;
  }
  // The vendor's compiler may know a product that is newer than our table.
  if (Arch.empty() || !(Product.empty() || Result.ForVendor))
    Result.PluginArgs.push_back(("npu-soc=" + Product).str());
  if (!Arch.empty())
    Result.PluginArgs.push_back(("npu-arch=" + Arch).str());
  if (Expected<Options> Parsed = Options::parse(Result.PluginArgs))
    Target = Parsed->Target;
  else
    lack(toString(Parsed.takeError()));
}

/// Reads the flags that apply to the whole command line, wherever they stand.
Error Parser::readGlobalFlags(const InputArgList &Ours) {
  CxxIsAscend = Ours.hasArg(OPT_aicore_lang);
  NamesChip = Ours.hasArg(OPT_npu_arch, OPT_npu_soc, OPT_aicore_arch);
  for (const std::string &Header : Ours.getAllArgValues(OPT_tiling_header))
    Result.CompilerArgs.push_back(TilingHeaderFlag.str() + Header);
  Result.WantsProducts = Ours.hasArg(OPT_print_products);
  Result.EmitSource = Ours.hasArg(OPT_emit_source);
  Result.StaticRuntime = Ours.hasArg(OPT_static_libasc);
  for (const Arg *A :
       Ours.filtered(OPT_launchers, OPT_cache_objects, OPT_describe_kernels,
                     OPT_instantiate, OPT_list_inputs, OPT_coverage_dir))
    Result.CompilerArgs.push_back(A->getAsString(Ours));
  if (Ours.hasArg(OPT_coverage_dir))
    Result.ClangArgs.emplace_back("--coverage");
  for (const Arg *A :
       Ours.filtered(OPT_cache_objects, OPT_list_inputs, OPT_weak_references))
    Result.PlainArgs.push_back(A->getAsString(Ours));
  Result.Operator = Ours.getLastArgValue(OPT_operator_name);
  if (!Result.Operator.empty())
    Result.ClangArgs.push_back(
        ("-D" + OperatorMacro + "=" + Result.Operator).str());
  Result.Includer = Ours.getLastArgValue(OPT_included_by);
  Result.OtherTypes = Ours.getAllArgValues(OPT_other_types);
  Result.VendorCompiler = Ours.getLastArgValue(OPT_vendor_compiler);

  StringRef Backend = Ours.getLastArgValue(OPT_backend, "emu");
  if (Backend == "bisheng")
    Result.ForVendor = true;
  else if (Backend != "emu")
    return createStringError("unknown back end '" + Backend +
                             "'; valid values are emu, bisheng");
  Result.LowersBuiltins = Ours.hasArg(OPT_lower_builtins);
  if (Result.LowersBuiltins && !Result.ForVendor)
    return createStringError("'-fasc-lower-builtins' needs --backend=bisheng");
  return Error::success();
}

Expected<CommandLine> Parser::run(ArrayRef<const char *> Argv) {
  FlagTable Ours;
  unsigned MissingIndex = 0, MissingCount = 0;
  InputArgList Args = Ours.ParseArgs(Argv, MissingIndex, MissingCount);
  if (Error E = readGlobalFlags(Args))
    return std::move(E);

  for (unsigned Index = 0; Index < Argv.size();) {
    // As in Clang, an empty argument means nothing.
    if (StringRef(Argv[Index]).empty()) {
      ++Index;
      continue;
    }
    unsigned First = Index;
    std::unique_ptr<Arg> A = Ours.ParseOneArg(Args, Index);
    bool IsClangs =
        A && is_contained({OPT_INPUT, OPT_UNKNOWN}, A->getOption().getID());
    if (IsClangs) {
      Index = First;
      A = clang::getDriverOptTable().ParseOneArg(
          Args, Index, Visibility(clangopts::ClangOption));
    }
    if (!A)
      return createStringError(Twine("argument to '") + Argv[First] +
                               "' is missing");

    ArrayRef<const char *> Written = Argv.slice(First, Index - First);
    if (IsClangs) {
      handleClangs(*A, Written);
    } else if (!A->getOption().matches(OPT_Ours)) {
      forVendor(Written);
      handleOurs(*A);
    }
  }

  if (!Sanitize)
    Result.PluginArgs.emplace_back("no-sanitize");
  chooseChip();
  if (!Result.AscendInputs.empty() &&
      !is_contained({Triple::x86_64, Triple::aarch64}, Result.Processor))
    lack("Ascend C is emulated only on x86-64 and AArch64");
  if (Result.LowersBuiltins && NeedsChip && Target != &loweredChip())
    return createStringError(Twine("'-fasc-lower-builtins' needs --npu-arch=") +
                             loweredChip().Name);
  if (!Result.ForVendor && !Result.Unsupported.empty())
    return createStringError(Result.Unsupported);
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
