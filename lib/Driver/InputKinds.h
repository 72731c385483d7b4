//===- InputKinds.h - What a command's files and folders hold ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_INPUTKINDS_H
#define ASC_LIB_DRIVER_INPUTKINDS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace asc {

/// Empty unless \p Path is a regular file that can be read.
std::string textOf(llvm::StringRef Path);

/// Whether \p Text uses a keyword of Ascend C, and leaves its meaning to us.
bool hasDeviceCode(const std::string &Text);

/// If \p Directory is among the vendor's own headers, it and the folders from
/// which those include each other. Otherwise none.
std::vector<std::string> vendorHeaderFolders(llvm::StringRef Directory);

/// Whether \p Directory has the headers of a library that extensions of Python
/// are written with. Builds name those with -I, but only a system's headers are
/// precompiled, and left out of lowering.
bool holdsBindingHeaders(llvm::StringRef Directory);

} // namespace asc

#endif // ASC_LIB_DRIVER_INPUTKINDS_H
