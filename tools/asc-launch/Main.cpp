//===- Main.cpp - Runs one launch for the Python package ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc-launch LIBRARY KERNEL REPORTS REQUEST SOCKET [PROFILE]
//
// Each launch has a process of its own, so that a kernel which crashes or never
// ends cannot harm the interpreter. REQUEST is a file that holds a Request, the
// size of each segment, the Pointers, and the Pieces. The sanitizer's reports,
// if any, are written to the file REPORTS as a JSON array. PROFILE is a folder,
// whose name may have a colon, unlike one in ASC_OPTIONS.
//
// The pieces' bytes travel through the descriptor SOCKET, so that GM is their
// only copy. This program sends '<' to ask for the inputs. After a clean run it
// sends '>' and the results, which count only if it then exits with 0.
//
//===----------------------------------------------------------------------===//

#include "Host/Process.h"
#include "Host/Timing.h"
#include "Report/ReportJson.h"
#include "acl/acl.h"
#include "tikicpulib.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <string>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

using namespace asc::emu;
using namespace asc::runtime;

namespace {
struct Request {
  uint32_t Grid[3], Block[3];
  uint64_t DynamicBytes, TilingKey;
  /// The segments are the buffers in GM, and then one for each argument.
  uint64_t NumBuffers, NumArguments, NumPointers;
  /// The pieces of the results follow those of the inputs.
  uint64_t NumInputs, NumResults;
  /// If there is a workspace, it is one more segment, whose bytes do not
  /// travel.
  uint64_t HasWorkspace, WorkspaceBytes;
};

/// A place in one segment that is to hold the address of a place in another.
struct Pointer {
  uint64_t Holder, HolderOffset, Target, TargetOffset;
};

/// The bytes of one array or value. Those of one segment may overlap.
struct Piece {
  uint64_t Segment, Offset, Size;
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
    quit(std::string(dlerror()) + "; if asc-clang has been updated since the "
                                  "kernel was loaded, compile it again");
  for (; Kernel->Name; ++Kernel)
    if (Kernel->Name == Name)
      return *Kernel;
  quit("a test of a macro such as __DAV_VEC__ or __CCE_AICORE__ hides '" +
       Name + "' from the host, so it cannot be launched");
}

static const char *mapRequest(const char *Path) {
  struct stat Status{};
  int File = open(Path, O_RDONLY);
  void *Bytes =
      File < 0 || fstat(File, &Status) != 0
          ? MAP_FAILED
          : mmap(nullptr, Status.st_size, PROT_READ, MAP_SHARED, File, 0);
  if (Bytes == MAP_FAILED)
    quit(std::string("cannot map the request: ") + std::strerror(errno));
  return static_cast<char *>(Bytes);
}

/// Calls \p Transfer, which is send() or recv(), until all has travelled.
template <typename Function, typename Byte>
static void transferAll(Function Transfer, int Socket, Byte *Next,
                        uint64_t Size) {
  for (Byte *End = Next + Size; Next != End;) {
    ssize_t Done = Transfer(Socket, Next, End - Next, MSG_NOSIGNAL);
    if (Done > 0)
      Next += Done;
    else if (Done == 0 || errno != EINTR)
      quit("the interpreter has gone");
  }
}

/// Sends bytes that are not needed again, and gives up their pages on the way.
/// The interpreter holds results back until this process has ended, so it needs
/// the room.
static void sendAndRelease(int Socket, char *Next, uint64_t Size) {
  // A multiple of any size of page.
  constexpr uint64_t Step = 2 << 20;
  for (char *End = Next + Size; Next != End;) {
    uint64_t Bytes = std::min<uint64_t>(
        End - Next, Step - (reinterpret_cast<uintptr_t>(Next) % Step));
    transferAll(send, Socket, Next, Bytes);
    if (Bytes == Step)
      madvise(Next, Step, MADV_DONTNEED);
    Next += Bytes;
  }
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
  if (Argc != 6 && Argc != 7)
    quit("only the Python package asc_clang runs this program");
  // A kernel that loops for ever must not outlive the interpreter.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The reports come back as an exception, and not in the user's file.
  if (const char *Options = std::getenv("ASC_OPTIONS"))
    setenv("ASC_OPTIONS",
           (Options + std::string(":json=:detect_leaks=0")).c_str(), true);
  if (Argc == 7)
    profileInto(Argv[6]);
  const NamedKernel &Kernel = findKernel(Argv[1], Argv[2]);

  const auto &R = *reinterpret_cast<const Request *>(mapRequest(Argv[4]));
  const auto *Sizes = reinterpret_cast<const uint64_t *>(&R + 1);
  const auto *Pointers =
      reinterpret_cast<const Pointer *>(Sizes + R.NumBuffers + R.NumArguments);
  const auto *Inputs =
      reinterpret_cast<const Piece *>(Pointers + R.NumPointers);
  const Piece *Results = Inputs + R.NumInputs, *End = Results + R.NumResults;
  int Socket = std::stoi(Argv[5]);

  std::vector<void *> Segments(R.NumBuffers + R.NumArguments);
  std::transform(Sizes, Sizes + Segments.size(), Segments.begin(),
                 [](uint64_t Size) { return AscendC::GmAlloc(Size); });
  auto StartOf = [&](const Piece &Of) {
    return static_cast<char *>(Segments[Of.Segment]) + Of.Offset;
  };
  transferAll(send, Socket, "<", 1);
  for (const Piece *Each = Inputs; Each != Results; ++Each)
    transferAll(recv, Socket, StartOf(*Each), Each->Size);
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

  transferAll(send, Socket, ">", 1);
  for (const Piece *Each = Results; Each != End; ++Each) {
    if (std::any_of(Each + 1, End, [&](const Piece &Later) {
          return Later.Segment == Each->Segment;
        })) {
      transferAll(send, Socket, StartOf(*Each), Each->Size);
      continue;
    }
    sendAndRelease(Socket, StartOf(*Each), Each->Size);
    AscendC::GmFree(Segments[Each->Segment]);
  }
}
