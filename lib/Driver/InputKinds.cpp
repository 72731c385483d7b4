//===- InputKinds.cpp - What a command's files and folders hold -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InputKinds.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

std::string asc::textOf(StringRef Path) {
  // Reading a pipe would consume it.
  if (!sys::fs::is_regular_file(Path))
    return "";
  auto Text = MemoryBuffer::getFile(Path);
  return Text ? (*Text)->getBuffer().str() : "";
}

bool asc::hasDeviceCode(const std::string &Text) {
  clang::LangOptions Lang;
  Lang.CPlusPlus = Lang.LineComment = true;
  clang::Lexer Raw({}, Lang, Text.data(), Text.data(),
                   Text.data() + Text.size());
  StringSet<> Used, Defined;
  StringRef Previous;
  for (clang::Token Next; !Raw.LexFromRawLexer(Next);) {
    StringRef Name =
        Next.is(clang::tok::raw_identifier) ? Next.getRawIdentifier() : "";
    (std::exchange(Previous, Name) == "define" ? Defined : Used).insert(Name);
  }
  auto Uses = [&](StringRef Name) {
    return Used.contains(Name) && !Defined.contains(Name);
  };
  // CUDA has `__global__` too.
  return Uses("__aicore__") ||
         (Uses("__global__") &&
          any_of(std::array{"__gm__", "GM_ADDR", "__vector__", "__cube__",
                            "__mix__"},
                 Uses));
}

std::vector<std::string> asc::vendorHeaderFolders(StringRef Directory) {
  SmallString<256> Real;
  if (sys::fs::real_path(Directory, Real))
    return {};
  for (StringRef Root = Real; !Root.empty();
       Root = sys::path::parent_path(Root)) {
    StringRef Below = Real.substr(Root.size());
    if ((Below.empty() || Below.starts_with("/include") ||
         Below.starts_with("/impl")) &&
        sys::fs::exists(Root + "/include/kernel_operator.h") &&
        sys::fs::exists(Root + "/impl/basic_api"))
      return {std::string(Real), Root.str() + "/include", Root.str()};
  }
  return {};
}

bool asc::holdsBindingHeaders(StringRef Directory) {
  return any_of(std::array{"ATen/ATen.h", "torch/all.h", "pybind11/pybind11.h",
                           "Python.h", "torch_npu/csrc/core/npu/NPUStream.h"},
                [&](StringRef Header) {
                  return sys::fs::exists(Directory + "/" + Header);
                });
}
