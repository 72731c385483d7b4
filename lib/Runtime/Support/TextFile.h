//===- TextFile.h - Reads the user's files by lines -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_SUPPORT_TEXTFILE_H
#define ASC_LIB_RUNTIME_SUPPORT_TEXTFILE_H

#include "asc/Basic/ABI.h"

#include <optional>
#include <string>
#include <vector>

namespace asc::runtime {

/// Up to \p Limit lines of a file, without its byte-order mark and the blanks
/// at their ends. If it cannot be read there is no result, and errno says why.
std::optional<std::vector<std::string>> readLines(const std::string &Path,
                                                  uint64_t Limit = UINT64_MAX);

/// The same for the source file of \p Where, wherever the program runs. It has
/// no lines unless it is a regular file that can be read.
std::vector<std::string> readSource(const abi::Site &Where, uint64_t Limit);

} // namespace asc::runtime

#endif // ASC_LIB_RUNTIME_SUPPORT_TEXTFILE_H
