//===- Main.cpp - The asc-clang program -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Driver/Driver.h"
#include "asc/Frontend/Plugin.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/InitLLVM.h"

static clang::FrontendPluginRegistry::Add<asc::DriverPluginAction>
    Registration(asc::PluginName, "Parses and checks Ascend C");

int main(int Argc, const char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  llvm::setBugReportMsg("asc-clang crashed. Please report this to its "
                        "maintainers, with the source file.\n");
  return asc::runDriver(llvm::ArrayRef(Argv, Argc));
}
