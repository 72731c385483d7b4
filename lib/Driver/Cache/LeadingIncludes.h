//===- LeadingIncludes.h - The library headers that a file starts with ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_CACHE_LEADINGINCLUDES_H
#define ASC_LIB_DRIVER_CACHE_LEADINGINCLUDES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace asc {

/// The `#include`s of system headers and of ours that come before anything else
/// in a file, apart from comments, `#line` and guards. If a header of the
/// user's comes next, those that it starts with count too.
struct LeadingIncludes {
  /// \p Text is that of \p Job's input, and ends in a null character.
  LeadingIncludes(const clang::CompilerInvocation &Job, llvm::StringRef Text,
                  llvm::vfs::FileSystem &Files);

  /// The directives, one on each line.
  std::string Directives;
  /// Where each is in the text, of those that come before any guard or header.
  std::vector<llvm::StringRef> Places;
  bool FollowsLineDirective = false;
};

/// Whether `#include <Name>` would find a file in one of \p Job's `-I`
/// directories, or `#include "Name"` one in its `-iquote` directories.
bool isShadowed(const clang::CompilerInvocation &Job, llvm::StringRef Name,
                llvm::vfs::FileSystem &Files);

} // namespace asc

#endif // ASC_LIB_DRIVER_CACHE_LEADINGINCLUDES_H
