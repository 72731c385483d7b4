//===- WatchedFileSystem.h - Notes what a compile depends on ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_CACHE_WATCHEDFILESYSTEM_H
#define ASC_LIB_DRIVER_CACHE_WATCHEDFILESYSTEM_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace asc {

/// The real file system, with a record of every question and its answer.
///
/// A compile that would get the same answers again would do the same work. The
/// record includes each place where a file was looked for in vain, so a cache
/// needs no knowledge of search paths, `__has_include` or symbolic links.
class WatchedFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  WatchedFileSystem() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  /// The questions so far, with their answers.
  std::string record() const;

  /// The paths that those questions are about, in order.
  std::vector<std::string> paths() const;

  /// Whether the questions of an earlier \p Record still have the same answers.
  /// They become part of this record.
  bool confirms(llvm::StringRef Record);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Directory,
                                          std::error_code &Failure) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) override;

private:
  enum class Question : char {
    Stamp = 's',
    Contents = 'c',
    Listing = 'l',
    RealPath = 'r',
  };

  static std::string answer(Question Kind, const std::string &Path);
  llvm::StringRef ask(Question Kind, const llvm::Twine &Path);

  /// The first answer to each question. A key is a Question and then a path.
  llvm::StringMap<std::string> Answers;
};

/// Tells the file at \p Path from any other, and from its own earlier versions.
/// All directories have one stamp, and a missing file has an empty one.
std::string stampOf(const std::string &Path);

} // namespace asc

#endif // ASC_LIB_DRIVER_CACHE_WATCHEDFILESYSTEM_H
