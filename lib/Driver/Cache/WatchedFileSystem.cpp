//===- WatchedFileSystem.cpp - Notes what a compile depends on ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/WatchedFileSystem.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <ctime>
#include <set>
#include <sys/stat.h>

using namespace asc;
using namespace llvm;

// A program can put a file's time of modification back, but not its time of
// change, which LLVM's file_status lacks.
std::string asc::stampOf(const std::string &Path) {
  struct stat Status;
  if (::stat(Path.c_str(), &Status) != 0)
    return "";
  if (S_ISDIR(Status.st_mode))
    return "directory";
  return formatv("{0} {1} {2} {3}.{4} {5}.{6}", Status.st_dev, Status.st_ino,
                 Status.st_size, Status.st_mtim.tv_sec, Status.st_mtim.tv_nsec,
                 Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec);
}

/// Whether the file is so new that another edit could leave its stamp as it is.
/// The coarsest file systems count time in steps of two seconds.
static bool isRecent(const std::string &Path) {
  struct stat Status;
  return ::stat(Path.c_str(), &Status) == 0 && S_ISREG(Status.st_mode) &&
         Status.st_ctim.tv_sec + 3 >= std::time(nullptr);
}

static std::string hashOfFile(const std::string &Path) {
  // Reading a pipe would consume it.
  if (!sys::fs::is_regular_file(Path))
    return "";
  auto Contents = MemoryBuffer::getFile(Path);
  return Contents ? utohexstr(xxh3_64bits((*Contents)->getBuffer())) : "";
}

static std::string hashOfListing(const std::string &Directory) {
  std::vector<std::string> Entries;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Directory, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    Entries.push_back(Entry->path() + '\0' +
                      itostr(static_cast<int>(Entry->type())));
  llvm::sort(Entries);
  return utohexstr(xxh3_64bits(join(Entries, " ")));
}

std::string WatchedFileSystem::answer(Question Kind, const std::string &Path) {
  switch (Kind) {
  case Question::Stamp:
    return stampOf(Path);
  case Question::Contents:
    return hashOfFile(Path);
  case Question::Listing:
    return hashOfListing(Path);
  case Question::RealPath: {
    SmallString<256> Real;
    return sys::fs::real_path(Path, Real) ? "" : Real.str().str();
  }
  }
  llvm_unreachable("a record holds only the questions above");
}

// Each question is noted before it is passed on. If a file changes in between,
// the record is out of date from the start, which is safe.
StringRef WatchedFileSystem::ask(Question Kind, const Twine &Path) {
  auto [Known, IsNew] =
      Answers.try_emplace((Twine(static_cast<char>(Kind)) + Path).str());
  if (IsNew)
    Known->second = answer(Kind, Path.str());
  return Known->second;
}

std::string WatchedFileSystem::record() const {
  std::string Record;
  for (const auto &[Key, Answer] : Answers)
    Record += Key.str() + '\0' + Answer + '\0';
  return Record;
}

std::vector<std::string> WatchedFileSystem::paths() const {
  std::set<std::string> Paths;
  for (StringRef Key : Answers.keys())
    Paths.emplace(Key.drop_front());
  return {Paths.begin(), Paths.end()};
}

bool WatchedFileSystem::confirms(StringRef Record) {
  while (!Record.empty()) {
    StringRef Key, Answer;
    std::tie(Key, Record) = Record.split('\0');
    std::tie(Answer, Record) = Record.split('\0');
    if (ask(static_cast<Question>(Key.front()), Key.drop_front()) != Answer)
      return false;
  }
  return true;
}

ErrorOr<vfs::Status> WatchedFileSystem::status(const Twine &Path) {
  ask(Question::Stamp, Path);
  return ProxyFileSystem::status(Path);
}

bool WatchedFileSystem::exists(const Twine &Path) {
  ask(Question::Stamp, Path);
  return ProxyFileSystem::exists(Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
WatchedFileSystem::openFileForRead(const Twine &Path) {
  if (!ask(Question::Stamp, Path).empty() && isRecent(Path.str()))
    ask(Question::Contents, Path);
  return ProxyFileSystem::openFileForRead(Path);
}

vfs::directory_iterator WatchedFileSystem::dir_begin(const Twine &Directory,
                                                     std::error_code &Failure) {
  ask(Question::Listing, Directory);
  return ProxyFileSystem::dir_begin(Directory, Failure);
}

std::error_code WatchedFileSystem::getRealPath(const Twine &Path,
                                               SmallVectorImpl<char> &Output) {
  ask(Question::RealPath, Path);
  return ProxyFileSystem::getRealPath(Path, Output);
}
