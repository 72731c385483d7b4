//===- Version.h - Refuses code from another version ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_HOST_VERSION_H
#define ASC_LIB_RUNTIME_HOST_VERSION_H

namespace asc::runtime {

/// Ends the program unless \p Version, a string within the file that is being
/// loaded, is abi::Version. Otherwise that file would crash it later.
void requireOwnVersion(const char *Version);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_HOST_VERSION_H
