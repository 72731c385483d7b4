//===- Package.cpp - The operators within a library -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A definition may have hundreds of sets of types and tiling keys, of which a
// test uses a few. So a library holds only the host half and the compiler's
// flags, and each kernel is compiled when it is first called.
//
//===----------------------------------------------------------------------===//

#include "Host/Aclnn/Package.h"
#include "Host/Aclnn/Arguments.h"
#include "Host/Process.h"
#include "Host/Version.h"

#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace asc;
using namespace asc::runtime;

static constexpr int ManifestVersion = 1;

[[noreturn]] static void fail(std::string Message) {
  throw AclnnFailure{ACLNN_ERR_INNER_FIND_KERNEL_ERROR, std::move(Message)};
}

bool host::announcePackage(const char *Version, const char *Name) {
  requireOwnVersion(Version);
  const Product *Named = findProduct(Name);
  if (Named)
    theDevice().load(*Named->Target, Named, /*IsChecked=*/true);
  return Named;
}

static void *openLibrary(const std::string &Path) {
  void *Library = dlopen(Path.c_str(), RTLD_NOW);
  if (!Library)
    fail(dlerror());
  return Library;
}

/// Each host half is a library of its own, since operators use the same names
/// for different things. Some have several operators.
static const DefinedOperator &loadHost(const host::PackagedOperator &Packaged,
                                       const std::string &Name) {
  static auto &ByHost =
      *new std::map<const char *, std::map<std::string, DefinedOperator>>;
  if (!ByHost.count(Packaged.HostBegin)) {
    // The file stays open, so that no later library gets the same path.
    int File = memfd_create(Name.c_str(), MFD_CLOEXEC);
    ssize_t Size = Packaged.HostEnd - Packaged.HostBegin;
    if (File < 0 || write(File, Packaged.HostBegin, Size) != Size)
      fail(format("cannot load its host half: %s", std::strerror(errno)));
    forgetOperators();
    openLibrary(format("/proc/%d/fd/%d", getpid(), File));
    ByHost[Packaged.HostBegin] = definedOperators();
  }
  const auto &Operators = ByHost[Packaged.HostBegin];
  auto Found = Operators.find(Name);
  if (Found == Operators.end() || !Found->second.Functions.Tile)
    fail(Name + " has no tiling function");
  return Found->second;
}

static Json readManifest(const char *Text) {
  Json Manifest = Json::parse(Text);
  if (Manifest.at("version") != ManifestVersion)
    fail("its library is from a newer asc-clang; build it again");
  return Manifest;
}

LoadedOperator::LoadedOperator(const host::PackagedOperator &Packaged)
    : Manifest(readManifest(Packaged.Manifest)),
      Defined(loadHost(Packaged, Manifest.at("name"))) {
  Json Description = describeOperator(Defined);
  for (Json &Each : Description["configs"])
    if (Each["series"] == Manifest.at("series"))
      Config = std::move(Each);
  if (Config.is_null())
    fail(Defined.Name + " is not defined for " +
         Manifest.at("series").get<std::string>());
}

LoadedOperator &LoadedOperator::get(const host::PackagedOperator &Packaged) {
  static std::mutex Loading;
  static auto &All =
      *new std::map<const host::PackagedOperator *, LoadedOperator *>;
  std::scoped_lock Lock(Loading);
  LoadedOperator *&Loaded = All[&Packaged];
  if (!Loaded)
    Loaded = new LoadedOperator(Packaged);
  return *Loaded;
}

/// The same macros as Config.macros gives in the Python package.
std::vector<std::string> LoadedOperator::flagsFor(const Json &Variant,
                                                  uint64_t Key) const {
  std::vector<std::string> Flags;
  std::set<std::string> Names;
  auto Choice = Variant.begin();
  for (const char *Side : {"inputs", "outputs"})
    for (const Json &Operand : Config[Side]) {
      std::string Name = Operand["name"], Type = (*Choice)["type"],
                  Format = (*Choice++)["format"];
      for (char &Letter : Name)
        Letter = static_cast<char>(std::toupper(Letter));
      if (!Names.insert(Name).second)
        continue;
      Flags.push_back(format("-DORIG_DTYPE_%s=%s", Name.c_str(), Type.c_str()));
      Flags.push_back(
          format("-DFORMAT_%s=FORMAT_%s", Name.c_str(), Format.c_str()));
    }
  Flags.push_back(format("-DTILING_KEY_VAR=%luUL", Key));
  return Flags;
}

const CompiledKernel &LoadedOperator::kernel(const Json &Variant,
                                             uint64_t Key) {
  std::vector<std::string> Flags = flagsFor(Variant, Key);
  std::scoped_lock Lock(Mutex);
  auto Found = Kernels.find(Flags);
  if (Found == Kernels.end())
    Found = Kernels.emplace(Flags, compile(Flags, Key)).first;
  return Found->second;
}

namespace {
struct TemporaryDirectory {
  TemporaryDirectory() {
    if (!mkdtemp(Path.data()))
      fail(format("cannot make '%s': %s", Path.c_str(), std::strerror(errno)));
  }
  ~TemporaryDirectory() {
    std::error_code Ignored;
    std::filesystem::remove_all(Path, Ignored);
  }

  std::string Path =
      std::filesystem::temp_directory_path() / "asc-clang-XXXXXX";
};
} // namespace

/// Its diagnostics go to our standard error.
static bool runProgram(std::vector<std::string> Command) {
  std::vector<char *> Argv;
  Argv.reserve(Command.size() + 1);
  for (std::string &Word : Command)
    Argv.push_back(Word.data());
  Argv.push_back(nullptr);
  pid_t Child = 0;
  if (int Error =
          posix_spawn(&Child, Argv[0], nullptr, nullptr, Argv.data(), environ))
    fail(format("cannot run '%s': %s", Argv[0], std::strerror(Error)));
  int Status = 0;
  return TEMP_FAILURE_RETRY(waitpid(Child, &Status, 0)) == Child && Status == 0;
}

CompiledKernel LoadedOperator::compile(std::vector<std::string> Flags,
                                       uint64_t Key) const {
  // The two halves must agree on the tiling struct.
  for (const auto &[Path, Changed] : Manifest.at("host_files").items())
    if (struct stat Now{};
        stat(Path.c_str(), &Now) != 0 ||
        Now.st_mtim.tv_sec * 1000000000 + Now.st_mtim.tv_nsec !=
            Changed.get<int64_t>())
      fail("'" + Path + "' has changed or is gone; build the library again");

  TemporaryDirectory Scratch;
  std::string Library = Scratch.Path + "/kernel.so",
              Table = Scratch.Path + "/kernel.json";
  std::vector<std::string> Command = Manifest.at("command");
  Command.insert(Command.begin() + 1, Flags.begin(), Flags.end());
  if (const char *Folder = std::getenv("ASC_COVERAGE"); Folder && *Folder)
    Command.push_back(std::string("-fasc-coverage-dir=") + Folder);
  Command.insert(Command.end(),
                 {"-fasc-describe-kernels=" + Table, "-o", Library});
  if (!runProgram(Command))
    fail(format("the kernel does not compile for the tiling key %lu; the "
                "compiler has said why",
                Key));

  const Json Description = Json::parse(std::ifstream(Table));
  if (std::set<uint64_t> Keys =
          Description.value("tiling_keys", std::set<uint64_t>{Key});
      !Keys.count(Key))
    fail(format("the tiling function gives the key %lu, but the kernel has "
                "only %s",
                Key, Description["tiling_keys"].dump().c_str()));

  std::string Wanted = Config["kernel"];
  const auto *Entry = static_cast<const emu::NamedKernel *>(
      dlsym(openLibrary(Library), "__asc_kernels"));
  for (; Entry && Entry->Name; ++Entry) {
    // It may be `extern "C"` within a namespace.
    std::string_view Name = Entry->Name;
    if (Name.substr(Name.rfind(':') + 1) != Wanted)
      continue;
    const Json &Parameters = Description["kernels"][Entry->Name];
    CompiledKernel Found{Entry, Parameters.size(), 0};
    if (!Parameters.empty())
      for (const Json &Struct : Parameters.back()["read_as"])
        Found.TilingBytes =
            std::max(Found.TilingBytes, Struct["size"].get<size_t>());
    return Found;
  }
  fail("its source has no kernel '" + Wanted + "'");
}
