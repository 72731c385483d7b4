//===- Version.cpp - Refuses code from another version --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Version.h"
#include "Support/Format.h"
#include "asc/Basic/ABI.h"

#include <cstring>
#include <dlfcn.h>

using namespace asc;
using namespace asc::runtime;

[[noreturn]] static void refuseFileOf(const void *Address) {
  Dl_info File{};
  fatal(format("'%s' was compiled by another version of asc-clang; compile it "
               "again",
               dladdr(Address, &File) ? File.dli_fname : "the program"));
}

void runtime::requireOwnVersion(const char *Version) {
  if (std::strcmp(Version, abi::Version) != 0)
    refuseFileOf(Version);
}

// Kernels and aclnn libraries that state no version start by calling these.
extern "C" void __asc_register_chip(uint64_t, const char *Product, bool) {
  refuseFileOf(Product);
}

namespace asc::host {
bool announceProduct(const char *Product) { refuseFileOf(Product); }
} // namespace asc::host
