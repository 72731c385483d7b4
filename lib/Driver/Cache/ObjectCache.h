//===- ObjectCache.h - Object files that outlive a compile ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_CACHE_OBJECTCACHE_H
#define ASC_LIB_DRIVER_CACHE_OBJECTCACHE_H

#include "Cache/CacheEntry.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace asc {

/// Whether \p Text may read the clock, or have the assembler read a file.
bool hasUnwatchedInput(llvm::StringRef Text);

/// What `-fasc-cache-objects` keeps of one job: its object file, its kernels'
/// description and its warnings.
///
/// The driver plans and links anew each time. So response files, environment
/// variables and libraries cannot make an entry stale.
class CachedObject {
public:
  /// \p Args are those of \p Job. Nothing if there is no cache, or if the job
  /// reads or writes more than an entry knows of.
  static std::optional<CachedObject> of(const clang::CompilerInvocation &Job,
                                        llvm::ArrayRef<const char *> Args,
                                        llvm::StringRef DescriptionFile);

  /// Writes the job's files and prints its warnings, if the cache has them.
  /// \p Files then takes on what they depend on.
  bool restore(WatchedFileSystem &Files);

  /// Keeps what the job has made of the source \p Lowered, by way of \p Files.
  void save(llvm::StringRef Lowered, llvm::StringRef Warnings,
            WatchedFileSystem &Files);

private:
  CachedObject(CacheEntry Entry, std::vector<std::string> Outputs)
      : Entry(std::move(Entry)), Outputs(std::move(Outputs)) {}

  /// Holds each of Outputs, and then the warnings.
  CacheEntry Entry;
  std::vector<std::string> Outputs;
};

} // namespace asc

#endif // ASC_LIB_DRIVER_CACHE_OBJECTCACHE_H
