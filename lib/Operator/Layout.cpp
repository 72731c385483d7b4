//===- Layout.cpp - An operator's folders and macros ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Layout.h"
#include "asc/Operator/OperatorProject.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace llvm;
namespace path = sys::path;

/// The values of `DTYPE_<X>` and `ORIG_DTYPE_<X>` that go together.
static constexpr std::pair<StringRef, StringRef> DataTypes[] = {
#define __ASC_DATA_TYPE(Name, Number, Bits, InKernel, ...) {InKernel, #Name},
#include "graph/data_types.def"
    {"int", "DT_INT32"}};

StringRef asc::operatorDirectory(StringRef Path) {
  for (; !Path.empty(); Path = path::parent_path(Path))
    if (path::filename(Path) == KernelDirectory)
      return path::parent_path(Path);
  return {};
}

bool asc::isInKernelDirectory(StringRef Path) {
  return is_contained(make_range(path::begin(Path), path::end(Path)),
                      KernelDirectory);
}

bool asc::isOperandMacro(StringRef Name) {
  return any_of(OperandMacros,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

bool asc::mentions(StringRef Path, StringRef Word, vfs::FileSystem &Files) {
  // Reading a pipe would consume it.
  ErrorOr<vfs::Status> Status = Files.status(Path);
  if (!Status || !Status->isRegularFile())
    return false;
  auto Text = Files.getBufferForFile(Path);
  return Text && (*Text)->getBuffer().contains(Word);
}

std::vector<std::string> asc::findFiles(StringRef Directory,
                                        ArrayRef<StringRef> Words,
                                        vfs::FileSystem &Files) {
  std::vector<std::string> Found;
  std::error_code Failed;
  for (vfs::recursive_directory_iterator Entry(Files, Directory, Failed), End;
       !Failed && Entry != End; Entry.increment(Failed))
    if (is_contained({".h", ".hpp", ".cc", ".cpp"},
                     path::extension(Entry->path())) &&
        any_of(Words, [&](StringRef Word) {
          return mentions(Entry->path(), Word, Files);
        }))
      Found.emplace_back(Entry->path());
  sort(Found);
  return Found;
}

std::vector<std::string> asc::impliedTypeMacros(ArrayRef<std::string> Macros) {
  std::vector<std::string> Implied;
  for (StringRef Macro : Macros) {
    auto [Name, Value] = Macro.split('=');
    for (auto [Type, Number] : DataTypes) {
      if (Type.empty())
        continue;
      if (Name.starts_with("DTYPE_") && Value == Type)
        Implied.push_back(("ORIG_" + Name + "=" + Number).str());
      else if (Name.starts_with("ORIG_DTYPE_") && Value == Number)
        Implied.push_back((Name.split('_').second + "=" + Type).str());
      else
        continue;
      break;
    }
  }
  return Implied;
}
