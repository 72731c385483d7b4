//===- ClangCommand.cpp - The command that Clang's driver gets ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace asc;
using namespace llvm;

Triple::ArchType asc::ownProcessor() {
  return Triple(sys::getProcessTriple()).getArch();
}

static std::string resourcesOf(StringRef Program) {
  return (sys::path::parent_path(sys::path::parent_path(Program)) + "/lib/asc")
      .str();
}

std::string CommandLine::runtimeDirectory(StringRef Program) const {
  StringRef Folder =
      Processor == ownProcessor() ? "lib" : Triple::getArchTypeName(Processor);
  return resourcesOf(Program) + "/" + Folder.str();
}

std::vector<std::string> CommandLine::clangCommand(StringRef Program) const {
  // conda's installer rewrites the path, so its length must not be folded.
  const char *volatile Clang = ASC_CLANG;
  std::vector<std::string> Args{Clang, "--driver-mode=g++"};
  auto AddQuietly = [&](std::initializer_list<std::string> Flags) {
    Args.emplace_back("--start-no-unused-arguments");
    append_range(Args, Flags);
    Args.emplace_back("--end-no-unused-arguments");
  };

  AddQuietly({"-fuse-ld=lld"});
  if (!AscendInputs.empty()) {
    // The chip rounds after each operation, and kernels pun types freely.
    AddQuietly({"-ffp-contract=off", "-fno-strict-aliasing", "-fPIC"});
    // A large frame must not leap over the guard page of a fiber's stack.
    AddQuietly({"-fstack-clash-protection"});
    // The running core is thread-local. A descriptor reaches it quickly even
    // from a library that is loaded late, and costs an executable nothing.
    // AArch64 has those by default.
    if (Processor == Triple::x86_64)
      AddQuietly({"-mtls-dialect=gnu2"});
    // Both hosts round each 16-bit operation, and have a signed `char`.
    if (Processor == Triple::x86_64)
      AddQuietly({"-fexcess-precision=16"});
    else
      AddQuietly({"-Xclang", "-ffloat16-excess-precision=none", "-Xclang",
                  "-fbfloat16-excess-precision=none", "-fsigned-char"});
    if (!HasOptimizationLevel)
      AddQuietly({"-O2"});
  }
  append_range(Args, ClangArgs);
  if (ForVendor)
    Args.emplace_back("-fsyntax-only");
  else if (EmitSource)
    Args.emplace_back("-E");

  std::string Resources = resourcesOf(Program);
  std::string Libraries = runtimeDirectory(Program);
  // As with the vendor's compiler, a kernel may leave out these directories.
  for (StringRef Part : {"", "/basic_api", "/c_api", "/simt_api", "/utils",
                         "/adv_api", "/aclnn"})
    AddQuietly({"-isystem", Resources + "/include" + Part.str()});
  AddQuietly({"-isystem", Resources});
  if (!HasInputs || is_contained(Args, "--emit-static-lib"))
    return Args;
  if (!StaticRuntime) {
    AddQuietly({"-L" + Libraries, "-lasc_runtime", "-Xlinker", "-rpath",
                "-Xlinker", Libraries});
    return Args;
  }
  // Before version 2.34, glibc has the last two apart.
  AddQuietly(
      {"-L" + Libraries + "/static", "-lasc_runtime", "-lpthread", "-ldl"});
  if (!is_contained(Args, "-static") && !is_contained(Args, "-static-pie"))
    AddQuietly({"-lasc_sleef"});
  return Args;
}
