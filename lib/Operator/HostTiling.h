//===- HostTiling.h - The tiling structs of host code -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_OPERATOR_HOSTTILING_H
#define ASC_LIB_OPERATOR_HOSTTILING_H

#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace asc {

/// What a `BEGIN_TILING_DATA_DEF` gives to the kernel.
struct TilingStruct {
  std::string Name;
  /// A `#line` directive for the place of the definition.
  std::string Place;
  /// Its members, as C++.
  std::string Members;
  /// The structs among their types.
  std::vector<std::string> Nested;
  /// Why a kernel cannot use it, if it cannot.
  std::string Problem;
};

struct HostTiling {
  /// Reads \p Header, whose own includes may be missing.
  HostTiling(const clang::CompilerInvocation &Job, llvm::StringRef Header,
             const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

  /// A nested struct comes before the one that holds it.
  std::vector<TilingStruct> Structs;
  /// The two arguments of each `REGISTER_TILING_DATA_CLASS`.
  std::vector<std::pair<std::string, std::string>> Registered;
  std::vector<std::string> FilesRead;
};

} // namespace asc

#endif // ASC_LIB_OPERATOR_HOSTTILING_H
