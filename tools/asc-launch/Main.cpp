//===- Main.cpp - Runs one launch for the Python package ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc-launch LIBRARY KERNEL REPORTS REQUEST [PROFILE]
//
// Each launch has a process of its own, so that a kernel which crashes or never
// ends cannot harm the interpreter. REQUEST is a file that holds a Request, the
// size of each segment, the Pointers, and the bytes of each segment. After a
// clean run it holds the segments' new bytes. The sanitizer's reports, if any,
// are written to the file REPORTS as a JSON array. PROFILE is a folder, whose
// name may have a colon, unlike one in ASC_OPTIONS.
//
//===----------------------------------------------------------------------===//

#include "Host/Process.h"
#include "Host/Timing.h"
#include "Report/ReportJson.h"
#include "acl/acl.h"
#include "tikicpulib.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <string>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

using namespace asc::emu;
using namespace asc::runtime;

namespace {
struct Request {
  /// Set after a clean run, since a debugger hides the exit status.
  uint64_t HasSucceeded;
  uint32_t Grid[3], Block[3];
  uint64_t DynamicBytes, TilingKey;
  /// The segments are the buffers in GM, and then one for each argument.
  uint64_t NumBuffers, NumArguments, NumPointers;
  /// If there is a workspace, it is one more segment, whose bytes do not
  /// travel.
  uint64_t HasWorkspace, WorkspaceBytes;
};

/// A place in one segment that is to hold the address of a place in another.
struct Pointer {
  uint64_t Holder, HolderOffset, Target, TargetOffset;
};
} // namespace

[[noreturn]] static void quit(const std::string &Message) {
  std::fprintf(stderr, "asc-launch: error: %s\n", Message.c_str());
  std::_Exit(EXIT_FAILURE);
}

static const NamedKernel &findKernel(const std::filesystem::path &Path,
                                     const std::string &Name) {
  // A debugger opens the library by the same name, and would take /dev/fd for
  // its own descriptors.
  void *Library =
      dlopen((std::filesystem::canonical(Path.parent_path()) / Path.filename())
                 .c_str(),
             RTLD_NOW);
  const auto *Kernel = static_cast<const NamedKernel *>(
      Library ? dlsym(Library, "__asc_kernels") : nullptr);
  if (!Kernel)
    quit(dlerror());
  for (; Kernel->Name; ++Kernel)
    if (Kernel->Name == Name)
      return *Kernel;
  quit("a test of a macro such as __DAV_VEC__ or __CCE_AICORE__ hides '" +
       Name + "' from the host, so it cannot be launched");
}

static char *mapRequest(const char *Path) {
  struct stat Status{};
  int File = open(Path, O_RDWR);
  void *Bytes = File < 0 || fstat(File, &Status) != 0
                    ? MAP_FAILED
                    : mmap(nullptr, Status.st_size, PROT_READ | PROT_WRITE,
                           MAP_SHARED, File, 0);
  if (Bytes == MAP_FAILED)
    quit(std::string("cannot map the request: ") + std::strerror(errno));
  return static_cast<char *>(Bytes);
}

static void *allocateWorkspace(uint64_t Bytes) {
  void *Start =
      theDevice().allocate(std::max<uint64_t>(Bytes, 1), Usage::Workspace);
  if (!Start)
    quit("cannot allocate the workspace: " +
         theDevice().whyNotAllocated(Bytes));
  return Start;
}

static void writeReports(const std::vector<Report> &Reports, const char *Path) {
  if (!(std::ofstream(Path) << toTextForPython(Reports) << std::flush))
    quit(std::string("cannot write the reports: ") + std::strerror(errno));
}

int main(int Argc, char **Argv) {
  if (Argc != 5 && Argc != 6)
    quit("only the Python package asc_clang runs this program");
  // A kernel that loops for ever must not outlive the interpreter.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The reports come back as an exception, and not in the user's file.
  if (const char *Options = std::getenv("ASC_OPTIONS"))
    setenv("ASC_OPTIONS",
           (Options + std::string(":json=:detect_leaks=0")).c_str(), true);
  if (Argc == 6)
    profileInto(Argv[5]);
  const NamedKernel &Kernel = findKernel(Argv[1], Argv[2]);

  auto &R = *reinterpret_cast<Request *>(mapRequest(Argv[4]));
  auto *Sizes = reinterpret_cast<uint64_t *>(&R + 1);
  auto *Pointers =
      reinterpret_cast<Pointer *>(Sizes + R.NumBuffers + R.NumArguments);
  char *const Contents = reinterpret_cast<char *>(Pointers + R.NumPointers);

  std::vector<void *> Segments;
  char *Next = Contents;
  for (uint64_t I = 0; I != R.NumBuffers + R.NumArguments; Next += Sizes[I++])
    Segments.push_back(std::memcpy(AscendC::GmAlloc(Sizes[I]), Next, Sizes[I]));
  if (R.HasWorkspace)
    Segments.push_back(allocateWorkspace(R.WorkspaceBytes));
  for (const Pointer *P = Pointers; P != Pointers + R.NumPointers; ++P) {
    char *Address = static_cast<char *>(Segments[P->Target]) + P->TargetOffset;
    std::memcpy(static_cast<char *>(Segments[P->Holder]) + P->HolderOffset,
                static_cast<void *>(&Address), sizeof(Address));
  }

  bool HasErrors = false;
  setReportHandler([&](const std::vector<Report> &Reports, bool /*IsHalted*/) {
    for (const Report &Each : Reports)
      HasErrors |= !Each.IsWarning;
    writeReports(Reports, Argv[3]);
  });
  setTilingKey(R.TilingKey);
  Configuration Config{{R.Grid[0], R.Grid[1], R.Grid[2]},
                       {R.Block[0], R.Block[1], R.Block[2]},
                       R.DynamicBytes,
                       nullptr};
  if (Kernel.Launch(Config, Segments.data() + R.NumBuffers) != 0 ||
      aclrtSynchronizeDevice() != ACL_SUCCESS || HasErrors) {
    // The coverage counts of a kernel that was stopped do not add up, so they
    // must not be written.
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  }

  Next = Contents;
  for (uint64_t I = 0; I != R.NumBuffers; Next += Sizes[I++])
    std::memcpy(Next, Segments[I], Sizes[I]);
  R.HasSucceeded = true;
}
